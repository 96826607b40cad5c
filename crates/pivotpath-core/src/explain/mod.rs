//! What a route's cost is made of, or why there is no route and what would open one.

mod attempt;
mod causes;
mod directions;
mod forced_route;
mod level;
mod narrows;
mod passage;
mod patch;
mod prune;
mod reach;
mod repair;
#[cfg(test)]
mod tests;
mod text;
mod wording;

pub use attempt::{Attempt, Outcome};
pub use causes::Cause;
pub use narrows::Narrows;
use reach::Reach;
use repair::Repair;

use crate::any_angle::Verdict;
use crate::model::{Answer, Cell, Cost, Placement, Puzzle, Route};
use crate::solve::Count;
use crate::space::Space;
use crate::support::remedy::Message;
use crate::support::{Error, ErrorKind, Result};

/// A puzzle's answer, and what a person needs in order to believe it. It prints as a few lines of
/// text, in metres if the map has a frame.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Cell, Grid, Puzzle, Query, Rules};
///
/// let grid = Grid::from_rows(&[[0, 0, 1, 0, 0]])?;
/// let explanation = Puzzle::new(grid, &Rules::snake(), &Query::new())?.explain()?;
/// assert_eq!(explanation.reachable_placements(), Some(1));
/// assert_eq!(explanation.repair(), Some(&[Cell::new(0, 2)][..]));
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    puzzle: Puzzle,
    /// How many starts were given. The puzzle has only the best of them.
    starts: usize,
    answer: Answer,
    /// The number of cheapest routes, where there is one and counting them costs little.
    routes: Option<Count>,
    /// Worked out only where there is no route.
    reach: Option<Reach>,
    causes: Vec<Cause>,
    repair: Option<Repair>,
    /// In place of those two, at any angle.
    verdict: Option<Verdict>,
    /// The likely cause, and the other options that were tried. Only the settings know of those.
    hint: Option<Message>,
    attempts: Vec<Attempt>,
}

/// What the moves of one name add to a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tally<'a> {
    /// The moves' name.
    pub name: &'a str,
    /// How many there are.
    pub count: usize,
    /// What they cost together.
    pub cost: Cost,
}

impl Puzzle {
    /// Solves the puzzle. If there is no route, also finds out how far the piece gets, and which
    /// blocked cells stand in its way; or for a vehicle at any angle, the [`Narrows`].
    ///
    /// # Errors
    /// If the work would pass the memory limit (a repair takes 2 bytes a placement), or is
    /// cancelled.
    pub fn explain(&self) -> Result<Explanation> {
        if self.ends.nearest || self.ends.within.is_some() {
            return self.strict().explain();
        }
        let answer = self.solve()?;
        if !self.ends.others.is_empty() {
            return self.explain_best_start(answer);
        }
        let (mut reach, mut repair) = (None, None);
        let (verdict, on_lattice) = (self.verdict(&answer)?, !self.rules.is_any_angle());
        if on_lattice && matches!(answer, Answer::NoRoute(_)) {
            (reach, repair) = if self.map.acting_tiles().is_some() {
                (Some(Reach::of_level(self)?), self.level_repair()?)
            } else {
                let space = Space::new(&self.map, &self.rules, &self.control)?;
                (Some(Reach::of(self, &space)?), self.repair(&space)?)
            };
        }
        let causes = reach.as_ref().map_or(Ok(Vec::new()), |reach| causes::causes(self, reach))?;
        let routes = if on_lattice && reach.is_none() { self.count_if_cheap()? } else { None };
        let puzzle = self.clone().with_control(&self.control.without_callback());
        Ok(Explanation {
            puzzle,
            starts: 1,
            answer,
            routes,
            reach,
            causes,
            repair,
            verdict,
            hint: None,
            attempts: Vec::new(),
        })
    }

    /// The explanation from the start of the route, or else from the one that gets nearest.
    fn explain_best_start(&self, answer: Answer) -> Result<Explanation> {
        let mut near = self.clone();
        near.ends.nearest = true;
        let route = match answer {
            Answer::Found(route) => Some(route),
            Answer::NoRoute(_) => near.solve()?.found(),
        };
        let best = route.and_then(|route| self.for_route(&route)).or(self.each_start().next());
        let mut explanation =
            best.ok_or_else(|| Error::internal("there is no start"))?.explain()?;
        if explanation.routes.is_some() {
            explanation.routes = self.count_if_cheap()?;
        }
        Ok(Explanation { starts: self.starts().count(), ..explanation })
    }

