//! Many queries of one map.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use pivotpath::{Answer, Cost, Weight, read};
use pyo3::prelude::*;

use crate::failure::{Result, found};
use crate::flow::FlowField;
use crate::grid::Map;
use crate::puzzle::Puzzle;
use crate::range::Range;
use crate::route::Route;
use crate::rules::Rules;
use crate::setup::{Query, Setup};
use crate::values::{Number, Pair};
use crate::work;

/// A number that changes with each edit, and the map as it then was.
type Snapshot = (u64, Map);

type Each<'a> = &'a mut dyn FnMut(Answer<Cost>) -> pivotpath::Result<()>;
type Solved = (Puzzle, Option<Route>);
type FileOfQueries = (Vec<Query>, Vec<Option<String>>, Vec<String>);

/// Queries run side by side, and an edit waits for them. The lock is only ever waited for without
/// the interpreter's, which a query takes now and then to look for Ctrl-C.
#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Planner(RwLock<Edited>);

struct Edited {
    planner: pivotpath::Planner,
    edits: u64,
}

#[pymethods]
impl Planner {
    #[new]
    fn new(py: Python<'_>, map: &Map, setup: &Setup) -> Result<Self> {
        let planner = work::run(py, || setup.0.planner(map.0.clone()))?;
        Ok(Self(RwLock::new(Edited { planner, edits: 0 })))
    }

    fn rules(&self, py: Python<'_>) -> Result<Rules> {
        Ok(self.ask(py, |planner| Ok(Rules(planner.rules().clone())))?.0)
    }

    fn puzzle(&self, py: Python<'_>, query: &Query) -> Result<(Puzzle, Snapshot)> {
        self.ask(py, |planner| planner.puzzle(&query.0).map(Puzzle))
    }

    fn snapshot(&self, py: Python<'_>) -> Result<Snapshot> {
        Ok(self.ask(py, |_| Ok(()))?.1)
    }

    fn set_blocked(&self, py: Python<'_>, cell: Pair, blocked: bool) -> Result<()> {
        self.edit(py, |planner| planner.set_blocked(cell, blocked))
    }

    /// Gives the weight as it was rounded.
    fn set_weight(&self, py: Python<'_>, cell: Pair, weight: f64) -> Result<f64> {
        let weight = Weight::try_from(weight)?;
        self.edit(py, |planner| planner.set_weight(cell, weight))?;
        Ok(weight.to_f64())
    }

    fn set_obstacles(&self, py: Python<'_>, cells: Vec<Pair>) -> Result<()> {
        self.edit(py, |planner| planner.set_obstacles(cells))
    }

    fn prepare(&self, py: Python<'_>) -> Result<()> {
        self.ask(py, pivotpath::Planner::prepare).map(drop)
    }

    /// The queries in a file, their names, and the notes on them.
    fn read_queries(&self, py: Python<'_>, path: PathBuf) -> Result<FileOfQueries> {
        let ((all, notes), _) = self.ask(py, |planner| {
            let mut file = read::Queries::new(File::open(path)?, planner.map(), planner.rules())?;
            Ok((file.rest(planner.control())?, file.take_notes()))
        })?;
        Ok((all.queries.into_iter().map(Query).collect(), all.names, notes))
    }

    fn solve(&self, py: Python<'_>, query: &Query) -> Result<(Solved, Snapshot)> {
        let ((puzzle, answer), snapshot) =
            self.ask(py, |planner| Ok((planner.puzzle(&query.0)?, planner.solve(&query.0)?)))?;
        Ok(((Puzzle(puzzle), found(py, answer)?.map(Route)), snapshot))
    }

    fn cost(&self, py: Python<'_>, query: &Query) -> Result<Option<Number>> {
        Ok(found(py, self.ask(py, |planner| planner.cost(&query.0))?.0)?.map(Number::from))
    }

