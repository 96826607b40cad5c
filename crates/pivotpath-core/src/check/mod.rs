//! Replaying somebody's moves.

mod list;
mod replay;
#[cfg(test)]
mod tests;

use std::fmt;

use list::List;
use replay::Replay;

use crate::model::describe::Words;
use crate::model::level::Refusal;
use crate::model::{Answer, Cell, Cost, Placement, Puzzle, TileState};
use crate::support::Result;
use crate::support::words::count;

/// What became of a list of moves. It prints as one line, in metres if the map has a frame.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Cell, Grid, Puzzle, Query, Rules, Verdict};
///
/// let grid = Grid::from_rows(&[[0, 0, 0], [1, 0, 0]])?;
/// let puzzle = Puzzle::new(grid, &Rules::snake(), &Query::new())?;
/// assert_eq!(puzzle.check(["right", "down"])?.verdict(), Verdict::Optimal);
/// assert_eq!(puzzle.check_text("down, right")?.cell(), Some(Cell::new(1, 0)));
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    puzzle: Puzzle,
    /// The number of moves up to the first illegal one, their cost, and where they end.
    legal: usize,
    cost: Cost,
    end: Placement,
    tiles: TileState,
    optimum: Answer<Cost>,
    illegal: Option<Illegal>,
}

/// How good a list of moves is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Verdict {
    /// It ends at a goal, and no route is cheaper.
    Optimal,
    /// It ends at a goal, but another route is cheaper.
    Longer,
    /// Every move is legal, but it ends elsewhere.
    Unfinished,
    /// A move cannot be made.
    Illegal,
}

#[derive(Clone, Debug)]
struct Illegal {
    name: String,
    why: Cause,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    /// The piece does not fit at the start.
    Start(Option<Cell>),
    /// Only other poses have the move.
    Pose,
    Refused(Refusal),
}

impl Puzzle {
    /// Makes the named moves from the start, and compares them with a cheapest route.
    ///
    /// # Errors
    /// If the rules have no move of some name in any pose, or as [`cost`](Self::cost).
    pub fn check(&self, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Check> {
        let mut replay = Replay::new(self)?;
        moves.into_iter().try_for_each(|name| replay.push(name.as_ref()))?;
        replay.finish()
    }

    /// As [`check`](Self::check), for a list as it is pasted: names divided by spaces, commas or
    /// lines, perhaps in quotes and brackets, and perhaps after the cost that `solve` printed.
    /// LeetCode's `rotate clockwise` and `rotate counterclockwise` stand for `cw` and `ccw`.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn check_text(&self, text: &str) -> Result<Check> {
        let mut list = List::new(Replay::new(self)?);
        list.read(text)?;
        list.finish()
    }

    /// As [`check_text`](Self::check_text), for a list of any length, which is replayed as it
    /// comes. Its pieces end between words.
    ///
    /// # Errors
    /// As [`check`](Self::check), or the first error among the pieces.
    pub fn check_pieces(&self, pieces: impl IntoIterator<Item = Result<String>>) -> Result<Check> {
        let mut list = List::new(Replay::new(self)?);
        pieces.into_iter().try_for_each(|piece| list.read(&piece?))?;
        list.finish()
    }
}

impl Check {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        let is_finished = self.puzzle.is_finished(self.end, self.tiles);
        match self.optimum() {
            _ if self.illegal.is_some() => Verdict::Illegal,
            Some(optimum) if is_finished && self.cost() == optimum => Verdict::Optimal,
            Some(_) if is_finished => Verdict::Longer,
            _ => Verdict::Unfinished,
        }
    }

    /// The cost of the moves, up to the first illegal one.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The cost of a cheapest route, if there is a route.
    pub fn optimum(&self) -> Option<Cost> {
        self.optimum.clone().found()
    }

    /// The index, from 0, of the first illegal move.
    pub fn step(&self) -> Option<usize> {
        self.illegal.as_ref().map(|_| self.legal)
    }

    /// The cell in the way of that move. `None` if it would leave the grid, or is not a move of
    /// that pose.
    pub fn cell(&self) -> Option<Cell> {
        match self.illegal.as_ref()?.why {
            Cause::Refused(why) => Some(why.cell()).filter(|&it| self.puzzle.grid().contains(it)),
            Cause::Start(cell) => cell,
            Cause::Pose => None,
        }
    }

    /// The letter of the tile that refused that move, if one did.
    pub fn tile(&self) -> Option<char> {
        let cell = self.cell().filter(|&cell| !self.puzzle.grid().is_blocked(cell))?;
        Some(self.puzzle.map.tiles()?.tile(cell)?.0)
    }
}

impl Verdict {
    /// `optimal`, `longer`, `unfinished` or `illegal`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Words(&self.puzzle);
        let (made, end) = (words.length(self.legal, self.cost), words.placement(self.end));
        write!(f, "{}: ", self.verdict().name())?;
        if let Some(Illegal { name, why }) = &self.illegal {
            write!(f, "move {}, `{name}` from {end}, ", self.legal + 1)?;
            return match *why {
                Cause::Start(Some(cell)) => {
                    write!(f, "cannot begin: {} is under the start", words.cell(cell))
                }
                Cause::Start(None) => f.write_str("cannot begin: the start overhangs the edge"),
                Cause::Pose => f.write_str("is not a move of that pose"),
                Cause::Refused(why) => f.write_str(&why.describe(&self.puzzle)),
            };
        }
        let left =
            self.puzzle.map.tiles().map_or(0, |it| it.in_state(self.tiles).uncollected().count());
        let end = match left as u64 {
            0 => end,
            left => format!("{end}, with {} to collect", count(left, "cell")),
        };
        match (self.verdict(), &self.optimum) {
            (Verdict::Optimal, _) => f.write_str(&made),
            (Verdict::Longer, &Answer::Found(optimum)) => {
                let excess = words.cost(self.cost().checked_sub(optimum).unwrap_or_default());
                write!(
                    f,
                    "{made}, which is {excess} more than the optimum of {}",
                    words.cost(optimum)
                )
            }
            (_, &Answer::Found(optimum)) => {
                let optimum = words.cost(optimum);
                write!(f, "after {made} the piece is at {end}; the optimum is {optimum}")
            }
            (_, &Answer::NoRoute(why)) => {
                write!(f, "after {made} the piece is at {end}; {}", words.no_route(why))
            }
        }
    }
}
