//! The rules as lists of vector operations, worked out once for a flood.
//!
//! A line of a tile holds a vector of costs for each pose. On a map with weights there follow
//! vectors of prices: what the moves cost that land there. Places are counted from a line's start.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::{LANES, LINES, Layout, TileId};
use crate::model::{Placement, PoseId};
use crate::space::{Edge, Space, State};

/// Whether costs are from the flood's sources, or to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// How a cost in the graph's units becomes one in a lane.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// `u64::MAX` makes every move free, for a flood that asks only what can be reached.
    pub(super) quantum: u64,
    pub(super) ceiling: u64,
    /// The bits below the cost. If there are any, they hold a tag: 1 more than the index of the move
    /// by which the flood came to the state, or 0 at a source.
    pub(super) shift: u32,
}

impl Scale {
    pub(super) fn apply(self, cost: u64) -> u64 {
        (cost / self.quantum).min(self.ceiling) << self.shift
    }
}

/// A move, in the direction of the flood.
pub(super) struct Step {
    pub(super) edge: Edge,
    from: usize,
    pub(super) to: usize,
    lines: i32,
    lanes: i32,
    cost: u64,
    /// Which vector of a line holds its prices.
    prices: usize,
}

/// What it takes to relax a step into a line.
#[derive(Clone, Copy)]
pub(super) struct Relaxation {
    pub(super) source: isize,
    /// What it adds to a lane: its tag, and its cost unless the map has weights.
    pub(super) cost: u64,
    /// The place of its costs, on a map with weights.
    pub(super) prices: isize,
}

/// A run over the lines of a tile in one direction.
#[derive(Default)]
pub(super) struct Pass {
    pub(super) is_rising: bool,
    /// The place of each pose, with its range of `relaxations`.
    pub(super) targets: Vec<(usize, Range<usize>)>,
    pub(super) relaxations: Vec<Relaxation>,
    /// Where the masks of the relaxations begin among a tile's.
    pub(super) first_mask: usize,
    /// A bit for each number of lines that one of its steps spans.
    pub(super) spans: u64,
}

impl Pass {
    /// The lines that its steps lead to from `lines`.
    pub(super) fn after(&self, lines: u64) -> u64 {
        let spans = (0..64 - self.spans.leading_zeros()).filter(|span| self.spans >> span & 1 != 0);
        spans.fold(0, |all, span| all | if self.is_rising { lines << span } else { lines >> span })
    }
}

/// The part of a step that leads into one other tile.
pub(super) struct Crossing {
    pub(super) relaxation: Relaxation,
    /// Whether its prices are in the tile that it leaves.
    pub(super) pays_at_source: bool,
    pub(super) target: usize,
    /// From a line of the one tile to a line of the other.
    pub(super) shift: i32,
    /// The lanes that it can land in.
    pub(super) lanes: u32,
    /// Which of the other tile's masks says where it is legal.
    pub(super) mask: usize,
}

/// A mask that each tile has: where a step can land, among some lines and lanes.
pub(super) struct MaskRecipe {
    pub(super) step: usize,
    pub(super) lines: u64,
    pub(super) lanes: u32,
}

pub(super) struct Plan {
    pub(super) direction: Direction,
    pub(super) scale: Scale,
    pub(super) steps: Vec<Step>,
    /// The pose and the move of each vector of prices. Moves of equal cost share one.
    pub(super) priced: Vec<(usize, Edge)>,
    /// The length of a line.
    pub(super) stride: usize,
    pub(super) passes: [Pass; 2],
    /// By the offset of the tile that they lead into.
    pub(super) crossings: Vec<(TileId, Vec<Crossing>)>,
    pub(super) masks: Vec<MaskRecipe>,
}

