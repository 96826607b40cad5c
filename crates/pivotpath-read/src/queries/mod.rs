//! Many queries for one map: CSV, or a Moving AI `.scen` file.

mod record;
mod stations;
mod table;

use std::fmt;
use std::io::Read;

use record::Record;
pub use stations::{Station, stations};
use table::{NAME_THEM, Table, is_numeric, is_telling};

use crate::documents::whole;
use crate::legend::number;
use crate::notes::Notes;
use pivotpath_core::support::remedy::{self, Remedy};
use pivotpath_core::{Control, Error, Grid, Map, Query, Result, Rules};

/// A batch ends at this many queries, or bytes of input, so that it takes a few MiB at most.
const BATCH_LEN: usize = 1 << 14;
const BATCH_BYTES: u64 = 2 << 20;

/// The queries of a `.scen` file or of CSV, in order and all at once. [`Queries`] has the columns.
///
/// ```
/// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
/// use pivotpath::{Goal, Grid, Query, Rules, Start, read};
///
/// let queries = read::queries(&b"0,0,5,4"[..], &Grid::new(6, 6)?, &Rules::snake())?;
/// assert_eq!(queries, [Query::new().start(Start::at(0, 0)).goal(Goal::at(5, 4))]);
/// # Ok::<(), pivotpath::Error>(())
/// ```
///
/// # Errors
/// As [`Queries::next_batch`], and if the input is over 256 MiB.
pub fn queries(source: impl Read, grid: &Grid, rules: &Rules) -> Result<Vec<Query>> {
    let (bytes, _memory) = whole(source, 256 << 20, "the file of queries", &Control::new())?;
    Queries::new(&bytes[..], &grid.clone().into(), rules)?
        .rest(&Control::new())
        .map(|all| all.queries)
}

/// Reads the queries of CSV or a `.scen` file a batch at a time, so the file may have any length.
///
/// CSV has the columns `start_row`, `start_col`, `goal_row`, `goal_col`, and perhaps `start_pose`
/// and `goal_pose`: in that order, or in any order and among others under a line that names them.
/// A vehicle's are `from_x`, `from_y`, `from_yaw`, `to_x`, `to_y` and perhaps `to_yaw`, in metres
/// and degrees. Either may have a `name`.
///
/// ```
/// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
/// use pivotpath::{Grid, Planner, Rules, read::Queries};
///
/// let planner = Planner::new(Grid::new(6, 6)?, &Rules::snake())?;
/// let file = "name,start_row,start_col,goal_row,goal_col\nhome,0,0,5,4";
/// let mut queries = Queries::new(file.as_bytes(), planner.map(), planner.rules())?;
/// while let Some(batch) = queries.next_batch()? {
///     assert_eq!(batch.names[0].as_deref(), Some("home"));
///     assert_eq!(planner.cost(&batch.queries[0])?.found(), Some(9.into()));
/// }
/// # Ok::<(), pivotpath::Error>(())
/// ```
pub struct Queries<'a> {
    record: Record<'a>,
    map: Map,
    rules: Rules,
    /// `None` for a `.scen` file.
    table: Option<Table>,
    /// Whether the current record is a query that has not been taken yet.
    pending: bool,
    /// Whether the rows are numbered from 1 in a column that the header lacks.
    numbered: bool,
    count: u64,
    noted: bool,
    notes: Notes,
}

/// Queries that follow one another in a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// At least one query.
    pub queries: Vec<Query>,
    /// The name of each, if it has one.
    pub names: Vec<Option<String>>,
}

impl<'a> Queries<'a> {
    /// Reads up to the first query.
    ///
    /// # Errors
    /// If reading fails, the input is empty, or its header lacks a column.
    pub fn new(source: impl Read + Send + 'a, map: &Map, rules: &Rules) -> Result<Self> {
        let mut record = Record::new(source)?;
        let (table, pending) = head(&mut record)?;
        let (map, rules, notes) = (map.clone(), rules.clone(), Notes::default());
        Ok(Self {
            record,
            map,
            rules,
            table,
            pending,
            numbered: false,
            count: 0,
            noted: false,
            notes,
        })
    }

