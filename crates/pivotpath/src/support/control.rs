//! A memory limit, progress and cancellation for long work.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::support::remedy::{message, option};
use crate::{Error, ErrorKind, Result, limits};

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// How much memory a piece of work may take, and who hears how it is going.
///
/// ```
/// use std::ops::ControlFlow;
/// use pivotpath::{Control, ErrorKind, Grid, Puzzle, Query, Rules};
///
/// let impatient = Control::new().on_progress(|_| ControlFlow::Break(()));
/// let puzzle = Puzzle::new(Grid::new(999, 999)?, &Rules::snake(), &Query::new())?;
/// let error = puzzle.with_control(&impatient).solve().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Cancelled);
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone)]
pub struct Control {
    max_memory: u64,
    callback: Option<Arc<Callback>>,
}

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is going on, in a word for people, such as `searching`.
    pub stage: &'static str,
    /// How much of this stage is done, in a unit of its own.
    pub done: u64,
    /// The most there can be to do, if that is known. A stage may end sooner.
    pub total: Option<u64>,
}

impl Control {
    /// The default memory limit, and no callback.
    pub fn new() -> Self {
        Self { max_memory: limits::MEMORY, callback: None }
    }

    /// Refuses work that needs more than this many bytes.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Calls `callback` often during long work, from whichever thread does that work. If it breaks,
    /// the work ends with [`ErrorKind::Cancelled`].
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.callback = Some(Arc::new(callback));
        self
    }

    pub(crate) fn report(&self, stage: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        match self.callback.as_ref().map(|callback| callback(Progress { stage, done, total })) {
            Some(ControlFlow::Break(())) => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
            _ => Ok(()),
        }
    }

    /// A control for one step of a larger stage: whatever the step reports, the callback hears
    /// where the stage stands.
    pub(crate) fn within(&self, stage: &'static str, done: u64, total: Option<u64>) -> Self {
        match self.callback.clone() {
            Some(outer) => {
                self.clone().on_progress(move |_| outer(Progress { stage, done, total }))
            }
            None => self.clone(),
        }
    }

    pub(crate) fn limit(&self) -> u64 {
        self.max_memory
    }

    /// How many pieces of work of `each` bytes fit within the limit, besides `held` bytes.
    pub(crate) fn room_for(&self, each: u64, held: u64) -> usize {
        usize::try_from(self.max_memory.saturating_sub(held) / each.max(1)).unwrap_or(usize::MAX)
    }

    /// Refuses if `what` takes more than the limit, or than can be addressed.
    pub(crate) fn afford(&self, what: &str, bytes: u64) -> Result<()> {
        let most = self.max_memory.min(isize::MAX as u64);
        if bytes <= most {
            return Ok(());
        }
        Err(Error::limit(format_args!("the memory for {what}"), Bytes(most))
            .with_help(message!["raise it with ", option("max_memory")]))
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("max_memory", &self.max_memory).finish_non_exhaustive()
    }
}

/// Makes room for `more` items. Where the system has less memory than the limit allows, this is an
/// error and not an abort.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).or_else(|_| items.try_reserve_exact(more)).map_err(|_| {
        let size = Bytes((items.len() as u64 + more as u64) * size_of::<T>() as u64);
        Error::new(ErrorKind::Limit, format_args!("the system's memory limit refused {size}"))
    })
}

/// `vec![value; len]`, by way of [`reserve`].
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, value);
    Ok(items)
}

struct Bytes(u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let amount = (self.0 as f64 * 10.0 / (1u64 << (10 * power)) as f64).round() / 10.0;
        write!(f, "{amount} {}", ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize])
    }
}
