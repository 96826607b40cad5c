//! Puzzles, and all that is asked of one.

use pivotpath::request::Problem;
use pivotpath::results::Findings;
use pivotpath::stored::Stored;
use pivotpath::{Answer, Cost, draw};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Result, as_argument, found};
use crate::flow::FlowField;
use crate::grid::{Grid, Map};
use crate::range::Range;
use crate::route::{Picture, Route};
use crate::rules::Rules;
use crate::setup::Setup;
use crate::values::{Named, Number, Triple, json, named, pair, placement, triple};
use crate::work;

/// Moves by name, or a pasted list of them.
#[derive(FromPyObject)]
enum Moves {
    Text(String),
    Names(Vec<String>),
}

/// The snake's cost from corner to corner, in one call.
#[pyfunction]
pub(crate) fn minimum_moves(py: Python<'_>, grid: &Grid) -> Result<Option<Number>> {
    let (snake, query) = (pivotpath::Rules::snake(), pivotpath::Query::new());
    Puzzle(pivotpath::Puzzle::under(grid.0.clone(), &snake, &query, &work::polling())?).cost(py)
}

#[pyclass(frozen, eq, module = "pivotpath._native")]
#[derive(PartialEq)]
pub(crate) struct Puzzle(pub(crate) pivotpath::Puzzle);

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn restore(stored: &[u8], map: &Map, rules: &Rules, max_memory: u64) -> Result<Self> {
        let puzzle: pivotpath::Puzzle = Stored::restore(stored, (&map.0, &rules.0))?;
        Ok(Self(puzzle.with_control(&work::polling().max_memory(max_memory))))
    }

    fn rules(&self) -> Rules {
        Rules(self.0.rules().clone())
    }

    fn max_memory(&self) -> u64 {
        self.0.control().limit()
    }

    fn store(&self) -> Vec<u8> {
        self.0.store()
    }

    /// Its map, if the request has made that differ from the one that it was set on.
    fn changed_map(&self, set_on: &Map) -> Option<Map> {
        (*self.0.map() != set_on.0).then(|| Map(self.0.map().clone()))
    }

    fn start(&self) -> Named {
        named(self.0.rules(), self.0.start())
    }

    fn goals(&self) -> Vec<Named> {
        self.0.goals().iter().map(|&goal| named(self.0.rules(), goal)).collect()
    }

    fn notes(&self) -> Vec<String> {
        self.0.worded_notes(as_argument)
    }

    fn fits(&self, at: Named) -> Result<bool> {
        Ok(self.0.fits(placement(self.0.rules(), at)?))
    }

    fn legal_moves(&self, at: Named) -> Result<Vec<(&str, Named)>> {
        self.0.rules().need_lattice("listing legal moves")?;
        let moves = self.0.legal_moves(placement(self.0.rules(), at)?);
        Ok(moves.map(|(step, to)| (step.name(), named(self.0.rules(), to))).collect())
    }

    fn after(&self, py: Python<'_>, moves: Vec<String>) -> Result<Self> {
        work::run(py, || self.0.after(moves)).map(Self)
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn picture(&self) -> Picture {
        Picture(draw::Picture::of_puzzle(&self.0))
    }

    fn locate(&self, at: Named) -> Result<Option<Triple>> {
        Ok(self.0.locate(placement(self.0.rules(), at)?).map(triple))
    }

    fn solve(&self, py: Python<'_>) -> Result<Option<Route>> {
        Ok(found(py, work::run(py, || self.0.solve())?)?.map(Route))
    }

    fn cost(&self, py: Python<'_>) -> Result<Option<Number>> {
        Ok(found(py, work::run(py, || self.0.cost())?)?.map(Number::from))
    }

    /// The digits of the number of routes.
    fn count(&self, py: Python<'_>, all: bool) -> Result<String> {
        Ok(work::run(py, || if all { self.0.count_all() } else { self.0.count() })?.to_string())
    }

    fn range(&self, py: Python<'_>, within: Option<f64>) -> Result<Range> {
        let range = || match within {
            Some(most) => self.0.cost_field_within(Cost::nearest(most)?),
            None => self.0.cost_field(),
        };
        work::run(py, range).map(Range)
    }

    fn flow_field(&self, py: Python<'_>) -> Result<FlowField> {
        work::run(py, || self.0.flow_field()).map(FlowField)
    }

    /// Floats by row, column and pose, with infinity for what is not reached. The row and column
    /// are those of the placement, or of a cart's centre.
    fn cost_field<'py>(
        &self,
        py: Python<'py>,
        within: Option<f64>,
        by_centre: bool,
    ) -> Result<Bound<'py, PyByteArray>> {
        let (cols, poses) = (self.0.grid().cols(), self.0.rules().poses().len());
        let len = self.0.grid().rows() * cols * poses * size_of::<f64>();
        let _memory = self.0.control().reserve("the cost field", len as u64)?;
        let Range(field) = self.range(py, within)?;
        Ok(PyByteArray::new_with(py, len, |bytes| {
            let (costs, _) = bytes.as_chunks_mut();
            Ok(work::run(py, || {
                costs.fill(f64::INFINITY.to_ne_bytes());
                field.for_each(|at, cost| {
                    let centre = self.0.rules().pose(at.pose).centre().filter(|_| by_centre);
                    let (row, col) = centre.map_or((0, 0), pair);
                    let (row, col) = (at.row + row, at.col + col);
                    // A footprint need not hold the point that it turns about.
                    if self.0.grid().contains((row, col)) {
                        let cell = row as usize * cols + col as usize;
                        costs[cell * poses + at.pose.index()] = cost.to_f64().to_ne_bytes();
                    }
                })
            })?)
        })?)
    }

    /// The route; the rest as JSON; the text; and the picture. `source` is what it was made of.
    #[pyo3(signature = (source = None))]
    fn explain(
        &self,
        py: Python<'_>,
        source: Option<(Py<Setup>, Py<Map>)>,
    ) -> Result<(Option<Route>, String, String, Picture)> {
        let explanation = work::run(py, || match source {
            Some((setup, map)) => {
                Problem::of(self.0.clone(), setup.get().0.clone(), map.get().0.clone()).explain()
            }
            None => self.0.explain(),
        })?;
        let (route, fields) = match explanation.answer() {
            Answer::Found(route) => {
                (Some(Route(route.clone())), json(&Findings::from(&explanation)))
            }
            Answer::NoRoute(_) => (None, json(&explanation)),
        };
        let text = explanation.worded(as_argument).to_string();
        Ok((route, fields, text, Picture(draw::Picture::explained(&explanation))))
    }

    /// As JSON, and in words.
    fn check(&self, py: Python<'_>, moves: Moves) -> Result<(String, String)> {
        let check = work::run(py, || match moves {
            Moves::Text(text) => self.0.check_text(&text),
            Moves::Names(names) => self.0.check(names),
        })?;
        Ok((json(&check), check.to_string()))
    }
}
