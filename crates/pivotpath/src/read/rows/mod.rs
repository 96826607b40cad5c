//! A row on each line: plain text, CSV, and judges' input.

mod head;
mod line;

use head::{CountLine, Head, Index, LEFT, SizeLine};
use line::{Layout, Line, Suspect, ordinal};

use super::Scan;
use super::encoding::decode;
use super::fast::Pattern;
use super::fields::span;
use super::input::is_line_end;
use super::legend::{Alphabet, unknown};
use super::notes::{counted, shorten};
use super::row::{Output, SEVERAL};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Rows {
    /// The grids begun so far.
    grids: usize,
    count: Option<CountLine>,
    /// The size line of the next grid, which was read to see that the last one had ended.
    next: Option<SizeLine>,
    /// What to say if there is no row, in place of the usual.
    doubt: Option<Error>,
}

/// One grid while it is read.
struct Block {
    head: Head,
    layout: Layout,
    template: Option<Template>,
    /// Text after rows, which must turn out to be after all of them.
    footer: Option<Suspect>,
    /// Whether `0 0` has closed the input.
    closed: bool,
}

/// The lines that the fast path takes: like one that the general reader took, but for their cells.
struct Template {
    /// The bytes before the first cell, and after the label if there is one.
    before: Vec<u8>,
    pattern: Pattern,
    after: Vec<u8>,
}

impl Rows {
    pub(super) fn new(doubt: Option<Error>) -> Self {
        Self { doubt, ..Self::default() }
    }

    pub(super) fn read(&mut self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        self.grids += 1;
        let head = match (self.grids, self.next.take()) {
            (2.., None) => return Ok(false),
            (2.., size) => Head { size, ..Head::default() },
            _ => match Head::read(scan) {
                Ok(Some(mut head)) => {
                    self.count = head.count.take();
                    head
                }
                Ok(None) => return self.doubt.take().map_or(Ok(false), Err),
                Err(error) => return Err(self.doubt.take().unwrap_or(error)),
            },
        };
        let layout = Layout::default();
        let mut block = Block { head, layout, template: None, footer: None, closed: false };
        while scan.input.peek().is_some() && self.next.is_none() {
            if !block.fast_row(scan, out)? {
                self.next = block.line(scan, out).map_err(|error| self.blame(error))?;
            }
        }
        if let Some(next) = &self.next {
            next.check_rows_follow(scan)?;
        }
        match &block.head.size {
            Some(size) if out.rows() < size.rows => {
                Err(size
                    .disagrees(format_args!("the input ends after {}", counted(out.rows(), "row"))))
            }
            Some(_) => {
                let check = |count: &CountLine| count.check(self.grids, self.next.is_some());
                self.count.iter().try_for_each(check).map(|()| true)
            }
            None => {
                out.gap().map_err(|error| error.at(scan.input.place(0)))?;
                Ok(out.rows() > 0)
            }
        }
    }

    /// A fault in a line with brackets is better told as that of a literal.
    fn blame(&mut self, error: Error) -> Error {
        let bracketed = error.place().is_some_and(|at| at.excerpt().contains(['[', ']', '{', '}']));
        self.doubt.take_if(|_| bracketed).unwrap_or(error)
    }
}

impl Block {
    fn is_full(&self, out: &Output) -> bool {
        self.head.size.as_ref().is_some_and(|size| out.rows() == size.rows)
    }

    #[inline]
    fn fast_row(&self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        let Some(template) = self.template.as_ref().filter(|_| !self.is_full(out)) else {
            return Ok(false);
        };
        let Template { before, pattern, after } = template;
        let bytes = scan.input.ahead(before.len() + pattern.reach(out.cols()) + after.len());
        let label = match self.head.index {
            Some(_) => bytes.iter().take(20).take_while(|byte| byte.is_ascii_digit()).count(),
            None => 0,
        };
        let rest = bytes[label..].strip_prefix(&before[..]).and_then(|cells| {
            cells[pattern.read(cells, &mut scan.row)?..].strip_prefix(&after[..])
        });
        let Some(rest @ [ending, ..]) = rest else { return Ok(false) };
        let labelled = self.head.index.is_none()
            || label > 0 && self.expects_label(&decode(&bytes[..label]), out);
        if !is_line_end(*ending) || !labelled || out.check(&scan.row).is_err() {
            return Ok(false);
        }
        let len = bytes.len() - rest.len();
        scan.input.next_line(len);
        out.send(&scan.row)?;
        Ok(true)
    }

    /// Reads any line. Gives the size of the next grid, if that is what it holds.
    fn line(&mut self, scan: &mut Scan, out: &mut Output) -> Result<Option<SizeLine>> {
        let number = scan.input.line_number();
        let bytes = scan.input.line()?;
        let (len, text) = (bytes.len(), decode(bytes));
        let label = self.head.index.is_some();
        let line = Line::read(number, &text, label, &scan.alphabet, &mut scan.row);
        let mut next = None;
        if line.is_blank() {
            self.gap(&line, out)?;
        } else if self.is_full(out) && !self.closed && line.size() == Some((0, 0)) {
            self.closed = true;
        } else if self.is_full(out)
            && !self.closed
            && line.size().is_some_and(|(rows, cols)| rows.min(cols) > 0)
        {
            next = SizeLine::of(&line)?;
        } else if line.is_row() && !(label && line.is_comment()) {
            if out.rows() == 0 {
                self.layout = line.layout();
                self.head.judge(self.layout, &mut scan.notes)?;
                if self.layout.has_empty_columns() {
                    scan.notes.add("empty columns beside the grid are passed over");
                }
            }
            self.check(&line, out)?;
            if line.looks_like_text(self.layout, out.rows()) {
                scan.notes.add(format_args!("line {number} is all cells, and is taken for a row"));
            }
            out.check(&scan.row).map_err(|error| error.at(line.end()))?;
            out.send(&scan.row)?;
            self.template = Template::of(&line, label, &scan.alphabet).filter(|_| scan.vectors);
        } else if let Some(suspect) = self.text(&line, &scan.alphabet, out)? {
            suspect.note(self.layout, &mut scan.notes);
            if !suspect.is_comment() && !suspect.is_ornament() {
                self.template = None;
                self.footer.get_or_insert(suspect);
            }
        }
        scan.input.next_line(len);
        Ok(next)
    }

