//! A line of text cut into fields, and those read as cells.

use std::ops::Range;

use super::encoding::is_blank;
use super::legend::{Alphabet, number};
use super::row::Row;
use crate::Place;

/// A line, and how it is divided.
#[derive(Clone, Copy)]
pub(super) struct Fields<'t> {
    pub(super) text: &'t str,
    /// From the first field that is not empty to the last.
    pub(super) body: &'t str,
    /// A space stands for any run of blanks. `None` if there is one field.
    pub(super) separator: Option<u8>,
    /// The empty fields before the body.
    pub(super) leading: usize,
    /// The empty fields after the body.
    pub(super) trailing: usize,
}

/// What was found when a line was read as a row.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Values, known or not.
    pub(super) width: usize,
    /// Values with a meaning.
    pub(super) cells: usize,
    /// Unknown values that are numbers.
    pub(super) numbers: usize,
    /// Unknown values that are neither numbers nor short.
    pub(super) words: usize,
    /// Unknown values that are the same as the first one.
    pub(super) repeats: usize,
    /// The bytes of the first unknown value.
    pub(super) fault: Option<Range<usize>>,
    /// Whether each character was taken for a value.
    pub(super) run: bool,
}

impl<'t> Fields<'t> {
    pub(super) fn new(text: &'t str) -> Self {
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
        let span = span(text, body);
        let (leading, trailing) = (empties(&text[..span.start]), empties(&text[span.end..]));
        Self { text, body, separator, leading, trailing }
    }

    /// The fields of the body, without quotes or the blanks around them.
    pub(super) fn iter(&self) -> impl Iterator<Item = &'t str> + use<'t> {
        let separator = self.separator;
        let mut rest = Some(self.body).filter(|body| !body.is_empty());
        std::iter::from_fn(move || {
            let (field, after) = first_field(rest?, separator);
            rest = after;
            Some(field)
        })
    }

    /// Reads the line into `row`, without its first field if that is a `label`.
    pub(super) fn read(&self, label: bool, alphabet: &Alphabet, row: &mut Row) -> Tally {
        if alphabet.letter(' ').is_some() {
            return self.read_run(self.text, alphabet, row);
        }
        if alphabet.has_separators() {
            let run = self.read_run(self.text.trim_matches(is_blank), alphabet, row);
            if run.fault.is_none() || matches!(self.separator, None | Some(b';' | b'|')) {
                return run;
            }
        }
        if self.separator.is_some() || label {
            return self.read_values(self.iter().skip(label.into()), alphabet, row);
        }
        // `0.0` is one cell in a line with separators, and three in a line without.
        let padded = self.leading + self.trailing > 0;
        let run = self.read_run(self.body, alphabet, row);
        if (padded || run.fault.is_some()) && alphabet.value(self.body).is_some() {
            return self.read_values(self.iter(), alphabet, row);
        }
        run
    }

    fn read_run(&self, run: &'t str, alphabet: &Alphabet, row: &mut Row) -> Tally {
        let letters = run.char_indices().map(|(at, letter)| &run[at..at + letter.len_utf8()]);
        Tally { run: true, ..self.read_values(letters, alphabet, row) }
    }

    fn read_values(
        &self,
        values: impl Iterator<Item = &'t str>,
        alphabet: &Alphabet,
        row: &mut Row,
    ) -> Tally {
        let mut tally = Tally::default();
        row.clear();
        for value in values {
            tally.width += 1;
            if let Some(meaning) = alphabet.value(value) {
                row.push(meaning, alphabet);
                continue;
            }
            let is_number = is_numeric(value);
            tally.numbers += usize::from(is_number);
            tally.words += usize::from(!is_number && value.chars().nth(2).is_some());
            let first = tally.fault.get_or_insert_with(|| span(self.text, value));
            tally.repeats += usize::from(self.text[first.clone()] == *value);
        }
        Tally { cells: row.cols(), ..tally }
    }

    /// Whether the first field is such as `#N/A` or `#DIV/0!`.
    pub(super) fn begins_with_failed_formula(&self) -> bool {
        let name = self.iter().next().and_then(|field| field.strip_prefix('#'));
        name.is_some_and(|name| {
            name.starts_with(char::is_uppercase)
                && !name.contains(|letter: char| letter.is_lowercase() || letter == ' ')
                && (name.contains(['/', '!', '?'])
                    || matches!(self.separator, Some(b',' | b';' | b'\t')))
        })
    }

    /// The place of `part`, a slice of this line, which is line `number` of its input.
    pub(super) fn place(&self, number: u64, part: &str) -> Place {
        let span = span(self.text, part);
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        Place::new(number, before.chars().count() as u64 + 1, before, part, after)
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
