//! A route through the walls that breaks few cells.
//!
//! This is Dijkstra's algorithm, in which a move costs the blocked cells that it newly needs. A cell
//! that is needed twice counts twice, so the route breaks few cells but not always the fewest.

use std::collections::VecDeque;

use super::passage::Passages;
use crate::model::{Placement, Route};
use crate::space::{Entry, Queue, State};
use crate::support::Result;

/// A tag is one of these, or that of the move which led to the state.
const UNSEEN: u16 = 0;
const START: u16 = 1;

/// The states expanded between looks at the memory and the callback.
const ROUND: u64 = 1 << 14;

/// `None` if there would be no route even with every cell free.
pub(super) fn route(passages: &Passages<'_>) -> Result<Option<Route>> {
    let puzzle = passages.puzzle;
    let (grid, start) = (puzzle.grid(), puzzle.start());
    let could_fit = |at: Placement| {
        let pose = puzzle.rules().pose(at.pose).name();
        puzzle.rules().cells(at).all(|cell| grid.contains(cell) && !puzzle.map.avoids(pose, cell))
    };
    if !could_fit(start) || !puzzle.goals().iter().any(|&goal| could_fit(goal)) {
        return Ok(None);
    }

    let (index, mut tags) = (passages.index, passages.table::<u16>()?);
    // The states in `level` are closed, and all of one cost. Entries in `open` may be stale.
    let (mut level, mut open, mut batch) = (VecDeque::new(), Queue::default(), Vec::new());
    open.push(Entry { key: 0, state: State::from(start).with_tag(START) });
    let (mut expanded, mut memory) = (0, puzzle.control.reservation("the repair"));
    while let Some(cost) = open.pop(&mut batch) {
        for Entry { state, .. } in batch.drain(..) {
            if tags[index.of(state)] == UNSEEN {
                tags[index.of(state)] = state.tag();
                level.push_back(Placement::from(state));
            }
        }
        while let Some(at) = level.pop_front() {
            if puzzle.is_goal(at) {
                let (_, steps) =
                    passages.space.graph.trace(at.into(), |at| Ok(tags[index.of(at)]))?;
                return Ok(Some(puzzle.route(steps)));
            }
            for passage in passages.leaving(at) {
                let (next, tag) = (passage.step.apply(at), passage.edge.tag);
                let Some(there) = index.get(next).filter(|&there| tags[there] == UNSEEN) else {
                    continue;
                };
                match passages.blocked_cells(grid, at, passage, u32::MAX)? {
                    Some(0) => {
                        tags[there] = tag;
                        level.push_back(next);
                    }
                    Some(more) => {
                        let state = State::from(next).with_tag(tag);
                        open.push(Entry { key: cost + u64::from(more), state });
                    }
                    None => {}
                }
            }
            expanded += 1;
            if expanded % ROUND == 0 {
                memory.resize((level.capacity() * size_of::<Placement>()) as u64 + open.bytes())?;
                puzzle.control.report("repairing", expanded, Some(index.len()))?;
            }
        }
    }
    Ok(None)
}
