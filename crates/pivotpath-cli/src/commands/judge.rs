use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use pivotpath::generate::Format;
use pivotpath::judge::{self, Program, Report, Sizes};
use pivotpath::{Control, Error};

use super::Status;
use crate::console::Console;
use crate::failure::{Failure, Result, file_name};
use crate::flags::PieceFlags;
use crate::inputs::Inputs;
use crate::output::Output;
use crate::signals::Hold;

/// Test your own solution: find a small grid that it gets wrong, and name its mistake
#[derive(Args)]
#[command(group = ArgGroup::new("job").args(["file", "program", "save"]).required(true).multiple(true))]
#[command(after_help = "\
A file's function is called on all grids in one process, as on LeetCode. A program after -- is run
once for each grid, without a shell. It reads the grid from standard input, and prints the cost or
-1 as its last line.

Examples:
  pivotpath judge solution.cpp
  pivotpath judge --count 1000 --seed 7 --timeout 0.5 -- ./solution
  pivotpath judge --rules domino --solvable --size 3..16 --format sized --save tests
  pivotpath judge --rules domino --cases tests Main.java

Exit status: 0 passed; 1 a wrong answer, a crash or a time-out; 2 bad usage, or a solution that
cannot be built or started.")]
pub(crate) struct Judge {
    /// A solution as LeetCode's editor holds it: .py, .js, .ts, .c, .cpp, .cs, .java, .kt, .rs or .go
    #[arg(conflicts_with = "program")]
    file: Vec<PathBuf>,

    /// The same seed gives the same grids, within one version
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many grids
    #[arg(long, value_name = "N", default_value_t = judge::Judge::COUNT)]
    count: u64,

    /// The greatest side, or a range; apart for rows and columns: 30, 3..16, 20x50, 1..9x1..9, but
    /// 20x20 is 20 [default: 100]
    #[arg(long, value_name = "SIDES")]
    size: Option<Sizes>,

    /// Only grids on which the piece has a route
    #[arg(long)]
    solvable: bool,

    /// Write the grids and their answers into this folder, as 001.in, 001.out and so on
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Use the grids in such a folder instead
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "count", "size", "solvable", "save"])]
    cases: Option<PathBuf>,

    /// The seconds that the solution may take on one grid
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, default_value_t = Program::TIMEOUT.as_secs_f64())]
    timeout: f64,

    /// How a grid is saved, and given to a program: json, rows, sized (rows after a line `ROWS COLS`) or pbm [default: json]
    #[arg(long)]
    format: Option<Format>,

    /// Instead of a file: a program and its arguments
    #[arg(last = true)]
    program: Vec<OsString>,

    #[command(flatten)]
    piece: PieceFlags,
}

impl Judge {
    pub(super) fn run(&self, console: &Console, out: &mut Output) -> Result<Status> {
        if self.file.len() > 1 {
            let help = "give one solution; a program and its arguments go after `--`";
            return Err(Error::input("several files are given").with_help(help).into());
        }
        let setup = Inputs::new(&self.piece, console)?.setup;
        let mut judge = judge::Judge::new().rules(&setup.rules(None)?).query(setup.query());
        judge = judge.seed(self.seed).count(self.count).solvable(self.solvable);
        if let Some(sizes) = &self.size {
            judge = judge.size(sizes.clone());
        }
        if let Some(folder) = &self.cases {
            judge = judge.cases(folder);
        }
        if let Some(frame) = setup.frame()? {
            judge = judge.with_frame(frame);
        }
        if let Some(folder) = &self.save {
            let count = cancellable(setup.control(), console, |control| {
                Ok(judge
                    .clone()
                    .with_control(control)
                    .save(folder, self.format.unwrap_or(Format::Json))?)
            })?;
            let cases = if count == 1 { "case" } else { "cases" };
            writeln!(out, "Saved {count} {cases} in {}.", file_name(folder))?;
            if self.file.is_empty() && self.program.is_empty() {
                return Ok(Status::Answered);
            }
        }

        let mut report = cancellable(setup.control(), console, |control| {
            self.report(&judge.with_control(control), control)
        })?;
        if let Err(error) = report.save_large_grid(std::env::temp_dir()) {
            console.note(format_args!("the grid could not be saved: {error}"));
        }
        writeln!(out, "{report}")?;
        Ok(if report.fault().is_some() { Status::Faulty } else { Status::Answered })
    }

    fn report(&self, judge: &judge::Judge, control: &Control) -> Result<Report> {
        #[cfg(target_os = "linux")]
        let _subreaper = crate::orphans::Subreaper::start();
        let mut program = match self.file.first() {
            Some(file) => Program::build(file, control)
                .map_err(Failure::in_file(file))?
                .map_err(Failure::Compile)?,
            None => Program::new(&self.program[0]).args(&self.program[1..]),
        };
        if let Some(format) = self.format {
            program = program.format(format);
        }
        Ok(judge.run_program(&program.timeout(Duration::from_secs_f64(self.timeout)))?)
    }
}

/// A signal cancels the work before it ends the command, so that the work can clean up: a save has
/// drafts, and a program is in a process group of its own, which Ctrl-C does not reach.
fn cancellable<T>(
    control: &Control,
    console: &Console,
    work: impl FnOnce(&Control) -> Result<T>,
) -> Result<T> {
    let hold = Hold::new()?;
    let (is_signalled, meter) = (hold.watcher(), console.clone());
    let result = work(&control.clone().on_progress(move |progress| {
        meter.progress(progress);
        if is_signalled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }));
    console.clear_progress();
    result
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let is_time = |seconds: &f64| *seconds > 0.0 && Duration::try_from_secs_f64(*seconds).is_ok();
    text.parse().ok().filter(is_time).ok_or("write a number of seconds above 0, such as 2 or 0.5")
}