    /// The next 16,384 queries or fewer, or `None` after the last.
    ///
    /// # Errors
    /// If reading fails, or a line is broken or names a place outside the map or a pose that the
    /// rules lack. The error has that line as its place.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        let (mut batch, end) = (Batch::default(), self.record.input.offset() + BATCH_BYTES);
        while batch.names.len() < BATCH_LEN && self.record.input.offset() < end && self.advance()? {
            batch.queries.push(self.query()?);
            batch.names.push(self.table.as_ref().and_then(|table| table.name(&self.record)));
        }
        if self.numbered && self.count == 1 {
            let error = Error::input("the query has one field more than the header has names");
            return Err(error.with_help("name every column"));
        }
        Ok(Some(batch).filter(|batch| !batch.queries.is_empty()))
    }

    /// All the queries that are left, for the front ends that answer with a list.
    ///
    /// # Errors
    /// As [`Self::next_batch`], or if they pass the memory limit.
    pub fn rest(&mut self, control: &Control) -> Result<Batch> {
        let (mut all, mut memory) = (Batch::default(), control.reservation("the queries"));
        while let Some(batch) = self.next_batch()? {
            all.queries.extend(batch.queries);
            all.names.extend(batch.names);
            // A query's goals are on the heap, and its name is at most as long as its line.
            let held = 4 * size_of_val(&all.queries[..]) as u64 + self.record.input.offset();
            memory.resize(held)?;
        }
        Ok(all)
    }

    /// What a person should know of how the queries were taken, since this was last called.
    pub fn take_notes(&mut self) -> Vec<String> {
        remedy::worded(&self.notes.take(), Remedy::neutral)
    }

    /// Goes to the next query, and says whether there is one.
    fn advance(&mut self) -> Result<bool> {
        let (record, table) = (&mut self.record, self.table.as_ref());
        let separator = table.map_or(b' ', |table| table.separator);
        while std::mem::take(&mut self.pending) || record.next(Some(separator), is_telling)? {
            let labelled = || table.is_some_and(Table::begins_with_a_label) && is_data(record);
            let is_heading = table.is_none() && version(record).is_some();
            if !is_heading && (!is_comment(record) || labelled()) {
                self.count += 1;
                return record.complete().map(|()| true);
            }
        }
        Ok(false)
    }

    fn query(&mut self) -> Result<Query> {
        let record = &self.record;
        let Some(table) = &mut self.table else { return table::scenario(record, self.map.grid()) };
        let label = record.get(0).map_or("", |field| field.value);
        // R's `write.table` heads no column for its row names, which it quotes or counts from 1.
        if self.count == 1 && table.is_one_short_of(record) {
            self.numbered = label == "1" && !has_row_name(record);
            if self.numbered || has_row_name(record) {
                *table = table.shifted(1);
            }
        }
        if self.numbered && label.parse() != Ok(self.count) {
            let error = Error::input("the lines have one field more than the header has names");
            return Err(record.refuse(error.with_help("name every column")));
        }
        let query = table.query(record, &self.map, &self.rules)?;
        if !self.noted && table.in_metres {
            if let Some(yaw) = table.yaw_in_radians(record) {
                self.notes.add(format_args!("the yaw {yaw} is taken as degrees, not radians"));
                self.noted = true;
            }
        } else if !self.noted && self.rules.is_vehicle() {
            self.notes.add(
                "these queries are rows and columns, not metres; \
                 for metres, name the columns from_x, from_y, from_yaw, to_x, to_y",
            );
            self.noted = true;
        }
        Ok(query)
    }
}

impl fmt::Debug for Queries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").field("count", &self.count).finish_non_exhaustive()
    }
}

/// Whether a `.scen` file begins here, and not a grid under a title.
pub(super) fn is_scenario(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(|line| line.starts_with("version 1"))
        && lines.next().is_some_and(|line| line.contains(".map"))
}

/// Passes titles and the header. Gives the table, and whether its first query has been reached.
fn head(record: &mut Record) -> Result<(Option<Table>, bool)> {
    let (mut title, mut other_names) = (None, None);
    while record.next(None, is_telling)? {
        if is_comment(record) {
            // A comment may be the header, or only mention a column.
            match Table::headed_by(record) {
                Ok(Some(table)) => return Ok((Some(table), false)),
                _ => continue,
            }
        } else if let Some(version) = version(record) {
            let unknown = || record.refuse(Error::input("only version 1 of .scen files is known"));
            return if number(version) == Some(1.0) { Ok((None, false)) } else { Err(unknown()) };
        } else if is_data(record) {
            let indent = record.filled().next().map_or(0, |(index, _)| index);
            let first = if has_row_name(record) { 1 } else { indent };
            return other_names
                .map_or(Ok((Some(Table::unnamed(record.separator, first)), true)), Err);
        } else if record
            .filled()
            .any(|(_, field)| !is_numeric(field.value) && is_telling(field.value))
        {
            record.complete()?;
            return Ok((Table::headed_by(record)?, false));
        }
        let error = Error::input("this line is neither a query nor the names of its columns");
        title = Some(record.refuse(error.with_help(NAME_THEM)));
        // Names such as `x1,y1,x2,y2` leave it open which is the row.
        if record.is_list_of_names() {
            other_names.clone_from(&title);
        }
    }
    Err(title.unwrap_or_else(|| Error::input("the file of queries is empty").with_help(NAME_THEM)))
}

/// Whether a record was meant for a query.
fn is_data(record: &Record) -> bool {
    let numbers = record.filled().filter(|(_, field)| is_numeric(field.value)).count();
    numbers >= 3 || 2 * numbers > record.filled().count()
}

/// Whether it begins with `#`, and not with a spreadsheet's `#N/A` or `#DIV/0!`.
fn is_comment(record: &Record) -> bool {
    let rest = record.filled().next().and_then(|(_, field)| field.value.strip_prefix('#'));
    rest.is_some_and(|rest| {
        let shouts = rest.starts_with(char::is_uppercase)
            && !rest.contains(|letter: char| letter.is_lowercase() || letter == ' ');
        !(shouts && (is_data(record) || rest.contains(['/', '!', '?'])))
    })
}

/// Whether the first field is quoted though numbers after it are not.
fn has_row_name(record: &Record) -> bool {
    record.get(0).is_some_and(|field| field.quoted)
        && record.filled().any(|(_, field)| !field.quoted && is_numeric(field.value))
}

fn version<'r>(record: &'r Record) -> Option<&'r str> {
    let mut values = record.filled().map(|(_, field)| field.value);
    values.next().filter(|word| word.eq_ignore_ascii_case("version"))?;
    values.next().filter(|_| values.next().is_none())
}
