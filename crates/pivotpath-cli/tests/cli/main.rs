//! The command, run as a person or a script would run it.

mod check;
mod count;
mod crowds;
mod explain;
mod generate;
mod harness;
#[cfg(unix)]
mod judge;
mod levels;
mod limits;
#[cfg(unix)]
mod manual;
mod maps;
mod show;
mod solve;
mod stored;
mod vehicles;
