//! A line of text cut into fields, and those read as cells.

use std::ops::Range;

use crate::scan::{Alphabet, Row, is_blank, number};

/// How a line is divided.
#[derive(Clone, Default)]
pub(super) struct Split {
    /// The bytes from the first field that is not empty to the last.
    pub(super) body: Range<usize>,
    /// A space stands for any run of blanks. `None` if there is one field.
    pub(super) separator: Option<u8>,
    /// The empty fields before the body.
    pub(super) leading: usize,
    /// The empty fields after the body.
    pub(super) trailing: usize,
}

/// What was found when values were read as a row.
#[derive(Clone, Default)]
pub(crate) struct Census {
    /// Values, known or not.
    pub(super) width: usize,
    /// Values with a meaning.
    pub(super) cells: usize,
    /// Unknown values that are numbers, or an elision.
    pub(super) numbers: usize,
    /// Other unknown values of more than one character.
    pub(super) words: usize,
    /// The bytes of the first unknown value.
    pub(crate) fault: Option<Range<usize>>,
    /// Whether each character was taken for a value.
    pub(super) run: bool,
}

impl Census {
    /// Adds a value to `row`, and says whether it is a cell.
    #[inline]
    pub(super) fn count(&mut self, value: &str, alphabet: &Alphabet, row: &mut Row) -> bool {
        self.width += 1;
        let meaning = alphabet.value(value);
        match meaning {
            Some(meaning) => row.push(meaning, alphabet),
            None if is_numeric(value) || value == "..." => self.numbers += 1,
            None => self.words += usize::from(value.chars().nth(1).is_some()),
        }
        self.cells += usize::from(meaning.is_some());
        meaning.is_some()
    }

    /// Whether at least half are cells, or numbers that another legend would make cells.
    pub(super) fn is_mostly_cells(&self) -> bool {
        self.width > 0 && 2 * (self.cells + self.numbers) >= self.width
    }

    fn of<'t>(
        text: &str,
        values: impl Iterator<Item = &'t str>,
        alphabet: &Alphabet,
        row: &mut Row,
    ) -> Self {
        let mut census = Self::default();
        row.clear();
        for value in values {
            if !census.count(value, alphabet, row) {
                census.fault.get_or_insert_with(|| span(text, value));
            }
        }
        census
    }

    pub(crate) fn of_run(text: &str, run: &str, alphabet: &Alphabet, row: &mut Row) -> Self {
        let letters = run.char_indices().map(|(at, letter)| &run[at..at + letter.len_utf8()]);
        Self { run: true, ..Self::of(text, letters, alphabet, row) }
    }
}

impl Split {
    pub(super) fn of(text: &str) -> Self {
        let padding = |letter| is_blank(letter) || matches!(letter, ',' | ';' | '|');
        let mut body = text.trim_matches(padding);
        while let Some(rest) = body.strip_prefix("\"\"").or_else(|| body.strip_suffix("\"\"")) {
            body = rest.trim_matches(padding);
        }
        // A spreadsheet that took the whole line for one cell quotes it.
        for quote in ['"', '\''] {
            let inner = body.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
            if let Some(inner) = inner.filter(|inner| !inner.contains(quote)) {
                body = inner.trim_matches(padding);
            }
        }
        let separator = separator(body);
        let empties = |padding: &str| match separator {
            Some(b' ') => 0,
            Some(separator) => padding.bytes().filter(|&byte| byte == separator).count(),
            None => padding.matches([',', ';']).count(),
        };
        let body = span(text, body);
        let (leading, trailing) = (empties(&text[..body.start]), empties(&text[body.end..]));
        Self { body, separator, leading, trailing }
    }

