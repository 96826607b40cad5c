//! How far the piece gets in a level.

use std::ops::ControlFlow;

use super::Reach;
use crate::model::{Grid, Puzzle, TileState};
use crate::solve::level::{Aim, Search};
use crate::solve::reach::Closeness;
use crate::space::StateIndex;
use crate::support::Result;

impl Reach {
    /// It counts the places of rest, and covers the cells of rides too.
    pub(super) fn of_level(puzzle: &Puzzle) -> Result<Self> {
        let (size, rules, first) = (puzzle.grid().size(), puzzle.rules(), puzzle.tile_state());
        let mut covered = Grid::new(size.rows, size.cols)?;
        let _covered = covered.hold(&puzzle.control);
        if !puzzle.fits(puzzle.start()) {
            return Ok(Self {
                placements: 0,
                covered,
                nearest: None,
                is_collected: false,
                at_best: first,
            });
        }
        let index = StateIndex::new((0, 0).into(), size, rules.poses().len());
        let mut is_reached = index.table(&puzzle.control, "the reach", false)?;
        let mut closeness = Closeness::new(puzzle)?;
        let (mut placements, mut nearest, mut ever, mut always) =
            (0, (puzzle.start(), first), 0, !0);
        let mut passed = Vec::new();
        Search::new(puzzle)?.run(Aim::Everywhere, |state| {
            (ever, always) = (ever | state.tiles.0, always & state.tiles.0);
            if closeness.improves(state.at, state.tiles) {
                nearest = (state.at, state.tiles);
            }
            placements += u64::from(!std::mem::replace(&mut is_reached[index.of(state.at)], true));
            rules.cells(state.at).try_for_each(|cell| covered.set(cell, true))?;
            for step in rules.moves().iter().filter(|it| it.from() == state.at.pose) {
                // Only a move that is carried on covers cells on which the piece never rests.
                if puzzle.acting_cells(state.at, step).is_empty() {
                    continue;
                }
                passed.clear();
                if puzzle
                    .make((state.at, state.tiles), step, |from, step, _| {
                        passed.push(step.apply(from));
                    })
                    .is_ok()
                {
                    let mut cells = passed.iter().flat_map(|&at| rules.cells(at));
                    cells.try_for_each(|cell| covered.set(cell, true))?;
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let collected = puzzle.all_collected();
        let at_best = TileState((ever & collected) | (always & !collected));
        let is_collected = collected & !nearest.1.0 == 0;
        let nearest = Some((nearest.0, closeness.distance()));
        Ok(Self { placements, covered, nearest, is_collected, at_best })
    }
}
