//! What stands above the first row: titles, column names, a size line.

use super::line::{Layout, Line, Suspect, counts, ordinal};
use crate::read::Scan;
use crate::read::encoding::{decode, is_blank};
use crate::read::fields::{Fields, is_numeric, span};
use crate::read::input::is_line_end;
use crate::read::notes::{Notes, counted};
use crate::support::remedy::{message, option};
use crate::{Error, Place, Result};

/// What the lines above a grid say of it.
#[derive(Default)]
pub(super) struct Head {
    pub(super) count: Option<CountLine>,
    pub(super) size: Option<SizeLine>,
    pub(super) index: Option<Index>,
    /// The lines passed over, to be judged against the first row.
    pub(super) suspects: Vec<Suspect>,
}

/// The number of grids, which many judges put before the first size line.
pub(super) struct CountLine {
    grids: usize,
    place: Place,
}

pub(super) struct SizeLine {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) place: Place,
}

/// A first column that labels the rows.
#[derive(Clone, Copy)]
pub(super) enum Index {
    /// The labels count up from this.
    Counting(usize),
    /// An empty corner shows that they are labels, whatever they are.
    Any,
}

pub(super) const LEFT: &str =
    "remove them, or correct the size; for several grids, put a size line (ROWS COLS) before each";

/// The rows that must count up to show an index with no column names above it.
const PROOF: usize = 4;
/// The lines kept to be judged. Those nearest the grid are the likeliest to be rows.
const SUSPECTS: usize = 64;

impl Head {
    /// Passes everything before the first row. Gives `None` if there is no row.
    pub(super) fn read(scan: &mut Scan) -> Result<Option<Self>> {
        let mut head = Self::default();
        let mut after_comment = false;
        while scan.input.peek().is_some() {
            let bytes = scan.input.line()?;
            let (len, text) = (bytes.len(), decode(bytes).into_owned());
            let number = scan.input.line_number();
            let line = Line::read(number, &text, false, &scan.alphabet, &mut scan.row);
            if line.is_blank() {
                scan.input.next_line(len);
                continue;
            }
            let texts = lines_below(scan, len)?;
            let read = |text| Line::read(0, text, false, &scan.alphabet, &mut scan.row);
            let below: Vec<Line> = texts.iter().map(String::as_str).map(read).collect();
            // A bare `#` among comments, or over numbers, is an empty one.
            let unlike_below = below.first().is_some_and(|next| {
                next.is_comment() && !next.is_row()
                    || next.tally.width > 1 && next.fields.body.starts_with(char::is_numeric)
            });
            if line.fields.body == "#" && (after_comment || unlike_below) {
                scan.input.next_line(len);
                continue;
            }
            after_comment = line.is_comment();
            let below: Vec<&Line> = below
                .iter()
                .filter(|next| next.is_row() || !next.is_comment() && !next.is_ornament())
                .collect();
            if let Some(index) = index_under(&line, &below) {
                scan.notes.add(format_args!(
                    "line {number} is taken for column names, and the first column for row labels"
                ));
                head.index = Some(index);
                scan.input.next_line(len);
                return Ok(Some(head));
            } else if let Some(first) = counting_index(&[&[&line], &below[..]].concat(), PROOF)
                && !below.iter().all(|next| next.is_row())
            {
                scan.notes.add("the first column counts up, and is taken for row labels");
                head.index = Some(Index::Counting(first));
                return Ok(Some(head));
            } else if head.size.is_none() && head.count.is_none() && counts_grids(&line, &below) {
                head.count = line.size().map(|(grids, _)| CountLine { grids, place: line.place() });
            } else if head.size.is_none() && is_size_line(&line, below.first().copied()) {
                head.size = SizeLine::of(&line)?;
            } else if line.is_row() {
                return Ok(Some(head));
            } else if names_columns_by_number(&line, below.first().copied()) {
                scan.notes.add(format_args!("line {number} is taken for column names"));
            } else {
                head.suspect(line.suspect(&scan.alphabet));
            }
            scan.input.next_line(len);
        }
        head.explain_absence().map_or(Ok(None), Err)
    }

