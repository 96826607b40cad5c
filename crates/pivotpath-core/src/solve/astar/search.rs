//! The main loop of A*.
//!
//! A key is the cost so far plus the heuristic, less its least value at a start. A move raises it by
//! its reduced cost: its own cost less what it takes off the heuristic.

use std::ops::ControlFlow;

use super::Heuristic;
use super::backward::Backward;
use super::tags::{START, Tags, is_open};
use crate::model::Placement;
use crate::space::{Edge, Entry, Graph, Queue, Space, State};
use crate::support::{Control, Reservation, Result};

/// The states expanded between turns of the backward search and looks at the memory; fewer where
/// a pose has so many moves that the open list could outgrow the limit meanwhile.
const ROUND: u64 = 1024;
/// The most states taken from the batch at once.
const TAKEN: usize = 8;

/// The memory of a search, which the next can use again.
pub(crate) struct Scratch {
    tags: Tags,
    open: Queue,
    /// The states of the current key that are closed but not expanded. Here an entry's key is
    /// its heuristic. The last few are taken first, which heads for the goal.
    batch: Vec<Entry>,
    open_memory: Reservation,
    /// How many states its searches for a goal have expanded.
    pub(crate) expanded: u64,
}

impl Scratch {
    pub(crate) fn new(control: &Control) -> Self {
        let open_memory = control.reservation("the search");
        Self {
            tags: Tags::new(control),
            open: Queue::default(),
            batch: Vec::new(),
            open_memory,
            expanded: 0,
        }
    }

    /// Makes sure of `bytes` for the open lists, before a search has begun to count its own.
    pub(super) fn reserve_open(&mut self, bytes: usize) -> Result<()> {
        self.open_memory.resize(self.open_memory.bytes().max(bytes as u64))
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum End {
    /// The visitor stopped here.
    Stopped(State),
    Exhausted,
    /// The heuristic leaves more in the open list than is worth its memory.
    Overgrown,
}

pub(super) struct Search<'a> {
    pub(super) space: &'a Space,
    pub(super) graph: &'a Graph,
    pub(super) scratch: &'a mut Scratch,
    pub(super) control: &'a Control,
}

impl Search<'_> {
    /// Shows `visit` states in the order of their keys, each with its key and its heuristic.
    pub(super) fn run<H: Heuristic>(
        &mut self,
        starts: &[Placement],
        heuristic: &H,
        mut backward: Option<Backward<'_>>,
        mut visit: impl FnMut(State, u128, u64) -> ControlFlow<()>,
    ) -> Result<End> {
        self.scratch.tags.reset(self.space, self.graph)?;
        self.scratch.batch.clear();
        self.scratch.open.clear();
        let first = heuristic.least(starts);
        for start in starts.iter().map(|&start| State::from(start)) {
            let key = heuristic.estimate(start) - first;
            self.scratch.open.push(Entry { key, state: start.with_tag(START.into()) });
        }
        let poses = self.graph.leaving.len() as u64;
        let most_entries = self.control.limit() / (16 * size_of::<Entry>() as u64);
        let mut compact_at = (poses << 18).max(self.space.states() / 64).min(most_entries) as usize;
        let (mut base, mut expanded) = (0, 0);
        let widest = self.graph.leaving.iter().map(Vec::len).fold(1, usize::max);
        let round = ROUND.min(16 * ROUND / widest.next_power_of_two() as u64);
        let mut taken = Vec::with_capacity(TAKEN);
        while let Some(key) = self.next_batch(heuristic)? {
            let mut least = u64::MAX;
            while let Some(Entry { key: estimate, state }) = self.next_in_batch(&mut taken, least) {
                least = least.min(estimate);
                if visit(state, base + u128::from(key), estimate).is_break() {
                    return Ok(End::Stopped(state));
                }
                let cost = key.wrapping_sub(estimate).wrapping_add(base as u64);
                if self.graph.is_weighted() {
                    self.expand::<true>(state, key, cost, estimate, heuristic)?;
                } else {
                    self.expand::<false>(state, key, cost, estimate, heuristic)?;
                }
                expanded += 1;
                if expanded & (round - 1) == 0
                    && let Some(end) =
                        self.review((expanded, round), &mut backward, &mut compact_at, H::IS_ZERO)?
                {
                    return Ok(end);
                }
            }
            if key > u64::MAX / 2 {
                self.scratch.open.rebase();
                base += u128::from(key);
            }
        }
        Ok(End::Exhausted)
    }

    /// Takes from the top of the batch a few at a time, so that one expansion need not wait for
    /// what the last one has just pushed. But a state whose heuristic is below the `least` so far is
    /// taken at once, or a search that can walk straight on would walk several abreast.
    #[inline(always)]
    fn next_in_batch(&mut self, taken: &mut Vec<Entry>, least: u64) -> Option<Entry> {
        let batch = &mut self.scratch.batch;
        if batch.last().is_some_and(|entry| entry.key < least) {
            return batch.pop();
        }
        if taken.is_empty() {
            if batch.len() <= 1 {
                return batch.pop();
            }
            taken.extend(batch.drain(batch.len().saturating_sub(TAKEN)..));
        }
        taken.pop()
    }

