//! Results that are written into the caller's arrays.

use std::ffi::c_char;

use pivotpath::{Cost, Error, Result};

use crate::boundary::{given, guarded};
use crate::planner::{PivotpathPlanner, options};

/// Copies `values` to the caller's array of `len`, which `what` names.
///
/// # Safety
/// Unless it is null, `array` has room for `len` values.
unsafe fn write<T: Copy>(what: &str, values: &[T], array: *mut T, len: usize) -> Result<bool> {
    if values.len() != len {
        let count = values.len();
        return Err(Error::input(format_args!("`len` is {len}, but there are {count} {what}")));
    }
    given(&format!("`{what}`"), (!array.is_null()).then_some(()))?;
    // SAFETY: it is not null, has room for them by this function's own condition, and is not ours.
    unsafe { array.copy_from_nonoverlapping(values.as_ptr(), len) };
    Ok(true)
}

/// Writes the cost from the query's start to every placement, by row, column and pose, with infinity
/// where the piece cannot get to. `len` must be the product of the planner's shape. False after an
/// error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_cost_field(
    planner: Option<&PivotpathPlanner>,
    query: *const c_char,
    costs: *mut f64,
    len: usize,
) -> bool {
    // SAFETY: the caller gives a string or null, and room for `len` costs.
    guarded(false, || unsafe {
        let field =
            given("the planner", planner)?.planner.cost_field(&options(query, true)?.query()?)?;
        write("costs", &field.to_array()?, costs, len)
    })
}

/// As `pivotpath_cost_field`, for the cost from every placement to the query's goals. `moves` gets the
/// index of each next move, for `pivotpath_planner_move`, or -1 at a goal and where there is no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_flow_field(
    planner: Option<&PivotpathPlanner>,
    query: *const c_char,
    costs: *mut f64,
    moves: *mut i16,
    len: usize,
) -> bool {
    // SAFETY: the caller gives a string or null, and room for `len` costs and `len` moves.
    guarded(false, || unsafe {
        let field =
            given("the planner", planner)?.planner.flow_field(&options(query, true)?.query()?)?;
        let (own_costs, own_moves) = field.to_arrays()?;
        write("costs", &own_costs, costs, len).and_then(|_| write("moves", &own_moves, moves, len))
    })
}

/// Takes the query's `start` or `from` for a list of stations, and writes the cost from each to each,
/// with infinity for no route: first all from the first. `len` must be the square of their number.
/// False after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_cost_matrix(
    planner: Option<&PivotpathPlanner>,
    query: *const c_char,
    costs: *mut f64,
    len: usize,
) -> bool {
    // SAFETY: the caller gives a string or null, and room for `len` costs.
    guarded(false, || unsafe {
        let (query, mut own) = (options(query, true)?.query()?, Vec::new());
        given("the planner", planner)?.planner.cost_matrix(&query, 0, |answer| {
            own.push(answer.found().map_or(f64::INFINITY, Cost::to_f64));
            Ok::<(), Error>(())
        })?;
        write("costs", &own, costs, len)
    })
}

/// What a move does to a placement.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PivotpathMove {
    /// What it adds to the row.
    pub rows: i32,
    /// What it adds to the column.
    pub cols: i32,
    /// The pose after it.
    pub pose: usize,
}

/// Writes what the move of this index does. False if there is none, which is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_planner_move(
    planner: Option<&PivotpathPlanner>,
    index: i16,
    step: *mut PivotpathMove,
) -> bool {
    guarded(false, || {
        let moves = given("the planner", planner)?.planner.rules().moves();
        let own = usize::try_from(index).ok().and_then(|index| moves.get(index));
        let own = own.ok_or_else(|| Error::input(format_args!("there is no move {index}")))?;
        let ((rows, cols), pose) = (own.offset(), own.to().index());
        // SAFETY: the caller gives room for one, or null.
        unsafe { write("step", &[PivotpathMove { rows, cols, pose }], step, 1) }
    })
}
