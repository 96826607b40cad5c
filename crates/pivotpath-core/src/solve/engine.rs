//! Which engine does the work, and why.

use std::cell::Cell;
use std::ops::ControlFlow;

use fearless_simd::Level;

use super::Path;
use super::astar::{self, Heuristic, Progress, Scratch};
use super::flood::{Costs, Flood, Width};
use super::jump_points::Octile;
use super::sweep::Snake;
use crate::model::{Placement, Puzzle, Rules};
use crate::space::Space;
use crate::support::{Control, Result};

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

    /// Only A* takes several starts, and jump point search looks for one goal.
    pub(super) fn for_ends(self, puzzle: &Puzzle) -> Self {
        let jumps_to_several = matches!(self, Self::JumpPoints(_)) && puzzle.goals().len() > 1;
        if jumps_to_several || !puzzle.ends.others.is_empty() { Self::Search } else { self }
    }
}

/// The flood takes about this many states in the time that A* takes one.
const FLOOD_SPEED: u64 = 16;

/// The flood, unless the grid is so small or so thin that its tiles would be mostly empty.
pub(super) fn flood<'a>(space: &'a Space, control: &'a Control) -> Option<Flood<'a>> {
    let flood = Flood::new(space, control, Level::new());
    (flood.states() <= FLOOD_SPEED / 4 * space.states()).then_some(flood)
}

/// As [`Flood::costs`]. `None` leaves the work to Dijkstra's algorithm, which takes a byte a state.
pub(super) fn flooded(
    space: &Space,
    control: &Control,
    (starts, quantum, most): (&[Placement], u64, u128),
) -> Result<Option<Costs>> {
    flood(space, control).map_or(Ok(None), |flood| flood.costs(starts, quantum, most))
}

/// The time of a flood of the whole grid in narrow lanes, in expansions of A*.
pub(super) fn flood_time(space: &Space) -> u64 {
    space.states() / FLOOD_SPEED
}

/// The most memory that a flood adds to a [`search`].
pub(super) fn flood_bytes(space: &Space, control: &Control) -> u64 {
    flood(space, control).map_or(0, |flood| flood.bytes(Width::Wide))
}

/// A cheapest route, unless there is none within the puzzle's bound.
///
/// A* begins, so that a short query pays for nothing else. If it bogs down, a flood from the goals
/// gives it a heuristic with which it walks straight there. Where that flood had to round, A* must
/// look at all routes that tie, and if those bog it down again, a flood in wide lanes follows.
pub(super) fn search(
    puzzle: &Puzzle,
    space: &Space,
    scratch: &mut Scratch,
    heuristic: &impl Heuristic,
    has_landmarks: bool,
) -> Result<Option<Path>> {
    let starts = &space.starts(puzzle)?[..];
    let (ends, most) = ((starts, puzzle.goals()), space.units(puzzle.ends.within));
    let flood = || flood(space, &puzzle.control);
    // The lanes of the flood that A* may give way to; and, once it has, the bound that it got to.
    let (next, bound) = (Cell::new(Some(Width::Narrow)), Cell::new(None));
    let review = &mut |progress: Progress| {
        let gives_way = next.get().is_some_and(|width| {
            let flood_time = flood_time(space) * (width as u64 / Width::Narrow as u64);
            is_bogged_down(progress, flood_time, has_landmarks)
                && flood().is_some_and(|flood| flood.fits(width))
        });
        if !gives_way {
            return ControlFlow::Continue(());
        }
        bound.set(Some(progress.bound));
        ControlFlow::Break(())
    };
    let mut path = astar::route((puzzle, starts), space, scratch, heuristic, review)?;
    while let (Some(guess), Some(width)) = (bound.take(), next.take())
        && let Some(flood) = flood()
    {
        scratch.expanded += flood_time(space) / 2;
        path = match flood.heuristic(width, ends, guess, most)? {
            Some(to_goal) if to_goal.reaches(starts) => {
                next.set(to_goal.is_rounded().then_some(Width::Wide));
                astar::route((puzzle, starts), space, scratch, &to_goal, review)?
            }
            Some(_) => None,
            None => astar::route((puzzle, starts), space, scratch, heuristic, review)?,
        };
    }
    Ok(path)
}

/// Whether the rest of a search is likely to take longer than a flood, whose time is given in
/// expansions.
///
/// A search that has come a part `p` of the way is taken to have done `p²` of its work. That is
/// not trusted before it has taken an eighth of the flood's time, nor after twice that time. With
/// landmarks a search seldom slows down on its way, so it is given the whole of that.
fn is_bogged_down(
    Progress { expanded, first, least, .. }: Progress,
    flood_time: u64,
    has_landmarks: bool,
) -> bool {
    let (spent, flood) = (expanded as f64, flood_time as f64);
    let part = (first - least) as f64 / first.max(1) as f64;
    let done = part * part;
    let is_slow = !has_landmarks && spent >= flood / 8.0 && spent * (1.0 - done) >= flood * done;
    is_slow || spent >= 2.0 * flood
}
