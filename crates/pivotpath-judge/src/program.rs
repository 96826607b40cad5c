//! Asking somebody's program about one grid.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pivotpath_core::generate::Format;
use pivotpath_core::{Control, Result};

use crate::case::Case;
use crate::process::{self, OUTPUT_LIMIT, Outcome};
use crate::reply::{Reply, truncated};
use crate::solver::{Attempt, Solver, State};
use crate::source::build::{self, Build, CompileError};
use crate::worker::Worker;

/// A solver that reads one grid from its standard input, and prints the cost or -1 as its last line.
/// Or a function of a grid, [built](Self::build) from its source.
///
/// It is run without a shell, and stopped if it takes too long or prints more than 16 MiB. On Unix
/// it gets a process group of its own, all of which is killed when it is done and on cancelling.
#[derive(Clone, Debug)]
#[must_use]
pub struct Program {
    /// The program, and then its arguments.
    words: Vec<OsString>,
    timeout: Duration,
    pub(crate) format: Option<Format>,
    build: Option<Arc<Build>>,
}

impl Program {
    /// The default time for one grid.
    pub const TIMEOUT: Duration = Duration::from_secs(5);

    /// The program at this path, or of this name in `PATH`.
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { words: vec![path.into()], timeout: Self::TIMEOUT, format: None, build: None }
    }

    /// Builds a solution in Python, JavaScript, TypeScript, C, C++, C#, Java, Kotlin, Rust or Go, as
    /// its extension says.
    ///
    /// The file holds a function of a grid, as LeetCode's editor does, or else a whole program. It is
    /// built in a temporary folder, which goes when the last clone of the program is dropped.
    ///
    /// # Errors
    /// If the file cannot be read or has no such function, its language's tools are missing, or the
    /// work is cancelled. The inner error holds what the compiler has against the solution.
    pub fn build(file: impl AsRef<Path>, control: &Control) -> Result<Result<Self, CompileError>> {
        Ok(Build::new(file.as_ref(), control)?.map(|build| Self {
            words: build.run.clone(),
            build: Some(Arc::new(build)),
            ..Self::new("")
        }))
    }

    /// Whether a file is a solution to [`build`](Self::build), by its extension and the name of its
    /// function.
    pub fn is_solution(file: impl AsRef<Path>) -> bool {
        build::is_solution(file.as_ref())
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the time for one grid: that of a built function's call, or of a program's whole run.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Sets how the grid is written. By default, a generated one is written as [`Format::Json`], and
    /// a file of [`Judge::cases`](crate::Judge::cases) is sent as it is.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    pub(crate) fn runner(&self) -> Runner<'_> {
        Runner { program: self, worker: None }
    }

    pub(crate) fn caveat(&self) -> Option<&'static str> {
        self.build.as_ref()?.caveat
    }

    fn calls_function(&self) -> bool {
        self.build.as_ref().is_some_and(|build| build.calls_function)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .envs(self.build.iter().flat_map(|it| it.environment.clone()));
        command
    }

    fn input(&self, case: &Case) -> Result<Vec<u8>> {
        let mut input = Vec::new();
        match (&case.file, self.format) {
            (Some(file), None) => input = fs::read(file)?,
            (_, format) => format.unwrap_or(Format::Json).write(case.grid(), &mut input)?,
        }
        Ok(input)
    }

    fn reply(&self, outcome: Outcome) -> Reply {
        let number = |text: &str, what| {
            let how = |_| format!("{what} `{}`, which is not a number", truncated(text));
            text.parse().map(Reply::Number).map_err(how)
        };
        let (status, stdout, stderr) = match outcome {
            Outcome::Answered(answer) => {
                return number(&answer, "it returned").unwrap_or_else(Reply::Failed);
            }
            Outcome::Exited { status, stdout, stderr } => (status, stdout, stderr),
            Outcome::TimedOut(limit) => return Reply::TimedOut(limit),
            Outcome::TooMuchOutput => {
                return Reply::Failed(format!("it printed more than {} MiB", OUTPUT_LIMIT >> 20));
            }
        };
        let reply = match stdout.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            _ if !status.success() => Err(format!("it ended with {status}").replacen(':', "", 1)),
            _ if self.calls_function() => Err("it exited before its function returned".into()),
            Some(line) => number(line, "its last line is"),
            None => Err("it printed nothing".into()),
        };
        reply.unwrap_or_else(|how| {
            let traceback = self.build.as_ref().map(|build| build.messages.traceback(&stderr));
            Reply::Failed(with_stderr(how, &traceback.unwrap_or(stderr)))
        })
    }
}

/// A program while it is being judged.
pub(crate) struct Runner<'a> {
    program: &'a Program,
    /// The process of a built function, from its first call until it fails to answer.
    worker: Option<Worker>,
}

impl Runner<'_> {
    fn call(&mut self, case: &Case, limit: Duration) -> Result<(Outcome, Duration)> {
        let (program, control) = (self.program, case.puzzle.control());
        let mut worker = if let Some(worker) = self.worker.take() {
            worker
        } else {
            let mut worker = Worker::spawn(program.command(), &program.input(case)?)?;
            // A short limit is meant for the function, and not for its runtime's start-up.
            match timed(|| worker.next_line(program.timeout.max(Program::TIMEOUT), control))? {
                (Outcome::Answered(_), _) => worker,
                failed => return Ok(failed),
            }
        };
        worker.send(case.grid())?;
        let (outcome, time) = timed(|| worker.next_line(limit, control))?;
        self.worker = matches!(outcome, Outcome::Answered(_)).then_some(worker);
        Ok((outcome, time))
    }
}

impl Solver for Runner<'_> {
    fn solve(&mut self, case: &Case, limit: Option<Duration>) -> Result<Attempt> {
        let program = self.program;
        let limit = program.timeout.min(limit.unwrap_or(Duration::MAX));
        let (outcome, time) = if program.calls_function() {
            self.call(case, limit)?
        } else {
            let input = program.input(case)?;
            timed(|| process::run(&mut program.command(), input, limit, case.puzzle.control()))?
        };
        Ok(Attempt::new(case, program.reply(outcome), time))
    }

    fn state(&self) -> State {
        if self.program.calls_function() { State::Resettable } else { State::None }
    }

    fn reset(&mut self) {
        self.worker = None;
    }
}

fn timed(wait: impl FnOnce() -> Result<Outcome>) -> Result<(Outcome, Duration)> {
    let began = Instant::now();
    Ok((wait()?, began.elapsed()))
}

/// `how`, and under it the beginning and the end of what the program wrote to standard error.
fn with_stderr(how: String, stderr: &str) -> String {
    let lines: Vec<&str> = stderr.trim().lines().collect();
    let shown = match lines.len() {
        ..=12 => lines,
        all => [&lines[..4], &["…"], &lines[all - 7..]].concat(),
    };
    shown.into_iter().fold(how, |how, line| how + "\n| " + &truncated(line))
}
