//! The placements within a cost of a start.

use pivotpath::CostField;
use pyo3::prelude::*;

use crate::failure::Result;
use crate::puzzle::Puzzle;
use crate::route::Route;
use crate::settings::Settings;
use crate::values::{Named, Number, named, placement};
use crate::work;

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Range(pub(crate) CostField);

#[pymethods]
impl Range {
    fn puzzle(&self) -> Puzzle {
        Puzzle(self.0.puzzle().clone())
    }

    /// Each pose by its index.
    fn items(&self) -> Vec<(i32, i32, usize, Number)> {
        self.0.iter().map(|(at, cost)| (at.row, at.col, at.pose.index(), cost.into())).collect()
    }

    /// The cheapest placement in range that is one of the goals of `settings`.
    fn cheapest(&self, settings: &Settings) -> Result<Option<(Named, Number)>> {
        let cheapest = settings.0.cheapest_goal(&self.0)?;
        Ok(cheapest.map(|(at, cost)| (named(self.0.puzzle().rules(), at), cost.into())))
    }

    /// The route, and the puzzle that it solves.
    fn route_to(&self, py: Python<'_>, at: Named) -> Result<Option<(Route, Puzzle)>> {
        let at = placement(self.0.puzzle().rules(), at)?;
        let solved = |route| (Route(route), Puzzle(self.0.puzzle().towards(vec![at])));
        Ok(work::run(py, || self.0.route_to(at))?.map(solved))
    }
}
