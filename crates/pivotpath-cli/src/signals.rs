//! Putting off Ctrl-C and its like, for as long as there is something to clean up.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const FATAL: [c_int; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const FATAL: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

/// A handler cannot be taken back, so outside a [`Hold`] it does what the default would.
static FLAGS: LazyLock<io::Result<Flags>> = LazyLock::new(|| {
    let flags = Flags { is_fatal: Arc::new(true.into()), caught: Arc::default() };
    for signal in FATAL {
        flag::register_conditional_default(signal, Arc::clone(&flags.is_fatal))?;
        flag::register_usize(signal, Arc::clone(&flags.caught), signal as usize)?;
    }
    // With any handler, a write past `ulimit -f` fails as one to a full disk does.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(flags)
});

struct Flags {
    is_fatal: Arc<AtomicBool>,
    /// The number of the last signal, or 0.
    caught: Arc<AtomicUsize>,
}

/// While this lives, a signal that would end the process is only noted. It ends the process when
/// this is dropped, so that a shell sees the signal and stops its loop.
pub(crate) struct Hold(&'static Flags);

impl Hold {
    pub(crate) fn new() -> io::Result<Self> {
        let flags = FLAGS
            .as_ref()
            .map_err(|error| io::Error::other(format!("cannot watch for Ctrl-C: {error}")))?;
        flags.is_fatal.store(false, Ordering::SeqCst);
        Ok(Self(flags))
    }

    /// Tells whether a signal has come.
    pub(crate) fn watcher(&self) -> impl Fn() -> bool + use<> {
        let flags = self.0;
        move || flags.caught.load(Ordering::SeqCst) != 0
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.is_fatal.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.0.caught.load(Ordering::SeqCst) {
            // This fails only for a signal that does not exist.
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}
