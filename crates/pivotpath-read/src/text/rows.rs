//! A row on each line: plain text, CSV, and judges' input.

use super::code::changed;
use super::fields::{Field, Fields, OPENERS};
use super::head::{Head, SizeLine, stray_numbers};
use super::index::RowLabels;
use super::line::{TextLine, ordinal};
use super::sheet::Sheet;
use super::split::Split;
use super::template::RowTemplate;
use crate::scan::{Alphabet, Meaning, Output, SEVERAL, Scan, counted, decode, not_text, shorten};
use pivotpath_core::support::remedy::message;
use pivotpath_core::{Error, ErrorKind, Place, Result};

#[derive(Default)]
pub(crate) struct Rows {
    head: Head,
    fields: Fields,
    sheet: Sheet,
    /// The grids begun so far.
    grids: usize,
    /// The size line of the next grid, which was read to see that the last one had ended.
    pub(super) next: Option<SizeLine>,
    template: Option<RowTemplate>,
    /// Text after rows, which must turn out to be after all of them.
    footer: Option<Place>,
    /// The empty lines since the last row, which are rows too where a space is a cell.
    empty: usize,
    /// Whether `0 0` has closed the input.
    closed: bool,
    /// The first line, if it is a row that could also be a size.
    doubtful_size: Option<SizeLine>,
    /// How far the last row of a drawing was indented.
    indent: usize,
}

impl Rows {
    pub(super) fn read(&mut self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        self.grids += 1;
        if self.grids == 1 {
            self.head = scan.ahead(Head::read)?;
        } else {
            let Some(size) = self.next.take() else { return Ok(false) };
            self.head.first.census.width = size.cols;
            (self.head.size, self.template, self.footer, self.empty) = (Some(size), None, None, 0);
        }
        while self.next.is_none() {
            if !self.fast_row(scan, out)? {
                let is_below = scan.input.line_number() >= self.head.first.number;
                let label = self.head.index.is_some() && is_below;
                let Some(line) = TextLine::next(scan, label) else { break };
                self.line(&line, scan, out)?;
            }
        }
        let rest = scan.input.window(64);
        let is_over = rest.len() < 64 && rest.trim_ascii().is_empty();
        if let Some(next) = self.next.as_ref().filter(|_| is_over) {
            return Err(stray_numbers().at(next.place.clone()));
        }
        self.sheet.check()?;
        self.fields.check()?;
        if !scan.options.as_written() {
            self.fields.check_grid(out.rows(), out.cols(), 0)?;
        }
        let Some(size) = &self.head.size else {
            if let Some(size) = self.doubtful_size.as_ref().filter(|it| it.rows + 1 == out.rows()) {
                return Err(doubtful("the grid's size").at(size.place.clone()));
            }
            return out.gap().map(|()| true).map_err(|error| error.at(scan.input.place(0)));
        };
        if out.rows() < size.rows {
            let rows = counted(out.rows(), "row");
            return Err(size.mismatch(format_args!("the input ends after {rows}"), None));
        }
        let count = self.head.count.as_ref();
        count.map_or(Ok(()), |count| count.check_count(self.grids, self.next.is_some()))?;
        Ok(true)
    }

    fn is_full(&self, out: &Output) -> bool {
        self.head.size.as_ref().is_some_and(|size| out.rows() == size.rows)
    }

    fn expects_label(&self, label: &str, out: &Output) -> bool {
        let Some(RowLabels::Counting(from)) = self.head.index else { return true };
        ordinal(label) == Some(from + out.rows())
    }

    #[inline]
    fn fast_row(&self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        let Some(template) = self.template.as_ref().filter(|_| !self.is_full(out)) else {
            return Ok(false);
        };
        let read = template.read(&mut scan.input, out.cols(), &mut scan.row);
        let read =
            read.filter(|(label, _)| label.is_empty() || self.expects_label(&decode(label), out));
        let fits = scan.row.cols() == out.cols() && out.check(&scan.row).is_ok();
        let Some((_, len)) = read.filter(|_| fits) else { return Ok(false) };
        scan.input.next_line(len);
        out.send(&scan.row).map(|()| true)
    }

