//! Telling a grid from the other brackets around it.
//!
//! At each bracket the reader looks ahead over one row. If another stands beside that, the bracket
//! is a grid's; if not, it is only part of the context, and the brackets within get their turn:
//!
//! ```text
//! np.array([[0, 0], [0, 1]])      [array([0, 0]), array([0, 1])]
//!          ^ the grid             ^ the grid
//! ```

use super::{Layout, Literals};
use crate::scan::{Scan, Spacing};
use crate::text::fields::Field;
use crate::text::lexer::unexpected;
use crate::text::list::ListReader;
use crate::text::split::Census;
use crate::text::syntax::Kind;
use pivotpath_core::{Error, Result};

const NEST_IT: &str = "put brackets around each row and around them all, as in [[0,0],[1,0]], \
    or write its width beside it, as in width = 2";

/// What the first element of a bracket shows.
enum Holds {
    /// It is a grid's bracket, and whatever is wrong further on is an error.
    Rows,
    /// It comes near to that, but the grid may be further down, as after `[[0] * n]`.
    Nearly(Error),
    Other,
}

impl Literals {
    /// Looks into the bracket that comes next, which may be the value of `field`, for a grid.
    pub(super) fn probe(
        &mut self,
        scan: &mut Scan,
        closer: u8,
        field: Option<Field>,
    ) -> Result<Option<Layout>> {
        let is_outermost = self.code.depth() == 0;
        let holds = scan.ahead(|scan| first_row(&mut self.lists, scan, closer, is_outermost));
        let Census { width, run, .. } = self.lists.census;
        match holds {
            Holds::Other => self.flat(scan, closer, field),
            _ if field.is_some_and(|field| field.claims(width, &scan.options)) => Ok(None),
            // Strings of one letter are the cells of a flat list.
            _ if run && width == 1 => self.flat(scan, closer, field),
            Holds::Rows => Ok(Some(Layout::Nested(closer))),
            Holds::Nearly(error) => {
                self.doubt(&error, scan);
                self.loosen(error, false).map(|()| None)
            }
        }
    }

    /// Looks into a bracket that holds no rows, for cells that make a grid all the same.
    fn flat(
        &mut self,
        scan: &mut Scan,
        closer: u8,
        field: Option<Field>,
    ) -> Result<Option<Layout>> {
        let (depth, line, spacing) =
            (self.code.depth(), scan.input.line_number(), scan.input.spacing());
        let (read, is_wrapped, end, next) = scan.ahead(|scan| {
            scan.token();
            let read = self.lists.cells(scan, closer, usize::MAX);
            let (is_wrapped, end) = (scan.input.line_number() > line, scan.token().kind);
            scan.eat(Kind::Comma);
            (read, is_wrapped, end, scan.peek().0)
        });
        let (is_square, is_tuple) = (closer == b']', closer == b')');
        let begins_line = depth == 0 && spacing == Spacing::Line && !is_tuple;
        let Census { width, words, .. } = self.lists.census;
        let is_row = self.lists.census.is_mostly_cells() || begins_line && width > 0 && words == 0;
        // An index or a field's few numbers are no cells to be cut into rows.
        let last = self.code.level.tokens.last().filter(|_| spacing == Spacing::None);
        let is_index = last.is_some_and(|it| matches!(it.kind, Kind::Word | Kind::Close(_)));
        let is_flat = is_row && !is_index && width > if field.is_some() { 3 } else { 1 };
        let cut = self.cut.map(|cut| self.fields.width(depth).unwrap_or(cut));

        if is_row && is_square && width > 1 && end == Kind::Semicolon {
            return Ok(Some(Layout::Semicolons));
        } else if is_row
            && begins_line
            && self.grids == 0
            && (end, next) == (Kind::Close(closer), Kind::Open(closer))
        {
            let is_claimed = field.is_some_and(|field| field.claims(width, &scan.options));
            return Ok((!is_claimed).then_some(Layout::Bare(closer)));
        } else if let Some(cut) = cut.filter(|&cut| is_flat && width > cut) {
            return Ok(Some(Layout::Cut(closer, cut)));
        }
        let is_empty = read.is_ok() && width == 0 && begins_line && is_square;
        let error = match read {
            Ok(()) if is_empty => Error::input("the grid is empty"),
            Ok(()) if is_row => {
                Error::input("this list of cells is in no list of rows").with_help(NEST_IT)
            }
            Err(error) if is_row || begins_line && is_square => {
                self.lists.fault.take().unwrap_or(error)
            }
            _ => return Ok(None),
        };
        let error = error.at(scan.input.place(1));
        if is_flat && (!is_tuple || is_wrapped) || is_empty {
            self.flat = Some(depth);
            // Of all lists, one that runs over several lines was most likely meant for the grid.
            self.findings.doubt.take_if(|_| is_wrapped && !self.findings.is_wrapped);
            self.findings.is_wrapped |= is_wrapped;
            self.doubt(&error, scan);
        }
        let is_plain = is_row && (begins_line || !self.is_labelled) && !scan.options.as_written();
        let is_loose =
            (begins_line || width > 1 && !is_tuple) && self.code.level.labels().is_empty();
        if is_loose || is_plain && self.grids > 0 {
            self.loosen(error, is_plain)?;
        }
        Ok(None)
    }

