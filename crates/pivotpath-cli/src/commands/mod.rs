//! One file a command.

mod check;
mod completions;
mod count;
mod explain;
mod field;
mod generate;
mod judge;
mod rules;
mod show;
mod solve;
mod stations;

use clap::{Parser, Subcommand};

use crate::console::Console;
use crate::failure::Result;
use crate::output::Output;

/// The fewest moves for a rigid piece that slides and turns on a grid
#[derive(Parser)]
#[command(name = "pivotpath", bin_name = "pivotpath", version, max_term_width = 100, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

const EXAMPLES: &str = "\
Examples:
  echo '[[0,0,0],[1,0,0]]' | pivotpath solve    the snake's fewest moves (LeetCode 1210)
  pivotpath show level.txt --piece 1x3 --play   watch a rod find its way
  pivotpath judge solution.py                   test your own solution

Exit status: 0 answered (also -1); 1 check or judge found a fault; 2 bad input or usage.";

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Show(show::Show),
    Explain(explain::Explain),
    Count(count::Count),
    Check(check::Check),
    Field(field::Field),
    Generate(generate::Generate),
    Judge(judge::Judge),
    Rules(rules::Rules),
    Completions(completions::Completions),
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Answered = 0,
    /// `check` or `judge` found a fault.
    Faulty = 1,
    Failed = 2,
}

impl Command {
    pub(crate) fn run(&self, console: &Console, out: &mut Output) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(console, out),
            Self::Show(command) => command.run(console, out),
            Self::Explain(command) => command.run(console, out),
            Self::Count(command) => command.run(console, out),
            Self::Check(command) => command.run(console, out),
            Self::Field(command) => command.run(console),
            Self::Generate(command) => command.run(console, out),
            Self::Judge(command) => command.run(console, out),
            Self::Rules(command) => command.run(out),
            Self::Completions(command) => command.run(out),
        }
    }
}
