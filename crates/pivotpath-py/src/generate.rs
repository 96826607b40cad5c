//! Grids from a seed.

use pivotpath::generate::Generator;
use pyo3::prelude::*;

use crate::failure::Result;
use crate::grid::Grid;
use crate::rules::Rules;
use crate::settings::Query;
use crate::values::{self, FrameParts};
use crate::work;

/// `series` is a seed and an index.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    size: (usize, usize),
    family: &str,
    density: Option<f64>,
    series: (u64, u64),
    solvable: Option<(Py<Rules>, Py<Query>, Option<FrameParts>)>,
    max_memory: u64,
) -> Result<Grid> {
    let generator = Generator::new(size.0, size.1)?.family(family.parse()?).seed(series.0);
    let mut generator = density.into_iter().fold(generator, Generator::density);
    if let Some((rules, query, frame)) = solvable {
        generator = generator.solvable(&rules.get().0, &query.get().0);
        if let Some(frame) = frame {
            generator = generator.with_frame(values::frame(frame)?);
        }
    }
    work::run(py, || generator.with_control(&work::control(max_memory)).grid(series.1)).map(Grid)
}
