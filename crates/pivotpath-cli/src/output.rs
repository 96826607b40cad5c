//! Standard output: results.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write, stdout};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::console::Console;
use crate::failure::Result;

/// Buffers results, and passes them on whole, so that an interrupt leaves no half line behind.
/// Only a single result of more than a mebibyte goes out in parts.
pub(crate) struct Output {
    console: Console,
    buffer: Vec<u8>,
    flushed: Instant,
    is_terminal: bool,
    failure: Option<io::ErrorKind>,
}

impl Output {
    pub(crate) fn new(console: &Console) -> Self {
        let (console, is_terminal) = (console.clone(), stdout().is_terminal());
        Self { console, buffer: Vec::new(), flushed: Instant::now(), is_terminal, failure: None }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether a write found the pipe closed.
    pub(crate) fn is_closed(&self) -> bool {
        self.failure == Some(io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes one result and a newline.
    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        writeln!(self, "{text}")?;
        self.end_result()
    }

    /// Writes one result as a line of JSON.
    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut *self, value).map_err(io::Error::from)?;
        self.line("")
    }

    /// Writes text with its colours where they are wanted, and without them elsewhere.
    pub(crate) fn write_styled(&mut self, text: &impl Display) -> Result<()> {
        let mut styled =
            anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&stdout()));
        write!(styled, "{text}")?;
        self.write_all(&styled.into_inner())?;
        self.end_result()
    }

    /// Marks the end of a result that was written in parts.
    pub(crate) fn end_result(&mut self) -> Result<()> {
        if self.is_terminal
            || self.buffer.len() >= 1 << 15
            || self.flushed.elapsed() > Duration::from_millis(50)
        {
            self.flush()?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= 1 << 20 {
            self.flush()?;
        }
        self.buffer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_terminal {
            self.console.clear_progress();
        }
        let mut stdout = stdout().lock();
        let result = stdout.write_all(&self.buffer).and_then(|()| stdout.flush());
        self.buffer.clear();
        self.flushed = Instant::now();
        result.map_err(|error| {
            self.failure = Some(error.kind());
            io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
        })
    }
}
