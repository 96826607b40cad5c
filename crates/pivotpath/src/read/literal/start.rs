//! Telling a grid from the other brackets around it.
//!
//! From an opening bracket the reader goes down to the innermost list and reads it as a row. Then
//! it climbs until another row stands beside that one. This finds the level that is the grid
//! without looking further ahead than a token, however long the row:
//!
//! ```text
//! np.array([[0, 0], [0, 1]])      [array([0, 0]), array([0, 1])]
//!          ^ the grid             ^ the grid, each row two brackets deep
//! ```

use super::list::{List, comma, glance_at_string, unexpected};
use super::space::{Among, GLANCE};
use super::{Bracket, Literals, syntax};
use crate::read::Scan;
use crate::{Error, Result, limits};

/// A grid whose first row has been read.
pub(super) struct Start {
    pub(super) extent: Extent,
    /// The brackets around each row.
    pub(super) depth: usize,
    pub(super) strings: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// Up to this bracket.
    Until(u8),
    /// Rows in this bracket, with nothing around them, as a loop prints them. The first ended on
    /// `line`.
    Bare { closer: u8, line: u64 },
    /// Rows divided by semicolons, in one pair of square brackets, as in MATLAB and Julia.
    Semicolons,
    /// There is no other row.
    Row,
    /// The row is really a column, of strings one cell long.
    Column,
}

/// What some brackets turned out to be.
pub(super) enum Found {
    Grid(Start),
    /// Meant for a grid.
    Broken(Error),
    /// Meant for a row, but in no grid.
    Stray(Error),
    Other,
}

impl Literals {
    /// Passes the lead and the bracket of a list, if one begins here.
    #[inline]
    pub(super) fn opener(scan: &mut Scan) -> Option<Bracket> {
        let bytes = scan.input.window(GLANCE);
        let lead = match bytes {
            [b'[', b'0'..=b'9', b',' | b' ', ..] | [b'{', ..] => 0,
            _ => syntax::lead(bytes)?,
        };
        let closer = syntax::closer_of(bytes[lead])?;
        scan.input.pass(lead);
        scan.input.advance(1);
        Some(Bracket { closer, named: lead > 0, doubt: None, holds_grid: false })
    }

    pub(super) fn push(&mut self, scan: &mut Scan, bracket: Bracket) -> Result<()> {
        if self.open.len() == limits::NESTING {
            let error = Error::limit("the nesting of brackets", limits::NESTING);
            return Err(error.at(scan.input.place(0)));
        }
        self.open.push(bracket);
        Ok(())
    }

