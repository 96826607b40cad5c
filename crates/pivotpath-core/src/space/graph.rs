//! The edges of the state graph: rules in the form that inner loops want.

use std::collections::HashMap;

use super::{State, Tiling};
use crate::model::cost::{BILLION, gcd};
use crate::model::rules::shape::Shape;
use crate::model::weights::Spread;
use crate::model::{Cell, Map, Placement, PoseId, Rules, Weight};
use crate::support::{Result, limits};

/// A move.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(super) delta: u64,
    /// In the graph's units. On a map with weights, it is the least that the move can cost.
    pub(crate) cost: u64,
    /// How far it moves an index into a tile by pose, row and column, if it stays in that tile.
    stride: i32,
    /// The footprint that must be free, at the placement before.
    pub(crate) footprint: u16,
    /// [`Edge::FIRST_TAG`] plus its place among the moves that arrive at its pose.
    pub(crate) tag: u16,
    /// Its index in the rules.
    pub(crate) index: u16,
    /// Whether an earlier move from its pose lands on the same spot, and may just have done better.
    pub(crate) is_twin: bool,
}

impl Edge {
    /// The tags below this are left for a search's own use.
    pub(crate) const FIRST_TAG: u16 = 4;

    /// Its rows and columns, if it keeps the pose.
    pub(crate) fn slide(&self) -> Option<(i64, i64)> {
        let landed = State::from(Placement { row: 0, col: 0, pose: PoseId(0) }).after(self);
        // A change of pose downwards borrows from the column, and leaves a pose above 0 as well.
        (landed.pose() == 0).then(|| (landed.row().into(), landed.col().into()))
    }

    /// Where in a tile the move leads from `index`, if it stays in that tile.
    #[inline]
    pub(crate) fn beside(&self, index: usize) -> usize {
        index.wrapping_add_signed(self.stride as isize)
    }
}

#[derive(Clone)]
pub(crate) struct Graph {
    /// The billionths in one unit of cost: a common factor of all costs, weighted or not.
    pub(crate) unit: u128,
    /// In the order of the rules.
    pub(crate) edges: Vec<Edge>,
    /// On a map with weights, the moves' own costs in billionths. Otherwise empty.
    own_costs: Vec<u64>,
    /// By the pose before.
    pub(crate) leaving: Vec<Vec<Edge>>,
    /// By the pose after, in the order of their tags.
    pub(crate) arriving: Vec<Vec<Edge>>,
    /// The poses' shapes, and then all that a move needs if that is more than its two poses.
    pub(crate) footprints: Vec<Shape>,
    /// The longest offset, in rows or columns.
    pub(crate) reach: i32,
}

impl Graph {
    /// For maps of this one's size and spread of weights.
    pub(crate) fn new(rules: &Rules, map: &Map) -> Self {
        let own_costs: Vec<u64> =
            rules.moves().iter().map(|step| step.cost().billionths() as u64).collect();
        let spread = map.spread().unwrap_or(Spread::of(Weight::ONE));
        let (unit, tile) = (unit(&own_costs, spread), Tiling::new(map.grid.size()).tile);
        let mut footprints: Vec<Shape> =
            rules.poses().iter().map(|pose| pose.shape.clone()).collect();
        let mut known = HashMap::new();
        let mut leaving = vec![Vec::new(); rules.poses().len()];
        let mut arriving = leaving.clone();
        let (mut edges, mut reach) = (Vec::new(), 0);
        for (index, step) in rules.moves().iter().enumerate() {
            let ((rows, cols), from, to) = (step.offset(), step.from().index(), step.to().index());
            let ends = footprints[from].union(&footprints[to].shifted(rows, cols));
            let needed = ends.union(&step.clear);
            // A move that needs nothing more looks at its own pose, which is known to fit.
            let footprint = if needed == ends {
                from
            } else {
                *known.entry(needed).or_insert_with_key(|needed| {
                    footprints.push(needed.clone());
                    footprints.len() - 1
                })
            };
            let poses = to as i32 - from as i32;
            let delta = State::pack(rows, cols, poses);
            let edge = Edge {
                delta,
                is_twin: leaving[from].iter().any(|earlier: &Edge| earlier.delta == delta),
                cost: spread.least.times(own_costs[index]) / unit,
                stride: (poses * tile.rows as i32 + rows) * tile.cols as i32 + cols,
                footprint: footprint as u16,
                tag: Edge::FIRST_TAG + arriving[to].len() as u16,
                index: index as u16,
            };
            edges.push(edge);
            leaving[from].push(edge);
            arriving[to].push(edge);
            reach = reach.max(rows.abs()).max(cols.abs());
        }
        let own_costs = if map.has_weights() { own_costs } else { Vec::new() };
        Self { unit: unit.into(), edges, own_costs, leaving, arriving, footprints, reach }
    }

