//! Jump point search, for one cell that steps eight ways and cuts no corner.
//!
//! Some cheapest route always takes its diagonal steps as early as it can. Such a route turns only
//! from a diagonal to a straight line, or just past the corner of an obstacle: at a jump point. So
//! A* runs on jump points alone, and finds the next by scanning 64 cells at a time. What a scan
//! finds does not depend on the query, and is kept for the next.

mod graph;
mod scan;
mod stops;

use graph::{Jump, JumpGraph, Vertex};
use scan::{DIRECTIONS, legs};
pub(super) use stops::Stops;

use super::Path;
use crate::model::cost::gcd;
use crate::model::rules::shape::Shape;
use crate::model::{Cell, Puzzle, Rules};
use crate::space::{Entry, Queue, Space};
use crate::support::{Control, Error, Reservation, Result};

/// The index of the move in each direction, for rules that do what `octile` does.
#[derive(Clone, Copy)]
pub(crate) struct Octile([u16; 8]);

impl Octile {
    pub(super) fn recognise(rules: &Rules) -> Option<Self> {
        let ([pose], moves) = (rules.poses(), rules.moves()) else { return None };
        if pose.extent != Cell::new(1, 1) || moves.len() != 8 {
            return None;
        }
        let mut indices = [0; 8];
        for (direction, (rows, cols)) in DIRECTIONS.into_iter().enumerate() {
            let index = moves.iter().position(|step| step.offset() == (rows, cols))?;
            let needs = rules.needs(pose.at(0, 0), &moves[index]).chain([Cell::new(0, 0)]);
            let square = [(0, 0), (rows, 0), (0, cols), (rows, cols)].map(Cell::from);
            if needs.collect::<Shape>() != square.into_iter().collect() {
                return None;
            }
            indices[direction] = index as u16;
        }
        let costs = indices.map(|index| moves[usize::from(index)].cost().billionths() as u64);
        let alike = (0..8).all(|direction| costs[direction] == costs[direction % 2]);
        let is_small = costs[1] / gcd(costs[0], costs[1]) <= u32::MAX.into();
        (alike && is_small && (costs[0] + 1..2 * costs[0]).contains(&costs[1]))
            .then_some(Self(indices))
    }
}

/// The memory of a search, which the next can use again.
pub(super) struct Scratch {
    graph: JumpGraph,
    open: Queue<Vertex>,
    /// The entries of the lowest key. The last is taken first, which heads for the goal.
    batch: Vec<Entry<Vertex>>,
    /// How many vertices its searches have expanded.
    pub(super) expanded: u64,
    open_memory: Reservation,
}

impl Scratch {
    pub(super) fn new(control: &Control) -> Self {
        let (graph, open_memory) = (JumpGraph::new(control), control.reservation("the search"));
        Self { graph, open: Queue::default(), batch: Vec::new(), expanded: 0, open_memory }
    }
}

/// A search for a puzzle whose one start and one goal fit.
pub(super) struct Search<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) octile: Octile,
    pub(super) space: &'a Space,
    pub(super) stops: &'a Stops,
    /// A consistent heuristic besides the octile distance.
    pub(super) heuristic: Option<&'a dyn Fn(Cell) -> u64>,
}

impl Search<'_> {
    /// A cheapest route, unless there is none within the puzzle's bound.
    pub(super) fn path(&self, scratch: &mut Scratch, with_steps: bool) -> Result<Option<Path>> {
        let Some(goal) = self.run(scratch)? else { return Ok(None) };
        let (nodes, mut steps) = (&scratch.graph.nodes, Vec::new());
        let mut node = &nodes[goal];
        while with_steps && node.cell != self.puzzle.start().cell() {
            let parent = &nodes[node.parent as usize];
            for (direction, count) in legs(parent.cell, node.cell).into_iter().rev() {
                steps.extend(std::iter::repeat_n(self.octile.0[direction], count as usize));
            }
            node = parent;
        }
        steps.reverse();
        let cost = self.space.to_cost(nodes[goal].cost);
        Ok(Some(Path { start: self.puzzle.start(), steps, cost }))
    }

    /// The goal's node, if it is reached.
    fn run(&self, scratch: &mut Scratch) -> Result<Option<usize>> {
        let Self { puzzle, space, stops, .. } = *self;
        let Scratch { graph, open, batch, expanded, open_memory } = scratch;
        let (start, goal) = (puzzle.start().cell(), puzzle.goals()[0].cell());
        let [straight, diagonal] =
            [0, 1].map(|direction| space.graph.edges[usize::from(self.octile.0[direction])].cost);
        let distance = |from: Cell, to: Cell| {
            let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
            u64::from(rows.max(cols)) * straight + u64::from(rows.min(cols)) * (diagonal - straight)
        };
        let estimate =
            |cell: Cell| distance(cell, goal).max(self.heuristic.map_or(0, |other| other(cell)));
        let most = space.units(puzzle.ends.within);

        let search = graph.begin(stops, space.tiling);
        let [first, last] = [start, goal].map(|cell| graph.node(space.tiling, cell));
        let (first, last) = (first?, last?);
        graph.nodes[first].enter(search, estimate).cost = 0;
        open.clear();
        batch.clear();
        open.push(Entry { key: graph.nodes[first].estimate, state: Vertex::everywhere(first) });
        let mut key = 0;
        loop {
            if batch.is_empty() {
                match open.pop(batch) {
                    Some(next) if most >= next.into() => key = next,
                    _ => return Ok(None),
                }
            }
            let Some(Entry { state: from, .. }) = batch.pop() else { return Ok(None) };
            let node = &graph.nodes[from.node()];
            let (cell, cost) = (node.cell, node.cost);
            if key != cost + node.estimate {
                continue;
            }
            if from.node() == last {
                return Ok(Some(last));
            }
            *expanded += 1;
            if expanded.is_multiple_of(64) {
                open_memory.resize((2 * size_of::<Entry>() * open.len()) as u64)?;
                // A step costs less than 2^32 units, so no key wraps between two of these looks.
                if key > u64::MAX / 2 {
                    return Err(Error::limit("the number of moves in a route", 1u64 << 31));
                }
                if expanded.is_multiple_of(1 << 12) {
                    puzzle.control.report("searching", *expanded, None)?;
                }
            }
            let (nodes, jumps, may_meet_goal) = graph.jumps(from, (space, stops), goal)?;
            let meets_goal = may_meet_goal && scan::is_clear(&space.map.grid, cell, goal);
            let last_jump = meets_goal.then(|| Jump::between(cell, goal, Vertex::everywhere(last)));
            for jump in jumps.iter().chain(&last_jump) {
                let (to, slant) = (jump.to, u64::from(jump.diagonal) * diagonal);
                let cost = cost + slant + u64::from(jump.straight) * straight;
                let node = nodes[to.node()].enter(search, estimate);
                if cost < node.cost {
                    (node.cost, node.parent) = (cost, from.node() as u32);
                    let entry = Entry { key: cost + node.estimate, state: to };
                    if entry.key == key { batch.push(entry) } else { open.push(entry) }
                }
            }
        }
    }
}
