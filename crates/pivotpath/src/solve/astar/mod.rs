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

use crate::space::{Graph, Space, State};
use crate::{Control, Placement, Puzzle, Result};

/// The moves of a cheapest route, if there is one, for a puzzle whose start fits.
pub(crate) fn route(
    puzzle: &Puzzle,
    space: &Space,
    scratch: &mut Scratch,
    heuristic: &impl Heuristic,
) -> Result<Option<Vec<u16>>> {
    let mut search = Search { space, graph: &space.graph, scratch, control: &puzzle.control };
    let mut end = seek(&mut search, puzzle, heuristic)?;
    if end == End::Overgrown {
        // Without a heuristic the open list is only the rim of what has been reached.
        end = seek(&mut search, puzzle, &Zero)?;
    }
    Ok(match end {
        End::Stopped(goal) => Some(search.steps_to(goal)?),
        End::Exhausted | End::Overgrown => None,
    })
}

fn seek(search: &mut Search<'_>, puzzle: &Puzzle, heuristic: &impl Heuristic) -> Result<End> {
    let inside = puzzle.goals().iter().filter(|goal| puzzle.grid().contains(goal.cell()));
    let backward = Backward(inside.map(|&goal| goal.into()).collect());
    let visit = |state: State, _, estimate| {
        if estimate == 0 && puzzle.is_goal(state.into()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    search.run(puzzle.start().into(), heuristic, Some(backward), visit)
}

/// Shows `visit` each placement that can be reached from `start`, which fits, cheapest first and
/// with its cost in the graph's units. `graph` is the space's, perhaps with other costs.
pub(crate) fn flood(
    space: &Space,
    graph: &Graph,
    scratch: &mut Scratch,
    control: &Control,
    start: Placement,
    mut visit: impl FnMut(Placement, u128) -> ControlFlow<()>,
) -> Result<()> {
    let mut search = Search { space, graph, scratch, control };
    search.run(start.into(), &Zero, None, |state, cost, _| visit(state.into(), cost)).map(drop)
}
