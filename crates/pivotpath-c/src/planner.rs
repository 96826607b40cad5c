//! A map and rules, ready for many queries.

use std::ffi::{CString, c_char};
use std::ptr::null;

use pivotpath::read::Reader;
use pivotpath::request::{self, Problem, Request, Section, Setup};
use pivotpath::{Answer, Control, Error, Map, Planner, Result, Weight};

use crate::answer::{PivotpathAnswer, export};
use crate::boundary::{c_string, given, guarded, text};
use crate::grid::PivotpathGrid;

/// A map and rules, ready for many queries.
pub struct PivotpathPlanner {
    pub(crate) planner: Planner,
    request: Request,
    /// The map as it was given, until it is edited.
    source: Option<Map>,
    notes: CString,
}

/// The size of a planner's map, after any `cell`, and the number of poses in its rules.
#[repr(C)]
#[derive(Default)]
pub struct PivotpathShape {
    pub rows: usize,
    pub cols: usize,
    pub poses: usize,
}

/// Options as JSON, where null stands for none. They must all belong to a query, or none may.
///
/// # Safety
/// As [`text`].
pub(crate) unsafe fn options(json: *const c_char, is_query: bool) -> Result<Request> {
    // SAFETY: this function's own condition.
    let request = Request::from_json(unsafe { text("the request", json) }?.unwrap_or("{}"))?;
    let stray =
        request.given().find(|it| matches!(it.section, Section::Ends | Section::Query) != is_query);
    let (own, other) = if is_query { ("planner", "query") } else { ("query", "planner") };
    stray.map_or(Ok(request), |option| {
        Err(Error::input(format_args!("`{}` belongs to a {own}, not to a {other}", option.name)))
    })
}

fn planner(
    mut request: Request,
    map: impl FnOnce(&Setup) -> Result<(Map, Vec<String>)>,
) -> Result<Option<Box<PivotpathPlanner>>> {
    if let Some(path) = request.rules.take_if(|name| request::is_rule_file(name.as_ref())) {
        let text = request::rule_file(path.as_ref()).map_err(|error| error.in_file(&path))?;
        if request.rule_file.replace(text).is_some() {
            return Err(Error::input("give only one of `rules` and `rule_file`"));
        }
    }
    let setup = Setup::new(request.clone(), &Control::new())?.for_any_query();
    let (source, notes) = map(&setup)?;
    let (planner, notes) = (setup.planner(source.clone())?, c_string(notes.join("\n")));
    Ok(Some(Box::new(PivotpathPlanner { planner, request, source: Some(source), notes })))
}

/// A planner on a copy of these cells. `request` is a JSON object of options, such as
/// `{"rules": "domino"}`, or null for the snake. The result is null after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_planner_new(
    grid: Option<&PivotpathGrid>,
    request: *const c_char,
) -> Option<Box<PivotpathPlanner>> {
    // SAFETY: the caller gives a string or null, and as many cells as the grid says.
    guarded(None, || unsafe {
        planner(options(request, false)?, |setup| given("the grid", grid)?.map(setup))
    })
}

/// The same for the one map in a file, in any format that the command reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_planner_open(
    path: *const c_char,
    request: *const c_char,
) -> Option<Box<PivotpathPlanner>> {
    guarded(None, || {
        // SAFETY: the caller gives two strings, or null.
        let (path, request) = unsafe { (text("the path", path)?, options(request, false)?) };
        let path = given("the path", path)?;
        let read = |setup: &Setup| {
            let mut reader = Reader::open(path, setup.reading())?;
            Ok::<_, Error>((reader.only_map()?, reader.take_notes()))
        };
        planner(request, |setup| read(setup).map_err(|error| error.in_file(path)))
    })
}

/// Frees a planner. Null is allowed. Its answers stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn pivotpath_planner_free(planner: Option<Box<PivotpathPlanner>>) {
    drop(planner);
}

/// What was passed over or assumed in reading the map, a note to a line. It lasts as long as the
/// planner.
#[unsafe(no_mangle)]
pub extern "C" fn pivotpath_planner_notes(planner: Option<&PivotpathPlanner>) -> *const c_char {
    guarded(null(), || Ok(given("the planner", planner)?.notes.as_ptr()))
}

