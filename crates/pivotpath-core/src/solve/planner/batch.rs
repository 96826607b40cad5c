//! A list of queries, answered in order and with as little work as they can share.

use std::collections::BTreeMap;
use std::thread;

use super::Planner;
use super::threads::Threads;
use crate::model::query::{Poses, Target};
use crate::model::{Answer, Cost, Goal, Puzzle, Query, Route, Start};
use crate::solve::astar::{Distance, Heuristic};
use crate::solve::{Engine, engine};
use crate::support::{Error, Result, limits};

/// What a search that visits the whole map takes for each placement, with its open list.
const SEARCH_BYTES: u64 = 8;
/// What the search and the proof for a vehicle at any angle take if it gives up.
const TRIP_BYTES: u64 = 192 << 20;
/// The cells that the sweep takes in the time of one expansion of A*.
const SWEEP_SPEED: u64 = 512;

/// Fewer queries than this are simply searched.
const LEAST_SAMPLED: usize = 12;

/// A cost, with its route if that is wanted.
pub(super) type Reply = Answer<(Cost, Option<Box<Route>>)>;

/// About the memory that it takes to keep a reply.
pub(super) fn bytes(reply: &Reply) -> u64 {
    let route = reply.as_ref().found().and_then(|(_, route)| route.as_deref());
    (2 * size_of::<Reply>() + route.map_or(0, |it| size_of::<Route>() + 2 * it.steps.len())) as u64
}

/// What a few of the queries took, by which the rest are judged.
#[derive(Default)]
struct Sample {
    queries: u64,
    /// As [`Planner::area`].
    area: u64,
    /// In expansions of A*.
    work: u64,
    /// The part of that which landmarks might have spared. They help jump point search only as far
    /// as routes are longer than on open ground.
    spared: u64,
}

impl Planner {
    /// Gives `each` the route of every query, in order, on the calling thread. `threads` is how
    /// many work at once, and 0 means one for each core. Fewer do if their searches together could
    /// pass the memory limit. The routes do not depend on it.
    ///
    /// Queries that share a start or their goals are answered from one flood, where that is quicker.
    /// The planner is [prepared](Self::prepare) if the others are enough to repay that.
    ///
    /// # Errors
    /// The first of [`solve`](Self::solve) or of `each`.
    pub fn solve_each<E: From<Error>>(
        &self,
        queries: &[Query],
        threads: usize,
        mut each: impl FnMut(Answer) -> Result<(), E>,
    ) -> Result<(), E> {
        self.batch(queries, threads, true, &mut |reply| match reply {
            Answer::Found((_, Some(route))) => each(Answer::Found(*route)),
            Answer::Found(_) => Err(Error::internal("a route was not kept").into()),
            Answer::NoRoute(why) => each(Answer::NoRoute(why)),
        })
    }

