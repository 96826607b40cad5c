//! The search's main loop.
//!
//! A key is the cost so far plus the bound, less the bound at the start. A move raises it by its
//! detour: its cost less what it takes off the bound.

use std::ops::ControlFlow;

use super::Bound;
use super::backward::{Finding, Pocket};
use super::tags::{FIRST_MOVE, START, Tags, is_open};
use crate::space::graph::Edge;
use crate::space::masks::{TILE, is_free};
use crate::space::queue::{Entry, Queue};
use crate::space::{Graph, Space, State};
use crate::{Control, Result};

/// The placements expanded between looks at the pocket, the memory and the callback.
const ROUND: u64 = 1024;
/// The most placements taken from the batch at once.
const HAND: usize = 8;

/// The memory of a search, which the next can use again.
#[derive(Default)]
pub(crate) struct Scratch {
    tags: Tags,
    queue: Queue,
    /// The placements of the current key that are settled but not expanded. Here an entry's key is
    /// its bound. The last few are taken first, which heads for the goal.
    batch: Vec<Entry>,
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
    pub(super) space: &'a Space,
    pub(super) graph: &'a Graph,
    pub(super) scratch: &'a mut Scratch,
    pub(super) control: &'a Control,
}

impl Search<'_> {
    /// Shows `visit` placements in the order of their keys, each with its key and its bound.
    pub(super) fn run<B: Bound>(
        &mut self,
        start: State,
        bound: &B,
        mut pocket: Option<Pocket>,
        mut visit: impl FnMut(State, u128, u64) -> ControlFlow<()>,
    ) -> Result<End> {
        self.scratch.tags.reset(self.space, self.graph)?;
        self.scratch.batch.clear();
        self.scratch.queue.clear();
        self.scratch.queue.push(Entry { key: 0, state: start.with_tag(START.into()) });
        let poses = self.graph.leaving.len() as u64;
        let mut crowd = (poses << 18).max(self.space.states() / 64) as usize;
        let (mut base, mut expanded) = (0, 0);
        let mut hand = Vec::with_capacity(HAND);
        while let Some(key) = self.next_batch(bound)? {
            while let Some(Entry { key: estimate, state }) = self.next_in_batch(&mut hand) {
                if visit(state, base + u128::from(key), estimate).is_break() {
                    return Ok(End::Stopped(state));
                }
                let cost = key.wrapping_sub(estimate).wrapping_add(base as u64);
                self.expand(state, key, cost, estimate, bound)?;
                expanded += 1;
                if expanded % ROUND == 0
                    && let Some(end) = self.review(expanded, &mut pocket, &mut crowd, B::NONE)?
                {
                    return Ok(end);
                }
            }
            if key > u64::MAX / 2 {
                self.scratch.queue.rebase();
                base += u128::from(key);
            }
        }
        Ok(End::Exhausted)
    }

    /// Takes from the top of the batch a few at a time, so that one expansion need not wait for
    /// what the last one has just pushed.
    #[inline(always)]
    fn next_in_batch(&mut self, hand: &mut Vec<Entry>) -> Option<Entry> {
        let batch = &mut self.scratch.batch;
        if hand.is_empty() {
            if batch.len() <= 1 {
                return batch.pop();
            }
            hand.extend(batch.drain(batch.len().saturating_sub(HAND)..));
        }
        hand.pop()
    }

    /// Settles what waits at the lowest key, and gives that key.
    #[inline(always)]
    fn next_batch(&mut self, bound: &impl Bound) -> Result<Option<u64>> {
        let Scratch { tags, queue, batch } = &mut *self.scratch;
        let Some(key) = queue.pop(batch) else { return Ok(None) };
        let mut kept = 0;
        for index in 0..batch.len() {
            let state = batch[index].state;
            let here = tags.index(state, self.space, self.control)?;
            if is_open(tags.bytes[here]) {
                tags.set(here, state.tag());
                batch[kept] = Entry { key: bound.estimate(state), state: state.with_tag(0) };
                kept += 1;
            }
        }
        batch.truncate(kept);
        Ok(Some(key))
    }

    /// Makes the moves from a settled placement. Only the low bits of its `cost` matter.
    #[inline(always)]
    fn expand(
        &mut self,
        state: State,
        key: u64,
        cost: u64,
        estimate: u64,
        bound: &impl Bound,
    ) -> Result<()> {
        let (space, control) = (self.space, self.control);
        let Scratch { tags, queue, batch } = &mut *self.scratch;
        let (here, masks) = (tags.index(state, space, control)?, space.masks(state)?);
        let ((row, col), reach) = (state.within_tile(), self.graph.reach as usize);
        let grain = tags.grain;
        let stays =
            row.wrapping_sub(reach).max(col.wrapping_sub(reach)) < TILE.saturating_sub(2 * reach);
        for edges in self.graph.leaving[state.pose()].chunks(64) {
            // Which moves are worth making cannot be predicted, so it is found without a branch.
            let worth = |edge: &Edge, tag: u8| {
                grain.is_improved(tag, cost.wrapping_add(edge.cost))
                    & is_free(&masks[usize::from(edge.footprint)], state)
            };
            let mut moves = 0u64;
            if stays {
                for edge in edges.iter().rev() {
                    moves = 2 * moves + u64::from(worth(edge, tags.bytes[edge.beside(here)]));
                }
            } else {
                for edge in edges.iter().rev() {
                    let there = tags.index(state.after(edge), space, control)?;
                    moves = 2 * moves + u64::from(worth(edge, tags.bytes[there]));
                }
            }
            while moves != 0 {
                let edge = &edges[moves.trailing_zeros() as usize];
                moves &= moves - 1;
                let (next, cost) = (state.after(edge), cost.wrapping_add(edge.cost));
                let there =
                    if stays { edge.beside(here) } else { tags.index(next, space, control)? };
                if edge.is_twin && !grain.is_improved(tags.bytes[there], cost) {
                    continue;
                }
                let left = bound.estimate(next);
                let detour = edge.cost + left - estimate;
                if detour == 0 {
                    tags.set(there, edge.tag);
                    batch.push(Entry { key: left, state: next });
                } else {
                    if let Some(tag) = grain.waiting(cost, detour) {
                        tags.bytes[there] = tag;
                    }
                    queue.push(Entry { key: key + detour, state: next.with_tag(edge.tag) });
                }
            }
        }
        Ok(())
    }

    /// Looks for a reason to end the run. Past `crowd` entries, the queue is cleared of dead ones.
    #[inline(never)]
    fn review(
        &mut self,
        expanded: u64,
        pocket: &mut Option<Pocket>,
        crowd: &mut usize,
        unbounded: bool,
    ) -> Result<Option<End>> {
        let (space, control) = (self.space, self.control);
        let Scratch { tags, queue, batch } = &mut *self.scratch;
        let probe =
            pocket.as_mut().map(|pocket| pocket.probe(ROUND as usize / 64, tags, space, control));
        match probe.transpose()? {
            Some(Finding::Shut) => return Ok(Some(End::Exhausted)),
            Some(Finding::Open) => *pocket = None,
            _ => {}
        }
        if queue.len() > *crowd {
            queue.retain(|entry| {
                tags.index(entry.state, space, control)
                    .is_ok_and(|index| is_open(tags.bytes[index]))
            });
            if !unbounded && queue.len() > *crowd / 2 {
                return Ok(Some(End::Crowded));
            }
            *crowd = (2 * queue.len()).max(*crowd);
        }
        let entries = (queue.len() + batch.len()) * size_of::<Entry>();
        control.afford("the search", tags.memory(space) + 2 * entries as u64)?;
        if expanded.is_multiple_of(64 * ROUND) {
            control.report("searching", expanded, Some(space.states()))?;
        }
        Ok(None)
    }

    /// The moves from the start of the last run to a state that it visited.
    pub(super) fn steps_to(&mut self, mut state: State) -> Result<Vec<u16>> {
        let tags = &mut self.scratch.tags;
        let mut steps = Vec::new();
        loop {
            let index = tags.index(state, self.space, self.control)?;
            let Some(which) = tags.get(index).checked_sub(FIRST_MOVE.into()) else { break };
            let edge = &self.graph.arriving[state.pose()][usize::from(which)];
            steps.push(edge.index);
            state = state.before(edge);
        }
        steps.reverse();
        Ok(steps)
    }
}