/// All zero after an error.
#[unsafe(no_mangle)]
pub extern "C" fn pivotpath_planner_shape(planner: Option<&PivotpathPlanner>) -> PivotpathShape {
    guarded(PivotpathShape::default(), || {
        let planner = &given("the planner", planner)?.planner;
        let (grid, poses) = (planner.map().grid(), planner.rules().poses().len());
        Ok(PivotpathShape { rows: grid.rows(), cols: grid.cols(), poses })
    })
}

/// Works out components and landmarks, after which long queries are much faster. False after an
/// error.
#[unsafe(no_mangle)]
pub extern "C" fn pivotpath_prepare(planner: Option<&PivotpathPlanner>) -> bool {
    guarded(false, || given("the planner", planner)?.planner.prepare().map(|()| true))
}

fn edit(
    planner: Option<&mut PivotpathPlanner>,
    edit: impl FnOnce(&mut Planner) -> Result<()>,
) -> bool {
    guarded(false, || {
        let own = given("the planner", planner)?;
        own.source = None;
        edit(&mut own.planner).map(|()| true)
    })
}

/// Blocks or frees a cell, whose row is counted from the top. False after an error.
#[unsafe(no_mangle)]
pub extern "C" fn pivotpath_set_blocked(
    planner: Option<&mut PivotpathPlanner>,
    row: i32,
    col: i32,
    blocked: bool,
) -> bool {
    edit(planner, |planner| planner.set_blocked((row, col), blocked))
}

/// Gives a cell a weight from 0 to 1,000,000, to three decimal places. False after an error.
#[unsafe(no_mangle)]
pub extern "C" fn pivotpath_set_weight(
    planner: Option<&mut PivotpathPlanner>,
    row: i32,
    col: i32,
    weight: f64,
) -> bool {
    edit(planner, |planner| planner.set_weight((row, col), Weight::try_from(weight)?))
}

/// Blocks `count` cells for every query, in place of the last such set. `cells` has a row and a column
/// for each. A query with `ignore_own` passes over those under its start. False after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_set_obstacles(
    planner: Option<&mut PivotpathPlanner>,
    cells: *const i32,
    count: usize,
) -> bool {
    edit(planner, |planner| {
        given("`cells`", (count == 0 || !cells.is_null()).then_some(()))?;
        // SAFETY: it is not null, and the caller gives two numbers for each cell.
        let cell = |index| unsafe { cells.cast::<[i32; 2]>().add(index).read() };
        planner.set_obstacles((0..count).map(cell).map(|[row, col]| (row, col)))
    })
}

/// A route, or why there is none. `query` is a JSON object such as
/// `{"goal": [{"row": 3, "col": 4}]}`, or null for the map's marks or corners. The result is null
/// after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_solve(
    planner: Option<&PivotpathPlanner>,
    query: *const c_char,
) -> *const PivotpathAnswer {
    guarded(null(), || {
        // SAFETY: the caller gives a string or null.
        let query = unsafe { options(query, true) }?.query()?;
        let planner = &given("the planner", planner)?.planner;
        let answer = planner.solve(&query)?;
        let text = match &answer {
            Answer::Found(route) => route.to_string(),
            Answer::NoRoute(why) => planner.map().describe(*why),
        };
        Ok(export(&planner.puzzle(&query)?, &answer, &answer, text))
    })
}

/// As `pivotpath_solve`, with the JSON and the words of `pivotpath explain`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_explain(
    planner: Option<&PivotpathPlanner>,
    query: *const c_char,
) -> *const PivotpathAnswer {
    guarded(null(), || {
        // SAFETY: the caller gives a string or null.
        let (query, own) = (unsafe { options(query, true) }?, given("the planner", planner)?);
        let puzzle = own.planner.puzzle(&query.query()?)?;
        let explanation = match own.source.clone() {
            Some(source) => {
                let setup = Setup::new(own.request.clone().or(query), puzzle.control())?;
                Problem::of(puzzle.clone(), setup, source).explain()?
            }
            None => puzzle.explain()?,
        };
        Ok(export(&puzzle, explanation.answer(), &explanation, explanation.to_string()))
    })
}
