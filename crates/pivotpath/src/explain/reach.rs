//! How far the piece gets.

use std::ops::ControlFlow;

use crate::solve::astar::{self, Scratch};
use crate::space::Space;
use crate::support::bits::{fill, runs};
use crate::support::control::filled;
use crate::{Grid, Placement, Puzzle, Result};

#[derive(Clone, Debug)]
pub(crate) struct Reach {
    pub(super) placements: u64,
    /// The cells under those placements, as the blocked cells of a grid.
    pub(crate) covered: Grid,
    /// With its distance from a goal, in cells.
    pub(super) nearest: Option<(Placement, f64)>,
}

impl Reach {
    pub(super) fn of(puzzle: &Puzzle, space: &Space) -> Result<Self> {
        let (rules, grid, control) = (puzzle.rules(), puzzle.grid(), &puzzle.control);
        let (rows, stride, poses) = (grid.rows(), grid.cols().div_ceil(64), rules.poses().len());
        control.afford("the explanation", grid.bytes() * (poses as u64 + 2))?;
        let mut reached = filled(0u64, rows * poses * stride)?;
        let mut placements = 0;
        if puzzle.fits(puzzle.start()) {
            let mark = |at: Placement, _| {
                let line = at.row as usize * poses + at.pose.index();
                reached[line * stride + at.col as usize / 64] |= 1 << (at.col % 64);
                placements += 1;
                ControlFlow::Continue(())
            };
            let scratch = &mut Scratch::default();
            astar::flood(space, &space.graph, scratch, control, puzzle.start(), mark)?;
        }

        // Placements are taken a run at a time, so that a large piece costs little more than a small.
        let targets = targets(puzzle);
        let mut covered = filled(0u64, rows * stride)?;
        let mut nearest = None;
        for (line, words) in reached.chunks(stride).enumerate() {
            let (row, pose) = ((line / poses) as i32, &rules.poses()[line % poses]);
            if line % 1024 == 1023 {
                control.report("measuring", row as u64, Some(rows as u64))?;
            }
            for run in runs(words) {
                for own in pose.shape.runs() {
                    let cols = run.start + own.start as usize..run.end - 1 + own.end as usize;
                    fill(&mut covered[(row + own.row) as usize * stride..][..stride], cols);
                }
                let (y, x) = rules.centre(pose.at(row, 0));
                for &((goal_y, goal_x), goal) in &targets {
                    let col = ((goal_x - x) / 2).clamp(run.start as i64, run.end as i64 - 1);
                    let squared = (goal_y - y).pow(2) + (goal_x - x - 2 * col).pow(2);
                    let other_pose = goal.is_some_and(|goal| goal.pose != pose.id());
                    let candidate = (squared, other_pose, pose.at(row, col as i32));
                    nearest = Some(nearest.map_or(candidate, |best| candidate.min(best)));
                }
            }
        }
        Ok(Self {
            placements,
            covered: Grid::from_words(grid.cols(), covered),
            nearest: nearest.map(|(squared, _, at)| (at, (squared as f64).sqrt() / 2.0)),
        })
    }
}

/// The points to come near to, in half cells. A cell to cover stands for all the goals over it.
fn targets(puzzle: &Puzzle) -> Vec<((i64, i64), Option<Placement>)> {
    let (rules, covered) = (puzzle.rules(), &puzzle.ends.covered);
    let covers = |goal: Placement| {
        let shape = &rules.pose(goal.pose).shape;
        covered.iter().any(|cell| shape.contains(cell.offset(-goal.row, -goal.col)))
    };
    let goals = puzzle.goals().iter().copied().filter(|&goal| !covers(goal));
    let cells = covered.iter().map(|cell| ((2 * cell.row + 1).into(), (2 * cell.col + 1).into()));
    goals.map(|goal| (rules.centre(goal), Some(goal))).chain(cells.map(|at| (at, None))).collect()
}
