//! Tables that look like rows of cells, but would be misread as those.

use super::line::TextLine;
use super::names::has;
use crate::alphabet::hint::DRAW_THEM;
use crate::scan::{Alphabet, Meaning};
use pivotpath_core::support::remedy::message;
use pivotpath_core::{Error, Result};

/// What the lines so far show.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent findings")]
pub(super) struct Sheet {
    /// The error for a rule such as `+--+--+`, should it prove to be a wall.
    frame: Option<Error>,
    /// Whether a line between bars has had a free or blocked cell, as a table's must.
    has_cells: bool,
    has_bars: bool,
    /// The error for the first weight that is written as `1.000`.
    grouped: Option<Error>,
    has_decimal_comma: bool,
    has_decimal_point: bool,
}

impl Sheet {
    /// Looks at any line, and refuses one that shows what the text is.
    pub(super) fn see(&mut self, line: &TextLine, alphabet: &Alphabet) -> Result<()> {
        let text = line.text.trim();
        let is_made_of = |strokes: &str| text.chars().all(|letter| strokes.contains(letter));
        if line.is_row() {
            let has_decimals = alphabet.weights && !line.census.run;
            let fields = line.fields().take_while(|_| has_decimals);
            fields.for_each(|field| self.number(field, line));
        } else if text.starts_with('+') && text.len() > 2 && is_made_of("+- ") {
            let free = if alphabet.letter(' ').is_some() { "" } else { "free= ," };
            let remedy = alphabet.remedy(format_args!("{free}rest=blocked"));
            let error = Error::input("this is a maze that is drawn with lines, and no table")
                .with_help(message!["to take each character for a cell, give ", remedy]);
            let frame = self.frame.get_or_insert(line.blame(error));
            // A table's rules have no gaps.
            if text.contains(' ') {
                return Err(frame.clone());
            }
        } else if text.starts_with('|') && text.contains('_') && is_made_of("|_ ") {
            let cause = "this is a maze whose walls are drawn between its cells";
            return Err(line.refuse(cause, "draw it with a character for each cell of a wall"));
        } else if text.len() < 20 && !text.starts_with('|') {
            let names = line.fields().collect::<Vec<_>>().join(",");
            if has("x,y y,x row,col row,column col,row", &names) {
                return Err(line.refuse("this is a list of places, and no grid", DRAW_THEM));
            }
        }
        if text.starts_with('|') {
            let is_cell =
                |it| !matches!(alphabet.letter(it), None | Some(Meaning::Start | Meaning::Goal));
            self.has_bars = true;
            self.has_cells |= text.chars().any(is_cell) || line.census.cells > 2;
        }
        Ok(())
    }

    fn number(&mut self, field: &str, line: &TextLine) {
        self.has_decimal_comma |= field.contains(',');
        let Some((whole, fraction)) = field.split_once('.').filter(|_| field != ".") else {
            return;
        };
        if !(1..=3).contains(&whole.len()) || whole.starts_with(['0', '-']) || fraction.len() != 3 {
            self.has_decimal_point = true;
        } else if self.grouped.is_none() {
            // Semicolons are what spreadsheets write where the decimal mark is a comma.
            self.has_decimal_point |= line.split.separator != Some(b';');
            let error = Error::input(format_args!("`{field}` may be {whole}{fraction}, or a decimal"))
                .with_help("save the sheet without separators for thousands, and with one kind of decimal mark");
            self.grouped = Some(error.at(line.place(field)));
        }
    }

    /// Refuses what only all the lines show.
    pub(super) fn check(&mut self) -> Result<()> {
        let frame = self.frame.take().filter(|_| self.has_bars && !self.has_cells);
        let grouped =
            self.grouped.take().filter(|_| self.has_decimal_comma || !self.has_decimal_point);
        frame.or(grouped).map_or(Ok(()), Err)
    }
}
