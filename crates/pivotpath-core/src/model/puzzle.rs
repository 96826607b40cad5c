//! A map, rules, a start and a goal.

use crate::model::ends::{Ends, Setting};
use crate::model::level::Refusal;
use crate::model::{
    Answer, Cell, Cost, Grid, Location, Map, Move, NoRoute, Placement, Pose, Query, Reason, Route,
    Rules,
};
use crate::support::{Control, Result};

/// What is solved, explained and drawn.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Goal, Grid, Puzzle, Query, Rules};
///
/// let grid = Grid::from_rows(&[[0, 0, 0], [0, 0, 1], [0, 1, 1]])?;
/// let puzzle = Puzzle::new(grid, &Rules::snake(), &Query::new().goal(Goal::cover(2, 0)))?;
/// assert_eq!(puzzle.solve()?.found().unwrap().to_string(), "cw down");
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) map: Map,
    pub(crate) rules: Rules,
    pub(crate) ends: Ends,
    pub(crate) control: Control,
}

impl Puzzle {
    /// Sets a puzzle on a [`Map`] or a plain [`Grid`].
    ///
    /// # Errors
    /// If the query names a cell outside the grid or an unknown pose, or if the map's marks have
    /// the shape of no pose. A start or goal where the piece does not fit is not an error.
    pub fn new(map: impl Into<Map>, rules: &Rules, query: &Query) -> Result<Self> {
        Self::under(map, rules, query, &Control::new())
    }

    /// As [`new`](Self::new), under a control from the start: a large piece that is to cover a cell
    /// has millions of goals.
    ///
    /// # Errors
    /// As [`new`](Self::new), or if the goals pass the memory limit.
    pub fn under(
        map: impl Into<Map>,
        rules: &Rules,
        query: &Query,
        control: &Control,
    ) -> Result<Self> {
        Self::among(&[], map.into(), rules, query, control)
    }

    /// As [`under`](Self::under), with obstacles besides those of the query.
    pub(crate) fn among(
        obstacles: &[Cell],
        map: Map,
        rules: &Rules,
        query: &Query,
        control: &Control,
    ) -> Result<Self> {
        map.check_tiles(rules)?;
        for (pose, _) in &map.avoided {
            rules.pose_named(pose)?;
            rules.need_lattice("a cell that a pose avoids")?;
        }
        let setting = Setting {
            rules,
            size: map.grid.size(),
            marks: &map.marks,
            world: map.world(),
            control,
        };
        let collecting = map.collecting(query);
        let mut ends = setting.resolve(collecting.as_ref().unwrap_or(query))?;
        ends.anywhere = collecting.is_some();
        let mut puzzle = Self { map, rules: rules.clone(), ends, control: control.clone() };
        if query.within.is_some() {
            rules.need_lattice("a bound on the cost")?;
        }
        if query.ignores_own {
            puzzle.need_one_start("ignoring the piece's own cells")?;
        }
        let (start, own) = (puzzle.start(), &rules.pose(puzzle.start().pose).shape);
        let is_own =
            |cell: Cell| query.ignores_own && own.contains(cell.offset(-start.row, -start.col));
        for cells in [obstacles, &query.obstacles] {
            puzzle.map.grid.block(cells, is_own)?;
        }
        puzzle.snap_ends();
        if query.made.is_empty() { Ok(puzzle) } else { puzzle.after(&query.made) }
    }

