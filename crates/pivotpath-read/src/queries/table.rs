//! Which field holds which part of a query, and the query that a record makes.

use super::record::{Field, Record};
use crate::legend::number;
use crate::notes::{counted, shorten};
use pivotpath_core::{
    Cell, Error, ErrorKind, Goal, Grid, Location, Map, Puzzle, Query, Result, Rules, Start,
};

/// The columns of a query in cells and of one in metres. The first four and five are required.
const CELLS: [&str; 6] =
    ["start_row", "start_col", "goal_row", "goal_col", "start_pose", "goal_pose"];
const METRES: [&str; 6] = ["from_x", "from_y", "from_yaw", "to_x", "to_y", "to_yaw"];

pub(super) const NAME_THEM: &str = "name the columns start_row, start_col, goal_row, goal_col, and \
    perhaps start_pose and goal_pose; or in metres from_x, from_y, from_yaw, to_x, to_y, and perhaps to_yaw";

/// What R and pandas write for no value.
const MISSING: [&str; 4] = ["NA", "NaN", "nan", "<NA>"];

pub(super) struct Table {
    pub(super) separator: u8,
    pub(super) in_metres: bool,
    /// Which field holds each of [`CELLS`], or of [`METRES`].
    columns: [Option<usize>; 6],
    name: Option<usize>,
    /// The most fields that a record may have.
    width: usize,
}

/// Whether a field tells how its line is divided: it is a number, or the name of a column.
pub(super) fn is_telling(value: &str) -> bool {
    is_numeric(value) || CELLS.iter().chain(&METRES).any(|column| names(value, column))
}

pub(super) fn is_numeric(value: &str) -> bool {
    value.parse::<i64>().is_ok() || number(value).is_some()
}

/// Whether `Start Column` or `start.col` is the column `start_col`.
pub(super) fn names(value: &str, column: &str) -> bool {
    let plain = value.to_ascii_lowercase().replace("column", "col");
    plain.replace([' ', '_', '-', '.', '#'], "") == column.replace('_', "")
}

impl Table {
    /// For queries in cells that have no header, and begin in the field `first`.
    pub(super) fn unnamed(separator: u8, first: usize) -> Self {
        let columns = std::array::from_fn(|column| Some(first + column));
        Self { separator, in_metres: false, columns, name: None, width: first + CELLS.len() }
    }

    /// The table that this record heads, if it names any of the columns.
    pub(super) fn headed_by(record: &Record) -> Result<Option<Self>> {
        let named = |column| record.filled().filter(move |(_, field)| names(field.value, column));
        let found = |all: &[&'static str]| all.iter().filter_map(|name| named(name).next()).count();
        let in_metres = found(&CELLS[..4]) < 4 && found(&METRES) > found(&CELLS);
        let (all, required) = if in_metres { (METRES, 5) } else { (CELLS, 4) };
        let refuse =
            |field, text: String| record.at(field, Error::input(text).with_help(NAME_THEM));
        if found(&all) == 0 {
            return Ok(None);
        } else if let Some(missing) = all[..required].iter().find(|name| found(&[name]) == 0) {
            let error = Error::input(format_args!("no column is named {missing}"));
            return Err(record.refuse(error.with_help(NAME_THEM)));
        } else if let Some((_, twin)) = all.iter().find_map(|name| named(name).nth(1)) {
            return Err(refuse(twin, format!("two columns are named {}", shorten(twin.value))));
        }
        let columns = all.map(|name| Some(named(name).next()?.0));
        // A misnamed pose or yaw would otherwise be passed over, and change the answers.
        let word = if in_metres { "yaw" } else { "pose" };
        if let Some((_, field)) = record.filled().find(|(index, field)| {
            let name = field.value.to_ascii_lowercase().replace("purpose", "");
            name.contains(word) && !columns.contains(&Some(*index))
        }) {
            let name = shorten(field.value);
            return Err(refuse(field, format!("it is not clear whose {word} `{name}` is")));
        }
        let (separator, name) = (record.separator, named("name").next().map(|(index, _)| index));
        // Between blanks, no column is empty, and the mark of a comment heads none.
        let width = if separator == b' ' { record.filled().count() } else { record.len() };
        let mark = separator == b' ' && record.get(0).is_some_and(|field| field.value == "#");
        Ok(Some(Self { separator, in_metres, columns, name, width }.shifted(-isize::from(mark))))
    }

    pub(super) fn shifted(&self, by: isize) -> Self {
        let shift = |index: usize| index.saturating_add_signed(by);
        let columns = self.columns.map(|column| column.map(shift));
        Self { columns, name: self.name.map(shift), width: shift(self.width), ..*self }
    }

    /// Whether the record has one field more than the header, as it has with R's row names.
    pub(super) fn is_one_short_of(&self, record: &Record) -> bool {
        let extra = record.get(self.width).filter(|field| field.quoted || !field.value.is_empty());
        extra.is_some() && record.filled().all(|(index, _)| index <= self.width)
    }

    /// Whether the first field is none of a query's numbers, and so may begin with `#`.
    pub(super) fn begins_with_a_label(&self) -> bool {
        !self.columns.contains(&Some(0))
    }

    pub(super) fn name(&self, record: &Record) -> Option<String> {
        Some(record.get(self.name?)?.value).filter(|name| !name.is_empty()).map(str::to_owned)
    }

    pub(super) fn query(&self, record: &Record, map: &Map, rules: &Rules) -> Result<Query> {
        if let Some((_, extra)) = record.filled().find(|(index, _)| *index >= self.width) {
            let columns = counted(self.width, "column");
            let error = Error::input(format_args!("this line has more than {columns}"));
            let help = "name every column, and put quotes around a field that holds the separator";
            return Err(record.at(extra, error.with_help(help)));
        }
        let optional = |column: usize| given(record, self.columns[column], rules);
        let required = |column: usize| {
            let name = if self.in_metres { METRES[column] } else { CELLS[column] };
            let lacking = || Error::input(format_args!("this line has no {name}"));
            optional(column).ok_or_else(|| record.refuse(lacking().with_help(NAME_THEM)))
        };
        if self.in_metres {
            let part = |column| decimal(record, required(column)?);
            let from = Location { x: part(0)?, y: part(1)?, yaw: part(2)? };
            let mut goal = Goal::near(part(3)?, part(4)?);
            if let Some(yaw) = optional(5) {
                goal = goal.facing(decimal(record, yaw)?);
            }
            let query = Query::new().start(Start::near(from)).goal(goal);
            Puzzle::new(map.clone(), rules, &query).map_err(|error| record.refuse(error))?;
            return Ok(query);
        }
        let from = cell(record, "the start", required(0)?, required(1)?, map.grid())?;
        let to = cell(record, "the goal", required(2)?, required(3)?, map.grid())?;
        let (mut start, mut goal) = (Start::at(from.row, from.col), Goal::at(to.row, to.col));
        if let Some(name) = optional(4) {
            start = start.pose(pose(record, name, rules)?);
        }
        if let Some(name) = optional(5) {
            goal = goal.pose(pose(record, name, rules)?);
        }
        Ok(Query::new().start(start).goal(goal))
    }

    /// A yaw that is more likely in radians: a fraction, and less than a full turn of them.
    pub(super) fn yaw_in_radians(&self, record: &Record) -> Option<f64> {
        let fields = [2, 5].into_iter().filter_map(|column| record.get(self.columns[column]?));
        let mut yaws = fields.filter_map(|field| decimal(record, field).ok());
        yaws.find(|yaw| yaw.fract() != 0.0 && yaw.abs() < 6.3)
    }
}

/// The field of a column, unless there is no such column or it holds no value.
pub(super) fn given<'r>(
    record: &'r Record,
    column: Option<usize>,
    rules: &Rules,
) -> Option<Field<'r>> {
    record.get(column?).filter(|field| {
        let missing = MISSING.contains(&field.value) && rules.pose_named(field.value).is_err();
        !field.value.is_empty() && !missing
    })
}