    fn suspect(&mut self, suspect: Suspect) {
        if self.suspects.len() == SUSPECTS {
            let least = (0..SUSPECTS).rev().min_by_key(|&at| self.suspects[at].likeness());
            self.suspects.remove(least.unwrap_or(0));
        }
        self.suspects.push(suspect);
    }

    /// Refuses a line that was meant for a row of this grid, and notes the others.
    pub(super) fn judge(&mut self, grid: Layout, notes: &mut Notes) -> Result<()> {
        for suspect in self.suspects.drain(..) {
            suspect.check_gaps(grid)?;
            if suspect.is_typo(grid) {
                return Err(suspect.error);
            }
            suspect.note(grid, notes);
        }
        Ok(())
    }

    /// Why there is no row, if some line came close.
    fn explain_absence(self) -> Option<Error> {
        let close = self
            .suspects
            .into_iter()
            .find(|suspect| suspect.likeness() >= if suspect.is_comment() { 50 } else { 25 });
        close.map(|suspect| suspect.error).or_else(|| Some(self.size?.disagrees("no rows follow")))
    }
}

impl CountLine {
    /// Sees that this agrees with `read` grids, which have `more` after them or not.
    pub(super) fn check(&self, read: usize, more: bool) -> Result<()> {
        if more == (read < self.grids) {
            return Ok(());
        }
        let (line, grids) = (self.place.line(), counted(self.grids, "grid"));
        let fact = if more { "more follow".into() } else { format!("the input ends after {read}") };
        Err(Error::input(format_args!("line {line} announces {grids}, but {fact}"))
            .with_help("correct it or remove it; a size is ROWS COLS on one line")
            .at(self.place.clone()))
    }
}

impl SizeLine {
    pub(super) fn of(line: &Line) -> Result<Option<Self>> {
        let Some((rows, cols)) = line.size() else { return Ok(None) };
        crate::model::grid::check_size(rows, cols).map_err(|error| error.at(line.place()))?;
        Ok(Some(Self { rows, cols, place: line.place() }))
    }

    /// Sees that this begins another grid, and is not numbers or a row left after the last one.
    pub(super) fn check_rows_follow(&self, scan: &mut Scan) -> Result<()> {
        while scan.input.peek().is_some() {
            let bytes = scan.input.line()?;
            let (len, text) = (bytes.len(), decode(bytes));
            let line = Line::read(0, &text, false, &scan.alphabet, &mut scan.row);
            if line.is_row() && line.tally.width != self.cols {
                let cells = counted(line.tally.width, "cell");
                return Err(self.disagrees(format_args!("the row under it has {cells}")));
            } else if !line.is_blank() {
                return Ok(());
            }
            scan.input.next_line(len);
        }
        Err(Error::input("numbers are left after the last grid")
            .with_help(LEFT)
            .at(self.place.clone()))
    }

    pub(super) fn disagrees(&self, fact: impl std::fmt::Display) -> Error {
        self.mismatch(fact).at(self.place.clone())
    }

    /// As [`Self::disagrees`], for a place further down.
    pub(super) fn mismatch(&self, fact: impl std::fmt::Display) -> Error {
        let (line, rows, cols) = (self.place.line(), self.rows, self.cols);
        Error::input(format_args!("the size on line {line} is {rows}x{cols}, but {fact}"))
            .with_help(message![
                "a size line is ROWS COLS, or N for a square: correct it or remove it; \
             if that line is a row, give its values a meaning with ",
                option("legend"),
            ])
    }
}

/// The next few lines that are not blank, after the `len` bytes of this one.
fn lines_below(scan: &mut Scan, mut len: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for _ in 0..4 * PROOF {
        let endings = scan.input.window(len + 2)[len..].iter().take_while(|&&b| is_line_end(b));
        let start = len + endings.count();
        if start == len || lines.len() == PROOF {
            break;
        }
        let bytes = scan.input.until(start, |_| false)?;
        let text = decode(bytes);
        len = start + bytes.len();
        if !Fields::new(&text).body.is_empty() {
            lines.push(text.into_owned());
        }
    }
    Ok(lines)
}

/// A first line that is a valid row of the grid's width is a row.
fn is_size_line(line: &Line, next: Option<&Line>) -> bool {
    let Some((rows, cols)) = line.size() else { return false };
    match next {
        // A row that fits neither reading is ragged, and best called so.
        Some(next) if line.is_row() => {
            next.tally.width != line.tally.width && rows > 0 && next.tally.width == cols
        }
        Some(_) => rows > 0 && cols > 0,
        None => !line.is_row() && line.fields.separator.is_some(),
    }
}

