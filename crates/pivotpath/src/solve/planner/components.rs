//! Which placements are joined by moves, in either direction.

use crate::space::{Space, State};
use crate::support::control::filled;
use crate::{Control, Placement, PoseId, Result};

/// Numbers every placement by row, column and pose.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    rows: usize,
    /// Odd, so that the cells of a column do not all fall on the same lines of the cache.
    stride: usize,
    poses: usize,
}

impl Layout {
    pub(super) fn new(space: &Space) -> Self {
        let grid = &space.map.grid;
        Self { rows: grid.rows(), stride: grid.cols() | 1, poses: space.graph.leaving.len() }
    }

    pub(super) fn len(self) -> u64 {
        self.rows as u64 * self.stride as u64 * self.poses as u64
    }

    #[inline]
    pub(super) fn index(self, at: impl Into<Placement>) -> usize {
        let at = at.into();
        (at.row as usize * self.stride + at.col as usize) * self.poses + at.pose.index()
    }

    pub(super) fn placement(self, index: usize) -> Placement {
        let (cell, pose) = (index / self.poses, PoseId((index % self.poses) as u8));
        Placement { row: (cell / self.stride) as i32, col: (cell % self.stride) as i32, pose }
    }
}

/// No route leaves a component. With one-way moves, there may be none within it either.
pub(super) struct Components {
    layout: Layout,
    /// For each placement, the first of its component; or `BLOCKED`.
    pub(super) firsts: Vec<u32>,
}

const BLOCKED: u32 = u32::MAX;

impl Components {
    pub(super) fn new(space: &Space, layout: Layout, control: &Control) -> Result<Self> {
        let (grid, graph) = (&space.map.grid, &space.graph);
        let symmetric = graph.is_symmetric();
        // Union-find, in which a parent always comes before its child.
        let mut parents = filled(BLOCKED, layout.len() as usize)?;
        let states = |row: usize| {
            let poses = move |col| (0..layout.poses as u8).map(move |pose| (col, PoseId(pose)));
            (0..grid.cols() as i32)
                .flat_map(poses)
                .map(move |(col, pose)| State::from(Placement { row: row as i32, col, pose }))
        };
        for state in (0..grid.rows()).flat_map(states) {
            if space.is_free(state.pose(), state)? {
                parents[layout.index(state)] = layout.index(state) as u32;
            }
        }
        for row in 0..grid.rows() {
            for state in states(row) {
                let here = layout.index(state);
                if parents[here] == BLOCKED {
                    continue;
                }
                for edge in &graph.leaving[state.pose()] {
                    let next = Placement::from(state.after(edge));
                    if !grid.contains(next.cell()) {
                        continue;
                    }
                    let there = layout.index(next);
                    if (there <= here || !symmetric)
                        && ![BLOCKED, parents[here]].contains(&parents[there])
                        && space.is_free(edge.footprint.into(), state)?
                    {
                        let (a, b) = (root(&mut parents, here), root(&mut parents, there));
                        parents[a.max(b)] = a.min(b) as u32;
                    }
                }
            }
            control.report("joining", row as u64, Some(grid.rows() as u64))?;
        }
        for index in 0..parents.len() {
            if parents[index] != BLOCKED {
                parents[index] = parents[parents[index] as usize];
            }
        }
        Ok(Self { layout, firsts: parents })
    }

    /// Whether `to`, in the grid, is in the component of `from`, which fits.
    pub(super) fn joins(&self, from: Placement, to: Placement) -> bool {
        self.firsts[self.layout.index(from)] == self.firsts[self.layout.index(to)]
    }

    /// The first placement of the largest component, if the piece fits anywhere.
    pub(super) fn largest(&self) -> Result<Option<usize>> {
        let mut sizes = filled(0u32, self.firsts.len())?;
        for &first in self.firsts.iter().filter(|&&first| first != BLOCKED) {
            sizes[first as usize] += 1;
        }
        Ok((0..sizes.len()).max_by_key(|&first| sizes[first]).filter(|&first| sizes[first] > 0))
    }
}

fn root(parents: &mut [u32], mut index: usize) -> usize {
    while parents[index] as usize != index {
        parents[index] = parents[parents[index] as usize];
        index = parents[index] as usize;
    }
    index
}