    fn gap(&self, line: &Line, out: &mut Output) -> Result<()> {
        match self.head.size {
            Some(_) => Ok(()),
            None => out.gap().map_err(|error| error.at(line.place())),
        }
    }

    fn expects_label(&self, label: &str, out: &Output) -> bool {
        match self.head.index {
            Some(Index::Counting(first)) => ordinal(label) == Some(first + out.rows()),
            _ => true,
        }
    }

    /// Refuses a row that is valid in itself, but does not belong here.
    fn check(&mut self, line: &Line, out: &Output) -> Result<()> {
        let (own, first) = (line.layout(), self.layout);
        if let Some(size) = &self.head.size {
            if self.is_full(out) {
                return Err(size.mismatch("more rows follow").at(line.place()));
            } else if own.width != size.cols {
                let fact = format_args!("row {} has {}", out.rows(), counted(own.width, "cell"));
                return Err(size.mismatch(fact).at(line.end()));
            }
        }
        if let Some(footer) = self.footer.take() {
            if own.width != first.width && line.size().is_some() {
                return Err(left_over(line));
            }
            let error = Error::input("text stands between rows").with_help(SEVERAL);
            return Err(footer.error.place().cloned().into_iter().fold(error, Error::at));
        }
        let label = line.fields.iter().next().unwrap_or_default();
        if !self.expects_label(label, out) {
            return Err(Error::input("this row's label does not count on from the one above")
                .with_help("restore the missing rows, or remove the column of labels")
                .at(line.fields.place(line.number, label)));
        }
        // A tab before the row may only indent it.
        let indented = own.separator == Some(b'\t') && own.trailing == first.trailing;
        if own.leading != first.leading && own.separator == first.separator && !indented {
            let place = line.fields.place(line.number, &line.fields.text[..0]);
            return Err(if own.leading > first.leading {
                unknown("").at(place)
            } else {
                Error::input("the first row begins with an empty cell, but this one does not")
                    .with_help("write 0 for free or 1 for blocked")
                    .at(place)
            });
        }
        Ok(())
    }

    /// Judges a line that is no row. Gives it back, unless that must wait for the first row.
    fn text(
        &mut self,
        line: &Line,
        alphabet: &Alphabet,
        out: &mut Output,
    ) -> Result<Option<Suspect>> {
        let suspect = line.suspect(alphabet);
        let under_names =
            self.head.index.is_some() && !suspect.is_comment() && !suspect.is_ornament();
        if out.rows() == 0 {
            let width = self.head.size.as_ref().map_or(line.tally.width, |size| size.cols);
            if under_names || suspect.is_typo(Layout { width, ..line.layout() }) {
                return Err(suspect.error);
            }
            return Ok(Some(suspect));
        }
        suspect.check_gaps(self.layout)?;
        let as_wide =
            line.tally.width == self.layout.width && line.fields.separator == self.layout.separator;
        if suspect.is_numbers()
            && (!as_wide || self.is_full(out))
            && line.tally.cells * 2 <= line.tally.width
        {
            return Err(left_over(line));
        }
        let is_missing = self.head.size.is_some() && !self.is_full(out);
        if suspect.is_typo(self.layout)
            || suspect.is_lettered_row(self.layout)
            || is_missing && as_wide && !suspect.is_comment()
        {
            return Err(suspect.error);
        }
        self.gap(line, out)?;
        Ok(Some(suspect))
    }
}

fn left_over(line: &Line) -> Error {
    let shown = shorten(line.fields.body);
    let error = Error::input(format_args!("numbers are left after the grid: `{shown}`"));
    error.with_help(LEFT).at(line.place())
}

impl Template {
    fn of(line: &Line, label: bool, alphabet: &Alphabet) -> Option<Self> {
        let fields = &line.fields;
        let padded_run = line.tally.run && fields.leading + fields.trailing > 0;
        if line.tally.width < 8 || padded_run || alphabet.has_separators() {
            return None;
        }
        let (text, body) = (fields.text.as_bytes(), span(fields.text, fields.body));
        let (mut from, mut cells) = (0, body.start);
        if label {
            from = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let divides = |byte: &&u8| **byte == b' ' || Some(**byte) == fields.separator;
            cells = from + text[from..].iter().take_while(divides).count();
            if from == 0 || cells == from {
                return None;
            }
        }
        let pattern = Pattern::guess(&text[cells..body.end], fields.separator, alphabet)?;
        let (before, after) = (text[from..cells].to_vec(), text[body.end..].to_vec());
        (before.is_ascii() && after.is_ascii()).then_some(Self { before, pattern, after })
    }
}
