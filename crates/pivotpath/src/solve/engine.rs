//! Which engine does the work, and why.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::astar::{self, Heuristic, Progress, Scratch};
use super::flood::{Costs, Flood};
use super::jump_points::Octile;
use super::sweep::Snake;
use crate::space::Space;
use crate::{Control, Placement, Puzzle, Result, Rules};

#[derive(Clone, Copy)]
pub(crate) enum Engine {
    Sweep(Snake),
    JumpPoints(Octile),
    /// A*, which gives way to the flood on a long query.
    Search,
}

impl Engine {
    /// The sweep needs no open list, and jump point search keeps few states in it. But each knows
    /// one set of moves, and tells only free from blocked. A* takes anything, such as cells that
    /// are `special`: weighted, or avoided by a pose.
    pub(crate) fn choose(rules: &Rules, special: bool) -> Self {
        if special {
            return Self::Search;
        }
        let sweep = Snake::recognise(rules).map(Self::Sweep);
        sweep.or_else(|| Octile::recognise(rules).map(Self::JumpPoints)).unwrap_or(Self::Search)
    }
}

/// The flood takes about this many states in the time that A* takes one.
const FLOOD_SPEED: u64 = 16;

/// The flood, unless the grid is so small or so thin that its tiles would be mostly empty. `held`
/// is the memory that the caller has taken.
fn flood<'a>(space: &'a Space, control: &'a Control, held: u64) -> Option<Flood<'a>> {
    let flood = Flood::new(space, control, Level::new(), held);
    (flood.states() <= FLOOD_SPEED / 4 * space.states()).then_some(flood)
}

/// As [`Flood::costs`]. `None` leaves the work to Dijkstra's algorithm, which takes a byte a state.
pub(super) fn flooded(
    space: &Space,
    control: &Control,
    held: u64,
    (start, quantum, most): (Placement, u64, u128),
) -> Result<Option<Costs>> {
    flood(space, control, held).map_or(Ok(None), |flood| flood.costs(start, quantum, most))
}

/// The moves of a cheapest route, if there is one, for a puzzle whose start fits.
///
/// A* begins, so that a short query pays for nothing else. If it bogs down, a flood from the goals
/// gives it a heuristic with which it walks straight there.
pub(super) fn search(
    puzzle: &Puzzle,
    space: &Space,
    scratch: &mut Scratch,
    heuristic: &impl Heuristic,
    has_landmarks: bool,
) -> Result<Option<Vec<u16>>> {
    let mut has_tried = false;
    let mut give_way = |progress: Progress| {
        if has_tried || !is_bogged_down(progress, space.states(), has_landmarks) {
            return Ok(None);
        }
        has_tried = true;
        // A* keeps its tags and its open list meanwhile, and goes on if the flood cannot be had.
        flood(space, &puzzle.control, 2 * space.states()).map_or(Ok(None), |flood| {
            flood.heuristic(puzzle.start(), puzzle.goals(), progress.bound)
        })
    };
    let mut found = None;
    let steps = astar::route(puzzle, space, scratch, heuristic, &mut |progress| {
        found = give_way(progress).transpose();
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    match found.transpose()? {
        Some(exact) if exact.reaches(puzzle.start()) => {
            astar::route(puzzle, space, scratch, &exact, &mut |_| ControlFlow::Continue(()))
        }
        _ => Ok(steps),
    }
}

/// Whether the rest of a search is likely to take longer than a flood of all `states`.
///
/// A search that has come a part `p` of the way is taken to have done `p²` of its work. That is
/// not trusted before it has taken an eighth of the flood's time, nor after twice that time. With
/// landmarks a search seldom slows down on its way, so it is given the whole of that.
fn is_bogged_down(
    Progress { expanded, first, least, .. }: Progress,
    states: u64,
    has_landmarks: bool,
) -> bool {
    let (spent, flood) = (expanded as f64, (states / FLOOD_SPEED) as f64);
    let part = (first - least) as f64 / first.max(1) as f64;
    let done = part * part;
    let is_slow = !has_landmarks && spent >= flood / 8.0 && spent * (1.0 - done) >= flood * done;
    is_slow || spent >= 2.0 * flood
}
