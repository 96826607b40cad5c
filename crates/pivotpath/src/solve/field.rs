//! The cost from a start to every placement.

use std::ops::ControlFlow;

use super::astar::{self, Scratch};
use crate::model::grid::Size;
use crate::space::{Space, StateIndex};
use crate::{Cell, Cost, Error, Placement, Puzzle, Result};

const UNREACHED: u64 = u64::MAX;

/// The cost from a puzzle's start to each placement that it can reach.
///
/// ```
/// use pivotpath::{Grid, Puzzle, Query, Rules};
///
/// let puzzle = Puzzle::new(Grid::new(9, 9)?, &Rules::snake(), &Query::new())?;
/// let range = puzzle.cost_field_within(1)?;
/// assert_eq!(range.iter().count(), 4);
/// assert_eq!(range.get(puzzle.start()), Some(0.into()));
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostField {
    /// The part of the grid that can be in range.
    index: StateIndex,
    unit: u128,
    costs: Vec<u64>,
}

impl Puzzle {
    /// The cost from the start to every placement. The goal plays no part.
    ///
    /// # Errors
    /// If it would pass the memory limit (it takes 8 bytes a placement), or is cancelled.
    pub fn cost_field(&self) -> Result<CostField> {
        self.cost_field_within(Cost::from_billionths(u128::MAX))
    }

    /// As [`cost_field`](Self::cost_field), but only up to a cost, and paying only for that range.
    ///
    /// # Errors
    /// As [`cost_field`](Self::cost_field).
    pub fn cost_field_within(&self, most: impl Into<Cost>) -> Result<CostField> {
        let space = Space::new(&self.map, &self.rules, &self.control)?;
        let (graph, start) = (&space.graph, self.start());
        let most = most.into().billionths() / graph.unit;
        let moves = graph.edges().map(|edge| most / u128::from(edge.cost)).max().unwrap_or(0);
        let radius = moves.saturating_mul(graph.reach as u128).min(1 << 30) as i32;
        let span = |middle: i32, side: usize| {
            (middle - radius).max(0)..(middle + radius + 1).min(side as i32)
        };
        let (rows, cols) =
            (span(start.row, self.grid().rows()), span(start.col, self.grid().cols()));
        let size = Size { rows: rows.len(), cols: cols.len() };
        let index = StateIndex::new(Cell::new(rows.start, cols.start), size, graph.leaving.len());
        self.control.afford("the cost field", self.grid().bytes() + 10 * index.len())?;
        let mut field = CostField { index, unit: graph.unit, costs: index.table(UNREACHED)? };
        if !self.fits(start) {
            return Ok(field);
        }
        let mut overflows = false;
        astar::flood(&space, graph, &mut Scratch::default(), &self.control, start, |at, cost| {
            overflows = (UNREACHED.into()..=most).contains(&cost);
            match index.get(at) {
                Some(index) if cost <= most && !overflows => {
                    field.costs[index] = cost as u64;
                    ControlFlow::Continue(())
                }
                _ => ControlFlow::Break(()),
            }
        })?;
        if overflows {
            return Err(Error::limit("a cost in the field", field.cost(UNREACHED)));
        }
        Ok(field)
    }
}

impl CostField {
    /// The cost to a placement, if it can be reached.
    pub fn get(&self, placement: Placement) -> Option<Cost> {
        let units = self.costs[self.index.get(placement)?];
        (units != UNREACHED).then(|| self.cost(units))
    }

    /// The placements that can be reached, sorted, each with its cost.
    pub fn iter(&self) -> impl Iterator<Item = (Placement, Cost)> + '_ {
        let reached = self.costs.iter().enumerate().filter(|&(_, &units)| units != UNREACHED);
        reached.map(|(index, &units)| (self.index.placement(index), self.cost(units)))
    }

    fn cost(&self, units: u64) -> Cost {
        Cost::from_billionths(u128::from(units) * self.unit)
    }
}
