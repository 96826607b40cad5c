//! Replaying somebody's moves.

use std::collections::HashMap;
use std::fmt;

use crate::model::describe::Words;
use crate::{Answer, Cell, Control, Cost, Error, Placement, Puzzle, Result, Route, Rules};

/// What became of a list of moves. It prints as one line, in metres if the map has a frame.
///
/// ```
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
    /// The moves up to the first illegal one.
    legal: Route,
    end: Placement,
    optimum: Answer<Cost>,
    illegal: Option<Illegal>,
}

/// How good a list of moves is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Outside,
    Blocked(Cell),
    Avoided(Cell),
}

impl Puzzle {
    /// Makes the named moves from the start, and compares them with a cheapest route.
    ///
    /// # Errors
    /// If the rules have no move of some name in any pose, or as [`cost`](Self::cost).
    pub fn check(&self, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Check> {
        let mut named: HashMap<&str, Vec<u16>> = HashMap::new();
        for (step, index) in self.rules.moves().iter().zip(0..) {
            named.entry(step.name()).or_default().push(index);
        }
        let (mut end, mut steps, mut illegal) = (self.start(), Vec::new(), None);
        let start_fits = self.fits(end);
        for (number, name) in (1u64..).zip(moves) {
            let name = name.as_ref();
            let choices = named.get(name).ok_or_else(|| unknown(&self.rules, number, name))?;
            if number % 4096 == 0 {
                self.control.report("replaying", number, None)?;
            }
            if illegal.is_some() {
                continue;
            }
            let made = if start_fits {
                self.make(end, choices)
            } else {
                Err(Cause::Start(self.blockage().and_then(|why| why.cell)))
            };
            match made {
                Ok((index, next)) => {
                    steps.push(index);
                    end = next;
                }
                Err(why) => illegal = Some(Illegal { name: name.into(), why }),
            }
        }
        let puzzle = self.clone().with_control(&Control::new());
        Ok(Check { puzzle, legal: self.route(steps), end, optimum: self.strict().cost()?, illegal })
    }

    /// As [`check`](Self::check), for a list as it is pasted: names divided by spaces, commas or
    /// lines, perhaps in quotes and brackets, and perhaps after the cost that `solve` printed.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn check_text(&self, text: &str) -> Result<Check> {
        // Rules are free to call a move `2` or `R'`, so a name always wins over decoration.
        let mut names: Vec<&str> = self.rules.moves().iter().map(crate::Move::name).collect();
        names.sort_unstable();
        let is_name = |word: &str| names.binary_search(&word).is_ok();
        let words =
            text.split(|letter: char| letter.is_whitespace() || ",\u{feff}".contains(letter));
        let bare = words.map(|word| {
            let unquoted = word.trim_matches(['[', ']', '"']);
            let known = [word, unquoted].into_iter().find(|word| is_name(word));
            known.unwrap_or(word.trim_matches(['[', ']', '(', ')', '"', '\'']))
        });
        let mut moves = bare.filter(|word| !word.is_empty()).peekable();
        moves.next_if(|&word| !is_name(word) && (word == "-1" || word.parse::<Cost>().is_ok()));
        self.check(moves)
    }

    /// Makes the one of `choices`, which are indices of moves, that belongs to the pose.
    fn make(&self, from: Placement, choices: &[u16]) -> Result<(u16, Placement), Cause> {
        let mut moves =
            choices.iter().map(|&index| (index, &self.rules.moves()[usize::from(index)]));
        let (index, step) = moves.find(|(_, step)| step.from() == from.pose).ok_or(Cause::Pose)?;
        match self.obstacle(from, step) {
            None => Ok((index, step.apply(from))),
            Some(cell) if !self.grid().contains(cell) => Err(Cause::Outside),
            Some(cell) if self.grid().is_blocked(cell) => Err(Cause::Blocked(cell)),
            Some(cell) => Err(Cause::Avoided(cell)),
        }
    }
}

fn unknown(rules: &Rules, number: u64, name: &str) -> Error {
    let mut known: Vec<&str> = rules.moves().iter().map(crate::Move::name).collect();
    known.sort_unstable();
    known.dedup();
    let shown = &name[..name.floor_char_boundary(40)];
    let cut = if shown.len() < name.len() { "…" } else { "" };
    Error::input(format_args!("move {number} is `{shown}{cut}`, but the rules have no such move"))
        .with_help(format_args!("choose from {}", known.join(", ")))
}

