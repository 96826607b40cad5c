//! What one line among rows is: a row, a size, names, a comment or other text.

use std::convert::identity;
use std::ops::RangeInclusive;

use crate::read::encoding::is_blank;
use crate::read::fields::{Fields, Tally, is_numeric};
use crate::read::legend::{Alphabet, number, unknown};
use crate::read::notes::{Notes, shorten};
use crate::read::row::Row;
use crate::support::remedy::{message, option};
use crate::{Error, Place, Result};

pub(super) struct Line<'t> {
    pub(super) number: u64,
    pub(super) fields: Fields<'t>,
    pub(super) tally: Tally,
}

/// How wide the grid's rows are, and how they are written.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) separator: Option<u8>,
    pub(super) leading: usize,
    pub(super) trailing: usize,
    pub(super) digits: bool,
}

impl Layout {
    /// Tabs beside a row are more likely space than cells.
    pub(super) fn has_empty_columns(self) -> bool {
        matches!(self.separator, None | Some(b',' | b';')) && self.leading + self.trailing > 0
    }
}

/// A line that is not a row. Whether it was meant for one can be told once the grid's width is
/// known.
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts about the line")]
pub(super) struct Suspect {
    tally: Tally,
    separator: Option<u8>,
    is_comment: bool,
    /// Mostly numbers, and no date or size.
    is_numbers: bool,
    is_ornament: bool,
    /// How many cells it begins and ends with, run together.
    runs: [usize; 2],
    /// Whether a label such as `Input:` is in it.
    is_labelled: bool,
    /// The most cells that it begins or ends with, divided in any way.
    series: usize,
    /// How many characters it has, without and with the space around them.
    length: RangeInclusive<usize>,
    /// If it is cells with spaces among them, as in a drawn maze: what to say of the first space.
    gap: Option<Error>,
    /// What to say if it was meant for a row.
    pub(super) error: Error,
    number: u64,
    text: String,
}

impl<'t> Line<'t> {
    /// Reads the line's cells into `row`, without its first field if that is a `label`.
    pub(super) fn read(
        number: u64,
        text: &'t str,
        label: bool,
        alphabet: &Alphabet,
        row: &mut Row,
    ) -> Self {
        let mut read = |text| {
            let fields = Fields::new(text);
            Self { number, fields, tally: fields.read(label, alphabet, row) }
        };
        let whole = read(text);
        if whole.tally.fault.is_none() || whole.is_comment() {
            return whole;
        }
        match comment_start(text).map(|at| read(&text[..at])) {
            Some(line) if line.is_row() || line.size().is_some() => line,
            _ => whole,
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields.body.is_empty() && self.tally.width == 0
    }

    pub(super) fn is_row(&self) -> bool {
        self.tally.fault.is_none() && self.tally.width > 0
    }

    /// Whether it begins as a comment does. It may be a row all the same.
    pub(super) fn is_comment(&self) -> bool {
        ["#", "//", "%"].iter().any(|marker| self.fields.body.starts_with(marker))
            && !self.fields.begins_with_failed_formula()
    }

    /// Whether it is a rule, a fence or a frame.
    pub(super) fn is_ornament(&self) -> bool {
        !self.is_row() && self.fields.body.chars().all(|letter| "-=_*~`+|:\"' ".contains(letter))
    }

    /// Whether this row, under so many others, may be a comment or an elision.
    pub(super) fn looks_like_text(&self, grid: Layout, rows: usize) -> bool {
        let body = self.fields.body;
        rows == 0 && body.starts_with("# ") && body.contains(['0', '1'])
            || body == "..." && grid.digits
    }

    /// The rows and columns, if this can be a size line.
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        let mut sides = self.fields.iter().map(whole_number);
        let rows = sides.next()??;
        let cols = sides.next().unwrap_or(Some(rows))?;
        sides.next().is_none().then_some((rows, cols))
    }

    /// Whether the fields count up from 0 or 1, as pandas names columns.
    pub(super) fn counts(&self, skip: usize) -> bool {
        counts(self.fields.iter().skip(skip))
    }

