//! A start and goals.

use pivotpath::{Goal, Location, Start};
use pyo3::prelude::*;

use crate::values::Pair;

/// A start or a goal. Its row and column, or x and y, come in a tuple of their own only in metres.
#[derive(FromPyObject)]
enum End {
    /// A row, a column and perhaps a pose.
    Corner(i32, i32, Option<String>),
    /// A point and perhaps a yaw.
    Centre((f64, f64), Option<f64>),
}

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Query(pub(crate) pivotpath::Query);

#[pymethods]
impl Query {
    #[new]
    fn new(start: Option<End>, goals: Vec<End>, covered: Vec<Pair>) -> Self {
        let start = start.map(|end| match end {
            End::Corner(row, col, pose) => pose.into_iter().fold(Start::at(row, col), Start::pose),
            // The package lets no start through without a yaw, and the library refuses a NaN.
            End::Centre((x, y), yaw) => {
                Start::near(Location { x, y, yaw: yaw.unwrap_or(f64::NAN) })
            }
        });
        let goals = goals.into_iter().map(|end| match end {
            End::Corner(row, col, pose) => pose.into_iter().fold(Goal::at(row, col), Goal::pose),
            End::Centre((x, y), yaw) => yaw.into_iter().fold(Goal::near(x, y), Goal::facing),
        });
        let covers = covered.into_iter().map(|(row, col)| Goal::cover(row, col));
        let query = start.into_iter().fold(pivotpath::Query::new(), pivotpath::Query::start);
        Self(goals.chain(covers).fold(query, pivotpath::Query::goal))
    }
}
