//! One row of a literal: a list of cells or a string, with whatever wraps it.

use super::code::pass_methods;
use super::fast::Pattern;
use super::lexer::unexpected;
use super::split::{Census, Split};
use super::syntax::{GLANCE, Kind, cell};
use crate::scan::{Output, Scan, decode};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::{Error, Result, limits};

/// How far a list with a fault is read, to see what kind of list it is.
const PATIENCE: usize = 4096;
/// Narrower rows are as quick on the general path.
const NARROWEST: usize = 4;

/// Reads rows into the scan's row.
#[derive(Default)]
pub(super) struct ListReader {
    /// For rows in strings, and for lists.
    patterns: [Option<Pattern>; 2],
    /// What the last row held, whether or not it was read to its end.
    pub(super) census: Census,
    /// Its first value that is no cell.
    pub(super) fault: Option<Error>,
    /// Whether a wrapper of that row was left open, and so may be a grid's own bracket.
    pub(super) wrapped: bool,
}

impl ListReader {
    /// Passes a row. An error here is one of form; a value without a meaning is left in `fault`.
    #[inline]
    pub(super) fn row(&mut self, scan: &mut Scan, depth: usize) -> Result<()> {
        (self.census, self.fault, self.wrapped) = (Census::default(), None, false);
        match scan.peek() {
            (Kind::Quote(closer), len) => self.string(scan, len, closer)?,
            (Kind::Open(closer), len) if depth < limits::NESTING => {
                scan.input.end_token(len);
                if !self.fast(scan, 0, closer) {
                    self.inside(scan, closer, depth)?;
                }
                if !scan.eat(Kind::Close(closer)) {
                    return Err(unexpected(scan, "the end of the row"));
                }
            }
            _ => return Err(unexpected(scan, "a row")),
        }
        if scan.input.window(GLANCE).trim_ascii_start().starts_with(b".") {
            pass_methods(scan)?;
        }
        Ok(())
    }

    /// Sends the rows that are spelled like the last and as wide, each in square brackets with a comma
    /// straight after them. On short rows the lexer would take longer than the cells.
    pub(super) fn plain_rows(&self, scan: &mut Scan, out: &mut Output) -> Result<()> {
        let Some(pattern) = self.patterns[1].as_ref().filter(|_| out.cols() >= NARROWEST) else {
            return Ok(());
        };
        loop {
            let bytes = scan.input.ahead(2 + pattern.reach(out.cols()));
            match pattern.lists(bytes, &mut scan.row, out)? {
                0 => return Ok(()),
                len => scan.input.advance(len - 1),
            }
            scan.input.end_token(1);
        }
    }

    /// Reads what a row's bracket holds: cells, or the row itself, as in `list("0010")`.
    fn inside(&mut self, scan: &mut Scan, closer: u8, depth: usize) -> Result<()> {
        let wraps = match scan.peek_cell() {
            // Two square brackets are a grid, but `{{…}}` may be one row of a `std::array`.
            Kind::Open(b']') if closer == b']' => return Err(unexpected(scan, "a cell")),
            Kind::Open(_) => true,
            Kind::Quote(_) => is_row_string(scan, closer),
            _ => false,
        };
        if !wraps {
            return self.cells(scan, closer, usize::MAX);
        }
        self.row(scan, depth + 1)?;
        self.wrapped = true;
        if scan.eat(Kind::Comma) && scan.peek().0 == Kind::Word && scan.input.eat(b"dtype=") {
            scan.token();
        }
        Ok(())
    }

