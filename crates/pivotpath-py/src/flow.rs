//! The way to the goals from everywhere.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::Result;
use crate::puzzle::Puzzle;
use crate::route::Route;
use crate::values::{Named, Number, named, placement};
use crate::work;

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct FlowField(pub(crate) pivotpath::FlowField);

#[pymethods]
impl FlowField {
    fn get(&self, at: Named) -> Result<Option<Number>> {
        Ok(self.0.get(placement(self.rules(), at)?).map(Number::from))
    }

    fn next(&self, at: Named) -> Result<Option<(&str, Named)>> {
        let next = self.0.next(placement(self.rules(), at)?);
        Ok(next.map(|(step, to)| (step.name(), named(self.rules(), to))))
    }

    /// The route, and the puzzle that it solves.
    fn route_from(&self, at: Named) -> Result<Option<(Route, Puzzle)>> {
        let start = placement(self.rules(), at)?;
        let solved = |route| (Route(route), Puzzle(self.0.puzzle().starting_at(start)));
        Ok(self.0.route_from(start).map(solved))
    }

    fn start_pose(&self) -> &str {
        self.rules().pose(self.rules().start_pose()).name()
    }

    fn move_names(&self) -> Vec<&str> {
        self.rules().moves().iter().map(pivotpath::Move::name).collect()
    }

    /// The bytes of the costs and of the moves.
    fn arrays<'py>(&self, py: Python<'py>) -> Result<[Bound<'py, PyByteArray>; 2]> {
        let (costs, moves) = work::run(py, || self.0.to_arrays())?;
        let costs = costs.into_iter().map(f64::to_ne_bytes).collect::<Vec<_>>();
        let moves = moves.into_iter().map(i16::to_ne_bytes).collect::<Vec<_>>();
        Ok([costs.as_flattened(), moves.as_flattened()].map(|bytes| PyByteArray::new(py, bytes)))
    }
}

impl FlowField {
    fn rules(&self) -> &pivotpath::Rules {
        self.0.puzzle().rules()
    }
}
