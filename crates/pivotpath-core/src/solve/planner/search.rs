//! One query, from the planner to an engine and back.

use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fearless_simd::Level;

use super::Planner;
use crate::model::{Answer, Cell, Cost, NoRoute, Placement, PoseId, Puzzle, Reason};
use crate::solve::astar::{self, Distance, Heuristic};
use crate::solve::reach::path_to_nearest;
use crate::solve::{Engine, Path, engine, jump_points};
use crate::support::{Control, Result};

/// So many goals are quicker to try cell by cell.
const FEW_GOALS: usize = 64;

/// The memory of one search.
pub(super) struct Scratch {
    pub(super) astar: astar::Scratch,
    pub(super) jump_points: jump_points::Scratch,
}

/// The memory of past searches, for the next to use.
#[derive(Default)]
pub(super) struct Pool(Mutex<Vec<Scratch>>);

impl Pool {
    /// A search that fails, as for want of memory, gives all of it back.
    pub(super) fn lend<T>(
        &self,
        control: &Control,
        work: impl FnOnce(&mut Scratch) -> Result<T>,
    ) -> Result<T> {
        let idle = self.idle().pop();
        let mut scratch = idle.unwrap_or_else(|| Scratch {
            astar: astar::Scratch::new(control),
            jump_points: jump_points::Scratch::new(control),
        });
        let result = work(&mut scratch)?;
        self.idle().push(scratch);
        Ok(result)
    }

    /// About how many states its searches have expanded since this was last asked.
    pub(super) fn take_work(&self) -> u64 {
        let take =
            |it: &mut Scratch| take(&mut it.astar.expanded) + take(&mut it.jump_points.expanded);
        self.idle().iter_mut().map(take).sum()
    }

    pub(super) fn clear(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Planner {
    /// Answers a puzzle on the planner's map, perhaps with obstacles.
    pub(in crate::solve) fn route(&self, puzzle: &Puzzle) -> Result<Answer> {
        let on_the_graph = || Ok(self.path(puzzle, true)?.map(|path| path.into_route(puzzle)));
        puzzle.route_off_the_graph().unwrap_or_else(on_the_graph)
    }

    pub(in crate::solve) fn route_cost(&self, puzzle: &Puzzle) -> Result<Answer<Cost>> {
        let sweeps = matches!(self.engine, Engine::Sweep(_)) && puzzle.ends.is_plain();
        if sweeps || !puzzle.is_on_the_graph() {
            return puzzle.cost();
        }
        Ok(self.path(puzzle, false)?.map(|path| path.cost))
    }

    /// Calls `work` with this planner or, for a puzzle with obstacles, with one on that puzzle's
    /// map. Obstacles only take moves away, so the two share their preparation.
    pub(super) fn on_map_of<T>(
        &self,
        puzzle: &Puzzle,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let mut own = None;
        if !puzzle.grid().shares_cells(self.map().grid()) {
            let space = self.space.with_walls_of(&puzzle.map, &puzzle.control)?;
            let (prepared, pool) = (self.prepared.clone(), Arc::clone(&self.pool));
            own = Some(Self { prepared, pool, ..Self::on(space, self.engine, &self.control)? });
        }
        work(own.as_ref().unwrap_or(self))
    }

    fn path(&self, puzzle: &Puzzle, with_steps: bool) -> Result<Answer<Path>> {
        self.on_map_of(puzzle, |planner| match planner.search(puzzle, with_steps)? {
            Answer::NoRoute(why) if puzzle.ends.nearest && why.reason != Reason::StartBlocked => {
                path_to_nearest(puzzle, &planner.space, |near| planner.search(near, with_steps))
            }
            answer => Ok(answer),
        })
    }

    /// As [`Puzzle::blockage`]. Where the goals are many, the space tells far sooner which fit.
    pub(super) fn blockage(&self, puzzle: &Puzzle) -> Result<Option<NoRoute>> {
        if puzzle.goals().len() <= FEW_GOALS {
            return Ok(puzzle.blockage());
        }
        let inside = puzzle.goals().iter().filter(|goal| puzzle.grid().contains(goal.cell()));
        for (&goal, done) in inside.zip(1u64..) {
            if self.space.fits(goal.into())? {
                return Ok(puzzle.blockage_given(Some(true)));
            } else if done.is_multiple_of(1 << 16) {
                puzzle.control.report("fitting", done, Some(puzzle.goals().len() as u64))?;
            }
        }
        Ok(puzzle.blockage_given(Some(false)))
    }

    /// A route that arrives within the puzzle's bound.
    fn search(&self, puzzle: &Puzzle, with_steps: bool) -> Result<Answer<Path>> {
        if let Some(why) = self.blockage(puzzle)? {
            return Ok(Answer::NoRoute(why));
        }
        let path = match self.engine.for_ends(puzzle) {
            Engine::Sweep(snake) => snake.route(puzzle, Level::new())?.found().map(Path::from),
            engine => self.pool.lend(&self.control, |scratch| {
                self.guided_search(puzzle, engine, scratch, with_steps)
            })?,
        };
        Ok(puzzle.bounded(path.map_or(Answer::UNREACHABLE, Answer::Found), |path| path.cost))
    }

    /// A search with the best heuristic that there is.
    fn guided_search(
        &self,
        puzzle: &Puzzle,
        engine: Engine,
        scratch: &mut Scratch,
        with_steps: bool,
    ) -> Result<Option<Path>> {
        let (space, prepared) = (&self.space, self.prepared.get());
        let mut goals = puzzle.goals();
        let (joined, _memory): (Vec<Placement>, _);
        if let Some(prepared) = prepared {
            let starts = space.starts(puzzle)?;
            let is_joined = |goal: &Placement| {
                puzzle.grid().contains(goal.cell())
                    && starts.iter().any(|&start| prepared.components.joins(start, *goal))
            };
            _memory = self.control.reserve("the goals", size_of_val(goals) as u64)?;
            joined = goals.iter().copied().filter(is_joined).collect();
            goals = &joined;
        }
        if goals.is_empty() {
            return Ok(None);
        }
        let landmarks = prepared.map(|prepared| prepared.landmarks.heuristic(goals));
        if let (Engine::JumpPoints(octile), Some(stops)) = (engine, &self.stops) {
            let estimate = landmarks.map(|it| {
                move |Cell { row, col }| it.estimate(Placement { row, col, pose: PoseId(0) }.into())
            });
            let heuristic = estimate.as_ref().map(|it| it as &dyn Fn(Cell) -> u64);
            let search = jump_points::Search { puzzle, octile, space, stops, heuristic };
            return search.path(&mut scratch.jump_points, with_steps);
        }
        let (distance, scratch) = (Distance::new(space, goals), &mut scratch.astar);
        let path = match landmarks {
            Some(landmarks) => engine::search(puzzle, space, scratch, &(landmarks, distance), true),
            None => engine::search(puzzle, space, scratch, &distance, false),
        };
        path?.map(|path| if with_steps { path.straightened(space) } else { Ok(path) }).transpose()
    }
}