    /// Keeps the error for a text that turns out to hold no grid.
    fn doubt(&mut self, error: &Error, scan: &mut Scan) {
        if self.findings.doubt.is_none() {
            let line = scan.input.line_number();
            scan.notes
                .add(format!("lists that are no grids, from line {line} on, are passed over"));
            self.findings.doubt = Some(error.clone());
        }
    }
}

/// Passes the bracket that comes next, and its first element if that is a list or a string.
fn first_row(lists: &mut ListReader, scan: &mut Scan, closer: u8, is_outermost: bool) -> Holds {
    let is_named = scan.token().text.len() > 1;
    let (inner, is_string) = match scan.peek_cell() {
        Kind::Open(inner) => (inner, false),
        Kind::Quote(_) => (closer, true),
        _ => return Holds::Other,
    };
    let read = lists.row(scan, 0);
    let Census { width, cells, words, .. } = lists.census;
    // Round brackets and strings are common in any code, so more is asked of them.
    let (is_square, is_round) = (closer == b']', closer == b')' || inner == b')');
    let is_row = if is_string {
        2 * cells >= width.max(1)
    } else {
        lists.census.is_mostly_cells() || !is_round && width > 0 && words == 0
    };
    let is_empty = width == 0 && is_outermost && is_square && inner == closer;
    if let Err(error) = read {
        return match scan.input.peek() {
            // It fails at another row or a key, and so is a list of grids or an object.
            Some(b'[' | b'{' | b'"' | b'\'') if !is_string => Holds::Other,
            _ if is_row && width > 1 && !lists.wrapped => Holds::Rows,
            None | Some(b',') if !is_round && !is_string && !lists.wrapped => Holds::Rows,
            next if is_row && (is_string || next == Some(b';')) => Holds::Nearly(error),
            _ => Holds::Other,
        };
    } else if !is_row && !is_empty {
        let is_near = width > 1 && !is_round && (is_square || !is_string);
        return lists.fault.take().filter(|_| is_near).map_or(Holds::Other, Holds::Nearly);
    }
    let has_comma = scan.eat(Kind::Comma);
    let is_alike = inner == closer && (!is_round || has_comma || is_named && !is_string);
    let is_grid = match scan.peek().0 {
        Kind::Quote(_) if is_string => true,
        Kind::Open(_) if !is_string => true,
        Kind::Close(end) if end == closer => is_alike || is_square && is_outermost,
        next if closer == b')' || is_string && next == Kind::Label => false,
        _ if width == 1 && !is_string => return Holds::Nearly(unexpected(scan, "a row")),
        _ => width > 1 && (is_square || is_alike),
    };
    if is_grid { Holds::Rows } else { Holds::Other }
}
