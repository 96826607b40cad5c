//! What stands above the first row: titles, column names, a size line.

use std::collections::{HashSet, VecDeque};
use std::fmt::Display;

use super::index::{PROOF, RowLabels, index_under, numbers_columns, shown_index};
use super::line::{TextLine, whole_number};
use super::sheet::Sheet;
use crate::detect::no_grid;
use crate::scan::{Scan, counted};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Place, Result};

const SIZE_LINE: &str = "a size line is ROWS COLS, the height before the width, or N for a square: \
    correct it or remove it";

/// What the lines above a grid say of it.
#[derive(Default)]
pub(super) struct Head {
    /// The number of grids, which many judges put before the first size line.
    pub(super) count: Option<SizeLine>,
    pub(super) size: Option<SizeLine>,
    pub(super) index: Option<RowLabels>,
    /// The numbers of the lines that are accounted for.
    pub(super) taken: Vec<u64>,
    /// The first row, which shows how the others are written.
    pub(super) first: TextLine,
}

pub(super) struct SizeLine {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) place: Place,
}

impl Head {
    /// Reads as far as the first rows.
    pub(super) fn read(scan: &mut Scan) -> Result<Self> {
        let (mut head, mut lines) = (Self::default(), VecDeque::new());
        // The first line that came close to being a row.
        let (mut closest, mut sheet) = (None, Sheet::default());
        loop {
            while lines.len() <= PROOF
                && let Some(line) = next_line(scan, &mut head.taken, &mut sheet)?
            {
                lines.push_back(line);
            }
            let Some(line) = lines.pop_front() else { break };
            let is_data =
                |it: &&TextLine| it.is_row() || it.census.is_mostly_cells() && !it.is_comment();
            let below: Vec<&TextLine> = lines.iter().filter(is_data).collect();
            let is_adjacent = lines.iter().take(2).any(|line| is_data(&line));
            let number = line.number;
            if is_adjacent && let Some(index) = index_under(&line, &below)? {
                let labels = "and the first column for row labels";
                scan.notes.add(format_args!("line {number} is taken for column names, {labels}"));
                head.taken.push(number);
                return Ok(head.at(below[0], Some(index), scan));
            } else if let Some(first) = shown_index(&[&[&line], &below[..]].concat(), PROOF) {
                scan.notes.add("the first column counts up, and is taken for row labels");
                return Ok(head.at(&line, Some(RowLabels::Counting(first)), scan));
            } else if head.size.is_none() && head.count.is_none() && counts_grids(&line, &below) {
                head.count = SizeLine::of(&line)?;
            } else if head.size.is_none() && is_size_line(&line, below.first().copied()) {
                head.size = SizeLine::of(&line)?;
            } else if below.first().is_some_and(|next| numbers_columns(&line, next)) {
                scan.notes.add(format_args!("line {number} is taken for column names"));
            } else if line.is_row() {
                return Ok(head.at(&line, None, scan));
            } else if is_long_size(&line, &below) {
                return Err(line.blame(stray_numbers()));
            } else {
                closest = closest.or_else(|| near_miss(&line, &lines, scan));
                continue;
            }
            head.taken.push(number);
        }
        sheet.check()?;
        let size = head.size.map(|size| size.mismatch("no rows follow", None));
        Err(closest.or(size).unwrap_or_else(no_grid))
    }

    fn at(self, row: &TextLine, index: Option<RowLabels>, scan: &mut Scan) -> Self {
        let first = TextLine::read(row.number, row.text.clone(), index.is_some(), scan);
        Self { index, first, ..self }
    }
}

impl SizeLine {
    pub(super) fn of(line: &TextLine) -> Result<Option<Self>> {
        let Some((rows, cols)) = line.size() else { return Ok(None) };
        check_size(rows, cols).map_err(|error| line.blame(error))?;
        Ok(Some(Self { rows, cols, place: line.place(line.body()) }))
    }

