//! The two lines under the board.

use std::fmt::{self, Write};

use super::animation::Animation;
use super::markup::Text;
use super::{MARGIN, Sheet};
use crate::draw::palette;

/// In pixels.
pub(super) const LINE: f64 = 26.0;
/// The most that a letter takes in the first line and in the second, on average, in a wide font.
const LETTER: [f64; 2] = [9.2, 6.8];
/// Kept free for the name of a move, beside the headline.
const NAME: f64 = 130.0;

impl Sheet<'_> {
    /// The width that the caption needs.
    pub(super) fn caption_width(&self) -> f64 {
        let letters = |text: &str| text.chars().count() as f64;
        let name = if self.animation.is_some() { NAME } else { 0.0 };
        let keys: f64 = self.legend().iter().map(|(name, _)| key_width(name)).sum();
        let first = letters(&self.picture.headline()) * LETTER[0] + name;
        first.max(keys + letters(&self.picture.extent()) * LETTER[1])
    }

    /// The answer and the move being made; under them, what the colours mean and the grid's size.
    pub(super) fn caption(&self, out: &mut String, width: f64, y: f64) -> fmt::Result {
        let (y, right) = (y.round(), width - MARGIN);
        let (headline, extent) = (self.picture.headline(), self.picture.extent());
        write!(out, r#"<g {} font-size="15">"#, palette::TEXT)?;
        write!(
            out,
            r#"<text x="{MARGIN}" y="{y}" font-weight="600">{}</text>"#,
            Text(&headline, usize::MAX)
        )?;
        if let Some(animation) = &self.animation {
            write!(
                out,
                r#"<g class="pp-moving" text-anchor="end" transform="translate({right} {y})">"#
            )?;
            animation.names(out)?;
            out.push_str("</g>");
        }
        write!(out, r#"<g font-size="12" transform="translate(0 {})">"#, y + LINE - 2.0)?;
        let mut x = MARGIN;
        for (name, paint) in self.legend() {
            write!(out, r#"<rect {paint} x="{x}" y="-9.5" width="10" height="10" rx="3"/>"#)?;
            write!(out, r#"<text x="{}">{name}</text>"#, x + 14.0)?;
            x += key_width(name);
        }
        writeln!(
            out,
            r#"<text x="{right}" text-anchor="end" opacity=".65">{extent}</text></g></g>"#
        )
    }

    fn legend(&self) -> Vec<(&'static str, palette::Paint)> {
        self.picture.legend(self.animation.as_ref().is_some_and(Animation::has_turns))
    }
}

fn key_width(name: &str) -> f64 {
    (26.0 + LETTER[1] * name.len() as f64).round()
}
