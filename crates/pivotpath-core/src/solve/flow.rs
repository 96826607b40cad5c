//! The cost from every placement to the goals, and the move that leads on.

use std::ops::Deref;

use super::costs::{Costs, Table, UNREACHED, entry};
use super::{Path, engine};
use crate::model::{Move, Placement, Puzzle, Route};
use crate::space::{Entry, Queue, Space, State};
use crate::support::Result;

/// For each placement from which a goal can be reached, the [cost](Costs::get) to the cheapest goal
/// and the first move of a cheapest route. Any number of units can follow one field.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Goal, Grid, Planner, Query, Rules};
///
/// let planner = Planner::new(Grid::new(9, 9)?, &Rules::snake())?;
/// let field = planner.flow_field(&Query::new().goal(Goal::at(4, 4)))?;
/// let unit = planner.rules().poses()[0].at(4, 1);
/// assert_eq!(field.get(unit), Some(3.into()));
/// assert_eq!(field.next(unit).unwrap().0.name(), "right");
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlowField(Costs);

impl Puzzle {
    /// The flow field towards the goals, as far as the query's [bound](crate::Query::within). The
    /// start plays no part.
    ///
    /// # Errors
    /// For a vehicle at any angle, or tiles that act; or if it would pass the memory limit (it needs
    /// 10 bytes a placement), or is cancelled.
    pub fn flow_field(&self) -> Result<FlowField> {
        FlowField::new(self, &self.space_for("a flow field")?)
    }
}

impl FlowField {
    pub(super) fn new(puzzle: &Puzzle, space: &Space) -> Result<Self> {
        let most = space.units(puzzle.ends.within);
        Self::flooded(puzzle, space, most)?.map_or_else(|| Self::searched(puzzle, space, most), Ok)
    }

    /// `None` where the flood cannot be used.
    pub(super) fn flooded(puzzle: &Puzzle, space: &Space, most: u128) -> Result<Option<Self>> {
        let Some(flood) = engine::flood(space, &puzzle.control) else { return Ok(None) };
        let costs = flood.flow(puzzle.goals(), shift(space), most)?;
        Ok(costs.map(|costs| Self(Costs::new(puzzle, space, Table::Flooded(costs), shift(space)))))
    }

    /// By Dijkstra's algorithm, backwards. A state's tag is that of the move that leads on from it.
    pub(super) fn searched(puzzle: &Puzzle, space: &Space, most: u128) -> Result<Self> {
        let (index, shift, control) = (space.index(), shift(space), &puzzle.control);
        let mut table = index.table(control, "the flow field", UNREACHED)?;
        let (mut open, mut batch, mut done) = (Queue::default(), Vec::new(), 0u64);
        let mut memory =
            control.reserve("the flow field", 2 * size_of_val(puzzle.goals()) as u64)?;
        for &goal in puzzle.goals() {
            if space.fits(goal.into())? {
                open.push(Entry { key: 0, state: State::from(goal) });
            }
        }
        while let Some(key) = open.pop(&mut batch).filter(|&key| most >= key.into()) {
            for Entry { state: tagged, .. } in batch.drain(..) {
                let state = tagged.with_tag(0);
                if table[index.of(state)] != UNREACHED {
                    continue;
                }
                table[index.of(state)] = entry(space, key.into(), shift)? | u64::from(tagged.tag());
                let weight = space.weights(state)?.get(space.tiling.local(state)).copied();
                space.predecessors(state, |edge, before| {
                    if table[index.of(before)] == UNREACHED {
                        let price = weight.map_or(edge.cost, |it| space.graph.cost(edge, it));
                        let state = before.with_tag(edge.index + 1);
                        open.push(Entry { key: key + price, state });
                    }
                })?;
                done += 1;
                if done.is_multiple_of(1 << 12) {
                    memory.resize(open.bytes())?;
                    control.report("searching", done, Some(index.len()))?;
                }
            }
        }
        Ok(Self(Costs::new(puzzle, space, Table::Dense(index, table), shift)))
    }

    /// The next move from a placement, and where it leads. `None` at a goal, and where no goal can
    /// be reached.
    pub fn next(&self, from: Placement) -> Option<(&Move, Placement)> {
        let step = &self.puzzle().rules().moves()[usize::from(self.step(from)?)];
        Some((step, step.apply(from)))
    }

    /// The route that follows the field from a placement, if a goal can be reached.
    pub fn route_from(&self, start: Placement) -> Option<Route> {
        Some(self.path_from(start)?.into_route(self.puzzle()))
    }

    /// The [costs](Costs::to_array), and in the same order the index in
    /// [`Rules::moves`](crate::Rules::moves) of each next move, or -1 where there is none.
    ///
    /// # Errors
    /// If they would pass the memory limit, or it is cancelled.
    pub fn to_arrays(&self) -> Result<(Vec<f64>, Vec<i16>)> {
        let (mut costs, mut moves) = (self.array(0, f64::INFINITY)?, self.array(0, -1)?);
        let (own_costs, own_moves) = (&mut costs[..], &mut moves[..]);
        self.fill(move |index, cost, tag| {
            (own_costs[index], own_moves[index]) = (cost, tag as i16 - 1);
        })?;
        Ok((costs.into_inner(), moves.into_inner()))
    }

    pub(super) fn path_from(&self, start: Placement) -> Option<Path> {
        let (cost, mut at, mut steps) = (self.get(start)?, start, Vec::new());
        while let Some(step) = self.step(at) {
            steps.push(step);
            at = self.puzzle().rules().moves()[usize::from(step)].apply(at);
        }
        Some(Path { start, steps, cost })
    }

    fn step(&self, from: Placement) -> Option<u16> {
        self.tag(from)?.checked_sub(1)
    }
}

impl Deref for FlowField {
    type Target = Costs;

    fn deref(&self) -> &Costs {
        &self.0
    }
}

/// The bits of a tag, which is 0 at a goal, and otherwise 1 more than the index of the next move.
fn shift(space: &Space) -> u32 {
    space.graph.edges.len().max(1).ilog2() + 1
}