impl Check {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match self.optimum() {
            _ if self.illegal.is_some() => Verdict::Illegal,
            Some(optimum) if self.puzzle.is_goal(self.end) && self.cost() == optimum => {
                Verdict::Optimal
            }
            Some(_) if self.puzzle.is_goal(self.end) => Verdict::Longer,
            _ => Verdict::Unfinished,
        }
    }

    /// The cost of the moves, up to the first illegal one.
    pub fn cost(&self) -> Cost {
        self.legal.cost()
    }

    /// The cost of a cheapest route, if there is a route.
    pub fn optimum(&self) -> Option<Cost> {
        self.optimum.clone().found()
    }

    /// The index, from 0, of the first illegal move.
    pub fn step(&self) -> Option<usize> {
        self.illegal.as_ref().map(|_| self.legal.moves().len())
    }

    /// The cell in the way of that move. `None` if it would leave the grid, or is not a move of
    /// that pose.
    pub fn cell(&self) -> Option<Cell> {
        match self.illegal.as_ref()?.why {
            Cause::Blocked(cell) | Cause::Avoided(cell) => Some(cell),
            Cause::Start(cell) => cell,
            Cause::Pose | Cause::Outside => None,
        }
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
        let (made, end) = (words.route(&self.legal), words.placement(self.end));
        write!(f, "{}: ", self.verdict().name())?;
        if let Some(Illegal { name, why }) = &self.illegal {
            write!(f, "move {}, `{name}` from {end}, ", self.legal.moves().len() + 1)?;
            return match *why {
                Cause::Start(Some(cell)) => {
                    write!(f, "cannot begin: {} is under the start", words.cell(cell))
                }
                Cause::Start(None) => f.write_str("cannot begin: the start overhangs the edge"),
                Cause::Pose => f.write_str("is not a move of that pose"),
                Cause::Outside => f.write_str("needs room outside the grid"),
                Cause::Blocked(cell) => write!(f, "needs {}, which is blocked", words.cell(cell)),
                Cause::Avoided(cell) => {
                    write!(f, "lands on {}, which that pose must avoid", words.cell(cell))
                }
            };
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{EXAMPLE, grid, puzzle};
    use crate::{Map, Move, Query};

    const BEST: &str = "right right cw right down down down down ccw right down";

    fn said(picture: &[&str], moves: &str) -> String {
        puzzle("snake", picture).check_text(moves).unwrap().to_string()
    }

    #[test]
    fn a_list_is_read_however_it_was_pasted() {
        let names: Vec<&str> = BEST.split(' ').collect();
        let json = format!("{names:?}");
        let python = json.replace('"', "'");
        for text in [&names.join(",\r\n"), &json, &python, &format!("\u{feff}11\n{BEST}\n")] {
            assert_eq!(said(&EXAMPLE, text), "optimal: 11 moves", "{text}");
        }
    }

    #[test]
    fn a_name_wins_over_decoration() {
        let builder = Rules::builder().pose("dot", "#");
        let moves = [Move::named("2").offset(0, 2), Move::named("R'").offset(0, 1)];
        let rules = moves.into_iter().fold(builder, crate::RulesBuilder::add_move).build().unwrap();
        let puzzle = Puzzle::new(grid(&["...."]), &rules, &Query::new()).unwrap();
        assert_eq!(puzzle.check_text(r#"["2", "R'"]"#).unwrap().verdict(), Verdict::Optimal);
    }

    #[test]
    fn legal_moves_may_be_longer_or_stop_short() {
        assert_eq!(
            said(&["..", ".."], "cw ccw down"),
            "longer: 3 moves, which is 2 more than the optimum of 1"
        );
        assert_eq!(
            said(&["..", ".."], "cw"),
            "unfinished: after 1 move the piece is at 0,0,vertical; the optimum is 1"
        );
    }

    #[test]
    fn the_first_illegal_move_is_named_with_what_is_in_its_way() {
        for (moves, expected) in [
            ("cw down", "move 1, `cw` from 0,0,horizontal, needs cell 1,1, which is blocked"),
            ("right right", "move 2, `right` from 0,1,horizontal, needs room outside the grid"),
            ("ccw", "move 1, `ccw` from 0,0,horizontal, is not a move of that pose"),
        ] {
            assert_eq!(said(&["...", ".#.", "..."], moves), format!("illegal: {expected}"));
        }
    }

    #[test]
    fn a_pose_may_not_land_on_a_cell_that_it_avoids() {
        let mut map = Map::from(grid(&["..", ".."]));
        map.avoid("vertical", (1, 0)).unwrap();
        let puzzle = Puzzle::new(map, &Rules::snake(), &Query::new()).unwrap();
        assert_eq!(puzzle.check(["cw"]).unwrap().cell(), Some(Cell::new(1, 0)));
    }

    #[test]
    fn nothing_is_optimal_from_a_blocked_start() {
        let blocked = puzzle("snake", &["#."]);
        assert_eq!(blocked.check_text("-1\n\n").unwrap().verdict(), Verdict::Unfinished);
        let check = blocked.check(["right"]).unwrap();
        assert_eq!((check.step(), check.cell()), (Some(0), Some(Cell::new(0, 0))));
    }

    #[test]
    fn an_unknown_name_is_an_error_even_after_an_illegal_move() {
        assert_eq!(
            puzzle("snake", &EXAMPLE).check(["down", "up"]).unwrap_err().to_string(),
            "move 2 is `up`, but the rules have no such move; choose from ccw, cw, down, right"
        );
    }

    #[test]
    fn json_counts_steps_from_zero() {
        let check = puzzle("snake", &EXAMPLE).check(["right", "down"]).unwrap();
        assert_eq!(
            serde_json::to_string(&check).unwrap(),
            r#"{"verdict":"illegal","cost":1,"optimum":11,"step":1,"cell":{"row":1,"col":1}}"#
        );
    }
}
