//! Moves as a repair sees them: not open or shut, but barred by so many cells.

use super::bits::ones;
use crate::control::filled;
use crate::rules::shape::Shape;
use crate::solve::search::{State, Terrain};
use crate::{Cell, Grid, Move, Placement, Puzzle, Result};

pub(super) struct Passages<'a> {
    pub(super) puzzle: &'a Puzzle,
    terrain: &'a Terrain,
    /// By the pose before.
    leaving: Vec<Vec<Passage<'a>>>,
}

pub(super) struct Passage<'a> {
    pub(super) step: &'a Move,
    /// Its index in the rules.
    pub(super) index: u16,
    /// The terrain's footprint that must be free.
    footprint: usize,
    /// The cells that it needs and that the piece is not on already.
    fresh: Shape,
    /// The bounds of those.
    bounds: (Cell, Cell),
    /// The cells that the pose after must avoid.
    avoided: Option<&'a Grid>,
}

impl<'a> Passages<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, terrain: &'a Terrain) -> Result<Self> {
        let rules = puzzle.rules();
        let mut leaving: Vec<Vec<Passage<'_>>> = rules.poses().iter().map(|_| Vec::new()).collect();
        for (index, step) in rules.moves().iter().enumerate() {
            puzzle.control.report("repairing", 0, None)?;
            let (pose, own) = (rules.pose(step.from()), &mut leaving[step.from().index()]);
            let needs = rules.needs(pose.at(0, 0), step);
            let fresh: Shape = needs.filter(|&cell| !pose.shape.contains(cell)).collect();
            own.push(Passage {
                step,
                index: index as u16,
                footprint: terrain.graph.leaving[pose.id().index()][own.len()].footprint.into(),
                bounds: fresh.bounds(),
                fresh,
                avoided: puzzle.map.avoided_by(rules.pose(step.to()).name()),
            });
        }
        Ok(Self { puzzle, terrain, leaving })
    }

    #[inline]
    pub(super) fn leaving(&self, at: Placement) -> &[Passage<'a>] {
        &self.leaving[at.pose.index()]
    }

    /// Refuses unless there is room for `each` bytes a placement, and `more`.
    pub(super) fn afford(&self, each: u64, more: usize) -> Result<()> {
        let fixed = self.terrain.most_bytes() + 3 * self.puzzle.grid().bytes();
        let bytes = fixed + each * self.terrain.states() + more as u64;
        self.puzzle.control.afford("the repair", bytes)
    }

    /// One zero for each placement, to be found by [`index`](Self::index).
    pub(super) fn table<T: Clone + Default>(&self) -> Result<Vec<T>> {
        self.afford(size_of::<T>() as u64, 0)?;
        filled(T::default(), self.terrain.states() as usize)
    }

    /// `None` for a placement whose corner is outside the grid.
    #[inline]
    pub(super) fn index(&self, at: Placement) -> Option<usize> {
        let grid = self.puzzle.grid();
        grid.contains(at.cell()).then(|| {
            (at.row as usize * grid.cols() + at.col as usize) * self.leaving.len() + at.pose.index()
        })
    }

    /// How many blocked cells of `grid` a move needs beyond those under the piece. `None` if it
    /// stays barred whatever is freed. `grid` is the puzzle's, perhaps with some cells freed.
    #[inline]
    pub(super) fn weight(
        &self,
        grid: &Grid,
        from: Placement,
        passage: &Passage<'_>,
    ) -> Result<Option<u32>> {
        let to = passage.step.apply(from);
        if self.terrain.is_free(to.pose.index(), State::from(to))?
            && self.terrain.is_free(passage.footprint, State::from(from))?
        {
            return Ok(Some(0));
        }
        let (first, end) = passage.bounds;
        let inside = grid.contains(first.offset(from.row, from.col))
            && grid.contains(end.offset(from.row - 1, from.col - 1));
        let landing = &self.puzzle.rules().pose(to.pose).shape;
        let possible = (inside || passage.fresh.is_empty())
            && passage.avoided.is_none_or(|avoided| blocked_under(avoided, landing, to) == 0);
        Ok(possible.then(|| blocked_under(grid, &passage.fresh, from)))
    }
}

/// `shape`, placed at `at`, lies inside the grid.
fn blocked_under(grid: &Grid, shape: &Shape, at: Placement) -> u32 {
    let counts = shape.runs().iter().map(|run| {
        let cols = (at.col + run.start) as usize..(at.col + run.end) as usize;
        ones(grid.row((at.row + run.row) as usize), cols)
    });
    counts.sum()
}
