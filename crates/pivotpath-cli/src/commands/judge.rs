use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

use clap::Args;
use pivotpath::generate::Format;
use pivotpath::judge::{self, Program};

use super::Status;
use crate::console::Console;
use crate::failure::Result;
use crate::flags::PieceFlags;
use crate::output::Output;
use crate::signals::Hold;

/// Test your own solver, and shrink the first grid that it gets wrong
#[derive(Args)]
#[command(after_help = "\
The program is run once for each grid, without a shell. It reads the grid from standard input, and
prints the cost or -1 as its last line.

Examples:
  pivotpath judge -- python3 solution.py
  pivotpath judge --count 1000 --seed 7 --timeout 0.5 -- ./solution
  pivotpath judge --rules domino --format sized -- java -cp classes Main

Exit status: 0 passed; 1 a wrong answer, a crash or a time-out; 2 bad usage, or no such program.")]
pub(crate) struct Judge {
    /// The same seed gives the same grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many grids
    #[arg(long, value_name = "N", default_value_t = judge::Judge::COUNT)]
    count: u64,

    /// The seconds that the program may take on one grid
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, default_value_t = Program::TIMEOUT.as_secs_f64())]
    timeout: f64,

    /// How it is given the grid: json, rows, sized (rows after a line `ROWS COLS`) or pbm
    #[arg(long, default_value = "json")]
    format: Format,

    /// The program and its arguments
    #[arg(last = true, required = true)]
    program: Vec<OsString>,

    #[command(flatten)]
    piece: PieceFlags,
}

impl Judge {
    pub(super) fn run(&self, console: &Console, out: &mut Output) -> Result<Status> {
        let program = Program::new(&self.program[0])
            .args(&self.program[1..])
            .timeout(Duration::from_secs_f64(self.timeout))
            .format(self.format);
        let settings = self.piece.settings(console)?;
        let judge = judge::Judge::new().rules(&settings.rules(None)?).query(&settings.query());

        // The program is in a process group of its own, which Ctrl-C does not reach. Cancelling does.
        let hold = Hold::new()?;
        let (is_signalled, meter) = (hold.watcher(), console.clone());
        let control = settings.control().on_progress(move |progress| {
            meter.progress(progress);
            if is_signalled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let judge = judge.seed(self.seed).count(self.count).with_control(&control);
        let report = {
            #[cfg(target_os = "linux")]
            let _subreaper = crate::orphans::Subreaper::start();
            judge.run_program(&program)
        };
        console.clear_progress();
        drop(hold);

        let report = report?;
        writeln!(out, "{report}")?;
        Ok(if report.fault().is_some() { Status::Faulty } else { Status::Answered })
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let is_time = |seconds: &f64| *seconds > 0.0 && Duration::try_from_secs_f64(*seconds).is_ok();
    text.parse().ok().filter(is_time).ok_or("write a number of seconds above 0, such as 2 or 0.5")
}