    /// Looks into the list that begins here. Brackets that are no grid's stay open.
    pub(super) fn start(&mut self, scan: &mut Scan) -> Result<Found> {
        let floor = self.open.len();
        let first_on_line = floor == 0 && scan.input.offset() == self.line_text;
        while let Some(bracket) = Self::opener(scan) {
            self.push(scan, bracket)?;
            self.space(scan, Among::Cells);
        }
        let Some(inner) = self.open[floor..].last() else { return Ok(Found::Other) };
        let (closer, nested) = (inner.closer, self.open.len() > floor + 1);
        let bare = first_on_line && !nested && closer != b')';

        if let Some((tally, is_value)) = glance_at_string(scan)
            && tally.width > 1
            && (!is_value || !nested && tally.fault.is_none())
            && (!nested || 2 * tally.cells >= tally.width)
        {
            return Ok(self.start_with_string(scan, floor, 2 * tally.cells >= tally.width));
        }
        let mut list = self.list(scan, closer);
        if !nested && closer == b']' && list.values > 1 && list.is_whole_at_semicolon(scan) {
            self.open.pop();
            return Ok(Found::Grid(Start { extent: Extent::Semicolons, depth: 0, strings: false }));
        } else if let Some(fault) = list.fault.take() {
            return Ok(self.not_a_row(scan, &list, fault, nested, bare));
        }
        let outer = self.open[floor..].iter().rev().nth(1).map(|outer| outer.closer);
        if list.values == 0 {
            let rest = scan.input.window(GLANCE)[1..].trim_ascii_start();
            let ends = |next: &u8| *next == closer || b",[{".contains(next);
            let alone = bare && rest.first().is_none_or(|next| !next.is_ascii_alphabetic());
            if alone && closer == b']'
                || outer == Some(closer) && closer != b')' && rest.first().is_some_and(ends)
            {
                let what = if alone { "the grid" } else { "the grid's first row" };
                let error = Error::input(format_args!("{what} is empty")).at(scan.input.place(1));
                return Ok(if alone || floor == 0 {
                    Found::Broken(error)
                } else {
                    self.doubt(error)
                });
            }
            return Ok(Found::Other);
        }
        let flat = (outer != Some(closer) || closer == b')').then(|| scan.input.place(1));
        let line = scan.input.line_number();
        self.open.pop();
        scan.input.advance(1);
        Ok(match self.climb(scan, floor, Some(closer)) {
            Ok(Some((extent, depth))) => Found::Grid(Start { extent, depth, strings: false }),
            Ok(None) if bare && self.grids == 0 && self.bare_row_follows(scan, closer) => {
                match self.loose.take() {
                    Some((cols, error)) if cols.abs_diff(list.values) <= 1 => Found::Broken(error),
                    _ => Found::Grid(Start {
                        extent: Extent::Bare { closer, line },
                        depth: 1,
                        strings: false,
                    }),
                }
            }
            Ok(None) if floor == 0 && !nested && closer != b')' && self.is_column(scan, &list) => {
                Found::Grid(Start { extent: Extent::Column, depth: 0, strings: true })
            }
            Ok(None) => {
                let error = Error::input("this list of cells is in no list of rows").with_help(
                    "a grid has brackets around each row and around them all, as in [[0,0],[1,0]]",
                );
                self.stray(flat.into_iter().fold(error, Error::at), &list, closer, bare)
            }
            Err(error) => Found::Broken(error),
        })
    }

    /// Whether a flat list of quoted cells is all there is to be a grid.
    fn is_column(&self, scan: &mut Scan, list: &List) -> bool {
        let rest = scan.input.window(GLANCE);
        list.quoted
            && self.grids == 0
            && self.loose.is_none()
            && !rest.iter().any(|byte| b"[]{".contains(byte))
    }

    fn start_with_string(&mut self, scan: &mut Scan, floor: usize, mostly_cells: bool) -> Found {
        let Some((open, quote)) = syntax::quote(scan.input.window(4)) else { return Found::Other };
        scan.input.pass(open);
        if let Err(error) = self.string(scan, quote) {
            let closer = self.open.last().map(|bracket| bracket.closer);
            self.quote = quote.bytes().last().filter(|mark| b"\"'".contains(mark));
            return if mostly_cells && (floor == 0 || closer == Some(b']')) {
                Found::Broken(error)
            } else {
                self.doubt(error)
            };
        }
        scan.input.pass(quote.len());
        match self.climb(scan, floor, None) {
            Ok(Some((extent, depth))) => Found::Grid(Start { extent, depth, strings: true }),
            Ok(None) => Found::Other,
            Err(error) => Found::Broken(error),
        }
    }

    /// Judges a first list with a fault.
    fn not_a_row(
        &mut self,
        scan: &mut Scan,
        list: &List,
        fault: Error,
        nested: bool,
        bare: bool,
    ) -> Found {
        let round = self.open.last().is_some_and(|inner| inner.closer == b')');
        let next = scan.input.peek();
        match (list.values, next) {
            // A key, or a type such as `[u8; 6]`.
            (1, Some(b':' | b'=' | b';')) if list.likely == 0 || next == Some(b':') => Found::Other,
            // `[0] * n` and `vec![0; n]` are code, and the grid may be further down.
            (1, Some(b';' | b'*')) => self.doubt(fault),
            (0, None | Some(b',')) if nested && !round => Found::Broken(fault),
            (0, None) if bare => Found::Broken(fault),
            (2.., Some(b';')) if !round && list.is_mostly_cells() => Found::Broken(fault),
            _ if nested && (list.is_mostly_cells() || !round && list.is_letters()) => {
                Found::Broken(fault)
            }
            _ if nested && !round => {
                // Should a row turn up beside this list, this is what was wrong with the grid.
                if let [.., outer, inner] = &mut self.open[..]
                    && outer.closer == inner.closer
                {
                    outer.doubt = Some(fault.clone());
                }
                if list.values > 1 { self.doubt(fault) } else { Found::Other }
            }
            _ if !round && (list.is_mostly_cells() || bare && list.is_letters()) => {
                self.stray(fault, list, b']', bare)
            }
            _ => Found::Other,
        }
    }

