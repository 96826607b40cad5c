//! What one line is: a row, something that could be one, or text that cannot.

use std::collections::HashSet;

use super::split::{Census, Split, is_numeric};
use crate::scan::{Alphabet, Scan, is_blank, number};
use pivotpath_core::{Error, Place};

/// A line without its ending, and without a comment that follows its cells.
#[derive(Clone, Default)]
pub(super) struct TextLine {
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) split: Split,
    pub(super) census: Census,
}

impl TextLine {
    /// Reads a line that is only looked at.
    pub(super) fn of(text: &str, scan: &mut Scan) -> Self {
        Self::read(0, text.into(), false, scan)
    }

    /// Reads and passes the input's next line, if there is one.
    pub(super) fn next(scan: &mut Scan, label: bool) -> Option<Self> {
        let (number, text) = scan.input.take_line()?;
        Some(Self::read(number, text, label, scan))
    }

    /// Reads the line's cells into the scan's row, without its first field if that is a `label`.
    pub(super) fn read(number: u64, text: String, label: bool, scan: &mut Scan) -> Self {
        let Scan { alphabet, row, .. } = scan;
        let mut read = |text: String| {
            let split = Split::of(&text);
            Self { number, census: split.read(&text, label, alphabet, row), split, text }
        };
        let whole = read(text);
        // Only `rest=` makes cells of slashes without being told to.
        if whole.is_row() && (alphabet.lists("/") || !whole.text.contains(" //")) {
            return whole;
        }
        let Some(at) = comment_start(&whole.text) else { return whole };
        let line = read(whole.text[..at].trim_end_matches(is_blank).into());
        // The `#` of `# see // below` is no row.
        let is_data = line.census.is_mostly_cells()
            && line.body() != "#"
            && (line.is_row()
                || !whole.is_comment()
                    && whole.text[at..].contains(|it: char| it == '/' || it.is_alphabetic()));
        if is_data { line } else { read(whole.text) }
    }

    pub(super) fn body(&self) -> &str {
        &self.text[self.split.body.clone()]
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.split.fields(&self.text)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.split.body.is_empty() && self.census.width == 0
    }

    pub(super) fn is_row(&self) -> bool {
        self.census.fault.is_none() && self.census.width > 0
    }

    /// Whether it begins as a comment does, and not as `#N/A`. It may be a row all the same.
    pub(super) fn is_comment(&self) -> bool {
        let first = self.fields().next().unwrap_or_default();
        let is_formula = first.len() > 1
            && first.chars().all(|letter| letter.is_uppercase() || "#/!?0".contains(letter))
            && first[first.ceil_char_boundary(1)..].starts_with(char::is_uppercase)
            && (first.contains(['/', '!', '?'])
                || !matches!(self.split.separator, None | Some(b' ')));
        !is_formula && ["#", "//", "% ", "%%"].iter().any(|marker| self.body().starts_with(marker))
    }

    /// Whether it is a rule, a fence or a frame.
    pub(super) fn is_ornament(&self) -> bool {
        !self.is_row() && self.body().chars().all(|letter| "-=_*~`+|:\"' ".contains(letter))
    }

    /// Whether it holds numbers and little else.
    pub(super) fn is_numbers(&self) -> bool {
        let numbers = self.fields().filter(|field| is_numeric(field)).count();
        let others = self.fields().filter(|field| !field.is_empty()).count() - numbers;
        numbers > 2 * others && !self.is_comment()
    }

    /// Whether this line, which is no row, could have been meant for one like the grid's `first`.
    pub(super) fn could_be_row(&self, first: &Self, above: bool, alphabet: &Alphabet) -> bool {
        let (body, Census { width, cells, words, run, .. }) = (self.body(), self.census.clone());
        let grid = &first.census;
        // Above digits, `###` begins a heading; among them, it may be walls.
        let may_be_walls = body.starts_with('#')
            && (!first.has_digits() || !above && body[1..].starts_with(['#', ',']));
        if self.is_comment() && !may_be_walls {
            // Only a typo in the first cell, or an unknown letter, would make a row look so.
            return (width, run, words) == (grid.width, grid.run, 0) && (run || 2 * cells > width);
        }
        // Which of its values are cells, if it is cut as the grid's rows are.
        let values: Vec<bool> = if grid.run || run {
            body.matches(|it| !is_blank(it)).map(|it| alphabet.lists(it)).collect()
        } else {
            let tokens = body.split(|it: char| !it.is_alphanumeric() && !".#-".contains(it));
            tokens.filter(|it| !it.is_empty()).map(|it| alphabet.lists(it)).collect()
        };
        let known = values.iter().filter(|&&is_cell| is_cell).count();
        let stretch = values.split(|is_cell| !is_cell).map(<[_]>::len).max().unwrap_or(0);
        let fits = if grid.run {
            values.len() == grid.width && (run || !self.is_names(above))
                || (body.chars().count()..=self.text.chars().count()).contains(&grid.width)
        } else {
            (self.split.separator, width) == (first.split.separator, grid.width)
                && !self.is_names(above)
        };
        let is_rule = self.is_ornament()
            && (body.starts_with(['`', '"', '\''])
                || first.has_digits() && run && body.len() > 1 && !body.contains('*')
                || words == width);
        if self.is_caption() && !(fits && known > 1) || is_rule {
            false
        } else if self.is_prose()
            && (grid.run || values.first() != Some(&true) || self.is_comment())
        {
            stretch >= grid.width.max(2)
                || 2 * known > values.len() && known + 2 >= grid.width
                || fits && (!grid.run || run && known > 1)
        } else {
            fits || self.is_numbers()
                || known > 1 && (2 * known > values.len() || known + 1 >= grid.width)
        }
    }

