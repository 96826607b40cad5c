//! Named places on a map, as CSV.

use std::io::Read;

use super::record::Record;
use super::table::{cell, decimal, given, is_numeric, names, pose};
use crate::notes::{counted, shorten};
use pivotpath_core::{Error, Location, Map, Puzzle, Query, Result, Rules, Start, limits};

const COLUMNS: [&str; 7] = ["name", "row", "col", "pose", "x", "y", "yaw"];
const NAME_THEM: &str = "begin with the line name,row,col or name,row,col,pose; or for a vehicle \
    name,x,y,yaw, in metres and degrees";

/// A place with a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// No other station of its file has it.
    pub name: String,
    /// Where it is.
    pub place: Start,
}

/// The stations in CSV whose first line names the columns: `name`, and either `row`, `col` and
/// perhaps `pose`, or a vehicle's `x`, `y` and `yaw`. They may be in any order, and among others.
///
/// ```
/// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
/// use pivotpath::{Grid, Rules, Start, read};
///
/// let file = &b"name,row,col\ndock,5,4"[..];
/// let stations = read::stations(file, &Grid::new(6, 6)?.into(), &Rules::snake())?;
/// assert_eq!((&*stations[0].name, &stations[0].place), ("dock", &Start::at(5, 4)));
/// # Ok::<(), pivotpath::Error>(())
/// ```
///
/// # Errors
/// If reading fails, a column is missing, there is no station or more than [`limits::STATIONS`], or
/// a line is broken, repeats a name or lies outside the map. The error has that line as its place.
pub fn stations(source: impl Read + Send, map: &Map, rules: &Rules) -> Result<Vec<Station>> {
    let mut record = Record::new(source)?;
    let is_telling = |value: &str| is_numeric(value) || COLUMNS.iter().any(|it| names(value, it));
    let (columns, mut stations) = (header(&mut record, is_telling)?, Vec::<Station>::new());
    let (separator, width) = (record.separator, record.len());
    while record.next(Some(separator), is_telling)? {
        record.complete()?;
        if let Some((_, extra)) = record.filled().find(|(index, _)| *index >= width) {
            let error =
                Error::input(format_args!("this line has more than {}", counted(width, "column")));
            return Err(record
                .at(extra, error.with_help("put quotes around a name that holds the separator")));
        }
        let station = station(&record, columns, map, rules)?;
        if stations.len() == limits::STATIONS {
            return Err(record.refuse(Error::limit("the number of stations", limits::STATIONS)));
        } else if stations.iter().any(|other| other.name == station.name) {
            let name = shorten(&station.name);
            return Err(
                record.refuse(Error::input(format_args!("two stations are named `{name}`")))
            );
        }
        stations.push(station);
    }
    if stations.is_empty() {
        return Err(Error::input("the file has no station"));
    }
    Ok(stations)
}

/// Passes any titles and the header. Gives the field of each of the [`COLUMNS`] that is to be read.
fn header(record: &mut Record, is_telling: fn(&str) -> bool) -> Result<[Option<usize>; 7]> {
    let mut first = None;
    while record.next(None, is_telling)? {
        let named = |column| record.filled().filter(move |(_, field)| names(field.value, column));
        let refuse = |text: &str| record.refuse(Error::input(text).with_help(NAME_THEM));
        let columns = COLUMNS.map(|column| named(column).next().map(|(index, _)| index));
        let has = |wanted: &[usize]| wanted.iter().all(|&column| columns[column].is_some());
        let (in_cells, in_metres) = (has(&[0, 1, 2]), has(&[0, 4, 5, 6]));
        if COLUMNS.iter().any(|column| named(column).nth(1).is_some()) {
            return Err(refuse("two columns have the same name"));
        } else if in_cells && in_metres {
            return Err(refuse("the stations are given both in cells and in metres"));
        } else if in_cells && has(&[6]) || in_metres && has(&[3]) {
            return Err(refuse("a pose goes with row and col, and a yaw with x and y"));
        } else if in_cells || in_metres {
            let is_read = |column: usize| column == 0 || (column < 4) == in_cells;
            let columns = std::array::from_fn(|it| columns[it].filter(|_| is_read(it)));
            return record.complete().map(|()| columns);
        }
        first.get_or_insert_with(|| refuse("no line names all the columns of the stations"));
        if record.filled().filter(|(_, field)| is_numeric(field.value)).count() >= 2 {
            break;
        }
    }
    Err(first.unwrap_or_else(|| Error::input("the file of stations is empty").with_help(NAME_THEM)))
}

fn station(
    record: &Record,
    columns: [Option<usize>; 7],
    map: &Map,
    rules: &Rules,
) -> Result<Station> {
    let lacking = |column: usize| {
        record.refuse(Error::input(format_args!("this line has no {}", COLUMNS[column])))
    };
    let required =
        |column: usize| given(record, columns[column], rules).ok_or_else(|| lacking(column));
    let name = columns[0].and_then(|index| record.get(index)).filter(|it| !it.value.is_empty());
    let name = name.ok_or_else(|| lacking(0))?.value.to_owned();
    if columns[1].is_some() {
        let at = cell(record, "the station", required(1)?, required(2)?, map.grid())?;
        let pose =
            given(record, columns[3], rules).map(|it| pose(record, it, rules)).transpose()?;
        return Ok(Station {
            name,
            place: pose.into_iter().fold(Start::at(at.row, at.col), Start::pose),
        });
    }
    let part = |column| decimal(record, required(column)?);
    let place = Start::near(Location { x: part(4)?, y: part(5)?, yaw: part(6)? });
    let query = Query::new().start(place.clone()).goal(place.clone());
    Puzzle::new(map.clone(), rules, &query).map_err(|error| record.refuse(error))?;
    Ok(Station { name, place })
}
