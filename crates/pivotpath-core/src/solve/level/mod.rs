//! The search over the states of a level: a placement, and the state of the tiles.
//!
//! It begins as Dijkstra's algorithm, so that a level with few states pays for nothing else. Once it
//! keeps coming back to the same placements with the tiles in other states, it works out a heuristic
//! and goes on as A*.

mod graph;
mod heuristic;
mod store;

use std::ops::ControlFlow;
use std::sync::Arc;

use graph::{LevelGraph, Node};
use heuristic::{Heuristic, NEVER};
pub(crate) use store::Slot;
use store::{Record, Store};

use super::reach::Closeness;
use crate::model::{Answer, Placement, Puzzle, Reason, Route, TileState};
use crate::space::{Entry, Queue};
use crate::support::{Error, ErrorKind, Reservation, Result};

/// The states between two looks at the memory and at the progress callback.
const CHECK_EVERY: u64 = 1 << 12;

/// A state, by the numbers that the search has given its parts.
#[derive(Clone, Copy)]
struct Key {
    layer: u32,
    node: Node,
}

/// A state whose least cost is known.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    key: Key,
    pub(crate) slot: Slot,
    pub(crate) at: Placement,
    pub(crate) tiles: TileState,
    /// In the search's own units.
    pub(crate) cost: u64,
    /// No route that has not been seen yet finishes for less.
    pub(crate) bound: u64,
}

/// Which states a search must visit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// All that can be reached, cheapest first.
    Everywhere,
    /// Those on cheapest routes, in the order of their bounds.
    Finish,
}

pub(crate) struct Search<'a> {
    puzzle: &'a Puzzle,
    graph: LevelGraph<'a>,
    store: Store,
    _map: Vec<Arc<Reservation>>,
}

impl<'a> Search<'a> {
    /// The slot of the start.
    pub(crate) const START: Slot = 0;

    /// For a puzzle whose start fits.
    pub(crate) fn new(puzzle: &'a Puzzle) -> Result<Self> {
        let (map, store) = (puzzle.map.hold(&puzzle.control), Store::new(&puzzle.control));
        Ok(Self { puzzle, graph: LevelGraph::new(puzzle)?, store, _map: map })
    }

    /// Shows `visit` one state after another, until it breaks.
    pub(crate) fn run(
        &mut self,
        mut aim: Aim,
        mut visit: impl FnMut(Settled) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (mut open, mut batch, mut heuristic) = (Queue::default(), Vec::new(), None);
        let (mut open_memory, mut done) = (self.puzzle.control.reservation("the open list"), 0);
        let start = Key { layer: self.store.layer(self.puzzle.tile_state())?, node: 0 };
        let slot = self.store.slot(start.layer, start.node)?;
        self.store.records[slot as usize].cost = 0;
        open.push(Entry { key: 0, state: start });
        while let Some(bound) = open.pop(&mut batch) {
            while let Some(Entry { state: key, .. }) = batch.pop() {
                let Some(state) = self.settle(key, bound)? else { continue };
                if visit(state)?.is_break() {
                    return Ok(());
                }
                // A state with the same bound is taken next, so that A* follows one of many ties.
                self.expand(state, heuristic.as_ref(), |entry| {
                    if entry.key == bound { batch.push(entry) } else { open.push(entry) }
                })?;
                done += 1;
                if done % CHECK_EVERY == 0 {
                    open.trim(CHECK_EVERY as usize);
                    let entries = 2 * open.len() + batch.capacity();
                    open_memory.resize((entries * size_of::<Entry<Key>>()) as u64)?;
                    self.puzzle.control.report("searching", done, None)?;
                }
            }
            if aim == Aim::Finish && self.graph.repays_heuristic(done) {
                aim = Aim::Everywhere;
                heuristic = self.guide(&mut open)?;
            }
        }
        Ok(())
    }

    /// `None` if the state has been settled before.
    #[inline]
    fn settle(&mut self, key: Key, bound: u64) -> Result<Option<Settled>> {
        let slot = self.store.slot(key.layer, key.node)?;
        let record = &mut self.store.records[slot as usize];
        let (is_new, cost) = (!std::mem::replace(&mut record.is_settled, true), record.cost);
        let (at, tiles) = (self.graph.placement(key.node), self.store.tiles(key.layer));
        Ok(is_new.then_some(Settled { key, slot, at, tiles, cost, bound }))
    }

