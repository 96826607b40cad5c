//! Making a grid smaller and emptier for as long as a solver still fails on it in the same way.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;

use super::{Judge, Reply, Solver};
use crate::{Cell, Grid, Puzzle, Result};

/// The runs that shrinking may take.
const RUNS: u64 = 300;
/// What a run counts for if somebody had to wait for its time-out.
const TIME_OUT: u64 = 60;
/// Up to this side, any row is tried with any column.
const EXHAUSTIVE_SIDE: usize = 8;

pub(super) fn shrink(
    judge: &Judge,
    mut puzzle: Puzzle,
    mut reply: Reply,
    solver: &mut Solver<'_>,
) -> Result<(Puzzle, Reply)> {
    let (mut tried, mut runs) = (HashSet::new(), 0);
    'smaller: loop {
        let grid = puzzle.grid().clone();
        for candidate in cuts(&grid).chain(clearings(&grid)) {
            if runs >= RUNS {
                break;
            }
            let (candidate, control) =
                (candidate?, judge.control.within("shrinking", runs, Some(RUNS)));
            control.report("shrinking", runs, Some(RUNS))?;
            // A grid that no longer holds the query or has its start blocked is not a fair one.
            let Ok(smaller) = judge.puzzle(candidate.clone(), &control) else { continue };
            if !smaller.fits(smaller.start()) || !tried.insert(candidate) {
                continue;
            }
            let other = solver(smaller.grid(), &control)?;
            runs += if matches!(other, Reply::TimedOut(_)) { TIME_OUT } else { 1 };
            if discriminant(&other) == discriminant(&reply)
                && !other.agrees_with(smaller.cost()?.found())
            {
                (puzzle, reply) = (smaller, other);
                continue 'smaller;
            }
        }
        return Ok((puzzle, reply));
    }
}

/// Halves `most` down to 1.
fn halvings(most: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(most), |&size| Some(size / 2)).take_while(|&size| size > 0)
}

/// The grid less some rows and as many columns, the most first.
fn cuts(grid: &Grid) -> impl Iterator<Item = Result<Grid>> {
    let side = grid.rows();
    let diagonal = halvings((side / 2).min(side - 2)).flat_map(move |width| {
        let firsts = (0..side - width).step_by(width).chain([side - width]);
        firsts.map(move |first| (first, first, width))
    });
    let any = (0..side * side).take_while(move |_| (3..=EXHAUSTIVE_SIDE).contains(&side));
    let cuts = diagonal.chain(any.map(move |index| (index / side, index % side, 1)));
    cuts.map(move |(row, col, width)| {
        let kept = |gone: Range<usize>| (0..side).filter(move |index| !gone.contains(index));
        let line = |row| {
            kept(col..col + width).map(|col| grid.is_blocked((row as i32, col as i32))).collect()
        };
        Grid::from_rows(&kept(row..row + width).map(line).collect::<Vec<Vec<bool>>>())
    })
}

/// The grid with some of its blocked cells freed, the most first.
fn clearings(grid: &Grid) -> impl Iterator<Item = Result<Grid>> {
    let side = grid.rows() as i32;
    let cells = (0..side).flat_map(|row| (0..side).map(move |col| Cell::new(row, col)));
    let blocked: Vec<Cell> = cells.filter(|&cell| grid.is_blocked(cell)).collect();
    let count = blocked.len();
    let groups = halvings(count)
        .flat_map(move |size| (0..count).step_by(size).map(move |first| (first, size)));
    groups.map(move |(first, size)| {
        let mut cleared = grid.clone();
        blocked[first..].iter().take(size).try_for_each(|&cell| cleared.set(cell, false))?;
        Ok(cleared)
    })
}
