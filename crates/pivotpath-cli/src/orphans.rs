//! Ending the processes that got out of a judged program's process group.
//!
//! This changes the whole process, so it is the command's business and not the library's.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// While this lives, a descendant that loses its parent becomes our child. Dropping it ends them all.
pub(crate) struct Subreaper(());

impl Subreaper {
    /// `None` if the system does not list children, or if we were started with some: their orphans
    /// could not be told from the program's.
    pub(crate) fn start() -> Option<Self> {
        children().filter(Vec::is_empty)?;
        set_child_subreaper(Some(getpid())).ok().map(|()| Self(()))
    }
}

impl Drop for Subreaper {
    fn drop(&mut self) {
        let end = |&child: &Pid| {
            let killed = kill_process(child, Signal::KILL);
            killed.and_then(|()| waitpid(Some(child), WaitOptions::empty())).is_ok()
        };
        // Each that ends leaves its own children to us.
        while children().unwrap_or_default().into_iter().filter(end).count() > 0 {}
        let _ = set_child_subreaper(None);
    }
}

/// Those of the main thread, which is the one that adopts.
fn children() -> Option<Vec<Pid>> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    list.ok()?.split_whitespace().map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
