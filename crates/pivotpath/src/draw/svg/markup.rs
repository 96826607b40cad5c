//! Values as they are written in an SVG.

use std::fmt::{self, Write};

use crate::draw::figure::Point;
use crate::draw::palette::Paint;
use crate::printable;
use crate::support::words::decimal;

/// The attributes that make this the current colour.
impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r##"class="pp-{}" color="#{:06x}""##, self.name, self.light)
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
