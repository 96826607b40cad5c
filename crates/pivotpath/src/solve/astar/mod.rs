//! The search: A* for any rules, in one byte a placement.
//!
//! Every bound here is consistent, so a placement is final when it is first taken from the queue.
//! It then needs no cost, only the move that led to it.

mod backward;
mod heuristic;
mod search;
mod tags;

use std::ops::ControlFlow;

use backward::Pocket;
pub(crate) use heuristic::{Bound, Distance, Unbounded};
pub(crate) use search::Scratch;
use search::{End, Search};

use crate::space::{Graph, Space, State};
use crate::{Answer, Control, Placement, Puzzle, Result};

/// A cheapest route, for a puzzle whose start fits. `space` is of the puzzle's map and rules.
pub(crate) fn route(
    puzzle: &Puzzle,
    space: &Space,
    scratch: &mut Scratch,
    bound: &impl Bound,
) -> Result<Answer> {
    let mut search = Search { space, graph: &space.graph, scratch, control: &puzzle.control };
    let mut end = seek(&mut search, puzzle, bound)?;
    if end == End::Crowded {
        // Without a bound the frontier is only the rim of what has been reached.
        end = seek(&mut search, puzzle, &Unbounded)?;
    }
    Ok(match end {
        End::Stopped(goal) => Answer::Found(puzzle.route(search.steps_to(goal)?)),
        End::Exhausted | End::Crowded => Answer::UNREACHABLE,
    })
}

fn seek(search: &mut Search<'_>, puzzle: &Puzzle, bound: &impl Bound) -> Result<End> {
    let inside = puzzle.goals().iter().filter(|goal| puzzle.grid().contains(goal.cell()));
    let pocket = Pocket::new(inside.map(|&goal| goal.into()));
    let visit = |state: State, _, estimate| {
        if estimate == 0 && puzzle.is_goal(state.into()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    search.run(puzzle.start().into(), bound, Some(pocket), visit)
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
    search.run(start.into(), &Unbounded, None, |state, cost, _| visit(state.into(), cost)).map(drop)
}
