//! The edges of the state graph: rules in the form that inner loops want.

use std::collections::HashMap;

use super::State;
use super::masks::TILE;
use crate::model::rules::shape::Shape;
use crate::{Cell, Placement, PoseId, Result, Rules};

/// A move.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(super) delta: u64,
    /// In the graph's units.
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

    /// Where in a tile the move leads from `index`, if it stays in that tile.
    #[inline]
    pub(crate) fn beside(&self, index: usize) -> usize {
        index.wrapping_add_signed(self.stride as isize)
    }
}

#[derive(Clone)]
pub(crate) struct Graph {
    /// The billionths in one unit of cost: the common factor of all costs.
    pub(crate) unit: u128,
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
    pub(crate) fn new(rules: &Rules) -> Self {
        let unit =
            rules.moves().iter().fold(0, |unit, step| gcd(unit, step.cost().billionths())).max(1);
        let mut footprints: Vec<Shape> =
            rules.poses().iter().map(|pose| pose.shape.clone()).collect();
        let mut known = HashMap::new();
        let mut leaving = vec![Vec::new(); rules.poses().len()];
        let mut arriving = leaving.clone();
        let mut reach = 0;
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
                cost: (step.cost().billionths() / unit) as u64,
                stride: (poses * TILE as i32 + rows) * TILE as i32 + cols,
                footprint: footprint as u16,
                tag: Edge::FIRST_TAG + arriving[to].len() as u16,
                index: index as u16,
            };
            leaving[from].push(edge);
            arriving[to].push(edge);
            reach = reach.max(rows.abs()).max(cols.abs());
        }
        Self { unit, leaving, arriving, footprints, reach }
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = &Edge> + Clone {
        self.leaving.iter().flatten()
    }

    /// The moves from a search's start to `state`, given the tag that it left on each state.
    pub(crate) fn trace(
        &self,
        mut state: State,
        mut tag: impl FnMut(State) -> Result<u16>,
    ) -> Result<Vec<u16>> {
        let mut steps = Vec::new();
        while let Some(which) = tag(state)?.checked_sub(Edge::FIRST_TAG) {
            let edge = &self.arriving[state.pose()][usize::from(which)];
            steps.push(edge.index);
            state = state.before(edge);
        }
        steps.reverse();
        Ok(steps)
    }

    /// Whether every move can be undone, over the same cells and at the same cost.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.leaving.iter().enumerate().all(|(pose, edges)| {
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

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
