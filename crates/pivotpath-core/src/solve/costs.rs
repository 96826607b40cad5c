//! A cost for each placement that was reached, as ranges and flow fields hold them.

use std::sync::Arc;

use super::flood;
use crate::model::cost::BILLION;
use crate::model::{Cost, Placement, Puzzle};
use crate::space::{Space, StateIndex};
use crate::support::{Error, Reserved, Result};

pub(super) const UNREACHED: u64 = u64::MAX;

/// The costs of a [`Range`](super::Range) or of a [`FlowField`](super::FlowField).
#[derive(Clone, Debug)]
pub struct Costs {
    puzzle: Puzzle,
    /// A part of the grid that holds all that is reached.
    index: StateIndex,
    unit: u128,
    /// An entry is a cost in the graph's units, over a tag of this many bits.
    shift: u32,
    table: Arc<Table>,
}

#[derive(Debug)]
pub(super) enum Table {
    Dense(StateIndex, Reserved<Vec<u64>>),
    Flooded(flood::Costs),
}

/// The entry of a cost, over a tag of `shift` bits that is 0.
pub(super) fn entry(space: &Space, units: u128, shift: u32) -> Result<u64> {
    if units < (UNREACHED >> shift).into() {
        return Ok((units as u64) << shift);
    }
    Err(Error::limit("a cost in the field", space.to_cost(UNREACHED >> shift)))
}

impl Costs {
    pub(super) fn new(puzzle: &Puzzle, space: &Space, table: Table, shift: u32) -> Self {
        let index = match &table {
            Table::Dense(index, _) => *index,
            Table::Flooded(costs) => costs.bounds(),
        };
        Self { puzzle: puzzle.strict(), index, unit: space.graph.unit, shift, table: table.into() }
    }

    /// The puzzle whose costs they are.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cost of a placement, if it was reached.
    #[inline]
    pub fn get(&self, placement: Placement) -> Option<Cost> {
        self.entry(placement).map(|entry| self.cost(entry))
    }

    /// The placements that were reached, sorted, each with its cost.
    pub fn iter(&self) -> impl Iterator<Item = (Placement, Cost)> + '_ {
        self.index.placements().filter_map(|at| Some((at, self.get(at)?)))
    }

    /// The rows that may hold the top of a placement that was reached.
    pub fn rows(&self) -> std::ops::Range<i32> {
        self.index.rows()
    }

    /// As [`iter`](Self::iter), for the placements whose top is in one row.
    pub fn in_row(&self, row: i32) -> impl Iterator<Item = (Placement, Cost)> + '_ {
        self.index.in_row(row).filter_map(|at| Some((at, self.get(at)?)))
    }

    /// Shows `visit` what [`iter`](Self::iter) gives, in any order. That is quicker, and reports
    /// its progress.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn for_each(&self, mut visit: impl FnMut(Placement, Cost)) -> Result<()> {
        self.for_each_entry(|at, entry| visit(at, self.cost(entry)))
    }

    /// The costs as one array by row, column and pose, with infinity where nothing was reached.
    ///
    /// # Errors
    /// If it would pass the memory limit, or is cancelled.
    pub fn to_array(&self) -> Result<Vec<f64>> {
        let mut costs = self.array(0, f64::INFINITY)?;
        self.fill(|index, cost, _| costs[index] = cost)?;
        Ok(costs.into_inner())
    }

    /// An array with `value` for every placement of the grid, and `more` times.
    pub(crate) fn array<T: Clone>(&self, more: usize, value: T) -> Result<Reserved<Vec<T>>> {
        let (grid, poses) = (self.puzzle.grid(), self.puzzle.rules().poses().len());
        let len = grid.rows().saturating_mul(grid.cols()).saturating_mul(poses);
        self.puzzle.control.table("the field's array", value, len.saturating_add(more))
    }

    /// Shows `write` the place in such an array of each placement that was reached, its cost and its
    /// tag.
    #[inline]
    pub(crate) fn fill(&self, mut write: impl FnMut(usize, f64, u16)) -> Result<()> {
        let (cols, poses) = (self.puzzle.grid().cols(), self.puzzle.rules().poses().len());
        let (unit, shift) = (self.unit as f64, self.shift);
        self.for_each_entry(move |at, entry| {
            let index = (at.row as usize * cols + at.col as usize) * poses + at.pose.index();
            let cost = (entry >> shift) as f64 * unit / BILLION as f64;
            write(index, cost, (entry & !(!0 << shift)) as u16);
        })
    }

    #[inline]
    fn for_each_entry(&self, mut visit: impl FnMut(Placement, u64)) -> Result<()> {
        let control = &self.puzzle.control;
        if let Table::Flooded(costs) = &*self.table {
            return costs.for_each(control, visit);
        }
        for (at, done) in self.index.placements().zip(1u64..) {
            self.entry(at).into_iter().for_each(|entry| visit(at, entry));
            if done.is_multiple_of(1 << 18) {
                control.report("collecting", done, Some(self.index.len()))?;
            }
        }
        Ok(())
    }

    /// The tag of a placement that was reached.
    pub(super) fn tag(&self, at: Placement) -> Option<u16> {
        self.entry(at).map(|entry| (entry & !(!0 << self.shift)) as u16)
    }

    /// Where there are no tags, it is the cost in the graph's units.
    #[inline]
    pub(super) fn entry(&self, at: Placement) -> Option<u64> {
        match &*self.table {
            Table::Dense(index, costs) => Some(costs[index.get(at)?]).filter(|&it| it != UNREACHED),
            Table::Flooded(costs) => costs.get(at),
        }
    }

    #[inline]
    fn cost(&self, entry: u64) -> Cost {
        Cost::from_billionths(u128::from(entry >> self.shift) * self.unit)
    }
}
