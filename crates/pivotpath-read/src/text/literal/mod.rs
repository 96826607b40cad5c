//! Lists in brackets, and rows in strings, amid whatever was pasted with them.

mod probe;
mod quoted;

use quoted::Quoted;

use super::code::Code;
use super::fields::{Field, Fields, places};
use super::lexer::unexpected;
use super::line::TextLine;
use super::list::ListReader;
use super::syntax::{GLANCE, Kind};
use crate::detect::no_grid;
use crate::scan::{Input, Output, Scan, Spacing, decode, is_break, shorten};
use pivotpath_core::{Error, Result};

#[derive(Default)]
pub(crate) struct Literals {
    /// How many strings this text is in.
    depth: usize,
    /// Where the text has only flat lists, the width to cut them at if no other is stated.
    cut: Option<usize>,
    lists: ListReader,
    code: Code,
    fields: Fields,
    findings: Findings,
    grids: u64,
    /// The next grid, which was looked for to see that nothing after the last one changes it.
    next: Option<Found>,
    /// How many brackets the last flat list is in, while they are open.
    flat: Option<usize>,
    /// Whether a word or a key has come since the last grid.
    is_labelled: bool,
    /// Whether nothing enclosed the rows of the last grid.
    is_bare: bool,
    /// The error for what may be a row of such a grid that has come loose.
    loose: Option<Error>,
}

/// What the text up to its first grid holds.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) grid: bool,
    /// What was wrong with the first list that came near to being one.
    pub(super) doubt: Option<Error>,
    /// Whether a flat list of cells runs over several lines, which are then no rows.
    pub(super) is_wrapped: bool,
    /// The width that is stated beside a flat list.
    pub(super) width: Option<usize>,
}

enum Found {
    /// One that begins here.
    Grid(Layout),
    Quoted(Quoted),
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A list of rows, up to this bracket.
    Nested(u8),
    /// Rows in this bracket with nothing around them, as a loop prints them.
    Bare(u8),
    /// Rows divided by semicolons in one pair of square brackets, as in MATLAB and Julia.
    Semicolons,
    /// A flat list up to this bracket, in rows of this width.
    Cut(u8, usize),
}

impl Literals {
    pub(super) fn new(depth: usize, cut: Option<usize>) -> Box<Self> {
        Box::new(Self { depth, cut, ..Self::default() })
    }

    /// Reads `sample` as far as its first grid, and leaves no note.
    pub(super) fn survey(scan: &mut Scan, sample: &str, depth: usize) -> Findings {
        let (mut literals, notes) = (Self::new(depth, None), std::mem::take(&mut scan.notes));
        let found = scan.within(Input::part(sample.into(), (1, 1)), |scan| literals.seek(scan));
        scan.notes = notes;
        let doubt = literals.fields.check().err().or(literals.findings.doubt);
        Findings { grid: !matches!(found, Ok(None)), doubt, ..literals.findings }
    }

    pub(super) fn read(&mut self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        let found = if self.grids == 0 { self.seek(scan)? } else { self.next.take() };
        self.fields.check()?;
        match found {
            Some(Found::Grid(layout)) => self.grid(layout, scan, out)?,
            Some(Found::Quoted(string)) => self.quoted(string, scan, out)?,
            None if self.grids > 0 => return Ok(false),
            None => return Err(self.findings.doubt.take().unwrap_or_else(no_grid)),
        }
        (self.grids, self.is_labelled) = (self.grids + 1, false);
        if !scan.options.as_written() {
            self.fields.check_grid(out.rows(), out.cols(), self.code.depth())?;
        }
        self.code.check_after(scan)?;
        self.next = self.seek(scan)?;
        self.fields.check().map(|()| true)
    }

    /// Reads the grid that begins here.
    fn grid(&mut self, layout: Layout, scan: &mut Scan, out: &mut Output) -> Result<()> {
        let (len, first) = (scan.peek().1, scan.ahead(Scan::token));
        self.code.begin_grid(first, scan).map_err(|error| error.at(scan.input.place(len)))?;
        if self.grids == 1 && !self.is_labelled && self.code.is_open(b']') {
            scan.notes.add("these lists are three deep, and are taken for several grids");
        }
        let closer = match layout {
            Layout::Bare(closer) => return self.bare_rows(closer, scan, out),
            Layout::Nested(closer) | Layout::Cut(closer, _) => closer,
            Layout::Semicolons => b']',
        };
        let is_nested = layout == Layout::Nested(closer);
        self.is_bare = false;
        scan.input.end_token(len);
        loop {
            self.row(layout, scan, out)?;
            if is_nested {
                self.lists.plain_rows(scan, out)?;
            }
            scan.skip(!is_nested);
            if scan.input.peek() == Some(closer) {
                scan.input.end_token(1);
                return Ok(());
            }
        }
    }

    fn bare_rows(&mut self, closer: u8, scan: &mut Scan, out: &mut Output) -> Result<()> {
        self.begin_bare()?;
        loop {
            let line = scan.input.line_number();
            self.row(Layout::Bare(closer), scan, out)?;
            let is_last = scan.peek().0 != Kind::Open(closer);
            if is_last || line + 1 < scan.input.line_number() {
                out.gap().map_err(|error| error.at(scan.input.place(0)))?;
            }
            if is_last {
                return Ok(());
            }
        }
    }

