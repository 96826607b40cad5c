//! Where the piece can go, and which of those placements come nearest to a goal that it cannot reach.

use std::ops::{ControlFlow, Range};

use super::astar::{self, Scratch};
use super::{Path, engine};
use crate::model::{Answer, Cell, Placement, Pose, Puzzle, Reason, Route, TileState};
use crate::space::Space;
use crate::support::bits::runs;
use crate::support::{Reserved, Result};

/// How far around a goal, in cells beyond the piece's own size, room is looked for before a flood.
const NEARBY: i32 = 8;

/// The placements that can be reached from a start, within the puzzle's bound.
pub(crate) struct Reachable<'a> {
    puzzle: &'a Puzzle,
    /// A row of bits for each row and pose.
    bits: Reserved<Vec<u64>>,
}

/// Placements side by side: their row, their pose and their columns.
type Run<'a> = (i32, &'a Pose, Range<usize>);

impl<'a> Reachable<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, space: &Space) -> Result<Self> {
        let (grid, control, poses) = (puzzle.grid(), &puzzle.control, puzzle.rules().poses().len());
        let stride = grid.cols().div_ceil(64);
        let mut bits =
            control.table("the reachable placements", 0u64, grid.rows() * poses * stride)?;
        let (starts, most) = (space.starts(puzzle)?, space.units(puzzle.ends.within));
        let mut mark = |at: Placement| {
            let line = at.row as usize * poses + at.pose.index();
            bits[line * stride + at.col as usize / 64] |= 1 << (at.col % 64);
        };
        // In the greatest quantum every move is free, so no cost is ever corrected.
        let flood = if most == u128::MAX { (&*starts, u64::MAX, 0) } else { (&*starts, 1, most) };
        if let Some(costs) = engine::flooded(space, control, flood)? {
            costs.for_each(control, |at, _| mark(at))?;
        } else {
            let scratch = &mut Scratch::new(control);
            astar::dijkstra((space, &space.graph), scratch, control, &starts, &mut |at, cost| {
                if cost > most {
                    return ControlFlow::Break(());
                }
                mark(at);
                ControlFlow::Continue(())
            })?;
        }
        Ok(Self { puzzle, bits })
    }

    /// Taking a run at a time makes a large piece cost little more than a small one.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'a>> + '_ {
        let poses = self.puzzle.rules().poses();
        let lines = self.bits.chunks(self.puzzle.grid().cols().div_ceil(64)).enumerate();
        lines.flat_map(move |(line, words)| {
            runs(words)
                .map(move |cols| ((line / poses.len()) as i32, &poses[line % poses.len()], cols))
        })
    }

    /// A row and a pose at a time, each column of targets offers its nearest to the runs beside it.
    /// So the time does not grow with the number of targets in a column.
    pub(crate) fn nearest(&self) -> Result<Nearest> {
        let (puzzle, mut nearest) = (self.puzzle, Nearest::default());
        let (poses, targets) = (puzzle.rules().poses(), targets(puzzle)?);
        let columns: Vec<&[Target]> = targets.chunk_by(|a, b| a.x == b.x).collect();
        let mut line_runs = Vec::new();
        for (line, words) in self.bits.chunks(puzzle.grid().cols().div_ceil(64)).enumerate() {
            let (row, pose) = ((line / poses.len()) as i32, &poses[line % poses.len()]);
            line_runs.clear();
            line_runs.extend(runs(words));
            let (y, x) = puzzle.rules().centre(pose.at(row, 0));
            for column in columns.iter().filter(|_| !line_runs.is_empty()) {
                let below = column.partition_point(|target| target.y < y);
                let right =
                    line_runs.partition_point(|run| x + 2 * (run.start as i64) < column[0].x);
                for &target in around(column, below) {
                    for cols in around(&line_runs, right) {
                        nearest.offer(puzzle, target, &(row, pose, cols.clone()));
                    }
                }
            }
            if line % 256 == 255 {
                puzzle.control.report(
                    "measuring",
                    row as u64,
                    Some(puzzle.grid().rows() as u64),
                )?;
            }
        }
        Ok(nearest)
    }
}

