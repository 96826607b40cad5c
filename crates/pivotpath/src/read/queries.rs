//! Many queries for one grid: a Moving AI `.scen` file, or CSV.

use std::io::Read;

use super::fields::{Fields, is_numeric};
use super::legend::number;
use super::notes::{counted, shorten};
use super::{all_of, text_of};
use crate::{Cell, Error, ErrorKind, Goal, Grid, Query, Result, Rules, Start};

const COLUMNS: [&str; 6] =
    ["start_row", "start_col", "goal_row", "goal_col", "start_pose", "goal_pose"];
const NAME_THEM: &str = "name the columns start_row, start_col, goal_row, goal_col, and perhaps start_pose and goal_pose";

/// The queries of a `.scen` file or of CSV, in order.
///
/// CSV has the columns `start_row`, `start_col`, `goal_row`, `goal_col`, and perhaps `start_pose` and
/// `goal_pose`: in that order, or in any order and among others under a line that names them.
///
/// ```
/// use pivotpath::{Goal, Grid, Query, Rules, Start, read};
///
/// let queries = read::queries(&b"0,0,5,4"[..], &Grid::new(6, 6)?, &Rules::snake())?;
/// assert_eq!(queries, [Query::new().start(Start::at(0, 0)).goal(Goal::at(5, 4))]);
/// # Ok::<(), pivotpath::Error>(())
/// ```
///
/// # Errors
/// If reading fails, the input is empty or over 256 MiB, or a line is broken or names a cell outside
/// the grid or a pose that the rules lack. The error has that line as its place.
pub fn queries(source: impl Read, grid: &Grid, rules: &Rules) -> Result<Vec<Query>> {
    let text = text_of(&all_of(source, 256 << 20, "the size of the file of queries")?)?;
    let lines =
        (1..).zip(text.lines()).map(|(number, text)| Line { number, fields: Fields::new(text) });
    let mut lines =
        lines.filter(|line| !line.fields.body.is_empty() && !line.fields.body.starts_with("```"));
    let Some(first) = lines.clone().find(|line| !line.is_comment()) else {
        return Err(Error::input("the file of queries is empty").with_help(NAME_THEM));
    };
    if let Some(version) = first.version() {
        if number(version) != Some(1.0) {
            return Err(first.at(version, Error::input("only version 1 of .scen files is known")));
        }
        let lines = lines.filter(|line| !line.is_comment() && line.version().is_none());
        return lines.map(|line| line.scenario(grid)).collect();
    }
    let table = match lines
        .clone()
        .take_while(|line| !line.is_data())
        .find_map(|line| Some((line.number, line.table().transpose()?)))
    {
        Some((number, table)) => {
            lines.find(|line| line.number == number);
            table?
        }
        None => Table::unnamed(&mut lines)?,
    };
    let lines =
        lines.filter(|line| !line.is_comment() || table.columns[0] != Some(0) && line.is_data());
    lines.map(|line| line.query(&table, grid, rules)).collect()
}

/// Whether a `.scen` file begins here, and not a grid under a title.
pub(super) fn is_scenario(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(|line| line.starts_with("version 1"))
        && lines.next().is_some_and(|line| line.contains(".map"))
}

#[derive(Clone, Copy)]
struct Line<'t> {
    number: u64,
    fields: Fields<'t>,
}

/// Which field holds each of [`COLUMNS`].
struct Table {
    columns: [Option<usize>; 6],
    /// The most fields that a line may have.
    width: usize,
}