    /// Reads at `most` so many cells, up to a closing bracket or a semicolon.
    pub(super) fn cells(&mut self, scan: &mut Scan, closer: u8, most: usize) -> Result<()> {
        (self.census, self.fault) = (Census::default(), None);
        scan.row.clear();
        let mut after_comma = true;
        while self.census.width < most {
            scan.skip(true);
            let (width, bytes) = (self.census.width, scan.input.window(GLANCE));
            let comma = [",", "，"].iter().find(|comma| bytes.starts_with(comma.as_bytes()));
            if let Some(comma) = comma.filter(|_| !after_comma) {
                scan.input.end_token(comma.len());
                after_comma = true;
                continue;
            } else if comma.is_some() {
                return Err(scan.alphabet.unknown("").at(scan.input.place(1)));
            } else if bytes.first().is_some_and(|&next| next == closer || next == b';') {
                return Ok(());
            } else if width > limits::GRID_SIDE || width > PATIENCE && self.fault.is_some() {
                let error = self.fault.clone().map_or_else(|| check_size(1, width), Err);
                return error.map_err(|error| error.at(scan.input.place(0)));
            }
            let is_key =
                matches!(bytes, [b':' | b'=', ..]) && !scan.alphabet.lists(&decode(&bytes[..1]));
            let Some((text, len)) = cell(bytes).filter(|_| !is_key) else {
                return Err(unexpected(scan, "a cell"));
            };
            let text = decode(text);
            if !self.census.count(&text, &scan.alphabet, &mut scan.row) && self.fault.is_none() {
                self.fault = Some(scan.alphabet.unknown(text).at(scan.input.place(len)));
            }
            scan.input.end_token(len);
            after_comma = false;
        }
        Ok(())
    }

    fn string(&mut self, scan: &mut Scan, open: usize, closer: &str) -> Result<()> {
        if let &[closer] = closer.as_bytes()
            && self.fast(scan, open, closer)
        {
            scan.input.end_token(1);
            return Ok(());
        }
        let token = scan.ahead(Scan::token);
        let text = token.text.trim_end_matches('\n');
        self.census = Split::of(text).read(text, false, &scan.alphabet, &mut scan.row);
        if token.kind == Kind::Sign || text.contains(['\n', '[', '{']) {
            self.census = Census::default();
            return Err(unexpected(scan, "a row on one line"));
        } else if let Some(fault) = self.census.fault.clone() {
            let place = scan.ahead(|scan| {
                scan.input.pass(open + fault.start);
                scan.input.place(fault.len())
            });
            self.fault = Some(scan.alphabet.unknown(&text[fault]).at(place));
        }
        scan.token();
        Ok(())
    }

    /// Takes all cells up to `end` on the fast path, or nothing. They are in a string if a quote
    /// of `open` bytes comes first.
    #[inline]
    fn fast(&mut self, scan: &mut Scan, open: usize, end: u8) -> bool {
        let slot = &mut self.patterns[usize::from(open == 0)];
        let mut taken = slot.as_ref().is_some_and(|pattern| take(scan, pattern, open, end));
        if !taken && scan.vectors && !scan.alphabet.weights {
            let bytes = &scan.input.window(16 * GLANCE)[open..];
            let separators: &[_] = if open == 0 { &[Some(b','), Some(b' ')] } else { &[None] };
            let guess = |&separator| Pattern::guess(bytes, separator, &scan.alphabet);
            let pattern = separators.iter().find_map(guess);
            taken = pattern.is_some_and(|pattern| take(scan, slot.insert(pattern), open, end));
        }
        if taken {
            (self.census.width, self.census.cells) = (scan.row.cols(), scan.row.cols());
        }
        taken
    }
}

#[inline(always)]
fn take(scan: &mut Scan, pattern: &Pattern, open: usize, end: u8) -> bool {
    // The row is likely as wide as the last.
    let bytes =
        &scan.input.ahead(open + pattern.reach(scan.row.cols().min(limits::GRID_SIDE)))[open..];
    let len = pattern.read(bytes, &mut scan.row).filter(|&len| bytes.get(len) == Some(&end));
    let len = len.filter(|_| (NARROWEST..=limits::GRID_SIDE).contains(&scan.row.cols()));
    len.map(|len| scan.input.advance(open + len)).is_some()
}

/// Whether the string that comes next is a whole row, and not the first cell of one.
fn is_row_string(scan: &mut Scan, closer: u8) -> bool {
    let bytes = scan.input.window(GLANCE);
    let Some((text, len)) = cell(bytes) else { return true };
    let (text, is_alone) = (decode(text), bytes.get(len) == Some(&closer));
    let census = Split::of(&text).read(&text, false, &scan.alphabet, &mut scan.row);
    match scan.alphabet.value(&text) {
        Some(_) => is_alone && census.fault.is_none() && (closer == b')' || !text.contains('.')),
        None => census.width > 1 && 2 * census.cells >= census.width,
    }
}