    /// Accounts for any line, whose cells are in the scan's row.
    fn line(&mut self, line: &TextLine, scan: &mut Scan, out: &mut Output) -> Result<()> {
        let (first, alphabet) = (&self.head.first, &scan.alphabet);
        self.sheet.see(line, alphabet)?;
        let is_next = self.is_full(out) && !self.closed;
        if self.head.taken.binary_search(&line.number).is_ok() && line.number < first.number {
            return Ok(());
        } else if line.is_blank() {
            self.empty += usize::from(alphabet.letter(' ').is_some() && out.rows() > 0);
            return self.gap(line, out);
        } else if is_next && line.size() == Some((0, 0)) {
            self.closed = true;
            return Ok(());
        } else if is_next && line.size().is_some_and(|(rows, cols)| rows.min(cols) > 0) {
            self.next = SizeLine::of(line)?;
            return Ok(());
        }
        // In a drawing, spaces among cells are cells too.
        let is_spaced = !line.census.run && line.text.chars().count() == first.census.width;
        if first.is_drawn()
            && is_spaced
            && let Some(error) = line.drawn_space(alphabet)
        {
            return Err(error);
        } else if !line.is_row() || self.head.index.is_some() && line.is_comment() {
            return self.text(line, scan, out);
        }
        self.row(line, scan, out)
    }

    fn gap(&self, line: &TextLine, out: &mut Output) -> Result<()> {
        let may_divide = self.head.size.is_none() && self.empty == 0;
        if may_divide { out.gap().map_err(|error| line.blame(error)) } else { Ok(()) }
    }

    fn row(&mut self, line: &TextLine, scan: &mut Scan, out: &mut Output) -> Result<()> {
        if out.rows() == 0 {
            self.first_row(line, scan)?;
        }
        self.check(line, scan, out)?;
        let row = std::mem::take(&mut scan.row);
        let empty = std::iter::repeat_n(&scan.row, std::mem::take(&mut self.empty));
        for row in empty.chain([&row]) {
            out.check(row).map_err(|error| self.void(error, &scan.alphabet).at(line.end()))?;
            out.send(row)?;
        }
        scan.row = row;
        let label = self.head.index.is_some();
        self.template = RowTemplate::of(line, label, &scan.alphabet).filter(|_| scan.vectors);
        Ok(())
    }

    fn first_row(&mut self, line: &TextLine, scan: &mut Scan) -> Result<()> {
        self.head.first = line.clone();
        let Split { separator, leading, trailing, .. } = line.split;
        // A tab before a row, or a bar on either side, is more likely space or a frame than a cell.
        let is_padded = match separator {
            Some(b'\t') => trailing > 0,
            Some(b'|') => leading.max(trailing) > 1 && !line.census.run,
            _ => leading + trailing > 0,
        };
        if is_padded {
            scan.notes.add("empty columns beside the grid are passed over");
        }
        if self.head.size.is_none() && !line.census.run {
            let is_names =
                self.head.taken.is_empty() && line.census.width > 2 && line.numbers_columns();
            if is_names && scan.alphabet.weights {
                return Err(line.blame(doubtful("the numbers of the columns")));
            }
            self.doubtful_size = SizeLine::of(line).ok().flatten().filter(|it| it.cols == 2);
        }
        Ok(())
    }

    /// Refuses a row that is valid in itself, but does not belong here.
    fn check(&mut self, line: &TextLine, scan: &mut Scan, out: &Output) -> Result<()> {
        let (own, first, alphabet) = (&line.split, &self.head.first.split, &scan.alphabet);
        if let Some(size) = &self.head.size {
            while alphabet.letter(' ') == Some(Meaning::Blocked) && scan.row.cols() < size.cols {
                scan.row.push(Meaning::Blocked, alphabet);
            }
            if out.rows() + self.empty >= size.rows {
                return Err(size.mismatch("more rows follow", Some(line.place(line.body()))));
            } else if scan.row.cols() != size.cols {
                let fact = format!("row {} has {}", out.rows(), counted(scan.row.cols(), "cell"));
                return Err(size.mismatch(fact, Some(line.end())));
            }
        }
        if let Some(footer) = self.footer.take() {
            return Err(if line.census.width != out.cols() && line.size().is_some() {
                line.blame(stray_numbers())
            } else {
                Error::input("text stands between rows").with_help(SEVERAL).at(footer)
            });
        }
        let (label, body) = (line.fields().next().unwrap_or(line.body()), line.body());
        let are_alike = alphabet.letter('1') == alphabet.letter('#');
        if !self.expects_label(label, out) {
            let help = "restore the missing rows, or remove the column of labels";
            return Err(line.refuse("this row's label does not count on from the one above", help));
        } else if body == "..." && self.head.first.has_digits() {
            return Err(line.blame(alphabet.unknown(body)));
        } else if body.starts_with("# ") && body.contains('1') && are_alike {
            let help = "write 1 in place of the #, or remove the line";
            return Err(line.refuse("this line may be a row or a comment", help));
        }
        // The first row's indent is often lost in copying.
        let above = std::mem::replace(&mut self.indent, own.body.start);
        let is_indented = own.body.start != above && out.rows() > usize::from(above == 0);
        // A tab before the row may only indent it.
        let is_tabbed = own.separator == Some(b'\t') && own.trailing == first.trailing;
        let is_shifted = own.leading != first.leading && own.separator == first.separator;
        let is_spaceless = alphabet.letter(' ').is_none();
        if is_indented && line.census.run && !self.head.first.has_digits() && is_spaceless {
            let error = Error::input("this row is not indented as the one above it is");
            return Err(line.blame(self.void(error, alphabet)));
        } else if is_shifted && !is_tabbed && !alphabet.has_separators() {
            let row = if own.leading > first.leading { line } else { &self.head.first };
            return Err(alphabet.unknown("").at(row.place(&row.text[..0])));
        }
        Ok(())
    }