    /// The error for a `fact` that contradicts it, which has this line's place or another.
    pub(super) fn mismatch(&self, fact: impl Display, place: Option<Place>) -> Error {
        let (line, rows, cols) = (self.place.line(), self.rows, self.cols);
        Error::input(format_args!("the size on line {line} is {rows}x{cols}, but {fact}"))
            .with_help(SIZE_LINE)
            .at(place.unwrap_or_else(|| self.place.clone()))
    }

    /// Sees that this, as the number of grids, agrees with `read` grids that have `more` after them.
    pub(super) fn check_count(&self, read: usize, more: bool) -> Result<()> {
        if more == (read < self.rows) {
            return Ok(());
        }
        let (line, grids) = (self.place.line(), counted(self.rows, "grid"));
        let fact = if more { "more follow".into() } else { format!("the input ends after {read}") };
        Err(Error::input(format_args!("line {line} announces {grids}, but {fact}"))
            .with_help("correct it or remove it; a size is ROWS COLS on one line")
            .at(self.place.clone()))
    }
}

pub(super) fn stray_numbers() -> Error {
    Error::input("these numbers are left beside the grid, and are neither its size nor a row").with_help(message![
        "remove them, but for a size line (ROWS COLS) before each grid; a start and a goal go in ",
        option("start"),
        " and ",
        option("goal"),
        ", counted from 0",
    ])
}

/// What is wrong with a line that comes close to being a row, for a text in which none is one.
fn near_miss(line: &TextLine, below: &VecDeque<TextLine>, scan: &Scan) -> Option<Error> {
    let (census, alphabet) = (&line.census, &scan.alphabet);
    // Rows of words repeat them, as prose does not.
    let is_like = |next: &TextLine| {
        let values: HashSet<&str> = line.fields().chain(next.fields()).collect();
        next.census.width == census.width && (census.words == 0 || values.len() <= census.width)
    };
    let is_near = census.is_mostly_cells() || !line.is_comment() && below.iter().any(is_like);
    is_near.then(|| line.drawn_space(alphabet).unwrap_or_else(|| line.fault(alphabet)))
}

/// The next line that is neither blank, nor an ornament, nor an empty comment. Those are `taken`.
fn next_line(scan: &mut Scan, taken: &mut Vec<u64>, sheet: &mut Sheet) -> Result<Option<TextLine>> {
    while let Some(line) = TextLine::next(scan, false) {
        sheet.see(&line, &scan.alphabet)?;
        // A bare `#` is a row only in a grid of one column.
        let below = scan.input.window(64).trim_ascii_start();
        if line.body() == "#" && below.get(1).is_some_and(|&byte| byte >= b' ') {
            taken.push(line.number);
        } else if !line.is_blank() && !line.is_ornament() {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// A first line that is a valid row of the grid's width is a row.
fn is_size_line(line: &TextLine, next: Option<&TextLine>) -> bool {
    let Some((rows, cols)) = line.size() else { return false };
    match next.map(|next| next.census.width) {
        // A row that fits neither reading is ragged, and best called so.
        Some(width) if line.is_row() => width != line.census.width && rows > 0 && width == cols,
        Some(_) => rows > 0 && cols > 0,
        None => !line.is_row() && line.split.separator.is_some(),
    }
}

/// Whether this is a lone number over a size line, and not the size of a square with a typo.
fn counts_grids(line: &TextLine, below: &[&TextLine]) -> bool {
    let ([size, row, ..], Some((count @ 1.., _))) = (below, line.size()) else { return false };
    line.split.separator.is_none()
        && row.is_row()
        && is_size_line(size, Some(row))
        && size.size().is_some_and(|(_, cols)| cols == row.census.width)
        && (size.census.width != count || below.len() != count)
        && (!line.is_row() || line.census.width != row.census.width)
}

/// Whether this is a size with more numbers after it, as judges write: one of its first two is the
/// width of the rows below, which have no such numbers.
fn is_long_size(line: &TextLine, below: &[&TextLine]) -> bool {
    let Some(last) = below.last().filter(|it| it.is_row()) else { return false };
    let sides: Vec<usize> =
        line.fields().map(whole_number).collect::<Option<_>>().unwrap_or_default();
    matches!(sides[..], [one @ (2..), other @ (2..), _, ..] if [one, other].contains(&last.census.width))
}
