//! Pictures of a puzzle and its answer: an animated SVG, a PNG, or text for a terminal.
//!
//! ```
//! # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_draw as draw; }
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

mod axes;
mod canvas;
mod caption;
mod figure;
mod heat;
mod motion;
mod outline;
mod palette;
#[cfg(feature = "png")]
mod png;
mod point;
mod scene;
mod shades;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod tiles;
mod track;
mod weights;

use figure::{Figures, Stand};
use heat::Heat;
pub use motion::Motion;
use palette::Paint;
pub use terminal::Terminal;
use track::Track;
use weights::WeightBands;

use pivotpath_core::{
    Answer, Cell, Clearance, Control, Error, Explanation, FlowField, Goal, Grid, Map, Narrows,
    Puzzle, Query, Range, Result, Route, Rules, Start, Waypoint,
};

/// A puzzle with its answer, or a map alone, ready to be drawn in any of three ways.
#[derive(Clone, Debug)]
pub struct Picture {
    puzzle: Puzzle,
    /// `None` if only the map or the puzzle is drawn.
    answer: Option<Answer>,
    /// Whether the start and the goal are drawn.
    has_ends: bool,
    is_numbered: bool,
    looks: Vec<tiles::Look>,
    /// The letters of the tiles that are in the way of every route.
    in_the_way: Vec<char>,
    /// Where a vehicle's start and goal are, if not on placements.
    exact_ends: Option<[Waypoint; 2]>,
    figures: Figures,
    weights: Option<WeightBands>,
    heat: Option<Heat>,
    /// Only a vehicle's route has these two.
    track: Option<Track>,
    tightest: Option<Clearance>,
    /// The cells that the piece can reach, as the blocked cells of a grid.
    reach: Option<Grid>,
    nearest: Option<Stand>,
    narrows: Option<Narrows>,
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
        let Answer::Found(route) = answer else { return Ok(Self::plain(puzzle, Some(answer))) };
        let own = puzzle.for_route(route);
        let own = own.ok_or_else(|| Error::query("the route belongs to another puzzle"))?;
        Ok(Self::plain(&own, Some(answer)))
    }

    /// The route; or without one, what is reachable, the nearest placement and the repair.
    pub fn explained(explanation: &Explanation) -> Self {
        Self {
            reach: explanation.reach().cloned(),
            nearest: explanation.nearest().map(Stand::from),
            narrows: explanation.narrows(),
            in_the_way: explanation.causes().iter().filter_map(|cause| cause.tile).collect(),
            repair: explanation.repair_patches(),
            repaired_route: explanation.repaired_route().cloned(),
            ..Self::plain(explanation.puzzle(), Some(explanation.answer()))
        }
    }

    /// The puzzle as it is set, without its answer.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self { has_ends: true, ..Self::plain(puzzle, None) }
    }

    /// A heat map of the costs from the start, for SVG and PNG.
    ///
    /// # Errors
    /// If it would pass the memory limit, or is cancelled.
    pub fn of_range(range: &Range) -> Result<Self> {
        Ok(Self::of_heat(range.puzzle(), Heat::of(range, "from the start")?))
    }

    /// The same for the costs to the goals.
    ///
    /// # Errors
    /// As [`of_range`](Self::of_range).
    pub fn of_flow_field(field: &FlowField) -> Result<Self> {
        Ok(Self::of_heat(field.puzzle(), Heat::of(field, "to the goal")?))
    }

    fn of_heat(puzzle: &Puzzle, heat: Heat) -> Self {
        Self { heat: Some(heat), weights: None, ..Self::plain(puzzle, None) }
    }

    /// Whether to write the number of each move of the route where it ends.
    #[must_use]
    pub fn numbered(self, is_numbered: bool) -> Self {
        Self { is_numbered, ..self }
    }

    /// The map alone, without a piece: its walls, its weights, and axes in metres if it has a frame.
    #[expect(clippy::missing_panics_doc, reason = "every grid has the cell 0,0")]
    pub fn of_map(map: &Map) -> Self {
        let query = Query::new().start(Start::at(0, 0)).goal(Goal::at(0, 0));
        // Cells to avoid belong to the poses of some piece.
        let map = map.without_avoided();
        let rules = map.rules().cloned().unwrap_or_else(Rules::snake);
        // And so do the names in tiles.
        let puzzle = Puzzle::new(map.clone(), &rules, &query)
            .or_else(|_| Puzzle::new(map.with_unnamed_tiles(), &rules, &query));
        Self::plain(&puzzle.expect("a start and a goal inside the grid"), None)
    }

    fn plain(puzzle: &Puzzle, answer: Option<&Answer>) -> Self {
        let route = answer.and_then(|answer| answer.as_ref().found());
        let figures = Figures::of(puzzle.rules());
        Self {
            has_ends: answer.is_some(),
            is_numbered: false,
            looks: tiles::looks(puzzle, &figures),
            in_the_way: Vec::new(),
            puzzle: puzzle.clone().with_control(&puzzle.control().without_callback()),
            answer: answer.cloned(),
            exact_ends: puzzle.exact_ends(),
            figures,
            weights: WeightBands::of(puzzle.map()),
            heat: None,
            track: route.and_then(Track::of),
            tightest: route.and_then(|route| puzzle.clearance(route)),
            reach: None,
            nearest: route.filter(|route| !route.arrived()).map(Self::end),
            narrows: None,
            repair: Vec::new(),
            repaired_route: None,
        }
    }

    /// Draws within the memory limit of `control`, instead of that of its puzzle.
    #[must_use]
    pub fn with_control(self, control: &Control) -> Self {
        Self { puzzle: self.puzzle.with_control(&control.without_callback()), ..self }
    }

    /// The number of moves in the route, or 0 if there is none.
    pub fn moves(&self) -> usize {
        self.route().map_or(0, |route| route.moves().len())
    }

    fn route(&self) -> Option<&Route> {
        self.answer.as_ref()?.as_ref().found()
    }

    /// Where the piece is after so many of a route's moves.
    fn stand(route: &Route, moves: usize) -> Stand {
        let exact = route.waypoints().take_while(|_| route.rules().is_any_angle()).nth(moves);
        exact.map_or_else(|| route.path().nth(moves).unwrap_or(route.start()).into(), Stand::from)
    }

    fn end(route: &Route) -> Stand {
        Self::stand(route, route.moves().len())
    }

    fn start(&self) -> Stand {
        self.exact_ends.map_or(self.puzzle.start().into(), |[start, _]| start.into())
    }

    /// The one of the puzzle's goals to draw.
    fn goal(&self) -> Stand {
        let (puzzle, goals) = (&self.puzzle, self.puzzle.goals());
        let reached = self.route().filter(|route| route.arrived()).or(self.repaired_route.as_ref());
        let exact = || self.exact_ends.map(|[_, goal]| goal.into());
        let placed = || goals.iter().copied().find(|&goal| puzzle.fits(goal)).unwrap_or(goals[0]);
        reached.map(Self::end).or_else(exact).unwrap_or_else(|| placed().into())
    }

    /// The cells that some pose must avoid, as the blocked cells of grids.
    fn avoided(&self) -> impl Iterator<Item = &Grid> {
        self.puzzle.map().avoided().map(|(_, cells)| cells)
    }

    /// The goal, the nearest placement and the start, each with its colour and whether it fits.
    fn ends(&self) -> impl Iterator<Item = (Stand, Paint, bool)> {
        let (puzzle, start) = (&self.puzzle, self.start());
        let nearest = self.nearest.filter(|&at| at != start).map(|at| (at, palette::NEAREST));
        let goal = (!puzzle.ends_anywhere()).then(|| (self.goal(), palette::GOAL));
        let ends = [goal, nearest, Some((start, palette::PIECE))];
        let fits = |at: Stand| match at {
            Stand::Placed(at) => puzzle.fits(at),
            Stand::Exact(_) => {
                !self.figures.cells(at).cells().any(|cell| puzzle.grid().is_blocked(cell))
            }
        };
        let drawn = ends.into_iter().flatten().filter(|_| self.has_ends);
        drawn.map(move |(at, paint)| (at, paint, fits(at)))
    }
}