impl Plan {
    pub(super) fn new(space: &Space, layout: &Layout, direction: Direction, scale: Scale) -> Self {
        let is_weighted = space.graph.is_weighted() && scale.quantum < u64::MAX;
        let own_cost = |edge: &Edge| space.rules.moves()[usize::from(edge.index)].cost();
        let (mut steps, mut weighted_moves) = (Vec::new(), Vec::<(usize, Edge)>::new());
        for (pose, edges) in space.graph.leaving.iter().enumerate() {
            for &edge in edges {
                let mut from = Placement { row: 0, col: 0, pose: PoseId(pose as u8) };
                let mut to = Placement::from(State::from(from).after(&edge));
                let landing = to.pose.index();
                let known = weighted_moves.iter().position(|(pose, other)| {
                    (*pose, own_cost(other)) == (landing, own_cost(&edge))
                });
                let prices = layout.poses() + known.unwrap_or(weighted_moves.len());
                if is_weighted && known.is_none() {
                    weighted_moves.push((landing, edge));
                }
                if direction == Direction::Backward {
                    (from, to) = (to, from);
                }
                let (source, target) = (layout.position(from), layout.position(to));
                let (along, lanes) = (target.0 - source.0, target.1 - source.1);
                let (from, to) = (from.pose.index(), to.pose.index());
                let tag = if scale.shift > 0 { u64::from(edge.index) + 1 } else { 0 };
                steps.push(Step {
                    edge,
                    from,
                    to,
                    lines: along,
                    lanes,
                    cost: tag + if is_weighted { 0 } else { scale.apply(edge.cost) },
                    prices,
                });
            }
        }
        let stride = (layout.poses() + weighted_moves.len()) * LANES;
        let (passes, crossings, masks) = Default::default();
        let mut plan = Self {
            direction,
            scale,
            steps,
            priced: weighted_moves,
            stride,
            passes,
            crossings,
            masks,
        };
        plan.passes = [true, false].map(|is_rising| plan.pass(layout.poses(), is_rising));
        plan.crossings = plan.crossings().into_iter().collect();
        plan
    }

    /// The memory of a tile's costs, prices and masks.
    pub(super) fn tile_bytes(&self, lane_bytes: usize) -> u64 {
        (LINES * (self.stride * lane_bytes + self.masks.len() * LANES / 8)) as u64
    }

    fn relaxation(&self, step: &Step, along: i32, lanes: i32) -> Relaxation {
        let place = |vector: usize| (vector * LANES) as isize;
        let back = along as isize * self.stride as isize + lanes as isize;
        let prices =
            place(step.prices) - if self.direction == Direction::Backward { back } else { 0 };
        Relaxation { source: place(step.from) - back, cost: step.cost, prices }
    }

    /// The rising pass takes the lines, and the poses within each, in rising order, and has the
    /// steps that lead on in that order. A step that keeps both its line and its pose is in both.
    fn pass(&mut self, poses: usize, is_rising: bool) -> Pass {
        let mut pass = Pass { is_rising, first_mask: self.masks.len(), ..Pass::default() };
        let against = if is_rising { Ordering::Less } else { Ordering::Greater };
        for pose in (0..poses).map(|pose| if is_rising { pose } else { poses - 1 - pose }) {
            let first = pass.relaxations.len();
            for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| step.to == pose) {
                let (along, lanes) = (shifted(!0, step.lines), lanes_shifted(step.lanes));
                if (step.lines, step.to).cmp(&(0, step.from)) != against && along != 0 && lanes != 0
                {
                    pass.relaxations.push(self.relaxation(step, step.lines, step.lanes));
                    pass.spans |= 1 << step.lines.abs();
                    self.masks.push(MaskRecipe { step: index, lines: along, lanes });
                }
            }
            if pass.relaxations.len() > first {
                pass.targets.push((pose * LANES, first..pass.relaxations.len()));
            }
        }
        pass
    }

    /// A step takes the states of a tile into up to four tiles.
    fn crossings(&mut self) -> BTreeMap<TileId, Vec<Crossing>> {
        let split = |offset: i32, side: usize| {
            let (tiles, rest) = (offset.div_euclid(side as i32), offset.rem_euclid(side as i32));
            [(tiles, rest), (tiles + 1, rest - side as i32)]
                .into_iter()
                .take(1 + usize::from(rest > 0))
        };
        let mut crossings = BTreeMap::<_, Vec<_>>::new();
        for (index, step) in self.steps.iter().enumerate() {
            for (band, lanes) in split(step.lanes, LANES) {
                for (block, shift) in split(step.lines, LINES).filter(|at| (band, at.0) != (0, 0)) {
                    crossings.entry(TileId { band, block }).or_default().push(Crossing {
                        relaxation: self.relaxation(step, shift, lanes),
                        pays_at_source: self.direction == Direction::Backward,
                        target: step.to * LANES,
                        shift,
                        lanes: lanes_shifted(lanes),
                        mask: self.masks.len(),
                    });
                }
            }
            if (step.lines, step.lanes) != (0, 0) {
                self.masks.push(MaskRecipe { step: index, lines: !0, lanes: !0 });
            }
        }
        crossings
    }
}

/// A set of lines, moved up or down. Those that leave the tile are dropped.
pub(super) fn shifted(lines: u64, by: i32) -> u64 {
    if by >= 0 { lines.unbounded_shl(by as u32) } else { lines.unbounded_shr(by.unsigned_abs()) }
}

/// The lanes that some lane is moved into.
fn lanes_shifted(by: i32) -> u32 {
    shifted(u32::MAX.into(), by) as u32
}
