//! Standard error: notes, failures and, on a terminal, progress.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pivotpath::{Control, Progress};

use crate::failure::{ASIDE, Failure};

/// Work that prints something this often needs no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub(crate) struct Console(Arc<Mutex<Meter>>);

struct Meter {
    silent_since: Instant,
    bar: Option<(&'static str, ProgressBar)>,
}

impl Console {
    pub(crate) fn new() -> Self {
        Self(Arc::new(Mutex::new(Meter { silent_since: Instant::now(), bar: None })))
    }

    /// A control that shows progress, if there is a terminal to show it on.
    pub(crate) fn control(&self) -> Control {
        if !stderr().is_terminal() {
            return Control::new();
        }
        let console = self.clone();
        Control::new().on_progress(move |progress| {
            console.progress(progress);
            ControlFlow::Continue(())
        })
    }

    /// Shows a bar, once the work has been silent for a while. It is hidden if there is no terminal.
    pub(crate) fn progress(&self, Progress { stage, done, total, .. }: Progress) {
        let mut meter = self.meter();
        if meter.silent_since.elapsed() < PATIENCE {
            return;
        }
        if let Some((_, bar)) = meter.bar.take_if(|(shown, _)| *shown != stage) {
            bar.finish_and_clear();
        }
        let (_, bar) = meter.bar.get_or_insert_with(|| {
            let template = match total {
                Some(_) => "{msg} [{bar:30}] {percent}%",
                None => "{msg} {spinner} {human_pos}",
            };
            let style =
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
            (
                stage,
                ProgressBar::no_length()
                    .with_style(style.progress_chars("=> "))
                    .with_message(stage),
            )
        });
        bar.update(|state| {
            state.set_len(total.unwrap_or(u64::MAX));
            state.set_pos(done);
        });
    }

    /// Makes way for other text on the terminal.
    pub(crate) fn clear_progress(&self) {
        let mut meter = self.meter();
        meter.silent_since = Instant::now();
        if let Some((_, bar)) = meter.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// `text` must be printable, as all that comes from the library is.
    pub(crate) fn note(&self, text: impl Display) {
        self.print(format_args!("{ASIDE}note{ASIDE:#}: {text}\n"));
    }

    pub(crate) fn fail(&self, failure: &Failure) {
        self.print(failure);
    }

    fn print(&self, text: impl Display) {
        self.clear_progress();
        // If standard error is gone, there is nowhere left to say so.
        let _ = anstream::stderr().write_all(text.to_string().as_bytes());
    }

    fn meter(&self) -> MutexGuard<'_, Meter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