    /// Puts all work on this puzzle under a memory limit and a progress callback.
    #[must_use]
    pub fn with_control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// The budget and the callback that its work is under.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map's grid.
    pub fn grid(&self) -> &Grid {
        &self.map.grid
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Blocks or frees a cell.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_blocked(&mut self, cell: impl Into<Cell>, blocked: bool) -> Result<()> {
        self.map.set_blocked(cell, blocked)
    }

    /// The same start and goals on another grid of that size, under rules with the same poses.
    #[must_use]
    pub fn altered(&self, grid: Grid, rules: &Rules) -> Self {
        debug_assert_eq!(grid.size(), self.grid().size());
        Self { map: Map { grid, ..self.map.clone() }, rules: rules.clone(), ..self.clone() }
    }

    /// Where the piece starts, or the first of several [starts](Self::starts). It need not fit there.
    pub fn start(&self) -> Placement {
        self.ends.start
    }

    /// Every placement that counts as the goal, sorted. The piece need not fit there.
    pub fn goals(&self) -> &[Placement] {
        &self.ends.goals
    }

    /// The cells that the goals were asked to cover, if any.
    pub fn covered(&self) -> &[Cell] {
        &self.ends.covered
    }

    /// Whether a route may end here.
    pub fn is_goal(&self, placement: Placement) -> bool {
        self.ends.goals.binary_search(&placement).is_ok()
    }

    /// What a person should know about how the query was taken, such as how far it was snapped.
    pub fn notes(&self) -> &[String] {
        self.ends.notes.texts()
    }

    /// Adds to the [notes](Self::notes).
    pub fn add_note(&mut self, note: impl Into<crate::support::remedy::Message>) {
        self.ends.notes.push(note);
    }

    /// As [`Self::notes`], in a front end's words.
    pub fn worded_notes(&self, wording: crate::support::remedy::Wording) -> Vec<String> {
        self.ends.notes.worded(wording)
    }

    /// Whether the piece may rest here.
    pub fn fits(&self, placement: Placement) -> bool {
        self.rules.poses().get(placement.pose.index()).is_some_and(|pose| {
            !self.rules.cells(placement).any(|cell| self.is_obstacle(pose, cell))
                && self.closed_under(placement).is_none()
        })
    }

    /// The moves that can be made from a placement, each with where it leads. A vehicle at any
    /// angle has none: see [`Rules::need_lattice`].
    pub fn legal_moves(&self, from: Placement) -> impl Iterator<Item = (&Move, Placement)> {
        let fits = self.fits(from) && !self.rules.is_any_angle();
        let own = self.rules.moves().iter().filter(move |step| fits && step.from() == from.pose);
        own.filter_map(move |step| Some((step, self.play(from, step).ok()?)))
    }

    /// What a move costs from a placement: its own cost times the greatest weight that it lands on.
    ///
    /// # Panics
    /// If the move is from other rules with more poses.
    pub fn move_cost(&self, from: Placement, step: &Move) -> Cost {
        if !self.map.has_weights() {
            return step.cost();
        }
        let weights = self.rules.cells(step.apply(from)).map(|cell| self.map.weight(cell));
        let greatest = weights.fold(crate::model::Weight::ZERO, Ord::max);
        Cost::from_billionths(greatest.exactly_times(step.cost().billionths()))
    }

    /// Where a cart's centre is in the world at a placement. `None` for any other piece.
    pub fn locate(&self, placement: Placement) -> Option<Location> {
        self.map.world()?.locate(&self.rules, placement)
    }

    /// The first cell, perhaps outside the grid, that keeps the piece from making `step`.
    pub fn obstacle(&self, from: Placement, step: &Move) -> Option<Cell> {
        self.play(from, step).err().map(Refusal::cell)
    }

    /// The same, whatever the tiles do.
    pub(crate) fn fixed_obstacle(&self, from: Placement, step: &Move) -> Option<Cell> {
        let pose = self.rules.pose(step.to());
        let mut landing = self.rules.cells(step.apply(from));
        let mut clear = step.clear.cells().map(|cell| cell.offset(from.row, from.col));
        landing
            .find(|&cell| self.is_obstacle(pose, cell))
            .or_else(|| clear.find(|&cell| self.grid().is_blocked(cell)))
    }

    pub(crate) fn is_obstacle(&self, pose: &Pose, cell: Cell) -> bool {
        self.grid().is_blocked(cell) || self.map.avoids(pose.name(), cell)
    }

    /// Why there can be no route, if the start or every goal does not fit.
    pub fn blockage(&self) -> Option<NoRoute> {
        self.blockage_given(None)
    }

    /// As [`Self::blockage`], where it may be known already whether some goal fits.
    pub(crate) fn blockage_given(&self, goal_fits: Option<bool>) -> Option<NoRoute> {
        if let cell @ Some(_) = self.closed_under(self.start()) {
            return Some(NoRoute { reason: Reason::StartBlocked, cell, both_ends: false });
        }
        let obstacle = |pose: &Pose, cell| self.is_obstacle(pose, cell);
        let placed = || self.ends.blockage(&self.rules, self.grid().size(), obstacle, goal_fits);
        let placed = if self.rules.is_any_angle() { None } else { placed() };
        let both = placed.into_iter().chain(self.exact_blockage());
        both.min_by_key(|why| why.reason != Reason::StartBlocked)
    }

    /// The route from the start by these indices into the rules' moves.
    pub fn route(&self, steps: Vec<u16>) -> Route {
        let (mut at, mut cost) = (self.start(), Cost::ZERO);
        let played = self.map.acting_tiles().map(|_| std::sync::Arc::new(self.played(&steps)));
        for (index, step) in
            steps.iter().map(|&it| &self.rules.moves()[usize::from(it)]).enumerate()
        {
            cost = cost + self.move_cost(at, step);
            at = played.as_ref().map_or(step.apply(at), |played| played.rests[index]);
        }
        let last = played.as_ref().and_then(|played| played.hops.last());
        let tiles = last.map_or(self.tile_state(), |hop| hop.tiles);
        let arrived = self.ends.nearest.then(|| self.is_finished(at, tiles));
        let (rules, world) = (self.rules.clone(), self.map.world());
        Route { rules, start: self.start(), steps, played, cost, arrived, world, exact: None }
    }

    /// This puzzle, in which only a route that arrives will do, at whatever cost.
    #[must_use]
    pub fn strict(&self) -> Self {
        let mut puzzle = self.clone();
        (puzzle.ends.nearest, puzzle.ends.within) = (false, None);
        puzzle
    }

    /// An answer as it stands under the puzzle's bound. Past that, nothing is known of routes.
    pub(crate) fn bounded<T>(&self, answer: Answer<T>, cost: impl Fn(&T) -> Cost) -> Answer<T> {
        let is_too_far = self.ends.within.is_some_and(|most| match &answer {
            Answer::Found(found) => cost(found) > most,
            Answer::NoRoute(why) => why.reason == Reason::NoRoute,
        });
        if is_too_far { Answer::TOO_FAR } else { answer }
    }

    /// The strict puzzle with other goals, of which there is at least one.
    #[must_use]
    pub fn towards(&self, mut goals: Vec<Placement>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        let mut puzzle = self.strict();
        puzzle.ends.exact.take_if(|_| !self.rules.is_any_angle());
        if let Some(exact) = &mut puzzle.ends.exact {
            exact.goals =
                goals.iter().filter_map(|&at| Some(self.rules.config(at)?.into())).collect();
        }
        puzzle.ends.anywhere = false;
        (puzzle.ends.goals, puzzle.ends.covered) = (Ends::listed(goals), Vec::new());
        puzzle
    }
}

/// Puzzles are equal whatever [`Control`] they are under.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        (&self.map, &self.rules, &self.ends) == (&other.map, &other.rules, &other.ends)
    }
}
