//! The moves between a level's placements, compiled when the search first gets to each.

use std::ops::Range;

use crate::model::level::NEVER_OPENS;
use crate::model::level::play::{Effect, ride};
use crate::model::{Cost, Placement, Puzzle, TileState};
use crate::space::{Graph, StateIndex};
use crate::support::{Error, Reservation, Result, limits};

/// The number of a placement, in the order in which they are met. The start is 0.
pub(crate) type Node = u32;

/// A move that is legal in some state of the tiles.
#[derive(Clone, Copy)]
struct Edge {
    /// In the graph's units.
    cost: u64,
    to: Node,
    /// Its index in the effects. Most moves touch no tile, and have `PLAIN`.
    effect: u32,
    step: u16,
}

/// A move as it would be if every tile that can open were open.
#[derive(Clone, Copy)]
pub(super) struct RelaxedMove {
    pub(super) from: Node,
    pub(super) to: Node,
    pub(super) cost: u64,
    /// The bits of the cells that it collects.
    pub(super) collects: u64,
}

/// What is known of a placement that has been met.
struct Known {
    at: Placement,
    /// Whether no tile lies under the piece.
    is_bare: bool,
    /// Once they are compiled.
    edges: Option<Range<u32>>,
}

const PLAIN: u32 = 0;
const UNSEEN: Node = Node::MAX;
const NO_FIT: Node = Node::MAX - 1;
/// The moves of rides between two reports.
const REPORT_EVERY: u64 = 1 << 16;

pub(crate) struct LevelGraph<'a> {
    puzzle: &'a Puzzle,
    moves: Graph,
    index: StateIndex,
    /// By the index: the placement's node, `UNSEEN` or `NO_FIT`.
    numbers: Vec<Node>,
    nodes: Vec<Known>,
    edges: Vec<Edge>,
    effects: Vec<Effect>,
    ridden: u64,
    memory: Reservation,
}

impl<'a> LevelGraph<'a> {
    /// For a puzzle whose start fits.
    pub(crate) fn new(puzzle: &'a Puzzle) -> Result<Self> {
        let (rules, mut memory) = (puzzle.rules(), puzzle.control.reservation("the level's moves"));
        let index = StateIndex::new((0, 0).into(), puzzle.grid().size(), rules.poses().len());
        let mut graph = Self {
            puzzle,
            moves: Graph::new(rules, puzzle.map()),
            index,
            numbers: memory.filled(UNSEEN, usize::try_from(index.len()).unwrap_or(usize::MAX))?,
            nodes: Vec::new(),
            edges: Vec::new(),
            effects: vec![Effect::NONE],
            ridden: 0,
            memory,
        };
        graph.node(puzzle.start())?;
        Ok(graph)
    }

    #[inline]
    pub(crate) fn placement(&self, node: Node) -> Placement {
        self.nodes[node as usize].at
    }

    /// The number of placements that have been met.
    pub(super) fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// Whether a search that has settled so many states has visited its placements twice each, and has
    /// done a fair part of the work that a heuristic for the whole grid takes.
    pub(super) fn repays_heuristic(&self, settled: u64) -> bool {
        settled > 2 * self.nodes.len() as u64 && 4 * settled > self.index.len()
    }

    /// Meets every placement that could be reached. A move that a tile may make follow costs nothing.
    pub(super) fn relaxed(&mut self, memory: &mut Reservation) -> Result<Vec<RelaxedMove>> {
        let mut node = 0;
        while node < self.nodes.len() {
            self.leaving(node as Node)?;
            node += 1;
            if node.is_multiple_of(1 << 14) {
                self.puzzle.control.report("measuring", node as u64, Some(self.index.len()))?;
            }
        }
        let leaving = |node: Node| self.nodes[node as usize].edges.clone().unwrap_or_default();
        let mut is_free = memory.filled(false, self.edges.len())?;
        for edge in self.edges.iter().filter(|edge| edge.effect != PLAIN) {
            let then = self.effects[edge.effect as usize].then;
            for next in leaving(edge.to).map(|index| index as usize) {
                is_free[next] |= Some(self.edges[next].step) == then;
            }
        }
        let (mut moves, wanted) = (Vec::new(), self.puzzle.all_collected());
        memory.make_room(&mut moves, self.edges.len())?;
        for from in 0..self.nodes.len() as Node {
            for index in leaving(from).map(|index| index as usize) {
                let Edge { cost, to, effect, .. } = self.edges[index];
                let effect = &self.effects[effect as usize];
                if (effect.needs | effect.rests_on) & NEVER_OPENS == 0 {
                    let collects = effect.change.apply(TileState(0)).0 & wanted;
                    moves.push(RelaxedMove {
                        from,
                        to,
                        cost: if is_free[index] { 0 } else { cost },
                        collects,
                    });
                }
            }
        }
        Ok(moves)
    }