impl Table {
    /// Passes the titles above queries that have no column names.
    fn unnamed<'t>(lines: &mut (impl Iterator<Item = Line<'t>> + Clone)) -> Result<Self> {
        while let Some(line) =
            lines.clone().next().filter(|line| !line.is_data() || line.is_comment())
        {
            // Names such as `x1,y1,x2,y2` leave it open which is the row.
            let are_names = line.fields.iter().count() >= 4 && line.fields.separator != Some(b' ');
            let are_axes =
                line.fields.iter().filter(|name| name.contains(['x', 'y', 'X', 'Y'])).count() >= 4;
            if !line.is_comment() && (are_names || are_axes) || lines.clone().nth(1).is_none() {
                let error =
                    Error::input("this line is neither a query nor the names of its columns");
                return Err(line.at(line.fields.body, error.with_help(NAME_THEM)));
            }
            lines.next();
        }
        let first = lines.clone().next().map_or(0, |line| line.fields.leading);
        Ok(Self {
            columns: std::array::from_fn(|column| Some(first + column)),
            width: first + COLUMNS.len(),
        })
    }
}

impl<'t> Line<'t> {
    fn at(&self, part: &str, error: Error) -> Error {
        error.at(self.fields.place(self.number, part))
    }

    fn is_comment(&self) -> bool {
        self.fields.body.starts_with('#') && !self.fields.begins_with_failed_formula()
    }

    /// Whether it was meant for a query.
    fn is_data(&self) -> bool {
        let numbers = self.fields.iter().filter(|field| is_numeric(field)).count();
        numbers >= 3 || numbers > 0 && 2 * numbers > self.fields.iter().count()
    }