    /// The fields of the body, without quotes or the blanks around them.
    pub(super) fn fields<'t>(
        &self,
        text: &'t str,
    ) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        let separator = self.separator;
        let mut rest = Some(&text[self.body.clone()]).filter(|body| !body.is_empty());
        std::iter::from_fn(move || {
            let (field, after) = first_field(rest?, separator);
            rest = after;
            Some(field)
        })
    }

    /// Reads the line into `row`, without its first field if that is a `label`.
    pub(super) fn read(
        &self,
        text: &str,
        label: bool,
        alphabet: &Alphabet,
        row: &mut Row,
    ) -> Census {
        let body = &text[self.body.clone()];
        if alphabet.letter(' ').is_some() {
            return Census::of_run(text, text, alphabet, row);
        } else if alphabet.has_separators() {
            let run = Census::of_run(text, text.trim_matches(is_blank), alphabet, row);
            if run.fault.is_none() || matches!(self.separator, None | Some(b';' | b'|')) {
                return run;
            }
        }
        if self.separator.is_some() || label {
            let mut census = Census::of(text, self.fields(text).skip(label.into()), alphabet, row);
            // Words between spaces are prose, whatever `rest=` says.
            if self.separator == Some(b' ') && alphabet.rest().is_some() {
                let is_word = |it: &&str| it.chars().nth(1).is_some() && !is_numeric(it);
                let words = self.fields(text).filter(is_word).filter(|it| !alphabet.lists(it));
                census.words = words.clone().count();
                census.cells = census.cells.min(census.width.saturating_sub(census.words));
                census.fault = census.fault.or(words.map(|word| span(text, word)).next());
            }
            return census;
        }
        // `0.0` is one cell in a line with separators, and three in a line without.
        let run = Census::of_run(text, body, alphabet, row);
        let is_decimal = body.contains(['.', '-']) && number(body).is_some();
        let is_padded = self.leading + self.trailing > 0;
        let is_one = is_decimal && alphabet.weights
            || (is_padded
                || run.fault.is_some()
                || body.len() > 3 && body.starts_with(char::is_alphabetic))
                && alphabet.lists(body);
        if is_one { Census::of(text, self.fields(text), alphabet, row) } else { run }
    }
}

/// Whether a value is a number, if only a badly spelled one.
pub(super) fn is_numeric(value: &str) -> bool {
    number(value).is_some() || !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where `part`, a slice of `text`, lies in it.
pub(super) fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The separator that binds least. Beside a semicolon or a tab, a comma is a decimal one.
fn separator(body: &str) -> Option<u8> {
    let (mut quoted, mut found) = (false, [false; 128]);
    for (at, letter) in body.char_indices() {
        match letter {
            '"' => quoted = !quoted,
            _ if quoted => {}
            // R's labels are `[,1]` and `[1,]`.
            ',' if body[..at].ends_with('[') || body[at..].starts_with(",]") => {}
            ',' | ';' | '|' | '\t' => found[letter as usize] = true,
            _ if is_blank(letter) => found[usize::from(b' ')] = true,
            _ => {}
        }
    }
    // Tabs may only be lining up what commas or spaces divide.
    let aligning = |body: &str| {
        let spaced = |field: &str| field.trim_matches(is_blank).contains(is_blank);
        body.contains(",\t") || body.split('\t').any(spaced) && !body.contains(char::is_alphabetic)
    };
    if found[usize::from(b'\t')] && aligning(body) {
        (found[usize::from(b'\t')], found[usize::from(b' ')]) = (false, true);
    }
    b";|\t, ".iter().copied().find(|&separator| found[usize::from(separator)])
}

/// The first field, and what follows its separator if it has one.
#[inline]
fn first_field(text: &str, separator: Option<u8>) -> (&str, Option<&str>) {
    let Some(separator) = separator.map(char::from) else { return (text, None) };
    let divides = |letter| if separator == ' ' { is_blank(letter) } else { letter == separator };
    let text =
        text.trim_start_matches(|letter| is_blank(letter) && (letter, separator) != ('\t', '\t'));
    let closed = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map(|at| at + 2),
        _ => None,
    };
    let from = closed.unwrap_or(0);
    let (field, rest) = match text[from..].char_indices().find(|&(_, letter)| divides(letter)) {
        Some((at, letter)) => (&text[..from + at], Some(&text[from + at + letter.len_utf8()..])),
        None => (text, None),
    };
    let field = field.trim_end_matches(is_blank);
    if closed == Some(field.len()) {
        (field[1..field.len() - 1].trim_matches(is_blank), rest)
    } else {
        (field, rest)
    }
}
