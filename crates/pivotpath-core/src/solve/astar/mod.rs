//! A* for any rules, in one byte a state.
//!
//! Every heuristic here is consistent, so a state is closed when it first leaves the open list. It
//! then needs no cost, only the move that led to it.

mod backward;
mod heuristic;
mod search;
mod tags;

use std::ops::ControlFlow;

use backward::Backward;
pub(crate) use heuristic::{Distance, Heuristic, Zero};
pub(crate) use search::Scratch;
use search::{End, Search};

use super::Path;
use crate::model::{Placement, Puzzle};
use crate::space::{Graph, Space, State};
use crate::support::{Control, Result};

/// The expansions before a search first shows its progress.
const FIRST_REVIEW: u64 = 1024;

/// How far a search has come.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) expanded: u64,
    /// The heuristic at the start, and its least value so far.
    pub(crate) first: u64,
    pub(crate) least: u64,
    /// No route costs less.
    pub(crate) bound: u128,
}

/// A cheapest route from the puzzle's `starts` that fit, unless there is none within its bound.
/// `review` is called each time the work has grown by half, and can end the search without a route.
pub(crate) fn route(
    (puzzle, starts): (&Puzzle, &[Placement]),
    space: &Space,
    scratch: &mut Scratch,
    heuristic: &impl Heuristic,
    review: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Option<Path>> {
    let mut search = Search { space, graph: &space.graph, scratch, control: &puzzle.control };
    let (mut end, mut cost) = seek(&mut search, (puzzle, starts), heuristic, review)?;
    if end == End::Overgrown {
        // Without a heuristic the open list is only the rim of what has been reached.
        (end, cost) = seek(&mut search, (puzzle, starts), &Zero, review)?;
    }
    let (End::Stopped(goal), Some(cost)) = (end, cost) else { return Ok(None) };
    let (start, steps) = search.steps_to(goal)?;
    Ok(Some(Path { start: start.into(), steps, cost: space.to_cost(cost) }))
}

/// How a search for a goal ended, with the cost if that was at one.
fn seek(
    search: &mut Search<'_>,
    (puzzle, starts): (&Puzzle, &[Placement]),
    heuristic: &impl Heuristic,
    review: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<(End, Option<u128>)> {
    let inside = puzzle.goals().iter().filter(|goal| puzzle.grid().contains(goal.cell()));
    search.scratch.reserve_open(puzzle.goals().len() * size_of::<State>())?;
    let backward = Backward { open: inside.map(|&goal| goal.into()).collect(), starts };
    let (first, most) = (heuristic.least(starts), search.space.units(puzzle.ends.within));
    let Some(last_key) = most.checked_sub(first.into()) else { return Ok((End::Exhausted, None)) };
    let (mut expanded, mut least, mut next_review, mut cost) = (0, first, FIRST_REVIEW, None);
    let visit = |state: State, key, estimate| {
        if key > last_key {
            return ControlFlow::Break(());
        }
        if estimate == 0 && puzzle.is_goal(state.into()) {
            cost = Some(key + u128::from(first));
            return ControlFlow::Break(());
        }
        (expanded, least) = (expanded + 1, least.min(estimate));
        if expanded < next_review {
            return ControlFlow::Continue(());
        }
        next_review += next_review / 2;
        review(Progress { expanded, first, least, bound: key + u128::from(first) })
    };
    let end = search.run(starts, heuristic, Some(backward), visit)?;
    search.scratch.expanded += expanded;
    Ok((end, cost))
}

/// Shows `visit` each placement that can be reached from `starts`, which fit, cheapest first and
/// with its cost in the graph's units. `graph` is the space's, perhaps with other costs.
pub(crate) fn dijkstra(
    (space, graph): (&Space, &Graph),
    scratch: &mut Scratch,
    control: &Control,
    starts: &[Placement],
    visit: &mut dyn FnMut(Placement, u128) -> ControlFlow<()>,
) -> Result<()> {
    let mut search = Search { space, graph, scratch, control };
    search.run(starts, &Zero, None, |state, cost, _| visit(state.into(), cost)).map(drop)
}
