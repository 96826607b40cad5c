//! The row labels and column numbers that pandas and R write around a table.

use super::line::{TextLine, ordinal, whole_number};
use super::split::is_numeric;
use crate::scan::{is_blank, number};
use pivotpath_core::Result;

/// The rows that must count up to show an index with no column names above it.
pub(super) const PROOF: usize = 4;

/// A first column that labels the rows, as the index of a table does.
#[derive(Clone, Copy)]
pub(super) enum RowLabels {
    /// They count up from this.
    Counting(usize),
    /// An empty corner shows that they are labels, whatever they are.
    Any,
}

/// `0,1,2,3` over four columns, or `0,1` over cells of another type. Over fewer columns of its own
/// type it is mostly cells, and so a row.
pub(super) fn numbers_columns(line: &TextLine, next: &TextLine) -> bool {
    let is_other_type =
        line.numbers_columns() && !next.census.run && are_no_integers(next.fields());
    next.census.width == line.census.width
        && (is_other_type
            || counting(line.fields()).is_some() && 2 * line.census.cells <= line.census.width)
}

/// Whether cells are written as no integer is, like `True` or `2.0`. A whole weight may be written
/// `1` beside `0.5`, so that shows nothing.
fn are_no_integers<'t>(mut cells: impl Iterator<Item = &'t str> + Clone) -> bool {
    let is_typed = |cell: &str| {
        number(cell).map_or(!cell.starts_with(char::is_alphabetic) || cell.len() > 1, |it| {
            it.fract() == 0.0
        })
    };
    cells.clone().any(is_typed) && cells.all(|cell| cell.parse::<i64>().is_err())
}

/// Refuses a table in which `names` heads a first or a last column that is empty in the `row` below.
fn check_columns(names: &TextLine, row: &TextLine) -> Result<()> {
    let Some(separator) = names.split.separator.filter(|&it| it != b' ') else { return Ok(()) };
    // The empty fields before and after the others, and all of them.
    let [[lead, trail, all], [row_lead, row_trail, row_all]] = [names, row].map(|line| {
        let (before, after) =
            (&line.text[..line.split.body.start], &line.text[line.split.body.end..]);
        let [lead, trail] = [before, after].map(|it| it.matches(char::from(separator)).count());
        [lead, trail, lead + line.fields().count() + trail]
    });
    // A title may stand to the left of the grid, but does not then span it.
    let lacks_one = all == row_all && (trail < row_trail || trail == row_trail && lead < row_lead);
    let is_header = !names.is_comment() && names.fields().all(|name| !name.is_empty());
    if lacks_one && is_header && (!names.is_row() || lead > row_lead) {
        let cause = format!("line {} has a column that is empty in this row", names.number);
        return Err(row.refuse(&cause, "write its cells, or remove that column and its name"));
    }
    Ok(())
}

/// The index of the rows `below`, if they have one and `names` names their columns.
pub(super) fn index_under(names: &TextLine, below: &[&TextLine]) -> Result<Option<RowLabels>> {
    below.iter().take(1).try_for_each(|row| check_columns(names, row))?;
    let Some(first) = below.first().filter(|it| it.split.separator.is_some()) else {
        return Ok(None);
    };
    let (width, cells) = (names.fields().count(), first.fields().count() - 1);
    let corner = names.fields().next().unwrap_or_default().to_lowercase();
    let own = names.fields().skip(usize::from(width > cells));
    let numbered = counting(own.clone()).is_some() && (width > 1 || corner == "0");
    let worded = !names.is_row() && own.clone().all(|name| !is_numeric(name));
    let is_header = (numbered || worded) && (!names.is_comment() || corner == "#");
    if !is_header || !(cells..=cells + 1).contains(&width) {
        return Ok(None);
    }
    let indent = |line: &TextLine| line.text.chars().take_while(|&it| is_blank(it)).count();
    let spaced = first.split.separator == Some(b' ');
    // Words between spaces may be a title, unless they line up or go `a b c` or `V1 V2 V3`.
    let is_series = own.clone().all(|name| Some(name.len()) == own.clone().next().map(str::len));
    let lines_up = names.split.body.end == first.split.body.end && indent(names) > 1;
    let is_divided = !spaced && names.split.separator == first.split.separator;
    let are_names = numbered || width > 1 && (is_series || lines_up || is_divided);
    let has_corner = if width > cells {
        let is_usual = ["index", "idx", "id", "row", "unnamed: 0"].contains(&&*corner);
        is_usual
            || numbered && corner.starts_with(char::is_alphabetic) && width > 2 && !names.is_row()
    } else {
        !spaced && names.split.leading == first.split.leading + 1
            || are_names && indent(names) > indent(first)
    };
    let labels = || below.iter().filter_map(|line| line.fields().next());
    let are_words = labels().all(|label| label.chars().nth(1).is_some() && number(label).is_none());
    let is_certain =
        !names.is_row() && !spaced || below.iter().all(|line| line.census.cells == cells);
    let is_any = width == cells && is_certain && (are_words || first.census.cells >= cells);
    Ok(match counting(labels()) {
        _ if has_corner && is_any => Some(RowLabels::Any),
        Some(from) if has_corner => Some(RowLabels::Counting(from)),
        _ if names.is_row() => None,
        Some(from) if shown_index(below, PROOF - 1).is_some() => Some(RowLabels::Counting(from)),
        Some(_) if width == cells && are_names && names.size().is_none() && below.len() > 1 => {
            return Err(names.refuse(
                "there is one name fewer than columns, so the first column may be cells or row labels",
                "remove this line, and the labels if they are that",
            ));
        }
        _ => None,
    })
}

/// The first label, if the first column counts up and the cells show that it is none of theirs: by
/// their type, as in `1,False,True`, or since `proof` lines are not all rows.
pub(super) fn shown_index(lines: &[&TextLine], proof: usize) -> Option<usize> {
    let width = lines.first()?.census.width;
    let fits = |it: &&&TextLine| {
        !it.census.run && it.census.width == width && it.census.cells + 1 >= width
    };
    let lines: Vec<&TextLine> = lines.iter().take_while(fits).copied().collect();
    let labels = lines.iter().filter_map(|line| line.fields().next());
    let from = counting(labels.clone())?;
    let cells = || lines.iter().flat_map(|line| line.fields().skip(1));
    let differ = labels.clone().all(|label| whole_number(label).is_some())
        && cells().count() > 1
        && are_no_integers(cells());
    (differ || lines.len() >= proof && !lines.iter().all(|line| line.is_row())).then_some(from)
}

/// The first number, if the texts are 0, 1, 2, ... or 1, 2, 3, ...
fn counting<'t>(texts: impl Iterator<Item = &'t str>) -> Option<usize> {
    let mut numbers = texts.map(ordinal);
    let first = numbers.next()?.filter(|&first| first < 2)?;
    numbers.zip(first + 1..).all(|(number, next)| number == Some(next)).then_some(first)
}