    pub(super) fn layout(&self) -> Layout {
        let Fields { separator, leading, trailing, .. } = self.fields;
        let digits = self.fields.body.starts_with(['0', '1']);
        Layout { width: self.tally.width, separator, leading, trailing, digits }
    }

    pub(super) fn place(&self) -> Place {
        self.fields.place(self.number, self.fields.body)
    }

    /// The place just past the last field.
    pub(super) fn end(&self) -> Place {
        self.fields.place(self.number, &self.fields.body[self.fields.body.len()..])
    }

    /// Why this is not a row.
    pub(super) fn fault(&self) -> Error {
        let body = self.fields.body;
        let value = match self.tally.fault.clone() {
            // In `0.5`, the fault is not the `5`.
            Some(_) if self.tally.run && body.contains(['.', '-']) && is_numeric(body) => body,
            Some(span) => &self.fields.text[span],
            None => body,
        };
        // An elision explains the other faults, such as the labels of the columns around it.
        let elision = self.fields.iter().find(|field| *field == "..." && !self.tally.run);
        let value = elision.unwrap_or(value);
        unknown(value).at(self.fields.place(self.number, value))
    }

    pub(super) fn suspect(&self, alphabet: &Alphabet) -> Suspect {
        let body = self.fields.body;
        let is_cell = |letter: &char| alphabet.letter(*letter).is_some();
        let numbers = self.fields.iter().filter(|field| is_numeric(field)).count();
        let others = self.fields.iter().filter(|field| !field.is_empty()).count() - numbers;
        // `100x100` and `2011-01-10` are titles, though made nearly of cells.
        let is_caption = !body.starts_with('0')
            && body.split(['x', '×', '-', '/']).all(is_numeric)
            && self.fields.separator.is_none();
        let mut tally = self.tally.clone();
        if is_caption && !is_numeric(body) {
            tally.words += 1;
        }
        let tokens = body.split(|letter| is_blank(letter) || ",;|:=[]{}()\"'".contains(letter));
        let cells = tokens.filter(|token| !token.is_empty()).map(|token| alphabet.value(token));
        let first = cells.clone().map_while(identity).count();
        let is_drawn = body.chars().all(|letter| letter == ' ' || is_cell(&letter));
        let gap = body.matches(' ').next().filter(|_| is_drawn).map(|space| {
            Error::input("a space is not a cell value")
                .with_help(message![
                    "write . for a free cell, or give ",
                    option("legend").text("free= ")
                ])
                .at(self.fields.place(self.number, space))
        });
        Suspect {
            length: body.chars().count()..=self.fields.text.chars().count(),
            gap,
            series: first.max(cells.rev().map_while(identity).count()),
            tally,
            separator: self.fields.separator,
            is_comment: self.is_comment(),
            is_numbers: numbers > 0 && others == 0 || numbers > 2 * others,
            is_ornament: self.is_ornament(),
            is_labelled: body.contains([':', '：', '=']),
            runs: [
                body.chars().take_while(is_cell).count(),
                body.chars().rev().take_while(is_cell).count(),
            ],
            error: self.fault(),
            number: self.number,
            text: shorten(body),
        }
    }
}

impl Suspect {
    /// Whether it is as long as rows whose cells are run together.
    fn spans(&self, grid: Layout) -> bool {
        grid.separator.is_none() && self.length.contains(&grid.width)
    }

    /// Refuses a row of a drawn maze, which would pass for a comment since it begins with `#`.
    pub(super) fn check_gaps(&self, grid: Layout) -> Result<()> {
        self.gap.clone().filter(|_| self.spans(grid) && !grid.digits).map_or(Ok(()), Err)
    }

