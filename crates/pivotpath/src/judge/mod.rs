//! Tries somebody's solver on generated grids, and shrinks the first that it gets wrong.
//!
//! ```
//! use std::ops::ControlFlow;
//! use pivotpath::judge::{Judge, Reply};
//!
//! // Right on an open grid only.
//! let report = Judge::new().run(|grid| {
//!     ControlFlow::Continue(Reply::Number(2.0 * grid.rows() as f64 - 3.0))
//! })?;
//! assert_eq!(report.fault().unwrap().grid().rows(), 2);
//! # Ok::<(), pivotpath::Error>(())
//! ```

mod cases;
mod mistakes;
mod program;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Duration;

use cases::Cases;
pub use program::Program;
pub use report::{Fault, Report};

use crate::{Control, Cost, Error, ErrorKind, Grid, Puzzle, Query, Result, Rules};

/// The settings for judging a solver. The same settings give the same grids, within one version.
///
/// Grids are square and the start is free. For the snake they are 2 to 100 a side.
#[derive(Clone, Debug)]
#[must_use]
pub struct Judge {
    rules: Rules,
    query: Query,
    seed: u64,
    count: u64,
    control: Control,
}

/// What a solver made of one grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// The cost, or -1 for no route. A cost that is not whole may be off by a millionth of itself.
    Number(f64),
    /// It crashed or gave no number. The text says how, and may have several lines.
    Failed(String),
    /// It was stopped after this long.
    TimedOut(Duration),
}

impl Judge {
    /// The default number of grids.
    pub const COUNT: u64 = 100;

    /// A judge of the snake, with seed 0.
    pub fn new() -> Self {
        let (rules, query, control) = (Rules::snake(), Query::new(), Control::new());
        Self { rules, query, seed: 0, count: Self::COUNT, control }
    }

    /// Sets the rules.
    pub fn rules(mut self, rules: &Rules) -> Self {
        self.rules = rules.clone();
        self
    }

    /// Sets the start and the goals. Every grid is then large enough to hold them.
    pub fn query(mut self, query: &Query) -> Self {
        self.query = query.clone();
        self
    }

    /// Sets the seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the number of grids.
    pub fn count(mut self, count: u64) -> Self {
        self.count = count;
        self
    }

    /// Puts the work under a memory limit and a progress callback.
    pub fn with_control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Judges a function, which is called once for each grid. It can break to end the judging.
    ///
    /// # Errors
    /// If the count is 0, the query suits no grid, or the solver or the control cancels.
    pub fn run(&self, mut solver: impl FnMut(&Grid) -> ControlFlow<(), Reply>) -> Result<Report> {
        self.judge(&mut |grid, _| {
            solver(grid)
                .continue_value()
                .ok_or_else(|| Error::new(ErrorKind::Cancelled, "cancelled"))
        })
    }

    /// Judges a program, which is run once for each grid.
    ///
    /// # Errors
    /// As [`run`](Self::run), or if the program cannot be started.
    pub fn run_program(&self, program: &Program) -> Result<Report> {
        self.judge(&mut |grid, control| program.run(grid, control))
    }

    fn judge(&self, solver: &mut Solver<'_>) -> Result<Report> {
        if self.count == 0 {
            return Err(Error::input("no solver can be judged on 0 grids"));
        }
        let mut cases = Cases::new(self)?;
        let mut report = Report::default();
        for index in 0..self.count {
            let control = self.control.within("judging", index, Some(self.count));
            control.report("judging", index, Some(self.count))?;
            let puzzle = cases.next(index, &control)?;
            let cost = puzzle.cost()?.found();
            let reply = solver(puzzle.grid(), &control)?;
            if !reply.agrees_with(cost) {
                let (shrunk, reply) = shrink::shrink(self, puzzle.clone(), reply, solver)?;
                report.fault = Some(Fault::new(&shrunk, reply, puzzle.grid().rows())?);
                break;
            }
            report.pass(puzzle.grid(), cost.is_some());
        }
        Ok(report)
    }

    fn puzzle(&self, grid: Grid, control: &Control) -> Result<Puzzle> {
        Ok(Puzzle::new(grid, &self.rules, &self.query)?.with_control(control))
    }
}

type Solver<'a> = dyn FnMut(&Grid, &Control) -> Result<Reply> + 'a;

impl Default for Judge {
    fn default() -> Self {
        Self::new()
    }
}

impl Reply {
    fn agrees_with(&self, cost: Option<Cost>) -> bool {
        let Self::Number(number) = self else { return false };
        let right = cost.map_or(-1.0, Cost::to_f64);
        let is_whole = cost.is_none_or(|cost| cost.to_whole().is_some());
        (number - right).abs() <= right.abs() * if is_whole { 1e-12 } else { 1e-6 }
    }
}
