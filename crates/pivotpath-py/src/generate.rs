//! Grids from a seed, and judging a function on such grids.

use std::ops::ControlFlow;

use pivotpath::generate::Generator;
use pivotpath::judge::{Judge, Reply};
use pyo3::prelude::*;

use crate::failure::Result;
use crate::grid::Grid;
use crate::rules::Rules;
use crate::settings::Query;
use crate::work;

/// A number, or how the function failed to give one.
#[derive(FromPyObject, IntoPyObject)]
pub(crate) enum Attempt {
    Number(f64),
    Failed(String),
}

/// How many grids passed, the grid and the attempt at fault, and all that as text.
type Judgement = (u64, Option<(Grid, Attempt)>, String);

/// `series` is a seed and an index.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    size: (usize, usize),
    family: &str,
    density: Option<f64>,
    series: (u64, u64),
    solvable: Option<(Py<Rules>, Py<Query>)>,
    max_memory: u64,
) -> Result<Grid> {
    let generator = Generator::new(size.0, size.1)?.family(family.parse()?).seed(series.0);
    let mut generator = density.into_iter().fold(generator, Generator::density);
    if let Some((rules, query)) = solvable {
        generator = generator.solvable(&rules.get().0, &query.get().0);
    }
    work::run(py, || generator.with_control(&work::control(max_memory)).grid(series.1)).map(Grid)
}

/// Whatever `attempt` raises ends the judging, and is raised again.
#[pyfunction]
pub(crate) fn judge(
    py: Python<'_>,
    attempt: Py<PyAny>,
    rules: &Rules,
    query: &Query,
    seed: u64,
    count: u64,
) -> Result<Judgement> {
    let control = work::control(pivotpath::limits::MEMORY);
    let judge = Judge::new().rules(&rules.0).query(&query.0).seed(seed).count(count);
    let solver = |grid: &pivotpath::Grid| match Python::attach(|py| {
        attempt.call1(py, (Grid(grid.clone()),))?.extract(py)
    }) {
        Ok(Attempt::Number(number)) => ControlFlow::Continue(Reply::Number(number)),
        Ok(Attempt::Failed(how)) => ControlFlow::Continue(Reply::Failed(how)),
        Err(error) => work::cancel(error),
    };
    let report = work::run(py, || judge.with_control(&control).run(solver))?;
    let fault = report.fault().map(|fault| {
        let attempt = match fault.reply() {
            &Reply::Number(number) => Attempt::Number(number),
            Reply::Failed(how) => Attempt::Failed(how.clone()),
            other => Attempt::Failed(format!("{other:?}")),
        };
        (Grid(fault.grid().clone()), attempt)
    });
    Ok((report.passed(), fault, report.to_string()))
}