    /// Whether it has a word, and begins as a title or a comment does.
    fn is_prose(&self) -> bool {
        let body = self.body();
        let is_word = |it: &str| !it.is_ascii() || it.chars().collect::<HashSet<_>>().len() > 2;
        let is_comment =
            body.strip_prefix("# ").is_some_and(|it| it.starts_with(char::is_alphabetic));
        is_comment && self.census.words > 0
            || body.starts_with(char::is_alphabetic)
                && body.split(|it: char| !it.is_alphabetic()).any(is_word)
    }

    /// Whether its fields differ from each other, as those of a sentence or of column names do.
    /// Some names may be marks, as G among A to Z.
    fn is_names(&self, above: bool) -> bool {
        let named = || self.fields().filter(|it| !it.is_empty());
        let are_names = above
            && named().all(|it| it.contains(char::is_alphabetic))
            && 2 * self.census.cells < self.census.width;
        let is_sentence = self.split.separator == Some(b' ') && self.census.words > 1;
        named().collect::<HashSet<_>>().len() == named().count() && (are_names || is_sentence)
    }

    /// Whether it is a date or a size such as `100x100`.
    fn is_caption(&self) -> bool {
        let is_part = |it: &str| is_numeric(it) && it.len() < 5;
        !self.body().starts_with('0')
            && self.body().contains(['x', '×', '-', '/'])
            && self.body().split(['x', '×', '-', '/', ':', ' ']).all(is_part)
    }

    /// The rows and columns, if this can be a size line.
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        let mut sides = self.fields().map(whole_number);
        let rows = sides.next()??;
        let cols = sides.next().unwrap_or(Some(rows))?;
        sides.next().is_none().then_some((rows, cols))
    }

    /// Whether its fields are 0, 1, 2 and so on, as pandas names columns.
    pub(super) fn numbers_columns(&self) -> bool {
        self.fields().enumerate().all(|(index, field)| whole_number(field) == Some(index))
    }

    /// Whether its cells are numbers, so that `#` begins no row of its grid.
    pub(super) fn has_digits(&self) -> bool {
        self.body().starts_with(|first: char| first.is_ascii_digit() || first == '-')
    }

    /// Whether it is a row of a drawing, in which each character is a cell.
    pub(super) fn is_drawn(&self) -> bool {
        self.census.run && !self.has_digits()
    }

    /// The place of `part`, a slice of this line.
    pub(super) fn place(&self, part: &str) -> Place {
        Place::of_part(self.number, &self.text, part)
    }

    /// An error at the whole line.
    pub(super) fn refuse(&self, cause: &str, help: &str) -> Error {
        self.blame(Error::input(cause).with_help(help))
    }

    /// Gives an error the place of the whole line.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.at(self.place(self.body()))
    }

    /// The place just past the last field.
    pub(super) fn end(&self) -> Place {
        self.place(&self.body()[self.body().len()..])
    }

    /// The error for the first space, if this is cells with spaces among them, as in a drawn maze.
    pub(super) fn drawn_space(&self, alphabet: &Alphabet) -> Option<Error> {
        let is_drawn = self.text.chars().all(|it| it == ' ' || alphabet.letter(it).is_some());
        let space = self.text.matches(' ').next().filter(|_| is_drawn)?;
        Some(alphabet.unknown(space).at(self.place(space)))
    }

    /// Why this is not a row.
    pub(super) fn fault(&self, alphabet: &Alphabet) -> Error {
        let (body, run) = (self.body(), self.census.run);
        let value = match self.census.fault.clone() {
            // In `0.5`, the fault is not the `5`.
            Some(_) if run && body.contains(['.', '-']) && is_numeric(body) => body,
            Some(span) => &self.text[span],
            None => body,
        };
        // An elision explains the other faults, such as the labels of the columns around it.
        let value = self.fields().find(|field| *field == "..." && !run).unwrap_or(value);
        alphabet.unknown(value).at(self.place(value))
    }
}

/// Where a comment after cells begins. Among `.` and `#`, only words show that `#` opens one.
fn comment_start(text: &str) -> Option<usize> {
    let word = text.as_bytes().windows(3).position(|it| it.iter().all(u8::is_ascii_alphabetic));
    let hashes = text.match_indices('#').map(|(at, _)| at);
    let mut hashes = hashes.filter(|&at| text[..at].ends_with(is_blank));
    let hash = match (text.find("//"), word) {
        (Some(slashes), _) => return Some(slashes),
        _ if text.trim_start_matches(is_blank).starts_with(char::is_numeric) => hashes.next(),
        (None, Some(word)) => hashes.take_while(|&at| at < word).last(),
        (None, None) => None,
    };
    hash.filter(|&at| !text[at..].trim_end_matches(is_blank).ends_with(" #"))
}

/// Digits with no needless zero. One too large for the type is as good as the largest.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let plain = text == "0" || text.starts_with(|first| ('1'..='9').contains(&first));
    (plain && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(usize::MAX))
}

/// The number of a row or a column, which a table of floats writes as `2.0`.
pub(super) fn ordinal(text: &str) -> Option<usize> {
    let float = || number(text).filter(|value| value.fract() == 0.0 && *value >= 0.0);
    whole_number(text).or_else(|| float().map(|value| value as usize))
}
