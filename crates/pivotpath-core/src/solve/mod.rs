//! The engines, and the one place that chooses between them.

mod any_angle;
pub(crate) mod astar;
mod costs;
mod count;
mod engine;
mod flood;
mod flow;
mod jump_points;
pub(crate) mod level;
mod margin;
mod path;
mod planner;
mod range;
pub(crate) mod reach;
pub mod reference;
mod straighten;
pub mod sweep;
#[cfg(test)]
mod tests;

pub use costs::Costs;
pub use count::Count;
pub(crate) use engine::Engine;
use fearless_simd::Level;
pub use flow::FlowField;
use path::Path;
pub use planner::Planner;
pub use range::Range;
use sweep::Snake;
pub use sweep::Stream;

use crate::model::{Answer, CellValue, Cost, Grid, Puzzle, Query, Route, Rules};
use crate::space::Space;
use crate::support::Result;

/// The snake's fewest moves on rows of 0 (free) and 1 (blocked), or `None` if it cannot finish.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// assert_eq!(pivotpath::minimum_moves(&[[0, 0, 0], [0, 0, 0]])?, Some(2));
/// assert_eq!(pivotpath::minimum_moves(&[[0, 0], [1, 0]])?, None);
/// # Ok::<(), pivotpath::Error>(())
/// ```
///
/// # Errors
/// As [`Grid::from_rows`].
pub fn minimum_moves<T: CellValue>(rows: &[impl AsRef<[T]>]) -> Result<Option<u64>> {
    if let Some(moves) = sweep::small::minimum_moves(Level::new(), rows) {
        return Ok(moves);
    }
    Ok(snake_puzzle(rows)?.cost()?.found().and_then(Cost::to_whole))
}

/// A route of the snake's fewest moves, or `None` if it cannot finish.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// let route = pivotpath::shortest_route(&[[0, 0, 0], [1, 0, 0]])?.unwrap();
/// assert_eq!(route.to_string(), "right down");
/// # Ok::<(), pivotpath::Error>(())
/// ```
///
/// # Errors
/// As [`Grid::from_rows`].
pub fn shortest_route<T: CellValue>(rows: &[impl AsRef<[T]>]) -> Result<Option<Route>> {
    Ok(snake_puzzle(rows)?.solve()?.found())
}

fn snake_puzzle<T: CellValue>(rows: &[impl AsRef<[T]>]) -> Result<Puzzle> {
    Puzzle::new(Grid::from_rows(rows)?, &Rules::snake(), &Query::new())
}

impl Puzzle {
    /// A cheapest route; or for a vehicle at any angle, one that is near the cheapest.
    ///
    /// # Errors
    /// If the work would pass the memory limit, or is cancelled.
    pub fn solve(&self) -> Result<Answer> {
        self.route_off_the_graph().unwrap_or_else(|| self.answer(Snake::route, Planner::route))
    }

    /// The cost of a cheapest route. This is quicker than [`solve`](Self::solve).
    ///
    /// # Errors
    /// If the work would pass the memory limit, or is cancelled.
    pub fn cost(&self) -> Result<Answer<Cost>> {
        match self.route_off_the_graph() {
            Some(answer) => Ok(answer?.map(|route| route.cost())),
            None => self.answer(Snake::cost, Planner::route_cost),
        }
    }

    /// Its state graph, for work that knows only that, which `what` names.
    fn space_for(&self, what: &str) -> Result<Space> {
        self.need_graph(what)?;
        Space::new(&self.map, &self.rules, &self.control)
    }

    fn need_graph(&self, what: &str) -> Result<()> {
        self.rules.need_lattice(what).and_then(|()| self.map.refuse_tiles(what))
    }

    /// Whether its states are placements, as they are not at any angle or where tiles act.
    fn is_on_the_graph(&self) -> bool {
        !self.rules.is_any_angle() && self.map.acting_tiles().is_none()
    }

    /// The answer, unless the puzzle is on the graph. Those searches take one start at a time.
    fn route_off_the_graph(&self) -> Option<Result<Answer>> {
        let solve =
            |one: Self| one.trip().map_or_else(|| level::route(&one), |trip| one.plan(trip));
        let answers = (!self.is_on_the_graph()).then(|| self.each_start().map(solve))?;
        Some(answers.collect::<Result<_>>().and_then(|answers| reach::best(self, answers)))
    }

    fn engine(&self) -> Engine {
        Engine::choose(&self.rules, !self.map.is_plain())
    }

    /// The sweep needs none of a planner's tables.
    fn answer<T>(
        &self,
        sweep: fn(&Snake, &Self, Level) -> Result<Answer<T>>,
        search: fn(&Planner, &Self) -> Result<Answer<T>>,
    ) -> Result<Answer<T>> {
        match self.engine() {
            Engine::Sweep(snake) if self.ends.is_plain() => match self.blockage() {
                Some(why) => Ok(Answer::NoRoute(why)),
                None => sweep(&snake, self, Level::new()),
            },
            engine => {
                let space = Space::new(&self.map, &self.rules, &self.control)?;
                search(&Planner::on(space, engine, &self.control)?, self)
            }
        }
    }
}