    /// The graph with every cost divided by `quantum` and rounded down.
    pub(crate) fn coarsened(&self, quantum: u64) -> Self {
        let mut coarse = self.clone();
        coarse.unit = (self.unit * u128::from(quantum)).min(u64::MAX.into());
        let lists = coarse.leaving.iter_mut().chain(&mut coarse.arriving).flatten();
        lists.chain(&mut coarse.edges).for_each(|edge| edge.cost /= quantum);
        coarse
    }

    /// Whether what a move costs depends on where it lands.
    pub(crate) fn is_weighted(&self) -> bool {
        !self.own_costs.is_empty()
    }

    /// On a map with weights, what a move costs where the greatest that it lands on is `weight`.
    #[inline]
    pub(crate) fn cost(&self, edge: &Edge, weight: Weight) -> u64 {
        weight.times(self.own_costs[usize::from(edge.index)]) / self.unit as u64
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = &Edge> + Clone {
        self.leaving.iter().flatten()
    }

    /// A search's start and its moves from there to `state`, given the tag that it left on each state.
    pub(crate) fn trace(
        &self,
        mut state: State,
        mut tag: impl FnMut(State) -> Result<u16>,
    ) -> Result<(State, Vec<u16>)> {
        let mut steps = Vec::new();
        while let Some(which) = tag(state)?.checked_sub(Edge::FIRST_TAG) {
            let edge = &self.arriving[state.pose()][usize::from(which)];
            steps.push(edge.index);
            state = state.before(edge);
        }
        steps.reverse();
        Ok((state, steps))
    }

    /// Whether every move can be undone, over the same cells and at the same cost.
    pub(crate) fn is_symmetric(&self) -> bool {
        !self.is_weighted()
            && self.leaving.iter().enumerate().all(|(pose, edges)| {
                let origin = State::from(Placement { row: 0, col: 0, pose: PoseId(pose as u8) });
                edges.iter().all(|edge| {
                    let landed = origin.after(edge);
                    self.leaving[landed.pose()].iter().any(|back| {
                        landed.after(back) == origin
                            && back.cost == edge.cost
                            && self.further(back, Placement::from(landed).cell())
                                == self.further(edge, Cell::new(0, 0))
                    })
                })
            })
    }

    /// The footprint of a move made at `at`, if it is more than a pose.
    fn further(&self, edge: &Edge, at: Cell) -> Option<Shape> {
        let footprint = usize::from(edge.footprint);
        (footprint >= self.leaving.len())
            .then(|| self.footprints[footprint].shifted(at.row, at.col))
    }
}

/// A common factor, in billionths, of all these costs times any weight.
fn unit(costs: &[u64], Spread { greatest, factor, .. }: Spread) -> u64 {
    const CAP: u64 = limits::WEIGHTED_MOVE_COST * BILLION;
    let product = u128::from(costs.iter().copied().fold(0, gcd)) * u128::from(factor);
    let is_capped = costs.iter().any(|&cost| greatest.times(cost) == CAP);
    // Costs that are rounded or capped have no factor to rely on.
    if product.is_multiple_of(1000) && !is_capped { (product / 1000).max(1) as u64 } else { 1 }
}
