//! The cost from a start to every placement.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::astar::{self, Scratch};
use super::straighten::straighten;
use crate::model::grid::Size;
use crate::space::{Space, State, StateIndex};
use crate::support::control::reserve;
use crate::{Cell, Cost, Error, Goal, Placement, Puzzle, Query, Result, Route};

const UNREACHED: u64 = u64::MAX;

/// The cost from a puzzle's start to each placement that it can reach, and the route there.
///
/// ```
/// use pivotpath::{Goal, Grid, Puzzle, Query, Rules};
///
/// let puzzle = Puzzle::new(Grid::new(9, 9)?, &Rules::snake(), &Query::new())?;
/// let range = puzzle.cost_field_within(1)?;
/// assert_eq!(range.iter().count(), 4);
/// assert_eq!(range.get(puzzle.start()), Some(0.into()));
///
/// let (placement, _) = range.cheapest(&Goal::cover(0, 2))?.unwrap();
/// assert_eq!(range.route_to(placement)?.unwrap().to_string(), "right");
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostField {
    puzzle: Puzzle,
    /// A part of the grid that holds all that is reached.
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
        let space = Space::new(&self.map, &self.rules, &self.control)?;
        let mut field = CostField::empty(self, &space, space.index())?;
        self.flood(&space, &mut Scratch::default(), u128::MAX, |at, cost| {
            field.costs[field.index.of(at)] = cost;
            Ok(())
        })?;
        Ok(field)
    }

    /// As [`cost_field`](Self::cost_field), but only up to a cost, and paying only for that range.
    ///
    /// # Errors
    /// As [`cost_field`](Self::cost_field).
    pub fn cost_field_within(&self, most: impl Into<Cost>) -> Result<CostField> {
        let space = Space::new(&self.map, &self.rules, &self.control)?;
        CostField::within(self, &space, &mut Scratch::default(), most.into())
    }

    /// Shows `visit` each placement up to a cost, with its own. Both are in the graph's units.
    fn flood(
        &self,
        space: &Space,
        scratch: &mut Scratch,
        most: u128,
        mut visit: impl FnMut(Placement, u64) -> Result<()>,
    ) -> Result<()> {
        if !self.fits(self.start()) {
            return Ok(());
        }
        let (graph, mut result) = (&space.graph, Ok(()));
        astar::flood(space, graph, scratch, &self.control, self.start(), |at, cost| {
            if cost > most {
                return ControlFlow::Break(());
            }
            let visited = if cost < UNREACHED.into() {
                visit(at, cost as u64)
            } else {
                let limit = Cost::from_billionths(u128::from(UNREACHED) * graph.unit);
                Err(Error::limit("a cost in the field", limit))
            };
            visited.map_or_else(
                |error| {
                    result = Err(error);
                    ControlFlow::Break(())
                },
                ControlFlow::Continue,
            )
        })?;
        result
    }
}

impl CostField {
    fn empty(puzzle: &Puzzle, space: &Space, index: StateIndex) -> Result<Self> {
        puzzle.control.afford("the cost field", space.bytes() + 10 * index.len())?;
        let costs = index.table(UNREACHED)?;
        Ok(Self { puzzle: puzzle.strict(), index, unit: space.graph.unit, costs })
    }

    /// The field up to a cost, over the bounding box of what that reaches.
    pub(super) fn within(
        puzzle: &Puzzle,
        space: &Space,
        scratch: &mut Scratch,
        most: Cost,
    ) -> Result<Self> {
        let (most, start) = (most.billionths() / space.graph.unit, puzzle.start().cell());
        let (mut first, mut last, mut count) = (start, start, 0);
        // A small range is kept as it is found. A large one is flooded again, to save the memory.
        let mut reached: Vec<(State, u64)> = Vec::new();
        puzzle.flood(space, scratch, most, |at, cost| {
            first = Cell::new(first.row.min(at.row), first.col.min(at.col));
            last = Cell::new(last.row.max(at.row), last.col.max(at.col));
            count += 1;
            if count <= 1 << 16 {
                reserve(&mut reached, 1)?;
                reached.push((at.into(), cost));
            }
            Ok(())
        })?;
        let size = Size {
            rows: (last.row - first.row) as usize + 1,
            cols: (last.col - first.col) as usize + 1,
        };
        let index = StateIndex::new(first, size, space.graph.leaving.len());
        let mut field = Self::empty(puzzle, space, index)?;
        if count == reached.len() as u64 {
            reached.into_iter().for_each(|(state, cost)| field.costs[index.of(state)] = cost);
        } else {
            puzzle.flood(space, scratch, most, |at, cost| {
                field.costs[index.of(at)] = cost;
                Ok(())
            })?;
        }
        Ok(field)
    }

