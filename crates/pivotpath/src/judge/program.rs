//! Running somebody's program on one grid.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Reply;
use crate::generate::Format;
use crate::{Control, Error, ErrorKind, Grid, Result};

/// The bytes that a program may write to each of its two outputs.
const OUTPUT: usize = 16 << 20;
/// How much of the end of each is kept.
const KEPT: usize = 16 << 10;
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for the end of the output, which a process that has left the group may hold.
const GRACE: Duration = Duration::from_millis(500);

/// A solver that reads one grid from its standard input, and prints the cost or -1 as its last line.
///
/// It is run without a shell, and stopped if it takes too long or prints more than 16 MiB. On Unix
/// it gets a process group of its own, all of which is killed after each grid and on cancelling.
#[derive(Clone, Debug)]
#[must_use]
pub struct Program {
    path: OsString,
    args: Vec<OsString>,
    timeout: Duration,
    format: Format,
}

impl Program {
    /// The default time for one grid.
    pub const TIMEOUT: Duration = Duration::from_secs(5);

    /// The program at this path, or of this name in `PATH`.
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { path: path.into(), args: Vec::new(), timeout: Self::TIMEOUT, format: Format::Json }
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the time for one grid, from the program's start to its end.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Sets how the grid is written. The default is [`Format::Json`].
    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    pub(super) fn run(&self, grid: &Grid, control: &Control) -> Result<Reply> {
        let mut input = Vec::new();
        self.format.write(grid, &mut input)?;
        let mut group =
            ProcessGroup::spawn(Command::new(&self.path).args(&self.args)).map_err(|error| {
                Error::new(
                    ErrorKind::Io,
                    format_args!("cannot run `{}`: {error}", self.path.display()),
                )
                .with_help("give the program and each of its arguments as separate words")
            })?;
        let began = Instant::now();
        if let Some(mut stdin) = group.child.stdin.take() {
            // A program is free to answer without reading it all.
            thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        }
        let stdout = Tail::follow(group.child.stdout.take())?;
        let stderr = Tail::follow(group.child.stderr.take())?;
        let floods = || stdout.overflowed() || stderr.overflowed();
        while !group.has_ended()? && !floods() {
            control.report("judging", 0, None)?;
            if began.elapsed() > self.timeout {
                return Ok(Reply::TimedOut(self.timeout));
            }
            thread::sleep(POLL);
        }
        let status = group.end()?;
        let (printed, errors) = (stdout.text(), stderr.text());
        let last = printed.lines().map(str::trim).rfind(|line| !line.is_empty());
        let how = match (last, last.and_then(|line| line.parse::<f64>().ok())) {
            _ if floods() => {
                return Ok(Reply::Failed(format!("it printed more than {} MiB", OUTPUT >> 20)));
            }
            _ if !status.success() => format!("it ended with {status}"),
            (_, Some(number)) => return Ok(Reply::Number(number)),
            (Some(line), None) => {
                format!("its last line is `{}`, which is not a number", clipped(line))
            }
            (None, None) => "it printed nothing".into(),
        };
        let lines: Vec<&str> = errors.trim_end().lines().collect();
        let shown = match lines.len() {
            ..=12 => lines,
            all => [&lines[..4], &["…"], &lines[all - 7..]].concat(),
        };
        Ok(Reply::Failed(shown.into_iter().fold(how, |how, line| how + "\n| " + &clipped(line))))
    }
}

fn clipped(line: &str) -> String {
    match line.char_indices().nth(160) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.into(),
    }
}

/// A child and all that it starts. Dropping it ends them.
struct ProcessGroup {
    child: Child,
    status: Option<ExitStatus>,
}

impl ProcessGroup {
    fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self { child: command.spawn()?, status: None })
    }

    /// The child is not reaped, so that the group's id stays ours until the group is killed.
    #[cfg(unix)]
    fn has_ended(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    #[cfg(not(unix))]
    fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Either kill fails only if there is nothing left to kill.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        Ok(*self.status.insert(self.child.wait()?))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// The end of an output, which a thread reads so that the program never waits to write.
struct Tail {
    shared: Arc<(Mutex<Vec<u8>>, AtomicBool)>,
    reader: JoinHandle<()>,
}

impl Tail {
    fn follow(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let shared = Arc::new((Mutex::new(Vec::new()), AtomicBool::new(false)));
        let own = Arc::clone(&shared);
        let reader = thread::Builder::new().spawn(move || {
            let Some(pipe) = pipe else { return };
            let copied = io::copy(&mut pipe.take(OUTPUT as u64 + 1), &mut TailWriter(&own.0));
            own.1.store(copied.is_ok_and(|bytes| bytes > OUTPUT as u64), Ordering::Release);
        })?;
        Ok(Self { shared, reader })
    }

    fn overflowed(&self) -> bool {
        self.shared.1.load(Ordering::Acquire)
    }

    fn text(&self) -> String {
        let began = Instant::now();
        while !self.reader.is_finished() && began.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        String::from_utf8_lossy(&self.shared.0.lock().unwrap_or_else(PoisonError::into_inner))
            .into()
    }
}

/// Keeps the last bytes written to it.
struct TailWriter<'a>(&'a Mutex<Vec<u8>>);

impl Write for TailWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(bytes);
        let surplus = kept.len().saturating_sub(KEPT);
        kept.drain(..surplus);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