    fn range(&self, py: Python<'_>, query: &Query) -> Result<(Range, Snapshot)> {
        self.ask(py, |planner| planner.cost_field(&query.0).map(Range))
    }

    fn flow_field(&self, py: Python<'_>, query: &Query) -> Result<((Puzzle, FlowField), Snapshot)> {
        self.ask(py, |planner| {
            Ok((Puzzle(planner.puzzle(&query.0)?), FlowField(planner.flow_field(&query.0)?)))
        })
    }

    /// The stations in a file as the starts of a query, and their names.
    fn read_stations(&self, py: Python<'_>, path: PathBuf) -> Result<(Query, Vec<String>)> {
        let (stations, _) =
            self.ask(py, |it| read::stations(File::open(path)?, it.map(), it.rules()))?;
        let (names, places): (_, Vec<_>) =
            stations.into_iter().map(|it| (it.name, it.place)).unzip();
        Ok((Query(pivotpath::Query::new().starts(places)), names))
    }

    fn cost_matrix(
        &self,
        py: Python<'_>,
        query: &Query,
        threads: usize,
    ) -> Result<Vec<Vec<Option<Number>>>> {
        let costs = self.costs(py, |planner, each| planner.cost_matrix(&query.0, threads, each))?;
        let (stations, mut costs) = (costs.len().isqrt(), costs.into_iter());
        Ok((0..stations).map(|_| costs.by_ref().take(stations).collect()).collect())
    }

    fn solve_each(
        &self,
        py: Python<'_>,
        queries: Vec<Py<Query>>,
        threads: usize,
    ) -> Result<(Vec<Solved>, Snapshot)> {
        let (answers, snapshot) = self.ask(py, |planner| {
            let (queries, mut routes) = (unwrapped(&queries), Vec::new());
            let answered = planner.solve_each(&queries, threads, |answer| {
                let puzzle = Puzzle(planner.puzzle(&queries[routes.len()])?);
                routes.push((puzzle, answer.map(Route)));
                Ok(())
            });
            answered.map(|()| routes)
        })?;
        let solved = answers.into_iter().map(|(puzzle, answer)| Ok((puzzle, found(py, answer)?)));
        Ok((solved.collect::<Result<_>>()?, snapshot))
    }

    fn cost_each(
        &self,
        py: Python<'_>,
        queries: Vec<Py<Query>>,
        threads: usize,
    ) -> Result<Vec<Option<Number>>> {
        self.costs(py, |planner, each| planner.cost_each(&unwrapped(&queries), threads, each))
    }
}

impl Planner {
    /// The costs that a batch gives its second argument.
    fn costs(
        &self,
        py: Python<'_>,
        batch: impl FnOnce(&pivotpath::Planner, Each<'_>) -> pivotpath::Result<()> + Send,
    ) -> Result<Vec<Option<Number>>> {
        let mut costs = Vec::new();
        self.ask(py, |planner| {
            batch(planner, &mut |answer| {
                costs.push(answer.map(Number::from));
                Ok(())
            })
        })?;
        costs.into_iter().map(|answer| found(py, answer)).collect()
    }

    /// An answer, and the map that it holds for.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&pivotpath::Planner) -> pivotpath::Result<T> + Send,
    ) -> Result<(T, Snapshot)> {
        work::run(py, || {
            let Edited { planner, edits } = &*self.0.read().unwrap_or_else(PoisonError::into_inner);
            Ok((question(planner)?, (*edits, Map(planner.map().clone()))))
        })
    }

    fn edit(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut pivotpath::Planner) -> pivotpath::Result<()> + Send,
    ) -> Result<()> {
        work::run(py, || {
            let mut edited = self.0.write().unwrap_or_else(PoisonError::into_inner);
            edited.edits += 1;
            change(&mut edited.planner)
        })
    }
}

fn unwrapped(queries: &[Py<Query>]) -> Vec<pivotpath::Query> {
    queries.iter().map(|query| query.get().0.clone()).collect()
}
