//! Maps from files and text.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pivotpath::read;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::{Result, as_argument};
use crate::grid::Map;
use crate::rules::Rules;
use crate::work;

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Options(read::Options);

#[pymethods]
impl Options {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "Python names each")]
    fn new(
        rules: Option<&Rules>,
        legend: Option<&str>,
        invert: bool,
        format: Option<&str>,
        threshold: Option<f64>,
        unknown_free: bool,
        resolution: Option<f64>,
        max_memory: u64,
    ) -> Result<Self> {
        type Own = read::Options;
        let options = Own::new().with_control(&work::control(max_memory));
        let options = options.invert(invert).unknown_free(unknown_free);
        let options = rules.map(|rules| &rules.0).into_iter().fold(options, Own::rules);
        let options = legend.map(str::parse).transpose()?.into_iter().fold(options, Own::legend);
        let options = format.map(str::parse).transpose()?.into_iter().fold(options, Own::format);
        let options = threshold.into_iter().fold(options, Own::threshold);
        Ok(Self(resolution.into_iter().fold(options, Own::resolution)))
    }
}

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Reader(Mutex<read::Reader<'static>>);

#[pymethods]
impl Reader {
    #[staticmethod]
    fn of(data: PyBackedBytes, options: &Options) -> Self {
        Self(read::Reader::new(Cursor::new(data), &options.0).into())
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, options: &Options) -> Result<Self> {
        Ok(Self(work::run(py, || read::Reader::open(path, &options.0))?.into()))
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