    /// Judges a list of cells that is in no grid.
    fn stray(&mut self, error: Error, list: &List, closer: u8, first_on_line: bool) -> Found {
        if let Some(doubt) = self.open.last_mut().and_then(|outer| outer.doubt.take()) {
            return Found::Broken(doubt);
        }
        let is_argument = self.open.iter().rev().take(2).any(|outer| outer.closer == b')');
        if closer == b')' {
            return Found::Other;
        } else if self.grids > 0 && (first_on_line || !self.labelled && !is_argument) {
            return Found::Stray(error);
        } else if list.values < 2 && !first_on_line {
            return Found::Other;
        }
        if self.open.len() < 2 {
            self.loose = Some((list.values, error.clone()));
        }
        self.doubt(error)
    }

    fn doubt(&mut self, error: Error) -> Found {
        if let Some(place) = error.place().filter(|_| self.doubted.len() < 8) {
            self.doubted.push(place.line());
        }
        self.findings.doubt.get_or_insert(error);
        Found::Other
    }

    fn bare_row_follows(&mut self, scan: &mut Scan, closer: u8) -> bool {
        self.space(scan, Among::Rows);
        comma(&mut scan.input);
        self.space(scan, Among::Rows);
        scan.input.peek().and_then(syntax::closer_of) == Some(closer)
    }

    /// Closes brackets above `floor` until one holds a second row. `inner` is the bracket that closed
    /// the first row, unless that was a string. Gives the grid's extent and the depth of its rows.
    fn climb(
        &mut self,
        scan: &mut Scan,
        floor: usize,
        mut inner: Option<u8>,
    ) -> Result<Option<(Extent, usize)>> {
        let strings = inner.is_none();
        let (mut depth, mut whole) = (usize::from(!strings), false);
        while let Some(&Bracket { closer, named, .. }) = self.open[floor..].last() {
            let trailing_comma = self.after_row(scan);
            if scan.input.peek() == Some(closer) {
                scan.input.advance(1);
                self.open.pop();
                let outermost = self.open.is_empty();
                whole |= match (inner, closer) {
                    (None, b')') => false,
                    (_, b')') => trailing_comma || named && inner == Some(b')'),
                    (None, _) => true,
                    (Some(inner), _) => inner == closer || closer == b']' && outermost,
                };
                // `[[…]]` is a grid, but `{{…}}` may be one row of a `std::array`.
                if !strings && (inner, closer) == (Some(b']'), b']') {
                    break;
                }
                (inner, depth) = (Some(closer), depth + 1);
                continue;
            }
            let bytes = scan.input.window(GLANCE);
            if if strings && depth == 0 {
                syntax::quote(bytes).is_some()
            } else {
                syntax::lead(bytes).is_some()
            } {
                self.open.pop();
                return Ok(Some((Extent::Until(closer), depth)));
            }
            let is_grid = closer != b')' && inner.is_none_or(|inner| inner == closer);
            if !whole && (is_grid || closer == b']') {
                let error = unexpected(&mut scan.input, "a row");
                if !matches!(scan.input.peek(), Some(b'*')) || scan.row.cols() > 1 {
                    return Err(error);
                }
                self.doubt(error);
            }
            break;
        }
        Ok(whole.then_some((Extent::Row, depth)))
    }

    /// Passes what may follow a row, up to the next one or a closing bracket. Says whether that
    /// had a comma.
    #[inline]
    pub(super) fn after_row(&mut self, scan: &mut Scan) -> bool {
        while scan.input.peek() == Some(b'.')
            && let Some(len) = syntax::conversion(scan.input.window(GLANCE))
        {
            scan.input.advance(len);
        }
        self.space(scan, Among::Rows);
        let found = comma(&mut scan.input);
        self.space(scan, Among::Rows);
        if scan.input.peek() == Some(b'd')
            && let Some(len) = syntax::dtype(scan.input.window(GLANCE))
        {
            scan.input.advance(len);
            return false;
        }
        found
    }
}
