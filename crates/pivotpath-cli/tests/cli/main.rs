//! The command, run as a person or a script would run it.

mod generate;
mod harness;
mod limits;
#[cfg(unix)]
mod manual;
mod solve;
mod stored;
