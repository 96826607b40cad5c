//! The search's main loop.
//!
//! A key is the cost so far plus the bound, less the bound at the start. A move raises it by its
//! detour: its cost less what it takes off the bound.

use std::ops::ControlFlow;

use super::pocket::{Finding, Pocket};
use super::queue::{Entry, Queue};
use super::tags::{FIRST_MOVE, START, Tags};
use super::terrain::{TILE, is_free};
use super::{Bound, Graph, State, Terrain};
use crate::{Control, Result};

/// In a queue entry, in place of a tag: the placement has its tag already.
const SETTLED: u16 = 0;
/// The placements expanded between looks at the pocket, the memory and the callback.
const ROUND: u64 = 1024;

/// The memory of a search, which the next can use again.
#[derive(Default)]
pub(crate) struct Scratch {
    tags: Tags,
    queue: Queue,
    /// The entries of the current key. The last is taken first, which heads straight for the goal.
    batch: Vec<Entry>,
    /// For the placement in hand: each open move, and the index of the tag that it leads to.
    open: Vec<(usize, usize)>,
}

#[derive(PartialEq, Eq)]
pub(super) enum End {
    /// The visitor stopped here.
    Stopped(State),
    Exhausted,
    /// The bound leaves more in the queue than is worth its memory.
    Crowded,
}

pub(super) struct Search<'a> {
    terrain: &'a Terrain,
    graph: &'a Graph,
    scratch: &'a mut Scratch,
    control: &'a Control,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        terrain: &'a Terrain,
        graph: &'a Graph,
        scratch: &'a mut Scratch,
        control: &'a Control,
    ) -> Self {
        Self { terrain, graph, scratch, control }
    }

    /// Shows `visit` placements in the order of their keys, each with its key and its bound.
    pub(super) fn run<B: Bound>(
        &mut self,
        start: State,
        bound: &B,
        mut pocket: Option<Pocket>,
        mut visit: impl FnMut(State, u128, u64) -> ControlFlow<()>,
    ) -> Result<End> {
        let (terrain, graph, control) = (self.terrain, self.graph, self.control);
        let Scratch { tags, queue, batch, open } = &mut *self.scratch;
        tags.reset(terrain, graph)?;
        queue.clear();
        batch.clear();
        batch.push(Entry { key: 0, state: start.with_tag(START.into()) });
        open.resize(graph.leaving.iter().map(Vec::len).max().unwrap_or(0), (0, 0));

        // A move settles where it lands if nothing can get there sooner: if it makes no detour, or
        // if every move makes the same one, as in a breadth-first search.
        let least = u64::from(B::NONE && graph.edges().all(|edge| edge.cost == 1));
        let interior = graph.reach..TILE as i32 - graph.reach;
        let mut crowd = ((graph.leaving.len() as u64) << 18).max(terrain.states() / 64) as usize;
        let (mut base, mut key, mut expanded) = (0, 0, 0);
        loop {
            let Some(Entry { state, .. }) = batch.pop() else {
                if key > u64::MAX / 2 {
                    queue.rebase();
                    base += u128::from(key);
                }
                let Some(next) = queue.pop(batch) else { return Ok(End::Exhausted) };
                key = next;
                continue;
            };
            let here = tags.index(state, terrain, control)?;
            if state.tag() != SETTLED {
                if !tags.is_open(here) {
                    continue;
                }
                tags.set(here, state.tag());
            }
            let state = state.with_tag(SETTLED);
            let estimate = bound.estimate(state);
            if visit(state, base + u128::from(key), estimate).is_break() {
                return Ok(End::Stopped(state));
            }

            // Which moves are open cannot be predicted, so they are gathered without a branch.
            let (edges, masks) = (&graph.leaving[state.pose()], terrain.masks(state)?);
            let stays =
                interior.contains(&(state.row() & 63)) & interior.contains(&(state.col() & 63));
            let mut count = 0;
            for (which, edge) in edges.iter().enumerate() {
                let there = if stays {
                    here.wrapping_add_signed(edge.stride as isize)
                } else {
                    tags.index(state.after(edge), terrain, control)?
                };
                open[count] = (which, there);
                count += usize::from(
                    tags.is_open(there) & is_free(&masks[usize::from(edge.footprint)], state),
                );
            }
            for &(which, there) in &open[..count] {
                let edge = &edges[which];
                let next = state.after(edge);
                let detour = edge.cost + bound.estimate(next) - estimate;
                if detour != least {
                    queue.push(Entry { key: key + detour, state: next.with_tag(edge.tag) });
                } else if tags.is_open(there) {
                    tags.set(there, edge.tag);
                    let entry = Entry { key: key + detour, state: next };
                    if B::NONE { queue.push(entry) } else { batch.push(entry) }
                }
            }

            expanded += 1;
            if expanded % ROUND != 0 {
                continue;
            }
            let probe = pocket
                .as_mut()
                .map(|pocket| pocket.probe(ROUND as usize / 32, tags, terrain, control));
            match probe.transpose()? {
                Some(Finding::Shut) => return Ok(End::Exhausted),
                Some(Finding::Open) => pocket = None,
                _ => {}
            }
            if queue.len() > crowd {
                queue.retain(|&Entry { state, .. }| {
                    state.tag() == SETTLED
                        || tags
                            .index(state, terrain, control)
                            .is_ok_and(|index| tags.is_open(index))
                });
                if !B::NONE && queue.len() > crowd / 2 {
                    return Ok(End::Crowded);
                }
                crowd = crowd.max(2 * queue.len());
            }
            let waiting = (queue.len() + batch.len()) * size_of::<Entry>();
            control.afford("the search", tags.memory(terrain) + 2 * waiting as u64)?;
            if expanded % (32 * ROUND) == 0 {
                control.report("searching", expanded, Some(terrain.states()))?;
            }
        }
    }

    /// The moves from the start of the last run to a state that it visited.
    pub(super) fn steps_to(&mut self, mut state: State) -> Result<Vec<u16>> {
        let tags = &mut self.scratch.tags;
        let mut steps = Vec::new();
        loop {
            let index = tags.index(state, self.terrain, self.control)?;
            let Some(which) = tags.get(index).checked_sub(FIRST_MOVE.into()) else { break };
            let edge = &self.graph.arriving[state.pose()][usize::from(which)];
            steps.push(edge.index);
            state = state.before(edge);
        }
        steps.reverse();
        Ok(steps)
    }
}
