//! Many queries of one map.

mod batch;
mod components;
mod landmarks;

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use components::Components;
use landmarks::Landmarks;

use super::Engine;
use super::astar::{self, Distance, Scratch};
use crate::space::Space;
use crate::{Answer, Control, Cost, Map, Placement, Puzzle, Query, Result, Rules};

/// A map and rules, ready for many queries from many threads.
///
/// Queries share what is known of the map and use each other's memory again. After
/// [`prepare`](Self::prepare) they are also much faster, and most hopeless ones end at once.
///
/// ```
/// use pivotpath::{Goal, Grid, Piece, Planner, Query};
///
/// let planner = Planner::new(Grid::new(50, 50)?, &"1x2".parse::<Piece>()?.rules()?)?;
/// planner.prepare()?;
/// let cost = planner.cost(&Query::new().goal(Goal::at(3, 4)))?;
/// assert_eq!(cost.found(), Some(7.into()));
/// # Ok::<(), pivotpath::Error>(())
/// ```
pub struct Planner {
    rules: Rules,
    space: Space,
    control: Control,
    prepared: OnceLock<(Components, Landmarks)>,
    scratch: Mutex<Vec<Scratch>>,
}

impl Planner {
    /// A planner that has done no work yet.
    ///
    /// # Errors
    /// If the map is too large for the default memory limit.
    pub fn new(map: impl Into<Map>, rules: &Rules) -> Result<Self> {
        let control = Control::new();
        let space = Space::new(&map.into(), rules, &control)?;
        Ok(Self {
            rules: rules.clone(),
            space,
            control,
            prepared: OnceLock::new(),
            scratch: Mutex::default(),
        })
    }

    /// Puts all work under a progress callback, and the preparation and each query under a memory
    /// limit.
    #[must_use]
    pub fn with_control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.space.map
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Works out components and landmarks, once. That takes about as long as flooding the map 20
    /// times, and about 40 bytes a placement. It changes no cost, but may change which of several
    /// cheapest routes is found.
    ///
    /// # Errors
    /// If it would pass the memory limit, or is cancelled. The planner still works then.
    pub fn prepare(&self) -> Result<()> {
        if self.prepared.get().is_some() || self.sweeps() {
            return Ok(());
        }
        self.afford_preparation()?;
        let components = Components::new(&self.space, &self.control)?;
        let landmarks = Landmarks::new(&self.space, &components, &self.control)?;
        self.prepared.get_or_init(|| (components, landmarks));
        Ok(())
    }

    /// A cheapest route.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::solve`].
    pub fn solve(&self, query: &Query) -> Result<Answer> {
        self.route(&self.puzzle(query, &self.control)?)
    }

    /// The cost of a cheapest route.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::cost`].
    pub fn cost(&self, query: &Query) -> Result<Answer<Cost>> {
        self.route_cost(&self.puzzle(query, &self.control)?)
    }

    fn puzzle(&self, query: &Query, control: &Control) -> Result<Puzzle> {
        Ok(Puzzle::new(self.map().clone(), &self.rules, query)?.with_control(control))
    }

    fn sweeps(&self) -> bool {
        matches!(Engine::choose(&self.rules, !self.map().avoided.is_empty()), Engine::Sweep(_))
    }

    fn afford_preparation(&self) -> Result<()> {
        // A component is named by the number of one of its placements.
        let states = self.space.index().len();
        let bytes = if states < u32::MAX.into() { 42 * states } else { u64::MAX / 2 };
        self.control.afford("preparing the map", self.space.most_bytes() + bytes)
    }

    fn route_cost(&self, puzzle: &Puzzle) -> Result<Answer<Cost>> {
        if self.sweeps() {
            puzzle.cost()
        } else {
            Ok(self.route(puzzle)?.map(|route| route.cost()))
        }
    }

    fn route(&self, puzzle: &Puzzle) -> Result<Answer> {
        if self.sweeps() || puzzle.blockage().is_some() {
            return puzzle.solve();
        }
        let pool = || self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = pool().pop().unwrap_or_default();
        let answer = self.search(puzzle, &mut scratch);
        pool().push(scratch);
        answer
    }

    fn search(&self, puzzle: &Puzzle, scratch: &mut Scratch) -> Result<Answer> {
        let space = &self.space;
        let Some((components, landmarks)) = self.prepared.get() else {
            return astar::route(puzzle, space, scratch, &Distance::new(space, puzzle.goals()));
        };
        let joined = |goal: &Placement| {
            puzzle.grid().contains(goal.cell()) && components.joins(puzzle.start(), *goal)
        };
        let goals: Vec<Placement> = puzzle.goals().iter().copied().filter(joined).collect();
        if goals.is_empty() {
            return Ok(Answer::UNREACHABLE);
        }
        astar::route(
            puzzle,
            space,
            scratch,
            &landmarks.heuristic(&goals, Distance::new(space, &goals)),
        )
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prepared = self.prepared.get().is_some();
        f.debug_struct("Planner")
            .field("map", self.map())
            .field("prepared", &prepared)
            .finish_non_exhaustive()
    }
}
