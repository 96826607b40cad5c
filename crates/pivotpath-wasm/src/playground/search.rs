//! Breadth-first search as a textbook has it, with a record of its queue for the Learn view.
//!
//! Where moves differ in cost it is Dijkstra's algorithm. Ties go to the older entry, so that with
//! equal costs the priority queue is first in, first out.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use pivotpath::{Cost, Placement};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result, json};
use crate::puzzle::Puzzle;

const NONE: i32 = -1;
const NEVER: i32 = i32::MAX;

/// Every entry that the queue ever held. Step 0 adds the start, and each later one takes an entry.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Search {
    /// By entry, its state: an index by layer, pose, row and column.
    pub states: Vec<i32>,
    pub costs: Vec<f64>,
    /// By entry, the move that led to it, or -1.
    pub moves: Vec<i32>,
    /// By entry, the step that added it.
    pub added: Vec<i32>,
    /// By entry, the step that took it or replaced it with a cheaper one.
    pub removed: Vec<i32>,
    /// By entry, the dearer one for its state that it replaced, or -1.
    pub replaced: Vec<i32>,
    /// By state, its last entry, or -1.
    pub latest: Vec<i32>,
    /// The entries in the order in which they were taken.
    pub taken: Vec<i32>,
    /// Whether the last of those is a goal.
    pub arrived: bool,
    /// As JSON, the state of the tiles in each layer. A plain grid has one layer.
    pub layers: String,
}

#[wasm_bindgen]
impl Puzzle {
    pub fn search(&self, most_states: usize) -> Result<Search> {
        let (puzzle, rules) = (&self.0, self.0.rules());
        let (rows, cols) = (puzzle.grid().rows(), puzzle.grid().cols());
        let layer_len = rules.poses().len().saturating_mul(rows * cols);
        let (mut search, mut layers) = (Search::default(), Vec::new());
        let mut layer_of = HashMap::new();
        // By entry, where the piece is and the state of the tiles.
        let mut entries = Vec::new();
        let mut queue = BinaryHeap::new();
        let (start, fits) = ((puzzle.start(), puzzle.tile_state()), puzzle.fits(puzzle.start()));
        let mut next = if fits { vec![(start, Cost::ZERO, None)] } else { Vec::new() };
        loop {
            for ((at, tiles), cost, via) in next.drain(..) {
                let layer = *layer_of.entry(tiles).or_insert(layers.len());
                if layer == layers.len() {
                    if layer_len > most_states - search.latest.len() {
                        return Err(Failure::limit("this view cannot show so many states"));
                    }
                    layers.push(self.switches(tiles));
                    search.latest.resize(layers.len() * layer_len, NONE);
                }
                let Placement { row, col, pose } = at;
                let state = (pose.index() * rows + row as usize) * cols + col as usize;
                if let Some(entry) = search.add(layer * layer_len + state, cost, via) {
                    entries.push((at, tiles));
                    queue.push(Reverse((cost, entry)));
                }
            }
            let Some(Reverse((cost, entry))) = queue.pop() else { break };
            if search.removed[entry] != NEVER {
                continue;
            }
            search.taken.push(entry as i32);
            search.removed[entry] = search.taken.len() as i32;
            let state @ (at, tiles) = entries[entry];
            if puzzle.is_finished(at, tiles) {
                search.arrived = true;
                break;
            }
            let own = rules.moves().iter().enumerate().filter(|it| it.1.from() == at.pose);
            next.extend(own.filter_map(|(index, step)| {
                let after = puzzle.try_move(state, step).ok()?;
                Some((after, cost + puzzle.move_cost(at, step), Some(index)))
            }));
        }
        Ok(Search { layers: json(&layers), ..search })
    }
}

impl Search {
    /// A new entry, unless the state has one that is no dearer.
    fn add(&mut self, state: usize, cost: Cost, via: Option<usize>) -> Option<usize> {
        let (cost, step, entry) = (cost.to_f64(), self.taken.len() as i32, self.states.len());
        if let Ok(old) = usize::try_from(self.latest[state]) {
            if self.costs[old] <= cost {
                return None;
            }
            self.removed[old] = step;
        }
        self.states.push(state as i32);
        self.costs.push(cost);
        self.moves.push(via.map_or(NONE, |index| index as i32));
        self.added.push(step);
        self.removed.push(NEVER);
        self.replaced.push(self.latest[state]);
        self.latest[state] = entry as i32;
        Some(entry)
    }
}