    /// Says how to read a drawing whose rows do not line up.
    fn void(&self, error: Error, alphabet: &Alphabet) -> Error {
        let is_drawn = self.head.first.is_drawn() && alphabet.letter(' ').is_none();
        if !is_drawn || error.kind() != ErrorKind::Input {
            return error;
        }
        let help = error.help().unwrap_or("line the rows up").to_owned();
        let void = "; if blanks and the ends of short rows are void, give ";
        error.with_help(message![help, void, alphabet.remedy("blocked= ")])
    }

    /// Passes over a line that cannot be a row, and refuses any other.
    fn text(&mut self, line: &TextLine, scan: &mut Scan, out: &mut Output) -> Result<()> {
        let (first, above, body) = (&self.head.first, out.rows() == 0, line.body());
        let is_decoration = line.is_comment() || line.is_ornament();
        let is_as_wide = line.census.width == first.census.width && !self.is_full(out);
        let is_other_numbers = line.is_numbers()
            && (self.is_full(out)
                || (!is_as_wide || above && first.census.run)
                    && 2 * line.census.cells <= line.census.width + usize::from(above));
        // Text that is added in another encoding reads as foreign letters.
        let is_garbled = !body.contains(|it: char| it.is_ascii_graphic() || it == '：');
        let is_expected = line.number == first.number
            || !above
                && (is_garbled
                    || is_as_wide && (self.head.size.is_some() || self.head.index.is_some()));
        if body.contains('\0') {
            return Err(line.blame(not_text()));
        } else if let Some((field, value)) = field(body).filter(|_| !is_decoration) {
            self.fields.take(field, value, 0, line.place(value), &scan.options);
        } else if is_other_numbers {
            return Err(line.blame(stray_numbers()));
        } else if !above && !is_decoration && body.contains(']') && body.contains('=') {
            return Err(line.blame(changed(body)));
        } else if line.could_be_row(first, above, &scan.alphabet) || is_expected && !is_decoration {
            return Err(line.fault(&scan.alphabet));
        }
        if !is_decoration || line.is_comment() && line.census.cells > 2 {
            let (number, text) = (line.number, shorten(body));
            scan.notes.add(format_args!("line {number} is not part of the grid: `{text}`"));
        }
        if !above && !is_decoration {
            self.template = None;
            self.footer.get_or_insert_with(|| line.place(line.body()));
        }
        if above { Ok(()) } else { self.gap(line, out) }
    }
}

/// The field that a line such as `start: 0,1` or `width 5` is, and its value.
fn field(text: &str) -> Option<(Field, &str)> {
    let at = text.find(|it: char| it.is_ascii_digit() || ":=,;\t([".contains(it));
    let (name, rest) = text.split_at(at.or_else(|| text.find(' '))?);
    let value = rest.trim_start_matches([':', '=', ',', ';', '\t', ' ']);
    let is_name =
        name.starts_with(char::is_alphabetic) && (name.len() > 1 || rest.starts_with([':', '=']));
    Some((Field::named(name.trim(), value.starts_with(OPENERS)).filter(|_| is_name)?, value))
}

fn doubtful(what: &str) -> Error {
    Error::input(format_args!("this line may be a row of weights, or {what}"))
        .with_help("remove it if it is no row; if it is one, put the size (ROWS COLS) above it")
}
