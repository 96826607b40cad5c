//! The cost from a start to every placement.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Deref};

use super::astar::{self, Scratch};
use super::costs::{Costs, Table, UNREACHED, entry};
use super::{Path, engine};
use crate::model::grid::Size;
use crate::model::{Cell, Cost, Goal, Placement, Puzzle, Query, Route};
use crate::space::{Space, State, StateIndex};
use crate::support::{Error, Result};

/// A range of more placements than this is worth the flood's whole tiles.
const FLOOD_FROM: u64 = 2048;

/// The [cost](Costs::get) from a puzzle's start to each placement that it can reach, and the route there. A
/// cost field is a range without a bound.
///
/// ```
/// # use pivotpath_core as pivotpath;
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
pub struct Range(Costs);

impl Puzzle {
    /// The cost from the start to every placement, as far as the query's
    /// [bound](crate::Query::within). The goal plays no part.
    ///
    /// # Errors
    /// For a vehicle at any angle, or tiles that act; or if it would pass the memory limit (it needs
    /// 10 bytes a placement), or is cancelled.
    pub fn cost_field(&self) -> Result<Range> {
        let space = self.space_for("a cost field")?;
        Range::new(self, &space, &mut Scratch::new(&self.control), self.ends.within)
    }

    /// As [`cost_field`](Self::cost_field), but only up to this cost, and paying only for that range.
    ///
    /// # Errors
    /// As [`cost_field`](Self::cost_field).
    pub fn cost_field_within(&self, most: impl Into<Cost>) -> Result<Range> {
        let space = self.space_for("a cost field")?;
        Range::new(self, &space, &mut Scratch::new(&self.control), Some(most.into()))
    }
}

/// Shows `visit` each placement up to a cost, with its own, until it breaks. Both are in the graph's
/// units.
fn search(
    (puzzle, space): (&Puzzle, &Space),
    scratch: &mut Scratch,
    most: u128,
    visit: &mut dyn FnMut(Placement, u64) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (starts, mut result) = (space.starts(puzzle)?, Ok(()));
    astar::dijkstra((space, &space.graph), scratch, &puzzle.control, &starts, &mut |at, cost| {
        if cost > most {
            return ControlFlow::Break(());
        }
        entry(space, cost, 0).and_then(|cost| visit(at, cost)).unwrap_or_else(|error| {
            result = Err(error);
            ControlFlow::Break(())
        })
    })?;
    result
}

