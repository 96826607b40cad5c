//! Numbered jobs on several threads, with their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::support::{Control, Error, Result};

const STAGE: &str = "answering";

/// How much may go on at once.
#[derive(Clone, Copy)]
pub(super) struct Threads<'a> {
    pub(super) control: &'a Control,
    pub(super) count: usize,
    /// The results that may wait to be passed on.
    pub(super) waiting: usize,
}

impl Threads<'_> {
    /// Gives `each` the result of every job in order, on the calling thread, up to the first error.
    pub(super) fn run<T: Send, E: From<Error>>(
        self,
        jobs: usize,
        job: &(dyn Fn(usize, &Control) -> Result<T> + Sync),
        each: &mut dyn FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let total = Some(jobs as u64);
        if cfg!(target_family = "wasm") || self.count.min(jobs) <= 1 {
            return (0..jobs).try_for_each(|index| {
                self.control.report(STAGE, index as u64, total)?;
                each(job(index, &self.control.within(STAGE, index as u64, total))?)
            });
        }

        // Only this thread calls the callback. The workers just look whether they should stop.
        let stop = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&stop);
        let control = self.control.clone().on_progress(move |_| {
            if seen.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(self.waiting);
            for started in 0..self.count.min(jobs) {
                let (sender, next, control) = (sender.clone(), &next, &control);
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    loop {
                        let index = next.fetch_add(1, Relaxed);
                        if index >= jobs || sender.send((index, job(index, control))).is_err() {
                            break;
                        }
                    }
                });
                match worker {
                    Ok(_) => {}
                    Err(error) if started == 0 => return Err(Error::from(error).into()),
                    Err(_) => break,
                }
            }
            drop(sender);
            let result = self.deliver(&receiver, total, each);
            stop.store(true, Relaxed);
            result
        })
    }

    /// Passes numbered results on in order, until their senders are done.
    fn deliver<T, E: From<Error>>(
        self,
        receiver: &mpsc::Receiver<(usize, Result<T>)>,
        total: Option<u64>,
        each: &mut dyn FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut early, mut done) = (BTreeMap::new(), 0);
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok((index, result)) => drop(early.insert(index, result)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(result) = early.remove(&done) {
                each(result?)?;
                done += 1;
            }
            self.control.report(STAGE, done as u64, total)?;
        }
    }
}
