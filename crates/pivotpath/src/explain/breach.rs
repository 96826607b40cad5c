//! A route through the walls that breaks few cells.
//!
//! This is Dijkstra's algorithm, in which a move weighs the blocked cells that it newly needs. A
//! cell that is needed twice weighs twice, so the route is light but not always the lightest.

use std::collections::{BTreeMap, VecDeque};

use super::passage::Passages;
use crate::{Placement, Result, Route};

/// A tag is one of these, or `FIRST_MOVE` plus the index of the move that led to the placement.
const UNSEEN: u16 = 0;
const START: u16 = 1;
const FIRST_MOVE: u16 = 2;

/// The placements expanded between looks at the memory and the callback.
const ROUND: u64 = 1 << 14;

/// `None` if there would be no route even with every cell free.
pub(super) fn lightest(passages: &Passages<'_>) -> Result<Option<Route>> {
    let puzzle = passages.puzzle;
    let (grid, start) = (puzzle.grid(), puzzle.start());
    let could_fit = |at: Placement| {
        let pose = puzzle.rules().pose(at.pose).name();
        puzzle.rules().cells(at).all(|cell| grid.contains(cell) && !puzzle.map.avoids(pose, cell))
    };
    if !could_fit(start) || !puzzle.goals().iter().any(|&goal| could_fit(goal)) {
        return Ok(None);
    }

    let mut tags: Vec<u16> = passages.table()?;
    // Only settled placements are in `level`: all of one weight. Those in `waiting` may be stale.
    let mut level = VecDeque::new();
    let mut waiting = BTreeMap::from([(0, vec![(start, START)])]);
    let mut expanded = 0;
    while let Some((weight, arrivals)) = waiting.pop_first() {
        for (at, tag) in arrivals {
            if let Some(index) = passages.index(at).filter(|&index| tags[index] == UNSEEN) {
                tags[index] = tag;
                level.push_back(at);
            }
        }
        while let Some(at) = level.pop_front() {
            if puzzle.is_goal(at) {
                return Ok(Some(trace(passages, &tags, at)));
            }
            for passage in passages.leaving(at) {
                let (next, tag) = (passage.step.apply(at), FIRST_MOVE + passage.index);
                let Some(index) = passages.index(next).filter(|&index| tags[index] == UNSEEN)
                else {
                    continue;
                };
                match passages.weight(grid, at, passage, u32::MAX)? {
                    Some(0) => {
                        tags[index] = tag;
                        level.push_back(next);
                    }
                    Some(more) => {
                        waiting.entry(weight + u64::from(more)).or_default().push((next, tag));
                    }
                    None => {}
                }
            }
            expanded += 1;
            if expanded % ROUND == 0 {
                let queued = level.capacity() + waiting.values().map(Vec::capacity).sum::<usize>();
                passages.afford(2, queued * size_of::<(Placement, u16)>())?;
                puzzle.control.report("repairing", expanded, Some(tags.len() as u64))?;
            }
        }
    }
    Ok(None)
}

fn trace(passages: &Passages<'_>, tags: &[u16], mut at: Placement) -> Route {
    let mut steps = Vec::new();
    while let Some(index) = passages.index(at).and_then(|index| tags[index].checked_sub(FIRST_MOVE))
    {
        let step = &passages.puzzle.rules().moves()[usize::from(index)];
        let (rows, cols) = step.offset();
        at = Placement { row: at.row - rows, col: at.col - cols, pose: step.from() };
        steps.push(index);
    }
    steps.reverse();
    passages.puzzle.route(steps)
}