impl Range {
    /// It is held over the bounding box of what it reaches.
    pub(super) fn new(
        puzzle: &Puzzle,
        space: &Space,
        scratch: &mut Scratch,
        most: Option<Cost>,
    ) -> Result<Self> {
        let (start, bound) = (puzzle.start().cell(), space.units(most));
        let (mut first, mut last, mut count) = (start, start, 0);
        let flood_from = if most.is_some() { FLOOD_FROM } else { 1 };
        // A small range is kept as it is found. A large one is searched again, to save the memory.
        let mut reached: Vec<(State, u64)> = Vec::new();
        let (mut flooded, mut memory) = (None, puzzle.control.reservation("the cost field"));
        search((puzzle, space), scratch, bound, &mut |at, cost| {
            first = Cell::new(first.row.min(at.row), first.col.min(at.col));
            last = Cell::new(last.row.max(at.row), last.col.max(at.col));
            count += 1;
            if count <= 1 << 16 {
                memory.make_room(&mut reached, 1)?;
                reached.push((at.into(), cost));
            }
            if count == flood_from {
                flooded = Self::flooded(puzzle, space, bound)?;
            }
            Ok(if flooded.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        if let Some(field) = flooded {
            return Ok(field);
        }
        let size = Size {
            rows: (last.row - first.row) as usize + 1,
            cols: (last.col - first.col) as usize + 1,
        };
        let index = StateIndex::new(first, size, space.graph.leaving.len());
        let mut costs = index.table(&puzzle.control, "the cost field", UNREACHED)?;
        if count == reached.len() as u64 {
            for &(state, cost) in &reached {
                costs[index.of(state)] = cost;
            }
        } else {
            search((puzzle, space), scratch, bound, &mut |at, cost| {
                costs[index.of(at)] = cost;
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(Self(Costs::new(puzzle, space, Table::Dense(index, costs), 0)))
    }

    /// `None` where the flood cannot be used.
    pub(super) fn flooded(puzzle: &Puzzle, space: &Space, most: u128) -> Result<Option<Self>> {
        let costs = engine::flooded(space, &puzzle.control, (&space.starts(puzzle)?, 1, most))?;
        Ok(costs.map(|costs| Self(Costs::new(puzzle, space, Table::Flooded(costs), 0))))
    }

    /// The cheapest of the placements that a goal stands for, if any can be reached: those that
    /// cover a cell, say, or those of a cart whose centre is at a point.
    ///
    /// # Errors
    /// As [`Puzzle::new`].
    pub fn cheapest(&self, goal: &Goal) -> Result<Option<(Placement, Cost)>> {
        self.cheapest_of([goal.clone()])
    }

    /// As [`cheapest`](Self::cheapest), of one goal or more.
    ///
    /// # Errors
    /// As [`Puzzle::new`].
    pub fn cheapest_of(
        &self,
        goals: impl IntoIterator<Item = Goal>,
    ) -> Result<Option<(Placement, Cost)>> {
        let Puzzle { map, rules, control, ends } = self.puzzle();
        let query = goals.into_iter().fold(Query::new().start(ends.start), Query::goal);
        Ok(self.cheapest_among(Puzzle::under(map.clone(), rules, &query, control)?.goals()))
    }

    pub(super) fn cheapest_among(&self, placements: &[Placement]) -> Option<(Placement, Cost)> {
        let reached = placements.iter().filter_map(|&at| Some((at, self.get(at)?)));
        reached.min_by_key(|&(_, cost)| cost)
    }

    /// A cheapest route to a placement, if it can be reached.
    ///
    /// # Errors
    /// If it would pass the memory limit.
    pub fn route_to(&self, placement: Placement) -> Result<Option<Route>> {
        let (puzzle, Some(cost)) = (self.puzzle(), self.get(placement)) else { return Ok(None) };
        let space = Space::new(&puzzle.map, &puzzle.rules, &puzzle.control)?;
        Ok(Some(self.path_to(&space, placement, cost)?.straightened(&space)?.into_route(puzzle)))
    }

    /// A depth-first search backwards from a placement that was reached, over the moves that account
    /// for a whole difference in cost. Only among moves that cost nothing can it meet a dead end or a
    /// state twice.
    pub(super) fn path_to(&self, space: &Space, end: Placement, cost: Cost) -> Result<Path> {
        let (puzzle, units) = (self.puzzle(), |at: State| self.entry(at.into()));
        let (mut at, mut path, mut seen) = (State::from(end), Vec::new(), BTreeSet::new());
        let (starts, mut memory) = (space.starts(puzzle)?, puzzle.control.reservation("the route"));
        while starts.binary_search(&at.into()).is_err() {
            let mut back = None;
            for edge in &space.graph.arriving[at.pose()] {
                let (before, price) = (at.before(edge), space.cost(edge, at)?);
                if units(before).is_some_and(|so_far| so_far.checked_add(price) == units(at))
                    && space.allows(before, edge)?
                    && (price > 0 || {
                        seen.insert(Placement::from(at));
                        seen.insert(before.into())
                    })
                {
                    back = Some(edge);
                    break;
                }
            }
            memory.make_room(&mut path, 1)?;
            at = if let Some(edge) = back {
                path.push(edge);
                at.before(edge)
            } else {
                at.after(path.pop().ok_or_else(|| Error::internal("the costs lead to no start"))?)
            };
        }
        Ok(Path {
            start: at.into(),
            steps: path.iter().rev().map(|edge| edge.index).collect(),
            cost,
        })
    }
}

impl Deref for Range {
    type Target = Costs;

    fn deref(&self) -> &Costs {
        &self.0
    }
}