/// The name of one of the rules' poses, or `any`.
pub(super) fn pose<'r>(record: &Record, name: Field<'r>, rules: &Rules) -> Result<&'r str> {
    match rules.pose_named(name.value) {
        Err(error) if name.value != "any" => {
            Err(record.at(name, error.with_kind(ErrorKind::Query)))
        }
        _ => Ok(name.value),
    }
}

/// A line of a `.scen` file. It is read from its end, since a map's name may hold spaces.
pub(super) fn scenario(record: &Record, grid: &Grid) -> Result<Query> {
    let fields: Vec<Field> = record.filled().map(|(_, field)| field).collect();
    let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, optimum] = fields[..] else {
        let fields = counted(fields.len(), "field");
        let help = "they are bucket, map, width, height, start x, start y, goal x, goal y, optimum";
        let error = Error::input(format_args!("this line has {fields}, but needs 9"));
        return Err(record.refuse(error.with_help(help)));
    };
    decimal(record, optimum)?;
    let (cols, rows) = (whole(record, width)?, whole(record, height)?);
    if (rows as usize, cols as usize) != (grid.rows(), grid.cols()) {
        let error = Error::input(format_args!(
            "this query is for a map of width {cols} and height {rows}, but the map has width {} and height {}",
            grid.cols(),
            grid.rows()
        ));
        let help = "give the map of the size that the scenario was made for";
        return Err(record.at(width, error.with_help(help)));
    }
    let cell = |what, x, y| {
        let help = "in a .scen file x comes first, and is the column";
        cell(record, what, y, x, grid).map_err(|error| error.with_help(help))
    };
    let (start, goal) = (cell("the start", start_x, start_y)?, cell("the goal", goal_x, goal_y)?);
    Ok(Query::new().start(Start::at(start.row, start.col)).goal(Goal::at(goal.row, goal.col)))
}

pub(super) fn cell(
    record: &Record,
    what: &str,
    row: Field,
    col: Field,
    grid: &Grid,
) -> Result<Cell> {
    let cell = Cell::new(whole(record, row)?, whole(record, col)?);
    let outside = if (cell.row as usize) < grid.rows() { col } else { row };
    grid.size().check(what, cell).map_err(|error| record.at(outside, error))?;
    Ok(cell)
}

/// A whole number, which a spreadsheet may have written as `3.0`. `3.000` may be three thousand.
fn whole(record: &Record, field: Field) -> Result<i32> {
    let text = field.value;
    let written = || {
        let grouped =
            text.split_once('.').is_some_and(|(ones, rest)| rest.len() == 3 && ones != "0");
        number(text).filter(|value| value.fract() == 0.0 && value.abs() < 2e9 && !grouped)
    };
    text.parse().ok().or_else(|| written().map(|value| value as i32)).ok_or_else(|| {
        let error = Error::input(format_args!("`{}` is not a row or a column", shorten(text)));
        record.at(field, error.with_help("write a whole number, counted from 0"))
    })
}

pub(super) fn decimal(record: &Record, field: Field) -> Result<f64> {
    let text = field.value.replace(',', ".").replace('\u{2212}', "-");
    text.parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| {
        let error = Error::input(format_args!("`{}` is not a number", shorten(field.value)));
        record.at(field, error.with_help("write it like 2.5, without a unit"))
    })
}
