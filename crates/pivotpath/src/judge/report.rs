//! What the judging found.

use std::fmt;

use super::Reply;
use crate::generate::Format;
use crate::model::describe::Words;
use crate::support::words::count;
use crate::{Answer, Control, Grid, Puzzle, Result, printable};

/// A larger grid is not drawn, since its rows would wrap.
const DRAWN: usize = 36;

/// How a solver fared. It prints as a line for a pass, or as all there is to know about the fault.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Report {
    passed: u64,
    solvable: u64,
    largest: usize,
    pub(super) fault: Option<Fault>,
}

/// A grid on which a solver fails, as small and as empty as it could be made.
#[derive(Clone, Debug)]
pub struct Fault {
    puzzle: Puzzle,
    reply: Reply,
    answer: Answer,
    /// The side of the grid before it was shrunk.
    first_side: usize,
}

impl Report {
    pub(super) fn pass(&mut self, grid: &Grid, is_solvable: bool) {
        self.passed += 1;
        self.solvable += u64::from(is_solvable);
        self.largest = self.largest.max(grid.rows());
    }

    /// The number of grids that were answered rightly, before any fault.
    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// The first fault. `None` if the solver passed.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }
}

impl Fault {
    pub(super) fn new(puzzle: &Puzzle, reply: Reply, first_side: usize) -> Result<Self> {
        let answer = puzzle.solve()?;
        Ok(Self { puzzle: puzzle.clone().with_control(&Control::new()), reply, answer, first_side })
    }

    /// The puzzle on the shrunk grid.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The shrunk grid.
    pub fn grid(&self) -> &Grid {
        self.puzzle.grid()
    }

    /// What the solver made of it.
    pub fn reply(&self) -> &Reply {
        &self.reply
    }

    /// The right answer.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }
}

/// Lines without a final newline.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { passed, solvable, largest, .. } = *self;
        let Some(fault) = &self.fault else {
            let grids = count(passed, "grid");
            return write!(
                f,
                "Passed {grids} of up to {largest}x{largest}, {solvable} with a route."
            );
        };
        let kind = match fault.reply {
            Reply::Number(_) => "Wrong answer",
            Reply::Failed(_) => "Failure",
            Reply::TimedOut(_) => "Time-out",
        };
        let (first, side) = (fault.first_side, fault.grid().rows());
        write!(f, "{kind} on grid {}", passed + 1)?;
        if side < first {
            write!(f, ", shrunk from {first}x{first} to {side}x{side}")?;
        }
        write!(f, ":\n\n{fault}")
    }
}

/// The grid, both answers and the right route, in lines without a final newline.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.grid().rows() <= DRAWN {
            for row in self.grid().to_string().lines() {
                f.write_str(" ")?;
                row.chars().try_for_each(|cell| write!(f, " {cell}"))?;
                writeln!(f)?;
            }
            writeln!(f)?;
        }
        let mut json = Vec::new();
        Format::Json.write(self.grid(), &mut json).map_err(|_| fmt::Error)?;
        write!(f, "grid:      {}yours:     ", String::from_utf8_lossy(&json))?;
        match &self.reply {
            Reply::Number(number) => write!(f, "{number}")?,
            Reply::TimedOut(time) => write!(f, "no answer within {} s", time.as_secs_f64())?,
            Reply::Failed(how) => {
                let lines: Vec<String> =
                    how.lines().map(|line| printable(&line.replace('\t', "  "))).collect();
                f.write_str(&lines.join("\n           "))?;
            }
        }
        match &self.answer {
            Answer::Found(route) if route.moves().len() == 0 => {
                f.write_str("\nexpected:  0, since the start is a goal")
            }
            Answer::Found(route) => write!(f, "\nexpected:  {}\nroute:     {route}", route.cost()),
            Answer::NoRoute(why) => {
                write!(f, "\nexpected:  -1, since {}", Words(&self.puzzle).no_route(*why))
            }
        }
    }
}