    /// Whether this is more likely a row with a typo than words about the grid.
    pub(super) fn is_typo(&self, grid: Layout) -> bool {
        let Tally { width, cells, words, repeats, numbers, run, .. } = self.tally;
        let alike = self.separator == grid.separator;
        let as_wide = alike && width == grid.width;
        let mostly_cells = 2 * cells > width;
        if self.is_comment {
            let hash_is_cell = matches!(self.separator, None | Some(b' '));
            let one_stranger = repeats == width - cells && (numbers == 0 || run);
            return hash_is_cell
                && alike
                && words == 0
                && (as_wide && (mostly_cells || one_stranger)
                    || width.abs_diff(grid.width) == 1 && 4 * cells >= 3 * width);
        }
        if self.is_ornament {
            return as_wide && width == 1;
        }
        let one_stranger = repeats == width - cells && words != 1;
        self.is_numbers
            || as_wide && (mostly_cells || one_stranger)
            || alike && mostly_cells && width.abs_diff(grid.width) <= 1 && cells > 1
            || cells >= 4 && 4 * cells >= 3 * width && (words == 0 || !run)
            || grid.separator.is_none() && grid.width >= 4 && self.runs.contains(&grid.width)
            || grid.separator.is_none() && self.is_labelled && self.runs[1] == grid.width.max(2)
            || grid.separator.is_some() && self.series >= grid.width.max(2)
    }

    /// Whether this is letters in the place of cells. Above the grid they may name its columns.
    pub(super) fn is_lettered_row(&self, grid: Layout) -> bool {
        let Tally { width, words, repeats, run, .. } = self.tally;
        (self.separator, width, words) == (grid.separator, grid.width, 0)
            && !self.is_comment
            && !self.is_ornament
            && (!run || repeats > 1)
    }

    pub(super) fn is_comment(&self) -> bool {
        self.is_comment
    }

    pub(super) fn is_ornament(&self) -> bool {
        self.is_ornament
    }

    pub(super) fn is_numbers(&self) -> bool {
        self.is_numbers && !self.is_comment
    }

    /// How much of it is cells, in hundredths.
    pub(super) fn likeness(&self) -> usize {
        let Tally { width, cells, numbers, words, .. } = self.tally;
        if words > cells || words > 0 && self.is_comment {
            0
        } else {
            100 * (cells + numbers) / width.max(1)
        }
    }

    /// Tells that the line was passed over, unless it cannot have been data.
    pub(super) fn note(&self, grid: Layout, notes: &mut Notes) {
        let as_wide = self.separator == grid.separator && self.tally.width == grid.width
            || self.is_ornament && self.spans(grid);
        let has_cells = self.tally.cells > 2 || self.tally.run && self.tally.cells > 1;
        let is_fence = self.text.starts_with(['`', '"', '\'']) && self.is_ornament;
        if as_wide && !is_fence || !self.is_ornament && (!self.is_comment || has_cells) {
            notes
                .add(format_args!("line {} is not part of the grid: `{}`", self.number, self.text));
        }
    }
}

/// Where a comment after cells begins. Among `.` and `#`, only words show that `#` opens one.
fn comment_start(text: &str) -> Option<usize> {
    let word =
        text.as_bytes().windows(3).position(|three| three.iter().all(u8::is_ascii_alphabetic));
    let hashes = text.match_indices('#').map(|(at, _)| at);
    let mut hashes = hashes.filter(|&at| text[..at].ends_with(is_blank));
    let hash = match (text.find("//"), word) {
        (Some(slashes), _) => return Some(slashes),
        _ if text.trim_start_matches(is_blank).starts_with(['0', '1']) => hashes.next(),
        (None, Some(word)) => hashes.take_while(|&at| at < word).last(),
        (None, None) => None,
    };
    hash.filter(|&at| !text[at..].trim_end_matches(is_blank).ends_with(" #"))
}

/// Digits with no needless zero. One too large for the type is as good as the largest.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    let plain = text == "0" || text.starts_with(|first| ('1'..='9').contains(&first));
    (plain && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(usize::MAX))
}

/// The number of a row or a column, which a table of floats writes as `2.0`.
pub(super) fn ordinal(text: &str) -> Option<usize> {
    let float = || number(text).filter(|value| value.fract() == 0.0 && *value >= 0.0);
    whole_number(text).or_else(|| float().map(|value| value as usize))
}

/// Whether the texts are 0, 1, 2, ... or 1, 2, 3, ...
pub(super) fn counts<'t>(texts: impl Iterator<Item = &'t str>) -> bool {
    let mut numbers = texts.map(ordinal);
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}