    /// The puzzle from whose start the costs are counted.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cost to a placement, if it can be reached.
    pub fn get(&self, placement: Placement) -> Option<Cost> {
        self.units(placement).map(|units| self.cost(units))
    }

    /// The placements that can be reached, sorted, each with its cost.
    pub fn iter(&self) -> impl Iterator<Item = (Placement, Cost)> + '_ {
        let reached = self.costs.iter().enumerate().filter(|&(_, &units)| units != UNREACHED);
        reached.map(|(index, &units)| (self.index.placement(index), self.cost(units)))
    }

    /// The cheapest of the placements that a goal stands for, if any can be reached: those that
    /// cover a cell, say, or those of a cart whose centre is at a point.
    ///
    /// # Errors
    /// As [`Puzzle::new`].
    pub fn cheapest(&self, goal: &Goal) -> Result<Option<(Placement, Cost)>> {
        let query = Query::new().start(self.puzzle.start()).goal(goal.clone());
        let puzzle = Puzzle::new(self.puzzle.map.clone(), &self.puzzle.rules, &query)?;
        let reached = puzzle.goals().iter().filter_map(|&at| Some((at, self.get(at)?)));
        Ok(reached.min_by_key(|&(_, cost)| cost))
    }

    /// A cheapest route to a placement, if it can be reached.
    ///
    /// # Errors
    /// If it would pass the memory limit.
    pub fn route_to(&self, placement: Placement) -> Result<Option<Route>> {
        let (puzzle, Some(_)) = (&self.puzzle, self.units(placement)) else { return Ok(None) };
        let space = Space::new(&puzzle.map, &puzzle.rules, &puzzle.control)?;
        let steps =
            descend(&space, puzzle.start().into(), placement.into(), |at| self.units(at.into()))?;
        Ok(Some(puzzle.route(straighten(&space, puzzle.start().into(), steps)?)))
    }

    fn units(&self, at: Placement) -> Option<u64> {
        Some(self.costs[self.index.get(at)?]).filter(|&units| units != UNREACHED)
    }

    fn cost(&self, units: u64) -> Cost {
        Cost::from_billionths(u128::from(units) * self.unit)
    }
}

/// The moves of a cheapest route, given the exact `cost` from `start` to each state on one.
///
/// It is a depth-first search backwards over the moves that account for a whole difference in cost.
/// Only among moves that cost nothing can it meet a dead end or a state twice.
pub(super) fn descend(
    space: &Space,
    start: State,
    end: State,
    cost: impl Fn(State) -> Option<u64>,
) -> Result<Vec<u16>> {
    let (mut at, mut path, mut seen) = (end, Vec::new(), HashSet::new());
    while at != start {
        let mut back = None;
        for edge in &space.graph.arriving[at.pose()] {
            let (before, price) = (at.before(edge), space.cost(edge, at)?);
            if cost(before).is_some_and(|so_far| so_far.checked_add(price) == cost(at))
                && space.allows(before, edge)?
                && (price > 0 || {
                    seen.insert(at);
                    seen.insert(before)
                })
            {
                back = Some(edge);
                break;
            }
        }
        reserve(&mut path, 1)?;
        at = if let Some(edge) = back {
            path.push(edge);
            at.before(edge)
        } else {
            at.after(path.pop().ok_or_else(|| Error::query("a bug: the costs lead to no start"))?)
        };
    }
    Ok(path.iter().rev().map(|edge| edge.index).collect())
}
