//! Rules in the form that the search's inner loop wants.

use std::collections::HashMap;

use super::masks::TILE;
use crate::model::rules::shape::Shape;
use crate::{Cell, Placement, PoseId, Rules, limits};

/// A placement and a tag in one word, so that a move is one addition.
///
/// ```text
/// | row + MARGIN: 21 | col + MARGIN: 21 | pose: 6 | tag: 16 |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State(u64);

/// Keeps the coordinates positive as far outside the grid as a move can land.
pub(crate) const MARGIN: i32 = limits::PIECE_SIDE as i32;

impl State {
    const fn pack(row: i32, col: i32, pose: i32) -> u64 {
        (((row as i64) << 43).wrapping_add((col as i64) << 22).wrapping_add((pose as i64) << 16))
            as u64
    }

    #[inline]
    pub(crate) fn row(self) -> i32 {
        (self.0 >> 43) as i32 - MARGIN
    }

    #[inline]
    pub(crate) fn col(self) -> i32 {
        (self.0 >> 22 & 0x1f_ffff) as i32 - MARGIN
    }

    #[inline]
    pub(crate) fn pose(self) -> usize {
        (self.0 >> 16 & 63) as usize
    }

    /// The row and column of its tile, counted from `MARGIN` cells outside the grid.
    #[inline]
    pub(crate) fn tile(self) -> (usize, usize) {
        ((self.0 >> 49) as usize, (self.0 >> 28 & 0x7fff) as usize)
    }

    /// Its row and column within that tile.
    #[inline]
    pub(crate) fn within_tile(self) -> (usize, usize) {
        ((self.0 >> 43) as usize % TILE, (self.0 >> 22) as usize % TILE)
    }

    #[inline]
    pub(crate) fn tag(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub(crate) fn with_tag(self, tag: u16) -> Self {
        Self(self.0 & !0xffff | u64::from(tag))
    }

    /// Where `edge` leads from here.
    #[inline]
    pub(crate) fn after(self, edge: &Edge) -> Self {
        Self(self.0.wrapping_add(edge.delta))
    }

    /// From where `edge` leads here.
    #[inline]
    pub(crate) fn before(self, edge: &Edge) -> Self {
        Self(self.0.wrapping_sub(edge.delta))
    }
}

impl From<Placement> for State {
    #[inline]
    fn from(Placement { row, col, pose }: Placement) -> Self {
        Self(Self::pack(row + MARGIN, col + MARGIN, pose.0.into()))
    }
}

impl From<State> for Placement {
    #[inline]
    fn from(state: State) -> Self {
        Self { row: state.row(), col: state.col(), pose: PoseId(state.pose() as u8) }
    }
}

/// A move.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    delta: u64,
    /// In the graph's units.
    pub(crate) cost: u64,
    /// How far it moves the index of a tag, if it stays in its tile.
    stride: i32,
    /// The footprint that must be free, at the placement before.
    pub(crate) footprint: u16,
    /// What a placement that is reached by this move is tagged with.
    pub(crate) tag: u16,
    /// Its index in the rules.
    pub(crate) index: u16,
    /// Whether an earlier move from its pose lands on the same spot, and may just have done better.
    pub(crate) is_twin: bool,
}

impl Edge {
    /// The index of the tag that the move leads to from the one at `index`, if it stays in its tile.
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
                tag: 4 + arriving[to].len() as u16,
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
