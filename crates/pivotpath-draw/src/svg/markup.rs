//! Values as they are written in an SVG.

use std::fmt::{self, Write};

use crate::palette::Paint;
use crate::point::Point;
use pivotpath_core::printable;
use pivotpath_core::support::words::decimal;

/// The text of an SVG. `write!` to it cannot fail.
#[derive(Default)]
pub(super) struct Markup(pub(super) String);

impl Markup {
    pub(super) fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        let _ = self.0.write_fmt(text);
    }
}

/// The `d` attribute of a path.
pub(super) struct Data<'a>(pub(super) &'a [Vec<Point>]);

impl fmt::Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut points = self.0.iter().flat_map(|line| line.iter().enumerate());
        points.try_for_each(|(index, point)| {
            write!(f, "{}{point}", if index == 0 { 'M' } else { ' ' })
        })
    }
}

/// The attributes that make this the current colour.
impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r##"class="pp-{}" color="#{:06x}""##, self.name, self.light)?;
        if self.opacity < 1.0 { write!(f, r#" opacity="{}""#, self.opacity) } else { Ok(()) }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Short(self.x), Short(self.y))
    }
}

/// A number with no more places than can be seen.
#[derive(Clone, Copy)]
pub(super) struct Short(pub(super) f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&decimal(self.0))
    }
}

/// Text that cannot become markup, cut to so many characters.
pub(super) struct Text<'a>(pub(super) &'a str, pub(super) usize);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0);
        let mut letters = text.chars();
        letters.by_ref().take(self.1).try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })?;
        letters.next().map_or(Ok(()), |_| f.write_char('…'))
    }
}