/// The items on either side of the gap before `index`.
fn around<T>(items: &[T], index: usize) -> &[T] {
    &items[index.saturating_sub(1)..items.len().min(index + 1)]
}

/// A point to come near to, in half cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    x: i64,
    y: i64,
}

/// Of some placements, all those whose centres are nearest to a goal, as the crow flies.
#[derive(Default)]
pub(crate) struct Nearest {
    pub(crate) placements: Vec<Placement>,
    /// The square of that distance, in half cells.
    squared: i64,
}

impl Nearest {
    /// In cells.
    pub(crate) fn distance(&self) -> f64 {
        (self.squared as f64).sqrt() / 2.0
    }

    fn offer(&mut self, puzzle: &Puzzle, target: Target, (row, pose, cols): &Run<'_>) {
        let (y, x) = puzzle.rules().centre(pose.at(*row, 0));
        for col in [0, 1].map(|half| (target.x - x + half).div_euclid(2)) {
            let col = col.clamp(cols.start as i64, cols.end as i64 - 1);
            let squared = (target.y - y).pow(2) + (target.x - x - 2 * col).pow(2);
            if self.placements.is_empty() || squared < self.squared {
                self.placements.clear();
                self.squared = squared;
            }
            if squared == self.squared {
                self.placements.push(pose.at(*row, col as i32));
            }
        }
    }

    /// Of the placements that fit, reachable or not. It is empty unless there are some nearby, and
    /// looking for them is less work than a flood.
    fn fitting(puzzle: &Puzzle, space: &Space) -> Result<Self> {
        let mut nearest = Self::default();
        let poses = puzzle.rules().poses();
        let radius =
            NEARBY + poses.iter().map(|pose| pose.rows().max(pose.cols()) as i32).fold(0, i32::max);
        let targets = targets(puzzle)?;
        let looks = targets.len() as u64 * poses.len() as u64 * (2 * radius as u64).pow(2);
        if looks > space.states().max(1 << 16) {
            return Ok(nearest);
        }
        for (target, pose) in
            targets.into_iter().flat_map(|at| poses.iter().map(move |pose| (at, pose)))
        {
            puzzle.control.report("measuring", 0, None)?;
            let (y, x) = puzzle.rules().centre(pose.at(0, 0));
            let around = |offset: i64| {
                (offset as i32 / 2 - radius - 1).max(0)..=offset as i32 / 2 + radius + 1
            };
            for (row, col) in
                around(target.y - y).flat_map(|row| around(target.x - x).map(move |col| (row, col)))
            {
                if space.fits(pose.at(row, col).into())? {
                    nearest.offer(puzzle, target, &(row, pose, col as usize..col as usize + 1));
                }
            }
        }
        Ok(if nearest.distance() <= radius.into() { nearest } else { Self::default() })
    }
}

/// Follows the states of a level, for the one that comes nearest to finishing: it has the fewest cells
/// left to collect, and then the least distance to one of those, or else to a goal.
pub(crate) struct Closeness<'a> {
    puzzle: &'a Puzzle,
    goals: Vec<Target>,
    /// The cells left, and the square of the distance in half cells.
    best: (usize, i64),
}

impl<'a> Closeness<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Result<Self> {
        Ok(Self { puzzle, goals: targets(puzzle)?, best: (usize::MAX, 0) })
    }

    /// Whether this state is nearer than all before it.
    pub(crate) fn improves(&mut self, at: Placement, tiles: TileState) -> bool {
        let left = (self.puzzle.all_collected() & !tiles.0).count_ones() as usize;
        if left > self.best.0 {
            return false;
        }
        let (y, x) = self.puzzle.rules().centre(at);
        let squared = |target: Target| (target.y - y).pow(2) + (target.x - x).pow(2);
        let least = match self.puzzle.map.tiles().filter(|_| left > 0) {
            Some(layer) => layer.in_state(tiles).uncollected().map(middle).map(squared).min(),
            None => self.goals.iter().copied().map(squared).min(),
        };
        let own = (left, least.unwrap_or(0));
        let is_nearer = own < self.best;
        self.best = self.best.min(own);
        is_nearer
    }

    /// In cells.
    pub(crate) fn distance(&self) -> f64 {
        (self.best.1 as f64).sqrt() / 2.0
    }
}

