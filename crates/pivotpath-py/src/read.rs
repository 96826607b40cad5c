//! Maps from files and text.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pivotpath::read;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::failure::{Result, as_argument};
use crate::grid::Map;
use crate::setup::Setup;
use crate::work;

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Reader(Mutex<read::Reader<'static>>);

#[pymethods]
impl Reader {
    #[staticmethod]
    fn of(data: PyBackedBytes, setup: &Setup) -> Self {
        Self(read::Reader::new(Cursor::new(data), setup.0.reading()).into())
    }

    #[staticmethod]
    fn of_numbers(floats: PyBackedBytes, cols: usize, setup: &Setup) -> Self {
        Self(read::Reader::of_numbers(Cursor::new(floats), cols, setup.0.reading()).into())
    }

    #[staticmethod]
    fn of_rows(rows: Vec<Bound<'_, PyString>>, setup: &Setup) -> Self {
        let rows = rows.into_iter().map(|row| row.to_string_lossy().into_owned());
        Self(read::Reader::of_rows(rows, setup.0.reading()).into())
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, setup: &Setup) -> Result<Self> {
        Ok(Self(work::run(py, || read::Reader::open(path, setup.0.reading()))?.into()))
    }

    /// The map, and the notes on it.
    fn only_map(&self, py: Python<'_>) -> Result<(Map, Vec<String>)> {
        self.noted(py, |reader| reader.only_map().map(Map))
    }

    fn next_map(&self, py: Python<'_>) -> Result<(Option<Map>, Vec<String>)> {
        self.noted(py, |reader| Ok(reader.next_map()?.map(Map)))
    }
}

impl Reader {
    fn noted<T: Send>(
        &self,
        py: Python<'_>,
        read: fn(&mut read::Reader<'static>) -> pivotpath::Result<T>,
    ) -> Result<(T, Vec<String>)> {
        work::run(py, || {
            let mut reader = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            Ok((read(&mut reader)?, reader.take_worded_notes(as_argument)))
        })
    }
}