    /// Sends one row, and passes what divides it from the next.
    fn row(&mut self, layout: Layout, scan: &mut Scan, out: &mut Output) -> Result<()> {
        let lists = &mut self.lists;
        let (read, divider) = match layout {
            Layout::Semicolons => (lists.cells(scan, b']', usize::MAX), Kind::Semicolon),
            Layout::Cut(closer, width) => (lists.cells(scan, closer, width), Kind::Comma),
            _ => (lists.row(scan, 0), Kind::Comma),
        };
        if let Some(fault) = lists.fault.take() {
            let is_pair = lists.census.width == 2 && self.fields.width(self.code.depth()) > Some(2);
            let is_place = is_pair && !scan.options.as_written();
            return Err(if is_place { places().at(scan.input.place_behind()) } else { fault });
        }
        read?;
        send(scan, out)?;
        scan.eat(divider);
        Ok(())
    }

    /// Accounts for the text up to the next grid.
    fn seek(&mut self, scan: &mut Scan) -> Result<Option<Found>> {
        loop {
            let ((kind, len), spacing) = (scan.peek(), scan.input.spacing());
            self.code.see(kind, spacing)?;
            let (labels, depth) = (self.code.level.labels(), self.code.depth());
            self.is_labelled |= !labels.is_empty();
            let is_list = matches!(kind, Kind::Open(_)) || scan.input.peek() == Some(b'-');
            let field = labels.into_iter().find_map(|name| Field::named(name, is_list));
            match kind {
                Kind::Open(closer) => {
                    if let Some(layout) = self.probe(scan, closer, field)? {
                        return Ok(Some(Found::Grid(layout)));
                    }
                }
                Kind::Close(closer) if self.code.is_open(closer) => {
                    self.flat.take_if(|flat| *flat >= depth);
                    self.fields.close(depth)?;
                }
                Kind::Close(closer) => {
                    let cause = format!("this `{}` closes nothing", char::from(closer));
                    let help = "the start of the grid may be missing: copy the whole of it";
                    let error = Error::input(cause).with_help(help).at(scan.input.place(1));
                    self.loosen(error, closer == b']' && !self.is_labelled)?;
                }
                Kind::End if self.grids > 0 && self.code.is_open(b']') => {
                    return Err(unexpected(scan, "a bracket"));
                }
                Kind::End => return self.fields.close(0).map(|()| None),
                _ if spacing == Spacing::Line && depth == 0 && field.is_none() => {
                    self.check_line(scan)?;
                }
                _ => {}
            }
            self.is_labelled |= matches!(kind, Kind::Word | Kind::Call);
            if let Some(field) = field {
                let place = scan.input.place(len);
                let value = decode(scan.input.window(GLANCE));
                self.fields.take(field, &value, depth, place, &scan.options);
            }
            let width = self.flat.and_then(|depth| self.fields.width(depth));
            self.findings.width = self.findings.width.or(width);
            if !matches!(kind, Kind::Quote(_)) {
                self.code.pass(scan)?;
            } else if let Some(string) = self.string(scan)? {
                return Ok(Some(Found::Quoted(string)));
            }
        }
    }

    /// Hears of what may be a row that has come loose. That is an error beside rows without
    /// brackets, and after any grid if it `is_plain` to see.
    fn loosen(&mut self, error: Error, is_plain: bool) -> Result<()> {
        if self.is_bare || self.grids > 0 && is_plain {
            return Err(error);
        }
        self.loose = Some(error);
        Ok(())
    }

    fn begin_bare(&mut self) -> Result<()> {
        self.is_bare = true;
        self.loose.take().map_or(Ok(()), Err)
    }

    /// Accounts for a line of nothing but numbers or cells. After a grid it is an error, unless it
    /// stands under a label such as `Output:`, and is no row.
    fn check_line(&mut self, scan: &mut Scan) -> Result<()> {
        let sample = decode(scan.input.window(GLANCE)).into_owned();
        let text = sample.split(is_break).next().unwrap_or_default();
        let (number, line) = (scan.input.line_number(), TextLine::of(text, scan));
        let (census, body) = (&line.census, shorten(line.body()));
        let is_drawn = line.is_row() && census.width > 3 && body.contains('.');
        if !is_drawn && !line.is_numbers() || text.contains(['[', '{', '"']) {
            return Ok(());
        }
        let is_one = line.split.separator.is_none() && (body.len() < 2 || !body.starts_with('0'));
        let is_answer = !is_drawn && (is_one || 2 * census.cells <= census.width);
        if self.grids > 0 && !(self.is_labelled && is_answer) {
            return Err(Error::input(format!(
                "numbers or cells are left after the grid: `{body}`"
            ))
            .with_help("remove them, or put a label such as `Output:` before them")
            .at(scan.input.place(text.len())));
        }
        scan.notes.add(format_args!("line {number} is not part of a grid: `{body}`"));
        Ok(())
    }
}

#[inline]
fn send(scan: &mut Scan, out: &mut Output) -> Result<()> {
    out.check(&scan.row).map_err(|error| error.at(scan.input.place_behind()))?;
    out.send(&scan.row)
}