/// Whether this is a lone number over a size line, and not the size of a square with a typo.
fn counts_grids(line: &Line, below: &[&Line]) -> bool {
    let ([size, row, ..], Some((count @ 1.., _))) = (below, line.size()) else { return false };
    line.fields.separator.is_none()
        && row.is_row()
        && is_size_line(size, Some(row))
        && size.size().is_some_and(|(_, cols)| cols == row.tally.width)
        && (size.tally.width != count || below.len() != count)
        && (!line.is_row() || line.tally.width != row.tally.width)
}

/// `0,1,2,3` over four columns. Over fewer it is mostly cells, and so a row with a typo.
fn names_columns_by_number(line: &Line, next: Option<&Line>) -> bool {
    line.counts(0)
        && 2 * line.tally.cells <= line.tally.width
        && next.is_some_and(|next| next.tally.width == line.tally.width)
}

/// The index of the rows `below`, if they have one and `names` names their columns.
fn index_under(names: &Line, below: &[&Line]) -> Option<Index> {
    let first = below.first().filter(|first| first.fields.separator.is_some())?;
    let (width, cells) = (names.fields.iter().count(), first.tally.width - 1);
    if names.is_comment() && names.fields.iter().next() != Some("#") || cells == 0 {
        return None;
    }
    let skip = usize::from(width == cells + 1);
    let numbered = names.counts(skip) && (width > 1 || names.fields.body == "0");
    let worded = 2 * names.tally.cells < names.tally.width && names.tally.numbers == 0
        || width == 1 && !names.is_row();
    let indent =
        |line: &Line| line.fields.text.chars().take_while(|&letter| is_blank(letter)).count();
    let empty_corner = match first.fields.separator {
        Some(b' ') => indent(names) > indent(first),
        Some(b'\t') if width == 1 => indent(names) > indent(first),
        _ => names.fields.leading == first.fields.leading + 1,
    };
    let counting = |proof| counting_index(below, proof).map(Index::Counting);
    if width == cells && empty_corner && (numbered || worded) {
        let certain = !names.is_row() && first.fields.separator != Some(b' ');
        // Spaces before a title make an empty corner too, so words must be borne out.
        let end = |line: &Line| span(line.fields.text, line.fields.body).end;
        let proof =
            if numbered || certain || width > 1 && end(names) == end(first) { 1 } else { 3 };
        let any = certain && first.tally.cells >= cells || have_names(below);
        if any { Some(Index::Any) } else { counting(proof) }
    } else if width == cells + 1 && (numbered || worded) && !names.is_row() {
        let corner = names.fields.iter().next().unwrap_or_default().to_ascii_lowercase();
        let says_so = ["index", "id", "row", "unnamed: 0"].contains(&&*corner);
        counting(if says_so { 1 } else { 3 })
    } else if width == cells && (numbered || worded) && !names.is_row() {
        counting(3)
    } else {
        None
    }
}

/// Whether the first two lines are rows after their first fields, which are different names.
fn have_names<'t>(lines: &[&Line<'t>]) -> bool {
    let name = |line: &Line<'t>| {
        let name = line.fields.iter().next().filter(|name| !is_numeric(name))?;
        let is_fault = line.tally.fault == Some(span(line.fields.text, name));
        (is_fault && line.tally.cells + 1 == line.tally.width).then_some(name)
    };
    let [first, second, ..] = lines else { return false };
    name(first).zip(name(second)).is_some_and(|(first, second)| first != second)
}

/// The first label, if at least `proof` lines have labels that count up, and cells after them.
fn counting_index(lines: &[&Line], proof: usize) -> Option<usize> {
    let width = lines.first()?.tally.width;
    let fits = |line: &&&Line| {
        line.fields.separator.is_some()
            && line.tally.width == width
            && line.tally.cells + 1 >= width
    };
    let labels = || lines.iter().take_while(fits).filter_map(|line| line.fields.iter().next());
    (labels().count() >= proof && counts(labels())).then(|| ordinal(labels().next()?))?
}
