//! Breadth-first search as a textbook has it, with a record of its queue for the Learn view.
//!
//! Where moves differ in cost it is Dijkstra's algorithm. Ties go to the older entry, so that with
//! equal costs the priority queue is first in, first out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pivotpath::{Cost, Placement};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::puzzle::Puzzle;

const NONE: i32 = -1;
const NEVER: i32 = i32::MAX;

/// Every entry that the queue ever held. Step 0 adds the start, and each later one takes an entry.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Search {
    /// By entry, its state: an index by pose, row and column.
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
}

#[wasm_bindgen]
impl Puzzle {
    pub fn search(&self) -> Search {
        let (puzzle, rules) = (&self.0, self.0.rules());
        let (rows, cols) = (puzzle.grid().rows(), puzzle.grid().cols());
        let state =
            |at: Placement| (at.pose.index() * rows + at.row as usize) * cols + at.col as usize;
        let latest = vec![NONE; rules.poses().len() * rows * cols];
        let mut search = Search { latest, ..Search::default() };
        let mut queue = BinaryHeap::new();
        if puzzle.fits(puzzle.start()) {
            let entry = search.add(state(puzzle.start()), Cost::ZERO, None);
            queue.extend(entry.map(|entry| Reverse((Cost::ZERO, entry, puzzle.start()))));
        }
        while let Some(Reverse((cost, entry, at))) = queue.pop() {
            if search.removed[entry] != NEVER {
                continue;
            }
            search.taken.push(entry as i32);
            search.removed[entry] = search.taken.len() as i32;
            if puzzle.is_goal(at) {
                search.arrived = true;
                break;
            }
            for (step, next) in puzzle.legal_moves(at) {
                let cost = cost + puzzle.move_cost(at, step);
                let entry = search.add(state(next), cost, rules.moves().element_offset(step));
                queue.extend(entry.map(|entry| Reverse((cost, entry, next))));
            }
        }
        search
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