    /// Closes what waits at the lowest key, and gives that key.
    #[inline(always)]
    fn next_batch(&mut self, heuristic: &impl Heuristic) -> Result<Option<u64>> {
        let Scratch { tags, open, batch, .. } = &mut *self.scratch;
        let Some(key) = open.pop(batch) else { return Ok(None) };
        let mut kept = 0;
        for index in 0..batch.len() {
            let state = batch[index].state;
            let here = tags.index(state, self.space)?;
            if is_open(tags.bytes[here]) {
                tags.set(here, state.tag());
                batch[kept] = Entry { key: heuristic.estimate(state), state: state.with_tag(0) };
                kept += 1;
            }
        }
        batch.truncate(kept);
        Ok(Some(key))
    }

    /// Makes the moves from a closed state. Only the low bits of its `cost` matter.
    #[inline(always)]
    fn expand<const WEIGHTED: bool>(
        &mut self,
        state: State,
        key: u64,
        cost: u64,
        estimate: u64,
        heuristic: &impl Heuristic,
    ) -> Result<()> {
        let space = self.space;
        let Scratch { tags, open, batch, .. } = &mut *self.scratch;
        let (here, masks) = (tags.index(state, space)?, space.masks(state)?);
        let ((row, col), reach) = (state.within_tile(), self.graph.reach as usize);
        let bits = tags.cost_bits;
        let inside =
            |at: usize, side: usize| at.wrapping_sub(reach) < side.saturating_sub(2 * reach);
        let stays = inside(row, space.tiling.tile.rows) & inside(col, space.tiling.tile.cols);
        let (weights, local) = if WEIGHTED {
            (space.weights(state)?, space.tiling.local(state))
        } else {
            (&[][..], 0)
        };
        for edges in self.graph.leaving[state.pose()].chunks(64) {
            // Which moves are worth making cannot be predicted, so it is found without a branch.
            let worth = |edge: &Edge, tag: u8| {
                let promising = if WEIGHTED {
                    is_open(tag)
                } else {
                    bits.is_improved(tag, cost.wrapping_add(edge.cost))
                };
                promising & state.is_clear(&masks[usize::from(edge.footprint)])
            };
            let mut moves = 0u64;
            if stays {
                for edge in edges.iter().rev() {
                    moves = 2 * moves + u64::from(worth(edge, tags.bytes[edge.beside(here)]));
                }
            } else {
                for edge in edges.iter().rev() {
                    let there = tags.index(state.after(edge), space)?;
                    moves = 2 * moves + u64::from(worth(edge, tags.bytes[there]));
                }
            }
            while moves != 0 {
                let edge = &edges[moves.trailing_zeros() as usize];
                moves &= moves - 1;
                let next = state.after(edge);
                let price = match (WEIGHTED, stays) {
                    (false, _) => edge.cost,
                    (true, true) => self.graph.cost(edge, weights[edge.beside(local)]),
                    (true, false) => {
                        self.graph.cost(edge, space.weights(next)?[space.tiling.local(next)])
                    }
                };
                let cost = cost.wrapping_add(price);
                let there = if stays { edge.beside(here) } else { tags.index(next, space)? };
                if (WEIGHTED || edge.is_twin) && !bits.is_improved(tags.bytes[there], cost) {
                    continue;
                }
                let left = heuristic.estimate(next);
                let reduced = price + left - estimate;
                if reduced == 0 {
                    tags.set(there, edge.tag);
                    batch.push(Entry { key: left, state: next });
                } else {
                    if let Some(tag) = bits.waiting(cost, reduced) {
                        tags.bytes[there] = tag;
                    }
                    open.push(Entry { key: key + reduced, state: next.with_tag(edge.tag) });
                }
            }
        }
        Ok(())
    }

    /// Looks for a reason to end the run. When the open list passes `compact_at`, drops the entries
    /// whose states are closed.
    #[inline(never)]
    fn review(
        &mut self,
        (expanded, round): (u64, u64),
        backward: &mut Option<Backward<'_>>,
        compact_at: &mut usize,
        is_dijkstra: bool,
    ) -> Result<Option<End>> {
        let (space, control) = (self.space, self.control);
        let Scratch { tags, open, batch, open_memory, .. } = &mut *self.scratch;
        if let Some(search) = backward {
            match search.advance(round.div_ceil(64) as usize, tags, space)? {
                Some(false) => return Ok(Some(End::Exhausted)),
                Some(true) => *backward = None,
                None => {}
            }
        }
        if open.len() > *compact_at {
            open.retain(|entry| {
                tags.index(entry.state, space).is_ok_and(|index| is_open(tags.bytes[index]))
            });
            if !is_dijkstra && open.len() > *compact_at / 2 {
                return Ok(Some(End::Overgrown));
            }
            *compact_at = (2 * open.len()).max(*compact_at);
        }
        open.trim((control.available() / (4 * size_of::<Entry>() as u64)) as usize);
        let others = batch.capacity() * size_of::<Entry>()
            + backward.as_ref().map_or(0, |search| search.open.capacity() * size_of::<State>());
        open_memory.resize(open.bytes() + others as u64)?;
        if expanded.is_multiple_of(64 * ROUND) {
            control.report("searching", expanded, Some(space.states()))?;
        }
        Ok(None)
    }

    /// The start of the last run from which it came to a state, and the moves from there.
    pub(super) fn steps_to(&mut self, state: State) -> Result<(State, Vec<u16>)> {
        let tags = &mut self.scratch.tags;
        self.graph.trace(state, |at| tags.index(at, self.space).map(|at| tags.get(at)))
    }
}
