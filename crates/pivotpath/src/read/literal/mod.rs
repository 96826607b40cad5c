//! Lists in brackets, from any language, amid whatever was pasted with them.

mod around;
mod list;
mod space;
mod start;
mod syntax;

use list::unexpected;
use space::{Among, GLANCE};
use start::{Extent, Found, Start};

use super::Scan;
use super::fast::Pattern;
use super::row::Output;
use crate::support::bits::bit;
use crate::{Error, Place, Result};

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts about the text")]
pub(super) struct Literals {
    /// Whether literals in comments count.
    in_comments: bool,
    /// What begins each line of the comment that this literal is in.
    marker: Option<u8>,
    /// Whether Python's `>>>` has been seen, so that `...` is a prompt too.
    prompted: bool,
    /// The mark that opened the string that this text is in.
    quote: Option<u8>,
    /// The offset at which this line's text begins, after its margin.
    line_text: u64,
    /// The brackets that are open around the grids.
    open: Vec<Bracket>,
    /// Whether a word has come since the last grid.
    labelled: bool,
    /// Whether the last grid had no brackets of its own.
    was_bare: bool,
    /// The width of the last list that could be a broken row of a bare grid, and its fault.
    loose: Option<(usize, Error)>,
    /// The lines of lists that were passed over, and have no note yet.
    doubted: Vec<u64>,
    /// For rows in strings, and for lists.
    patterns: [Option<Pattern>; 2],
    grids: u64,
    /// What was found on the way to seeing that the last grid had ended well.
    next: Option<Found>,
    findings: Findings,
}

/// What was seen of an input that may hold no literal.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) literal: bool,
    /// Whether a comment held a bracket.
    pub(super) commented: bool,
    /// Lines that look like plain rows.
    pub(super) rows: usize,
    /// What was wrong with the first list that came near to being a grid.
    pub(super) doubt: Option<Error>,
}

struct Bracket {
    closer: u8,
    /// Whether a type or a function came before it.
    named: bool,
    /// What was wrong with its first list.
    doubt: Option<Error>,
    /// Whether it is a list of grids, and so must close.
    holds_grid: bool,
}

impl Literals {
    pub(super) fn new(scan: &Scan, in_comments: bool) -> Self {
        Self { in_comments, line_text: scan.input.offset(), ..Self::default() }
    }

    /// For an input that begins with more comment than can be held, with a literal in it.
    pub(super) fn past_long_comment(scan: &Scan) -> Self {
        let doubt = Error::input("the only grid is in a comment, and too large to be read there")
            .with_help("remove the comment marks");
        let findings = Findings { doubt: Some(doubt), ..Findings::default() };
        Self { findings, ..Self::new(scan, false) }
    }

    /// Reads as far as the first literal.
    pub(super) fn survey(mut self, scan: &mut Scan) -> Findings {
        let literal = !matches!(self.seek(scan), Ok(Found::Other));
        Findings { literal, ..self.findings }
    }

    pub(super) fn read(&mut self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        let found = match self.next.take() {
            Some(found) => found,
            None => self.seek(scan)?,
        };
        let start = match found {
            Found::Grid(start) => start,
            Found::Broken(error) | Found::Stray(error) => return Err(error),
            Found::Other if self.grids == 0 => {
                return self.findings.doubt.take().map_or(Ok(false), Err);
            }
            Found::Other => return Ok(false),
        };
        self.rows(scan, &start, out)?;
        if let Some(at) = syntax::operation(scan.input.window(GLANCE)) {
            scan.input.advance(at);
            return Err(changed(scan.input.place(1)));
        }
        if let Some(outer) = self.open.last_mut().filter(|outer| outer.closer == b']')
            && std::mem::replace(&mut outer.holds_grid, true)
            && self.grids == 1
        {
            scan.notes.add("these lists are three deep, and are taken for several grids");
        }
        self.grids += 1;
        (self.labelled, self.was_bare) = (false, matches!(start.extent, Extent::Bare { .. }));
        self.next = match self.seek(scan)? {
            Found::Stray(error) => return Err(error),
            found => Some(found),
        };
        self.doubted.dedup();
        for line in self.doubted.drain(..) {
            scan.notes.add(format_args!("a list on line {line} is no grid, and is passed over"));
        }
        Ok(true)
    }