    /// As [`solve_each`](Self::solve_each), for the costs alone.
    ///
    /// # Errors
    /// The first of [`cost`](Self::cost) or of `each`.
    pub fn cost_each<E: From<Error>>(
        &self,
        queries: &[Query],
        threads: usize,
        mut each: impl FnMut(Answer<Cost>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.batch(queries, threads, false, &mut |reply| each(reply.map(|(cost, _)| cost)))
    }

    /// Takes the [starts](Query::starts) of a query for stations, and gives `each` the cost from
    /// every one to every one: first all from the first, in order. The query's goals play no part.
    /// A station that names no pose has the rules' start pose at both ends, so that trips join up.
    ///
    /// ```
    /// # use pivotpath_core as pivotpath;
    /// use pivotpath::{Grid, Planner, Query, Rules, Start};
    ///
    /// let planner = Planner::new(Grid::new(9, 9)?, &Rules::snake())?;
    /// let (stations, mut costs) = (Query::new().starts([Start::at(0, 0), Start::at(2, 3)]), vec![]);
    /// planner.cost_matrix(&stations, 0, |cost| {
    ///     costs.push(cost.found());
    ///     Ok::<(), pivotpath::Error>(())
    /// })?;
    /// assert_eq!(costs, [Some(0.into()), Some(5.into()), None, Some(0.into())]);
    /// # Ok::<(), pivotpath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are more than [`limits::STATIONS`], or as [`cost_each`](Self::cost_each).
    pub fn cost_matrix<E: From<Error>>(
        &self,
        query: &Query,
        threads: usize,
        mut each: impl FnMut(Answer<Cost>) -> Result<(), E>,
    ) -> Result<(), E> {
        const AT_ONCE: usize = 1 << 14;
        let stations = &query.starts;
        if stations.len() > limits::STATIONS {
            return Err(Error::limit("the number of stations", limits::STATIONS).into());
        }
        // The obstacles are then blocked once, and all queries can share a flood.
        let rest = Query { within: query.within, ..Query::new() };
        let puzzle = self.puzzle(&Query {
            starts: stations.clone(),
            obstacles: query.obstacles.clone(),
            ..rest.clone()
        })?;
        let arrival = |Start(at): &Start| match at.poses {
            Poses::Default => {
                Goal(Target { poses: Poses::Id(self.rules().start_pose()), ..at.clone() })
            }
            _ => Goal(at.clone()),
        };
        self.on_map_of(&puzzle, |planner| {
            let rows = stations.chunks(AT_ONCE / stations.len().max(1)).map(|starts| {
                let pairs =
                    starts.iter().flat_map(|from| stations.iter().map(move |to| (from, to)));
                pairs.map(|(from, to)| rest.clone().start(from.clone()).goal(arrival(to)))
            });
            let mut rows = rows.map(Vec::from_iter);
            Ok(rows.try_for_each(|queries| planner.cost_each(&queries, threads, &mut each)))
        })?
    }

    fn reply(&self, puzzle: &Puzzle, with_route: bool) -> Result<Reply> {
        Ok(if with_route {
            self.route(puzzle)?.map(|route| (route.cost(), Some(route.into())))
        } else {
            self.route_cost(puzzle)?.map(|cost| (cost, None))
        })
    }

    fn batch<E: From<Error>>(
        &self,
        queries: &[Query],
        threads: usize,
        with_routes: bool,
        each: &mut dyn FnMut(Reply) -> Result<(), E>,
    ) -> Result<(), E> {
        let sample = self.sample(queries, with_routes);
        let mut groups = if sample.work > 0 { self.groups(queries) } else { Vec::new() };
        groups.retain(|group| {
            let area: u64 = group.members.iter().map(|&index| self.area(&queries[index])).sum();
            u128::from(area) * u128::from(sample.work)
                > u128::from(engine::flood_time(&self.space)) * u128::from(sample.area)
        });

        // A reply that there is no room for is worked out again in its turn.
        let (mut known, mut memory) = (BTreeMap::new(), self.control.reservation("the answers"));
        self.threads(threads).run(
            groups.len(),
            &|index, control| self.answer_group((&groups[index], queries), with_routes, control),
            &mut |replies| {
                let size = replies.iter().map(|(_, reply)| bytes(reply)).sum::<u64>();
                if memory.bytes() + size <= self.control.limit() / 8 && memory.grow(size).is_ok() {
                    known.extend(replies);
                }
                Ok::<(), Error>(())
            },
        )?;

        let rest: Vec<usize> = (0..queries.len()).filter(|it| !known.contains_key(it)).collect();
        let repays = sample.spared * rest.len() as u64 > self.preparing_time() * sample.queries;
        if repays && self.bytes_to_prepare() <= self.control.available() {
            self.prepare()?;
        }
        let mut done = 0;
        let mut pass_on = |mut reply: Option<Reply>| {
            while let Some(reply) = known.remove(&done).or_else(|| reply.take()) {
                done += 1;
                each(reply)?;
            }
            Ok::<(), E>(())
        };
        pass_on(None)?;
        self.threads(threads).run(
            rest.len(),
            &|index, control| {
                self.reply(&self.puzzle(&queries[rest[index]])?.with_control(control), with_routes)
            },
            &mut |reply| pass_on(Some(reply)),
        )
    }

    /// The square on the distance from a query's start to its goal, or the whole grid if that is less.
    fn area(&self, query: &Query) -> u64 {
        let Ok(puzzle) = self.puzzle(query) else { return 0 };
        let (start, goal, grid) = (puzzle.start(), puzzle.goals()[0], puzzle.grid());
        let distance = u64::from(start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col));
        distance.pow(2).min(grid.rows() as u64 * grid.cols() as u64)
    }

    /// In expansions of A*.
    fn preparing_time(&self) -> u64 {
        24 * engine::flood_time(&self.space)
    }

    /// Answers up to eight queries from all over the list. Their errors are left for their turn.
    fn sample(&self, queries: &[Query], with_routes: bool) -> Sample {
        let mut sample = Sample::default();
        if queries.len() < LEAST_SAMPLED {
            return sample;
        }
        // The step is odd, since a matrix has nothing to search at every so many queries.
        let step = (queries.len() / (queries.len() / 32).clamp(2, 8)) | 1;
        self.pool.take_work();
        for query in queries.iter().skip(step / 2).step_by(step) {
            let puzzle = self.puzzle(query).ok().filter(Puzzle::is_on_the_graph);
            let (area, Some(puzzle)) = (self.area(query), puzzle) else { continue };
            (sample.queries, sample.area) = (sample.queries + 1, sample.area + area);
            if let Engine::Sweep(_) = self.engine {
                // Tracing a route takes far longer than sweeping.
                sample.work += area / if with_routes { SWEEP_SPEED / 16 } else { SWEEP_SPEED };
                continue;
            }
            let found = self.route_cost(&puzzle).ok().and_then(Answer::found);
            let (cost, work) = (self.space.units(found).max(1), self.pool.take_work());
            let least = Distance::new(&self.space, puzzle.goals()).estimate(puzzle.start().into());
            sample.work += work;
            let direct = (u128::from(work) * u128::from(least) / cost) as u64;
            let jumps = matches!(self.engine, Engine::JumpPoints(_));
            sample.spared += if jumps { work.saturating_sub(direct) } else { work / 3 * 2 };
        }
        sample
    }

    /// As many as are asked for, and as the memory limit has room for.
    fn threads(&self, asked: usize) -> Threads<'_> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let (states, free) = (self.space.index().len(), self.control.available());
        let room_for = |each: u64| {
            usize::try_from(free.saturating_sub(self.space.bytes_to_come()) / each)
                .unwrap_or(usize::MAX)
        };
        let count = match if asked == 0 { cores() } else { asked } {
            1 => 1,
            count if self.rules().is_any_angle() => count.min(room_for(TRIP_BYTES)),
            count => {
                let flood = engine::flood_bytes(&self.space, &self.control);
                count.min(room_for(SEARCH_BYTES * states + flood))
            }
        };
        // A route takes two bytes a placement at most, so those waiting take a quarter of the limit.
        Threads { control: &self.control, count, waiting: room_for(8 * states).min(1024) }
    }
}
