//! pivotpath for C and C++. `include/pivotpath.h` is generated from this crate, and has its comments.
//!
//! This is the one crate that holds `unsafe`. It only turns the caller's pointers into references,
//! on the terms that `header.h.in` sets for all of them.

#![expect(
    clippy::missing_safety_doc,
    reason = "the header sets the terms once, for every function"
)]

mod answer;
mod boundary;
mod fields;
mod grid;
mod planner;

use boundary::guarded;

/// The snake's fewest moves (LeetCode 1210) on `rows` times `cols` cells, row by row, each 0 (free)
/// or 1 (blocked). It is -1 if there is no route, and -2 after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pivotpath_minimum_moves(
    cells: *const u8,
    rows: usize,
    cols: usize,
) -> i64 {
    guarded(-2, || {
        // SAFETY: the caller gives that many cells.
        let rows = unsafe { grid::rows(cells, rows, cols) }?;
        Ok(pivotpath::minimum_moves(&rows)?.map_or(-1, u64::cast_signed))
    })
}