fn middle(cell: Cell) -> Target {
    Target { x: (2 * cell.col + 1).into(), y: (2 * cell.row + 1).into() }
}

/// Sorted. A cell to cover stands for all the goals over it.
fn targets(puzzle: &Puzzle) -> Result<Vec<Target>> {
    let (rules, mut covered) = (puzzle.rules(), puzzle.ends.covered.clone());
    covered.sort_unstable();
    let covers = |goal: Placement| {
        let shape = &rules.pose(goal.pose).shape;
        if covered.len() <= shape.runs().len() {
            return covered.iter().any(|cell| shape.contains(cell.offset(-goal.row, -goal.col)));
        }
        shape.runs().iter().any(|run| {
            let [first, end] = [run.start, run.end].map(|col| goal.cell().offset(run.row, col));
            covered.get(covered.partition_point(|&cell| cell < first)).is_some_and(|&it| it < end)
        })
    };
    let mut targets: Vec<_> = covered.iter().copied().map(middle).collect();
    for (&goal, done) in puzzle.goals().iter().zip(1u64..) {
        let (y, x) = rules.centre(goal);
        targets.extend((!covers(goal)).then_some(Target { x, y }));
        if done.is_multiple_of(1 << 16) {
            puzzle.control.report("measuring", done, Some(puzzle.goals().len() as u64))?;
        }
    }
    targets.sort_unstable();
    targets.dedup();
    Ok(targets)
}

/// The cheapest route to a reachable placement that is nearest to the goal, where a start fits and
/// no route arrives.
pub(super) fn path_to_nearest(
    puzzle: &Puzzle,
    space: &Space,
    solve: impl Fn(&Puzzle) -> Result<Answer<Path>>,
) -> Result<Answer<Path>> {
    let towards = |placements| {
        let mut near = puzzle.towards(placements);
        near.ends.within = puzzle.ends.within;
        solve(&near)
    };
    // A blocked goal mostly has room beside it, and then no flood of the whole map is needed.
    let beside = Nearest::fitting(puzzle, space)?.placements;
    if !beside.iter().all(|&at| puzzle.is_goal(at))
        && let found @ Answer::Found(_) = towards(beside)?
    {
        return Ok(found);
    }
    towards(Reachable::new(puzzle, space)?.nearest()?.placements)
}

/// Of the answers from each start: the cheapest route that arrives; else the one that comes nearest;
/// else the reason that claims the least.
pub(super) fn best(puzzle: &Puzzle, mut answers: Vec<Answer>) -> Result<Answer> {
    answers.sort_by_key(|answer| match answer {
        Answer::Found(route) => (u8::from(!route.arrived()), route.cost()),
        Answer::NoRoute(why) => match why.reason {
            Reason::NotFound | Reason::TooFar => (2, 0.into()),
            Reason::NoRoute | Reason::GoalBlocked => (3, 0.into()),
            Reason::StartBlocked => (4, 0.into()),
        },
    });
    let mut best = 0;
    if answers.len() > 1 && answers[0].as_ref().found().is_some_and(|route| !route.arrived()) {
        let mut closeness = Closeness::new(puzzle)?;
        let mut improves = |route: &Route| {
            let hop = route.played.as_ref().and_then(|played| played.hops.last());
            let end = route.path().last().unwrap_or(route.start());
            closeness.improves(end, hop.map_or(puzzle.tile_state(), |hop| hop.tiles))
        };
        for (index, answer) in answers.iter().enumerate() {
            best = if answer.as_ref().found().is_some_and(&mut improves) { index } else { best };
        }
    }
    Ok(answers.swap_remove(best))
}