    fn count_if_cheap(&self) -> Result<Option<Count>> {
        /// Every move at every cell: the snake's on 256x256, which takes some milliseconds.
        const MOST_EDGES: u64 = 6 << 16;
        let cells = self.grid().rows() as u64 * self.grid().cols() as u64;
        if cells * self.rules.moves().len() as u64 > MOST_EDGES {
            return Ok(None);
        }
        match self.count() {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            counted => Ok(counted.ok()),
        }
    }
}

impl Explanation {
    /// The puzzle that is explained.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A cheapest route, or the reason why there is none.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether the route is the only cheapest one. `None` if there is no route, or if that was not
    /// worked out because the puzzle is large or [`Puzzle::count`] fails.
    pub fn is_unique(&self) -> Option<bool> {
        self.routes.as_ref().map(|routes| routes.to_u64() == Some(1))
    }

    /// The route's cost by the names of its moves, dearest first. Empty if there is no route.
    pub fn breakdown(&self) -> Vec<Tally<'_>> {
        let Answer::Found(route) = &self.answer else { return Vec::new() };
        let moves = route.rules().moves();
        let mut uses = vec![(0, Cost::ZERO); moves.len()];
        let made = route.steps.iter().zip(route.moves()).zip(route.path());
        for (leg, ((&index, step), at)) in made.enumerate() {
            let exact = route.exact.as_ref().map(|exact| exact.legs[leg].1);
            let own = exact.unwrap_or_else(|| self.puzzle.move_cost(at, step));
            let (count, cost) = &mut uses[usize::from(index)];
            (*count, *cost) = (*count + 1, *cost + own);
        }
        let mut tallies: Vec<Tally<'_>> = Vec::new();
        for (step, (count, cost)) in moves.iter().zip(uses).filter(|(_, (count, _))| *count > 0) {
            match tallies.iter_mut().find(|tally| tally.name == step.name()) {
                Some(tally) => (tally.count, tally.cost) = (tally.count + count, tally.cost + cost),
                None => tallies.push(Tally { name: step.name(), count, cost }),
            }
        }
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.cost));
        tallies
    }

    /// How many placements the piece can reach, its start included. `None` if there is a route.
    pub fn reachable_placements(&self) -> Option<u64> {
        self.reach.as_ref().map(|reach| reach.placements)
    }

    /// A grid in which those cells are blocked that some reachable placement covers. `None` if there
    /// is a route.
    pub fn reach(&self) -> Option<&crate::model::Grid> {
        self.reach.as_ref().map(|reach| &reach.covered)
    }

    /// The tiles, and the cells to avoid, that stand in the way of every route.
    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// Adds the likely cause of there being no route, and the other options that were tried.
    #[must_use]
    pub fn with_advice(self, hint: Option<Message>, attempts: Vec<Attempt>) -> Self {
        Self { hint, attempts, ..self }
    }

    /// Whether some reachable placement covers the cell. Always false if there is a route.
    pub fn reaches(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.reach
            .as_ref()
            .is_some_and(|reach| reach.covered.contains(cell) && reach.covered.is_blocked(cell))
    }

    /// The reachable placement whose centre is nearest to a goal, as the crow flies; of equally near
    /// ones, the cheapest. `None` if there is a route, or if the piece does not fit at the start.
    pub fn nearest(&self) -> Option<Placement> {
        Some(self.reach.as_ref()?.nearest?.0)
    }

    /// Blocked cells, sorted, whose removal opens a route. None of them can be spared, though a
    /// smaller set may exist elsewhere. `None` if there is a route already, or if no removal helps.
    pub fn repair(&self) -> Option<&[Cell]> {
        self.repair.as_ref().map(|repair| &repair.cells[..])
    }

    /// The cells of the repair, gathered where they touch.
    pub fn repair_patches(&self) -> Vec<Vec<Cell>> {
        patch::patches(self.repair().unwrap_or_default())
    }

    /// A cheapest route once the cells of the [repair](Self::repair) are free.
    pub fn repaired_route(&self) -> Option<&Route> {
        self.repair.as_ref().map(|repair| &repair.route)
    }
}