    fn version(&self) -> Option<&'t str> {
        let mut fields = self.fields.iter();
        fields.next().filter(|word| word.eq_ignore_ascii_case("version"))?;
        fields.next().filter(|_| fields.next().is_none())
    }

    /// The table that this line heads, if it names any of the columns.
    fn table(&self) -> Result<Option<Table>> {
        let mut columns = [None; 6];
        for (index, name) in (self.fields.leading..).zip(self.fields.iter()) {
            let plain = name
                .to_ascii_lowercase()
                .replace("column", "col")
                .replace([' ', '\u{a0}', '_', '-', '.', '#'], "");
            if let Some(column) = COLUMNS.iter().position(|known| known.replace('_', "") == plain)
                && columns[column].replace(index).is_some()
            {
                let error = Error::input(format_args!("two columns are named {}", COLUMNS[column]));
                return Err(self.at(name, error));
            }
        }
        match columns[..4].iter().position(Option::is_none) {
            _ if columns.iter().all(Option::is_none) => Ok(None),
            // Spaces divide nothing in a comment that only mentions a column.
            Some(_) if self.is_comment() => Ok(None),
            Some(missing) => {
                let error = Error::input(format_args!("no column is named {}", COLUMNS[missing]));
                Err(self.at(self.fields.body, error.with_help(NAME_THEM)))
            }
            None => {
                // A misnamed pose would otherwise be passed over, and change the answers.
                let mut names = (self.fields.leading..).zip(self.fields.iter());
                if let Some((_, name)) = names.find(|(index, name)| {
                    let name = name.to_ascii_lowercase().replace("purpose", "");
                    name.contains("pose") && !columns.contains(&Some(*index))
                }) {
                    let error = Error::input(format_args!(
                        "it is not clear whose pose `{}` is",
                        shorten(name)
                    ));
                    return Err(self.at(name, error.with_help(NAME_THEM)));
                }
                // In `# start_row start_col …`, the mark heads no column.
                let mark = usize::from(
                    self.fields.separator == Some(b' ') && self.fields.body.starts_with("# "),
                );
                let width = self.fields.leading + self.fields.iter().count() + self.fields.trailing;
                Ok(Some(Table {
                    columns: columns.map(|column| Some(column? - mark)),
                    width: width - mark,
                }))
            }
        }
    }

    fn query(&self, table: &Table, grid: &Grid, rules: &Rules) -> Result<Query> {
        let (body, leading) = (self.fields.body, self.fields.leading);
        if let Some(extra) = self.fields.iter().nth(table.width.saturating_sub(leading)) {
            let error = Error::input(format_args!(
                "this line has more than {}",
                counted(table.width, "column")
            ));
            return Err(self.at(extra, error.with_help(NAME_THEM)));
        }
        let field = |column: usize| {
            let index = table.columns[column]?.checked_sub(leading)?;
            self.fields.iter().nth(index).filter(|field| !field.is_empty())
        };
        let required = |column: usize| {
            field(column).ok_or_else(|| {
                let error = Error::input(format_args!("this line has no {}", COLUMNS[column]));
                self.at(
                    body,
                    error.with_help("a query is start_row, start_col, goal_row, goal_col"),
                )
            })
        };
        let start = self.cell("the start", required(0)?, required(1)?, grid)?;
        let goal = self.cell("the goal", required(2)?, required(3)?, grid)?;
        let pose = |name| match rules.pose_named(name) {
            Ok(_) => Ok(name),
            Err(error) => Err(self.at(name, error.with_kind(ErrorKind::Query))),
        };
        let start_pose = field(4).map(pose).transpose()?;
        let goal_pose =
            field(5).map(|name| if name == "any" { Ok(name) } else { pose(name) }).transpose()?;
        Ok(Query::new()
            .start(start_pose.into_iter().fold(Start::at(start.row, start.col), Start::pose))
            .goal(goal_pose.into_iter().fold(Goal::at(goal.row, goal.col), Goal::pose)))
    }

    /// A line of a `.scen` file. It is read from its end, since a map's name may hold spaces.
    fn scenario(&self, grid: &Grid) -> Result<Query> {
        let fields: Vec<&str> = self.fields.body.split_whitespace().collect();
        let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, optimum] = fields[..]
        else {
            let error = Error::input(format_args!(
                "this line has {}, but needs 9",
                counted(fields.len(), "field")
            ))
            .with_help(
                "they are bucket, map, width, height, start x, start y, goal x, goal y, optimum",
            );
            return Err(self.at(self.fields.body, error));
        };
        if !is_numeric(optimum) {
            let error = Error::input(format_args!("`{}` is not a length", shorten(optimum)));
            return Err(self.at(optimum, error));
        }
        let (cols, rows) = (self.whole(width)?, self.whole(height)?);
        if (rows as usize, cols as usize) != (grid.rows(), grid.cols()) {
            let error = Error::input(format_args!(
                "this query is for a map of width {cols} and height {rows}, but the map has width {} and height {}",
                grid.cols(),
                grid.rows()
            ));
            return Err(self.at(
                width,
                error.with_help("give the map of the size that the scenario was made for"),
            ));
        }
        let cell = |what, x, y| {
            self.cell(what, y, x, grid).map_err(|error| {
                error.with_help("in a .scen file x comes first, and is the column")
            })
        };
        let (start, goal) =
            (cell("the start", start_x, start_y)?, cell("the goal", goal_x, goal_y)?);
        Ok(Query::new().start(Start::at(start.row, start.col)).goal(Goal::at(goal.row, goal.col)))
    }

    fn cell(&self, what: &str, row: &str, col: &str, grid: &Grid) -> Result<Cell> {
        let cell = Cell::new(self.whole(row)?, self.whole(col)?);
        let outside = if (cell.row as usize) < grid.rows() { col } else { row };
        grid.size().check(what, cell).map_err(|error| self.at(outside, error))?;
        Ok(cell)
    }

    /// A whole number, which a spreadsheet may have written as `3.0`. `3.000` may be three thousand.
    fn whole(&self, field: &str) -> Result<i32> {
        let grouped =
            field.split_once('.').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
        let decimal =
            || number(field).filter(|value| value.fract() == 0.0 && value.abs() < 2e9 && !grouped);
        field.parse().ok().or_else(|| decimal().map(|value| value as i32)).ok_or_else(|| {
            let error = Error::input(format_args!("`{}` is not a row or a column", shorten(field)));
            self.at(field, error.with_help("write a whole number, counted from 0"))
        })
    }
}
