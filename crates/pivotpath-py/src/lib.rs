//! `pivotpath._native`: handles on the library's values, which take and give plain Python ones.
//!
//! It is private to the package in `python/pivotpath`, which checks the arguments and makes the
//! public types. `_native.pyi` there has the signatures.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 gives arguments by value")]

mod cells;
mod failure;
mod flow;
mod generate;
mod grid;
mod judge;
mod planner;
mod puzzle;
mod range;
mod read;
mod route;
mod rules;
mod setup;
mod values;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        flow::FlowField,
        generate::Generator,
        grid::{Grid, Map},
        judge::Judge,
        planner::Planner,
        puzzle::{Puzzle, minimum_moves},
        range::Range,
        read::Reader,
        route::{Picture, Route},
        rules::Rules,
        setup::{Query, Setup, lattice_file},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MEMORY: u64 = pivotpath::limits::MEMORY;

    /// Runs the command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| pivotpath_cli::run(args))
    }
}
