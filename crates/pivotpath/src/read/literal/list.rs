//! One row of a literal: a list of values, or a string.

use super::Literals;
use super::space::{Among, GLANCE};
use super::syntax::{self, is_name_byte};
use crate::model::grid::check_size;
use crate::read::Scan;
use crate::read::encoding::{decode, first_char, is_blank};
use crate::read::fast::Pattern;
use crate::read::fields::{Fields, Tally, is_numeric};
use crate::read::input::{Input, is_line_end};
use crate::read::legend::unknown;
use crate::{Error, Result, limits};

/// What a list turned out to hold.
#[derive(Default)]
pub(super) struct List {
    pub(super) values: usize,
    /// Cells, and numbers that might be with another legend.
    pub(super) likely: usize,
    /// Other values of more than a letter.
    pub(super) words: usize,
    pub(super) quoted: bool,
    /// The first reason why this is no row.
    pub(super) fault: Option<Error>,
}

impl List {
    /// Whether it was meant for a row, whatever its fault.
    pub(super) fn is_mostly_cells(&self) -> bool {
        self.likely > 0 && 2 * self.likely >= self.values
    }

    /// Whether its only fault is that a semicolon ended it.
    pub(super) fn is_whole_at_semicolon(&self, scan: &mut Scan) -> bool {
        scan.input.peek() == Some(b';')
            && self.values == scan.row.cols()
            && self.values <= limits::GRID_SIDE
    }

    /// Whether it would be a row with the right legend.
    pub(super) fn is_letters(&self) -> bool {
        self.values > 0 && self.words == 0
    }
}

impl Literals {
    /// Reads values into the row, up to `closer`. After a fault it goes on a little, to see what
    /// kind of list this is.
    #[inline]
    pub(super) fn list(&mut self, scan: &mut Scan, closer: u8) -> List {
        if self.fast(scan, closer, true) {
            let (values, quoted) =
                (scan.row.cols(), matches!(scan.input.previous(), Some(b'"' | b'\'')));
            return List { values, likely: values, quoted, ..List::default() };
        }
        self.any_list(scan, closer)
    }

    fn any_list(&mut self, scan: &mut Scan, closer: u8) -> List {
        let mut list = List::default();
        let mut after_comma = true;
        scan.row.clear();
        while list.fault.is_none() || list.values < scan.row.cols() + 16 {
            self.space(scan, Among::Cells);
            if scan.input.peek() == Some(closer) {
                break;
            } else if after_comma && scan.input.peek() == Some(b',') {
                list.fault.get_or_insert_with(|| unknown("").at(scan.input.place(1)));
                break;
            } else if !after_comma && comma(&mut scan.input) {
                after_comma = true;
            } else if list.values > limits::GRID_SIDE {
                list.fault =
                    check_size(1, list.values).err().map(|error| error.at(scan.input.place(0)));
                break;
            } else if value(scan, &mut list) {
                after_comma = false;
            } else {
                list.fault.get_or_insert_with(|| unexpected(&mut scan.input, "a cell"));
                break;
            }
        }
        list
    }

    /// Reads the cells of a string into the row, up to its closing `quote`.
    pub(super) fn string(&mut self, scan: &mut Scan, quote: &str) -> Result<()> {
        let stop = quote.as_bytes()[0];
        if !self.fast(scan, stop, false) {
            let bytes = scan.input.until(0, |byte| byte == stop)?;
            let (len, text) = (bytes.len(), decode(bytes));
            if let Some(fault) = Fields::new(&text).read(false, &scan.alphabet, &mut scan.row).fault
            {
                let (error, before) =
                    (unknown(&text[fault.clone()]), text[..fault.start].chars().count());
                (0..before).for_each(|_| scan.input.bump());
                return Err(error.at(scan.input.place(fault.len())));
            }
            scan.input.pass(len);
        }
        if scan.input.ahead(quote.len()).starts_with(quote.as_bytes()) {
            return Ok(());
        }
        Err(unexpected(&mut scan.input, "the end of the string"))
    }

    /// Takes a whole row on the fast path, or nothing.
    #[inline]
    fn fast(&mut self, scan: &mut Scan, end: u8, divided: bool) -> bool {
        let slot = &mut self.patterns[usize::from(divided)];
        if slot.as_ref().is_some_and(|pattern| take(scan, pattern, end)) {
            return true;
        }
        if !scan.vectors || self.quote.is_some() && syntax::quote(scan.input.window(4)).is_some() {
            return false;
        }
        let bytes = scan.input.window(16 * GLANCE);
        let separators: &[_] = if divided { &[Some(b','), Some(b' ')] } else { &[None] };
        let guess = |&separator| Pattern::guess(bytes, separator, &scan.alphabet);
        let Some(pattern) = separators.iter().find_map(guess) else { return false };
        take(scan, slot.insert(pattern), end)
    }
}

#[inline]
fn take(scan: &mut Scan, pattern: &Pattern, end: u8) -> bool {
    // The row is likely as wide as the last. Narrow ones are as quick on the general path.
    const NARROWEST: usize = 4;
    let bytes = scan.input.ahead(pattern.reach(scan.row.cols().min(limits::GRID_SIDE)));
    let len = pattern.read(bytes, &mut scan.row);
    let len = len.filter(|&len| bytes.get(len) == Some(&end));
    let len = len.filter(|_| (NARROWEST..=limits::GRID_SIDE).contains(&scan.row.cols()));
    len.map(|len| scan.input.advance(len)).is_some()
}