    /// Sends the first row, and reads the others.
    fn rows(&mut self, scan: &mut Scan, start: &Start, out: &mut Output) -> Result<()> {
        if start.extent == Extent::Column {
            return column(scan, out);
        }
        send(scan, out)?;
        match start.extent {
            Extent::Until(closer) => {
                while !scan.input.eat(&[closer]) {
                    self.row(scan, start.depth, start.strings, out)?;
                    self.after_row(scan);
                }
            }
            Extent::Bare { closer, mut line } => {
                while scan.input.peek().and_then(syntax::closer_of) == Some(closer) {
                    if scan.input.line_number() > line + 1 {
                        out.gap().map_err(|error| error.at(scan.input.place(0)))?;
                    }
                    self.row(scan, 1, false, out)?;
                    line = scan.input.line_number();
                    self.after_row(scan);
                }
                out.gap().map_err(|error| error.at(scan.input.place(0)))?;
            }
            Extent::Semicolons => self.rows_after_semicolons(scan, out)?,
            Extent::Row | Extent::Column => {}
        }
        Ok(())
    }

    fn rows_after_semicolons(&mut self, scan: &mut Scan, out: &mut Output) -> Result<()> {
        while scan.input.eat(b";") {
            self.space(scan, Among::Rows);
            if scan.input.peek() != Some(b']') {
                let list = self.list(scan, b']');
                if !list.is_whole_at_semicolon(scan) {
                    list.fault.map_or(Ok(()), Err)?;
                }
                send(scan, out)?;
            }
        }
        scan.input.advance(1);
        if self.quote.is_none() && matches!(scan.input.window(2), [b'\'', ..] | b".'") {
            return Err(changed(scan.input.place(1)));
        }
        Ok(())
    }

    /// Reads a row that is `depth` brackets deep, and sends it.
    fn row(&mut self, scan: &mut Scan, depth: usize, string: bool, out: &mut Output) -> Result<()> {
        if depth == 0 {
            let Some((open, quote)) = syntax::quote(scan.input.window(4)) else {
                return Err(unexpected(&mut scan.input, "a row in quotes"));
            };
            scan.input.pass(open);
            self.string(scan, quote)?;
            send(scan, out)?;
            scan.input.pass(quote.len());
            return Ok(());
        }
        let Some(Bracket { closer, .. }) = Self::opener(scan) else {
            return Err(unexpected(&mut scan.input, "a row"));
        };
        self.space(scan, Among::Cells);
        if depth == 1 && !string {
            self.list(scan, closer).fault.map_or(Ok(()), Err)?;
            send(scan, out)?;
        } else {
            self.row(scan, depth - 1, string, out)?;
            self.after_row(scan);
        }
        if scan.input.eat(&[closer]) {
            return Ok(());
        }
        Err(unexpected(&mut scan.input, "the end of the row"))
    }
}

#[inline]
fn send(scan: &mut Scan, out: &mut Output) -> Result<()> {
    out.check(&scan.row).map_err(|error| error.at(scan.input.place(1)))?;
    out.send(&scan.row)
}

fn changed(by: Place) -> Error {
    Error::input("the grid is changed by the code beside it")
        .with_help("code is not run: print the result, and paste that")
        .at(by)
}

/// Sends each cell of the row as a row of its own.
fn column(scan: &mut Scan, out: &mut Output) -> Result<()> {
    let cells = std::mem::take(&mut scan.row);
    let mut marks = cells.marks.iter().peekable();
    for at in 0..cells.cols() {
        scan.row.clear();
        scan.row.words.push(bit(&cells.words, at).into());
        scan.row.cut(1);
        while let Some((_, mark)) = marks.next_if(|(col, _)| *col == at) {
            scan.row.marks.push((0, mark.clone()));
        }
        send(scan, out)?;
    }
    Ok(())
}
