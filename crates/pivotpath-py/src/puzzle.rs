//! Puzzles, and all that is asked of one.

use pivotpath::remedy::{Remedy, Value};
use pivotpath::stored::Stored;
use pivotpath::{Answer, Cost, draw};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::failure::{Result, as_argument};
use crate::grid::{Grid, Map};
use crate::range::Range;
use crate::route::{Picture, Route};
use crate::rules::Rules;
use crate::settings::{Query, Settings};
use crate::values::{Named, Number, Triple, named, pair, placement, triple};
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
    let puzzle = pivotpath::Puzzle::new(grid.0.clone(), &snake, &query)?;
    Puzzle::under(puzzle, pivotpath::limits::MEMORY).cost(py)
}

#[pyclass(frozen, eq, module = "pivotpath._native")]
#[derive(PartialEq)]
pub(crate) struct Puzzle(pub(crate) pivotpath::Puzzle);

impl Puzzle {
    pub(crate) fn under(puzzle: pivotpath::Puzzle, max_memory: u64) -> Self {
        Self(puzzle.with_control(&work::control(max_memory)))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(map: &Map, rules: &Rules, query: &Query, max_memory: u64) -> Result<Self> {
        Ok(Self::under(pivotpath::Puzzle::new(map.0.clone(), &rules.0, &query.0)?, max_memory))
    }

    #[staticmethod]
    fn restore(stored: &[u8], map: &Map, rules: &Rules, max_memory: u64) -> Result<Self> {
        Ok(Self::under(Stored::restore(stored, (&map.0, &rules.0))?, max_memory))
    }

    fn store(&self) -> Vec<u8> {
        self.0.store()
    }

    /// Its map, if obstacles make that differ from the one that it was set on.
    fn obstructed(&self, set_on: &Map) -> Option<Map> {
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
        let moves = self.0.legal_moves(placement(self.0.rules(), at)?);
        Ok(moves.map(|(step, to)| (step.name(), named(self.0.rules(), to))).collect())
    }

    fn locate(&self, at: Named) -> Result<Option<Triple>> {
        Ok(self.0.locate(placement(self.0.rules(), at)?).map(triple))
    }

    fn solve(&self, py: Python<'_>) -> Result<Option<Route>> {
        Ok(work::run(py, || self.0.solve())?.found().map(Route))
    }

    fn cost(&self, py: Python<'_>) -> Result<Option<Number>> {
        Ok(work::run(py, || self.0.cost())?.found().map(Number::from))
    }

    /// The digits of the number of routes.
    fn count(&self, py: Python<'_>, all: bool) -> Result<String> {
        Ok(work::run(py, || if all { self.0.count_all() } else { self.0.count() })?.to_string())
    }

    fn range(&self, py: Python<'_>, within: &str) -> Result<Range> {
        work::run(py, || self.0.cost_field_within(within.parse::<Cost>()?)).map(Range)
    }

    /// Floats by row, column and pose, with infinity for what is not reached. The row and column
    /// are those of the placement, or of a cart's centre.
    fn cost_field<'py>(
        &self,
        py: Python<'py>,
        within: Option<&str>,
        by_centre: bool,
    ) -> Result<Bound<'py, PyByteArray>> {
        let field = work::run(py, || match within {
            Some(most) => self.0.cost_field_within(most.parse::<Cost>()?),
            None => self.0.cost_field(),
        })?;
        let (cols, poses) = (self.0.grid().cols(), self.0.rules().poses().len());
        let len = self.0.grid().rows() * cols * poses * size_of::<f64>();
        Ok(PyByteArray::new_with(py, len, |bytes| {
            let (costs, _) = bytes.as_chunks_mut();
            py.detach(|| {
                costs.fill(f64::INFINITY.to_ne_bytes());
                for (at, cost) in field.iter() {
                    let centre = self.0.rules().pose(at.pose).centre().filter(|_| by_centre);
                    let (row, col) = centre.map_or((0, 0), pair);
                    let (row, col) = (at.row + row, at.col + col);
                    // A footprint need not hold the point that it turns about.
                    if self.0.grid().contains((row, col)) {
                        let cell = row as usize * cols + col as usize;
                        costs[cell * poses + at.pose.index()] = cost.to_f64().to_ne_bytes();
                    }
                }
            });
            Ok(())
        })?)
    }

    /// The fields of an explanation, by name.
    #[pyo3(signature = (settings = None, query = None))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        settings: Option<&Settings>,
        query: Option<&Query>,
    ) -> Result<Bound<'py, PyDict>> {
        let explanation = work::run(py, || match settings.zip(query) {
            Some((settings, query)) => settings.0.explain(&self.0, &query.0),
            None => self.0.explain(),
        })?;
        let why = match explanation.answer() {
            Answer::Found(_) => None,
            Answer::NoRoute(why) => Some(why),
        };
        let tallies = explanation.breakdown().into_iter();
        let tallies = tallies.map(|tally| (tally.name, tally.count, Number::from(tally.cost)));
        let repair = explanation.repair().map(|cells| cells.iter().copied().map(pair));

        let fields = PyDict::new(py);
        fields.set_item("route", explanation.answer().clone().found().map(Route))?;
        fields.set_item("reason", why.map(|why| why.reason.name()))?;
        fields.set_item("cell", why.and_then(|why| why.cell).map(pair))?;
        fields.set_item("breakdown", tallies.collect::<Vec<_>>())?;
        fields.set_item("unique", explanation.is_unique())?;
        fields.set_item("reachable_placements", explanation.reachable_placements())?;
        fields.set_item("nearest", explanation.nearest().map(|at| named(self.0.rules(), at)))?;
        fields.set_item("repair", repair.map(Vec::from_iter))?;
        let repaired_cost = explanation.repaired_route().map(|route| Number::from(route.cost()));
        fields.set_item("repaired_cost", repaired_cost)?;
        let remedies = explanation.remedies().map(|(options, cost)| {
            let options = options.iter().map(|Remedy { option, value }| match value {
                Some(Value::Text(text)) => (*option, Some(text), None),
                Some(Value::Number(number)) => (*option, None, Some(number)),
                _ => (*option, None, None),
            });
            (options.collect::<Vec<_>>(), Number::from(cost))
        });
        fields.set_item("remedies", remedies.collect::<Vec<_>>())?;
        fields.set_item("text", explanation.worded(as_argument).to_string())?;
        fields.set_item("picture", Picture(draw::Picture::explained(&explanation)))?;
        Ok(fields)
    }

    /// The fields of a check, by name.
    fn check<'py>(&self, py: Python<'py>, moves: Moves) -> Result<Bound<'py, PyDict>> {
        let check = work::run(py, || match moves {
            Moves::Text(text) => self.0.check_text(&text),
            Moves::Names(names) => self.0.check(names),
        })?;
        let fields = PyDict::new(py);
        fields.set_item("verdict", check.verdict().name())?;
        fields.set_item("cost", Number::from(check.cost()))?;
        fields.set_item("optimum", check.optimum().map(Number::from))?;
        fields.set_item("step", check.step())?;
        fields.set_item("cell", check.cell().map(pair))?;
        fields.set_item("text", check.to_string())?;
        Ok(fields)
    }
}