#[inline]
pub(super) fn comma(input: &mut Input) -> bool {
    if input.eat(b",") {
        return true;
    }
    let wide = input.peek_char().is_some_and(|(letter, _)| letter == '，');
    if wide {
        input.bump();
    }
    wide
}

/// Reads one value, unless something else comes next.
fn value(scan: &mut Scan, list: &mut List) -> bool {
    let bytes = scan.input.window(GLANCE);
    let (text, len) = match syntax::quote(bytes) {
        Some((open, quote)) => {
            let Some(inner) = string_at(&bytes[open..], quote) else { return false };
            list.quoted = true;
            (inner, open + inner.len() + quote.len())
        }
        None => numpy_scalar(bytes).unwrap_or_else(|| (&bytes[..word(bytes)], word(bytes))),
    };
    // A legend may give a meaning to a sign.
    let sign = bytes.first().filter(|byte| b"*=:;<>/".contains(byte));
    let sign = sign.filter(|&&sign| scan.alphabet.letter(sign.into()).is_some());
    let (text, len) = if sign.is_some() { (&bytes[..1], 1) } else { (text, len) };
    if len == 0 || len == GLANCE {
        return false;
    }
    let text = decode(text);
    if let Some(meaning) = scan.alphabet.value(&text) {
        scan.row.push(meaning, &scan.alphabet);
        list.likely += 1;
    } else if syntax::lead(bytes).is_some() {
        return false;
    } else {
        let likely = is_numeric(&text) || text == "...";
        list.likely += usize::from(likely);
        list.words += usize::from(!likely && text.chars().nth(1).is_some());
        if list.fault.is_none() {
            list.fault = Some(unknown(text).at(scan.input.place(len)));
        }
    }
    list.values += 1;
    scan.input.pass(len);
    true
}

/// The length of the bare value that `bytes` begin with.
#[inline]
fn word(bytes: &[u8]) -> usize {
    let mut len = 0;
    while let Some((letter, width)) = first_char(&bytes[len..]) {
        let ends = matches!(letter, ',' | ';' | ':' | '=' | '*' | '/' | '<' | '>' | '\\' | '，')
            || matches!(letter, '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'');
        if ends || letter == '\x1b' && len > 0 || letter.is_whitespace() || is_blank(letter) {
            break;
        }
        len += width;
    }
    len
}

/// The value in `np.int64(0)` or `np.True_`, and the length of the whole.
fn numpy_scalar(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let rest = bytes.strip_prefix(b"np.")?;
    let (name, rest) = rest.split_at(rest.iter().position(|&byte| !is_name_byte(byte))?);
    let len = "np.".len() + name.len();
    if let Some(truth) = name.strip_suffix(b"_") {
        return Some((truth, len));
    }
    let is_type = ["int", "uint", "float"].iter().any(|start| name.starts_with(start.as_bytes()));
    let rest = rest.strip_prefix(b"(").filter(|_| is_type)?;
    let inner = &rest[..word(rest)];
    (rest.get(inner.len()) == Some(&b')')).then_some((inner, len + inner.len() + 2))
}

/// What stands before the closing `quote`, unless it may hold a literal of its own.
fn string_at<'b>(bytes: &'b [u8], quote: &str) -> Option<&'b [u8]> {
    let stop =
        |byte: &u8| *byte == quote.as_bytes()[0] || is_line_end(*byte) || b"[{".contains(byte);
    let (inner, rest) = bytes.split_at(bytes.iter().position(stop)?);
    rest.starts_with(quote.as_bytes()).then_some(inner)
}

/// How the start of the string that comes next reads as a row, and whether it is one value too.
/// `None` if it is no string, or a key, or holds brackets.
pub(super) fn glance_at_string(scan: &mut Scan) -> Option<(Tally, bool)> {
    let bytes = scan.input.window(GLANCE);
    let (open, quote) = syntax::quote(bytes)?;
    let (whole, bytes) = (bytes.len() < GLANCE, &bytes[open..]);
    let inner = match string_at(bytes, quote) {
        Some(inner) if bytes[inner.len() + quote.len()..].trim_ascii_start().starts_with(b":") => {
            None
        }
        Some(inner) => Some(inner),
        None if whole || bytes.iter().any(|&byte| is_line_end(byte) || b"[{".contains(&byte)) => {
            None
        }
        None => Some(bytes),
    };
    let text = decode(inner?);
    let tally = Fields::new(&text).read(false, &scan.alphabet, &mut scan.row);
    Some((tally, scan.alphabet.value(&text).is_some()))
}

/// The error for finding something other than what is `wanted`.
#[cold]
pub(super) fn unexpected(input: &mut Input, wanted: &str) -> Error {
    let bytes = input.window(GLANCE);
    let Some((_, width)) = first_char(bytes) else {
        return Error::input("the input ends before the grid's brackets close")
            .with_help("it looks cut off: copy the whole grid")
            .at(input.place(0));
    };
    let len = word(bytes).max(width);
    let found = crate::read::notes::shorten(&decode(&bytes[..len]));
    let error = match &*found {
        "..." | "…" => unknown(found),
        "\n" | "\r" => Error::input(format_args!("expected {wanted}, but the line ends")),
        _ => Error::input(format_args!("expected {wanted}, but found `{found}`")).with_help(
            "a grid is a list of rows with every cell written out, such as [[0,0],[1,0]]",
        ),
    };
    error.at(input.place(len))
}