    /// Gives `push` each state that a move from this one reaches more cheaply than before.
    #[inline]
    fn expand(
        &mut self,
        from: Settled,
        heuristic: Option<&Heuristic>,
        mut push: impl FnMut(Entry<Key>),
    ) -> Result<()> {
        let (store, left) = (&mut self.store, heuristic.map_or(0, |it| it.left(from.tiles)));
        self.graph.successors(from.key.node, from.tiles, |step, price, node, tiles| {
            let is_same = tiles == from.tiles;
            let layer = if is_same { from.key.layer } else { store.layer(tiles)? };
            let slot = store.slot(layer, node)?;
            let cost =
                from.cost.checked_add(price).filter(|&it| it < NEVER / 2).ok_or_else(too_dear)?;
            let record = &mut store.records[slot as usize];
            if cost < record.cost {
                *record = Record { cost, parent: from.slot, step, is_settled: false };
                let estimate = heuristic
                    .map_or(0, |it| it.estimate(node, if is_same { left } else { it.left(tiles) }));
                if estimate != NEVER {
                    push(Entry { key: cost.saturating_add(estimate), state: Key { layer, node } });
                }
            }
            Ok(())
        })
    }

    /// Works out the heuristic, and sorts the open list by it. It is only a shortcut, and is left out
    /// if it would pass a limit.
    #[cold]
    fn guide(&mut self, open: &mut Queue<Key>) -> Result<Option<Heuristic>> {
        let heuristic = match Heuristic::new(self.puzzle, &mut self.graph) {
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(None),
            made => made?,
        };
        let (mut old, mut batch) = (std::mem::take(open), Vec::new());
        while let Some(cost) = old.pop(&mut batch) {
            for Entry { state, .. } in batch.drain(..) {
                let left = heuristic.left(self.store.tiles(state.layer));
                match heuristic.estimate(state.node, left) {
                    NEVER => {}
                    estimate => open.push(Entry { key: cost.saturating_add(estimate), state }),
                }
            }
        }
        Ok(Some(heuristic))
    }

    /// Shows `each` every move from a state, with the slot that it leads to, and whether it is tight:
    /// whether it accounts for the whole difference between the two least costs.
    pub(crate) fn moves_from(
        &mut self,
        from: Settled,
        mut each: impl FnMut(u16, Slot, bool) -> Result<()>,
    ) -> Result<()> {
        let store = &mut self.store;
        self.graph.successors(from.key.node, from.tiles, |step, price, node, after| {
            let layer = if after == from.tiles { from.key.layer } else { store.layer(after)? };
            let slot = store.slot(layer, node)?;
            each(step, slot, store.records[slot as usize].cost == from.cost.saturating_add(price))
        })
    }

    /// More than any slot.
    pub(crate) fn slots(&self) -> usize {
        self.store.records.len()
    }

    /// The moves of a cheapest route to a state.
    fn steps(&self, to: Settled) -> Vec<u16> {
        let record = |slot: Slot| (slot != Self::START).then(|| self.store.records[slot as usize]);
        let back = std::iter::successors(record(to.slot), |it| record(it.parent));
        let mut steps: Vec<u16> = back.map(|record| record.step).collect();
        steps.reverse();
        steps
    }
}

#[cold]
fn too_dear() -> Error {
    Error::limit("the cost of a route in a level", "2^63 times the finest difference of costs")
        .with_help("give costs and weights fewer decimal places")
}

/// A cheapest route on a map whose tiles act, or if the query allows it one that comes nearest.
pub(super) fn route(puzzle: &Puzzle) -> Result<Answer> {
    let nearest = puzzle.ends.nearest;
    if let Some(why) = puzzle.blockage().filter(|it| !nearest || it.reason == Reason::StartBlocked)
    {
        return Ok(Answer::NoRoute(why));
    }
    let (mut search, mut end) = (Search::new(puzzle)?, None);
    let most = puzzle.ends.within.map_or(u128::MAX, |most| most.billionths() / search.graph.unit());
    let mut closeness = nearest.then(|| Closeness::new(puzzle)).transpose()?;
    search.run(if nearest { Aim::Everywhere } else { Aim::Finish }, |state| {
        if u128::from(state.bound) > most {
            return Ok(ControlFlow::Break(()));
        }
        let is_finished = puzzle.is_finished(state.at, state.tiles);
        if is_finished || closeness.as_mut().is_some_and(|it| it.improves(state.at, state.tiles)) {
            end = Some(state);
        }
        Ok(if is_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    let route = end.map(|end| puzzle.route(search.steps(end)));
    Ok(puzzle.bounded(route.map_or(Answer::UNREACHABLE, Answer::Found), Route::cost))
}