    /// Shows `each` every legal move of the player: its index in the rules, its cost, where the piece
    /// comes to rest, and the state of the tiles then.
    #[inline]
    pub(crate) fn successors(
        &mut self,
        from: Node,
        tiles: TileState,
        mut each: impl FnMut(u16, u64, Node, TileState) -> Result<()>,
    ) -> Result<()> {
        for index in self.leaving(from)? {
            let edge = self.edges[index as usize];
            let rest = match edge.effect {
                PLAIN => Some((edge.to, tiles)),
                _ => self.rest(edge, tiles)?,
            };
            if let Some((to, tiles)) = rest {
                each(edge.step, edge.cost, to, tiles)?;
            }
        }
        Ok(())
    }

    /// Where a move that touches tiles ends, if it is legal.
    fn rest(&mut self, edge: Edge, tiles: TileState) -> Result<Option<(Node, TileState)>> {
        let hop = |effects: &[Effect], edge: Edge, tiles| {
            let effect = &effects[edge.effect as usize];
            Some((edge.to, effect.apply(tiles)?, effect.then))
        };
        let Some(first) = hop(&self.effects, edge, tiles) else { return Ok(None) };
        ride(first, |at, tiles, step| {
            self.ridden += 1;
            if self.ridden.is_multiple_of(REPORT_EVERY) {
                self.puzzle.control.report("searching", self.ridden, None)?;
            }
            let mut edges = self.leaving(at)?.map(|index| self.edges[index as usize]);
            Ok(edges.find(|edge| edge.step == step).and_then(|it| hop(&self.effects, it, tiles)))
        })
    }

    #[inline]
    fn leaving(&mut self, node: Node) -> Result<Range<u32>> {
        self.nodes[node as usize].edges.clone().map_or_else(|| self.compile(node), Ok)
    }

    #[inline(never)]
    fn compile(&mut self, node: Node) -> Result<Range<u32>> {
        let (puzzle, from, first) = (self.puzzle, self.placement(node), self.edges.len());
        let count = self.moves.leaving[from.pose.index()].len();
        if first + count >= NO_FIT as usize || self.nodes.len() + 2 * count >= NO_FIT as usize {
            return Err(Error::limit("the number of moves between placements", u32::MAX));
        }
        self.memory.make_room(&mut self.edges, count)?;
        let is_bare = self.nodes[node as usize].is_bare;
        for which in 0..count {
            let own = self.moves.leaving[from.pose.index()][which];
            let step = &puzzle.rules().moves()[usize::from(own.index)];
            let Some(landed) = self.node(step.apply(from))? else { continue };
            // Most moves lead from bare floor to bare floor, and need nothing else.
            let (mut to, mut effect) = (landed, PLAIN);
            if !(is_bare && self.nodes[landed as usize].is_bare && step.clear.is_empty()) {
                let Ok((sent, own)) = puzzle.effect(from, step) else { continue };
                to = self.node(sent)?.unwrap_or(landed);
                if own != Effect::NONE {
                    self.memory.make_room(&mut self.effects, 1)?;
                    effect = self.effects.len() as u32;
                    self.effects.push(own);
                }
            }
            let cost = if puzzle.map().has_weights() {
                self.units(puzzle.move_cost(from, step))?
            } else {
                own.cost
            };
            self.edges.push(Edge { cost, to, effect, step: own.index });
        }
        let edges = first as u32..self.edges.len() as u32;
        self.nodes[node as usize].edges = Some(edges.clone());
        Ok(edges)
    }

    /// The billionths in one of its units.
    pub(super) fn unit(&self) -> u128 {
        self.moves.unit
    }

    fn units(&self, cost: Cost) -> Result<u64> {
        if cost > limits::WEIGHTED_MOVE_COST.into() {
            let what = format_args!("the cost {cost} of a move with its weight");
            return Err(Error::limit(what, limits::WEIGHTED_MOVE_COST)
                .with_help("divide all costs, or all weights, by one number"));
        }
        Ok(cost.billionths() as u64 / self.moves.unit as u64)
    }

    /// The node of a placement, unless the piece does not fit there even with every tile open.
    #[inline]
    fn node(&mut self, at: Placement) -> Result<Option<Node>> {
        let Some(index) = self.index.get(at) else { return Ok(None) };
        if self.numbers[index] == UNSEEN {
            self.numbers[index] = self.meet(at)?;
        }
        Ok(Some(self.numbers[index]).filter(|&node| node != NO_FIT))
    }

    fn meet(&mut self, at: Placement) -> Result<Node> {
        let (puzzle, mut is_bare) = (self.puzzle, true);
        let pose = puzzle.rules().pose(at.pose);
        for run in pose.shape.runs() {
            for cell in (run.start..run.end).map(|col| at.cell().offset(run.row, col)) {
                if puzzle.is_obstacle(pose, cell) {
                    return Ok(NO_FIT);
                }
                is_bare &= puzzle.map().tiles().is_none_or(|layer| layer.tile(cell).is_none());
            }
        }
        self.memory.make_room(&mut self.nodes, 1)?;
        self.nodes.push(Known { at, is_bare, edges: None });
        Ok(self.nodes.len() as Node - 1)
    }
}
