//! Pictures of a puzzle and its answer: an animated SVG, a PNG, or text for a terminal.
//!
//! ```
//! use pivotpath::draw::Picture;
//! use pivotpath::{Grid, Puzzle, Query, Rules};
//!
//! let grid = Grid::from_rows(&[[0, 0, 0], [1, 0, 0]])?;
//! let puzzle = Puzzle::new(grid, &Rules::snake(), &Query::new())?;
//! let picture = Picture::explained(&puzzle.explain()?);
//! assert!(picture.svg().starts_with("<svg"));
//! assert!(picture.terminal(80, 24).frame(1).contains("move 1 of 2: right"));
//! # Ok::<(), pivotpath::Error>(())
//! ```

mod canvas;
mod caption;
mod figure;
mod motion;
mod outline;
mod palette;
#[cfg(feature = "png")]
mod png;
mod scene;
mod shades;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

use figure::Figures;
pub use motion::Motion;
use palette::Paint;
pub use terminal::Terminal;

use crate::{
    Answer, Cell, Control, Error, Explanation, Grid, Placement, PoseId, Puzzle, Result, Route,
};

/// A puzzle with its answer, ready to be drawn in any of three ways.
#[derive(Clone, Debug)]
pub struct Picture {
    puzzle: Puzzle,
    answer: Answer,
    figures: Figures,
    /// The cells that the piece can reach, as the blocked cells of a grid.
    reach: Option<Grid>,
    nearest: Option<Placement>,
    /// The cells to free, in patches that touch.
    repair: Vec<Vec<Cell>>,
    repaired_route: Option<Route>,
}

impl Picture {
    /// The route, or just the start and the goal if there is none.
    ///
    /// # Errors
    /// If the route was found under other rules, or from another start.
    pub fn new(puzzle: &Puzzle, answer: &Answer) -> Result<Self> {
        match answer {
            Answer::Found(route)
                if (route.rules(), route.start) != (puzzle.rules(), puzzle.start()) =>
            {
                Err(Error::query("the route belongs to another puzzle"))
            }
            _ => Ok(Self::plain(puzzle, answer)),
        }
    }

    /// The route; or without one, what is reachable, the nearest placement and the repair.
    pub fn explained(explanation: &Explanation) -> Self {
        Self {
            reach: explanation.reach.as_ref().map(|reach| reach.covered.clone()),
            nearest: explanation.nearest(),
            repair: explanation.repair_patches(),
            repaired_route: explanation.repaired_route().cloned(),
            ..Self::plain(explanation.puzzle(), explanation.answer())
        }
    }

    fn plain(puzzle: &Puzzle, answer: &Answer) -> Self {
        Self {
            puzzle: puzzle.clone().with_control(&Control::new()),
            answer: answer.clone(),
            figures: Figures::of(puzzle.rules()),
            reach: None,
            nearest: None,
            repair: Vec::new(),
            repaired_route: None,
        }
    }

    /// The number of moves in the route, or 0 if there is none.
    pub fn moves(&self) -> usize {
        self.route().map_or(0, |route| route.moves().len())
    }

    fn route(&self) -> Option<&Route> {
        self.answer.as_ref().found()
    }

    /// The one of the puzzle's goals to draw.
    fn goal(&self) -> Placement {
        let goals = self.puzzle.goals();
        let reached =
            self.route().or(self.repaired_route.as_ref()).and_then(|route| route.path().last());
        reached
            .or_else(|| goals.iter().copied().find(|&goal| self.puzzle.fits(goal)))
            .unwrap_or(goals[0])
    }

    /// The cells that some pose must avoid, as the blocked cells of grids.
    fn avoided(&self) -> impl Iterator<Item = &Grid> {
        self.puzzle.map.avoided.iter().map(|(_, cells)| cells)
    }

    /// The goal, the nearest placement and the start, each in its colour.
    fn ends(&self) -> impl Iterator<Item = (Placement, Paint)> {
        let start = self.puzzle.start();
        let nearest = self.nearest.filter(|&at| at != start).map(|at| (at, palette::NEAREST));
        [(self.goal(), palette::GOAL)].into_iter().chain(nearest).chain([(start, palette::PIECE)])
    }

    /// The longer side of a pose, in cells.
    fn length(&self, pose: PoseId) -> f64 {
        let pose = self.puzzle.rules().pose(pose);
        pose.rows().max(pose.cols()) as f64
    }
}
