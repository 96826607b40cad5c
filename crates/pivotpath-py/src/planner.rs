//! Many queries of one map.

use std::fs::File;
use std::path::PathBuf;

use pivotpath::read;
use pyo3::prelude::*;

use crate::failure::Result;
use crate::grid::Map;
use crate::route::Route;
use crate::rules::Rules;
use crate::settings::Query;
use crate::values::Number;
use crate::work;

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Planner(pivotpath::Planner);

#[pymethods]
impl Planner {
    #[new]
    fn new(py: Python<'_>, map: &Map, rules: &Rules, max_memory: u64) -> Result<Self> {
        let planner = work::run(py, || pivotpath::Planner::new(map.0.clone(), &rules.0))?;
        Ok(Self(planner.with_control(&work::control(max_memory))))
    }

    fn prepare(&self, py: Python<'_>) -> Result<()> {
        work::run(py, || self.0.prepare())
    }

    fn read_queries(&self, py: Python<'_>, path: PathBuf) -> Result<Vec<Query>> {
        let read = || read::queries(File::open(path)?, self.0.map().grid(), self.0.rules());
        Ok(work::run(py, read)?.into_iter().map(Query).collect())
    }

    fn solve(&self, py: Python<'_>, query: &Query) -> Result<Option<Route>> {
        Ok(work::run(py, || self.0.solve(&query.0))?.found().map(Route))
    }

    fn cost(&self, py: Python<'_>, query: &Query) -> Result<Option<Number>> {
        Ok(work::run(py, || self.0.cost(&query.0))?.found().map(Number::from))
    }

    fn solve_each(
        &self,
        py: Python<'_>,
        queries: Vec<Py<Query>>,
        threads: usize,
    ) -> Result<Vec<Option<Route>>> {
        let mut routes = Vec::new();
        work::run(py, || {
            self.0.solve_each(&unwrapped(&queries), threads, |answer| {
                routes.push(answer.found().map(Route));
                Ok(())
            })
        })?;
        Ok(routes)
    }

    fn cost_each(
        &self,
        py: Python<'_>,
        queries: Vec<Py<Query>>,
        threads: usize,
    ) -> Result<Vec<Option<Number>>> {
        let mut costs = Vec::new();
        work::run(py, || {
            self.0.cost_each(&unwrapped(&queries), threads, |answer| {
                costs.push(answer.found().map(Number::from));
                Ok(())
            })
        })?;
        Ok(costs)
    }
}

fn unwrapped(queries: &[Py<Query>]) -> Vec<pivotpath::Query> {
    queries.iter().map(|query| query.get().0.clone()).collect()
}
