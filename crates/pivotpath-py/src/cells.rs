//! The quick ways from Python's lists and arrays to a grid.
//!
//! Each takes only the usual case, and gives `None` for anything else. The package then goes the slow
//! way, which knows every type and finds the place of a fault.

use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pivotpath::{CellValue, Grid};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyTuple};

use crate::failure::Result;

/// Lists or tuples of 0 and 1, or of `False` and `True`.
pub(crate) fn from_lists(rows: &Bound<'_, PyAny>) -> Result<Option<Grid>> {
    let py = rows.py();
    let Some(rows) = tuple(rows) else { return Ok(None) };
    let Some(first) = rows.iter_borrowed().next().and_then(|row| tuple(&row)) else {
        return Ok(None);
    };
    // Python keeps one object for each of these values, so a cell is told by its address.
    let (zero, one) = (PyInt::new(py, 0), PyInt::new(py, 1));
    let (no, yes) = (PyBool::new(py, false), PyBool::new(py, true));
    let mut grid = Grid::new(rows.len(), first.len())?;
    let mut cells = vec![0; first.len()];
    for (index, row) in rows.iter_borrowed().enumerate() {
        py.check_signals()?;
        let Some(row) = tuple(&row).filter(|row| row.len() == cells.len()) else { return Ok(None) };
        for (cell, value) in cells.iter_mut().zip(row.iter_borrowed()) {
            let (free, blocked) = (value.is(&zero) | value.is(no), value.is(&one) | value.is(yes));
            *cell = 2 - 2 * u8::from(free) - u8::from(blocked);
        }
        if grid.set_row(index, &cells).is_err() {
            return Ok(None);
        }
    }
    Ok(Some(grid))
}

/// In the stable ABI, a copy as a tuple is quicker to go through than the list itself: its items
/// can be borrowed.
fn tuple<'py>(row: &Bound<'py, PyAny>) -> Option<Bound<'py, PyTuple>> {
    let list = row.cast_exact::<PyList>().map(PyListMethods::to_tuple);
    list.ok().or_else(|| row.cast_exact::<PyTuple>().ok().cloned())
}

/// A numpy array in C order, of unsigned integers or of floats. It is read where it lies.
pub(crate) fn from_array(array: &Bound<'_, PyAny>) -> Option<Grid> {
    let types = [of::<u8>, of::<u64>, of::<f64>, of::<u32>, of::<f32>, of::<u16>];
    types.into_iter().find_map(|read| read(array))
}

fn of<T: Element + CellValue>(array: &Bound<'_, PyAny>) -> Option<Grid> {
    let array = array.cast::<PyArray2<T>>().ok().filter(|array| array.is_c_contiguous())?;
    let array = array.try_readonly().ok()?;
    let mut grid = Grid::new(array.shape()[0], array.shape()[1]).ok()?;
    for (index, row) in array.as_slice().ok()?.chunks(grid.cols()).enumerate() {
        grid.set_row(index, row).ok()?;
    }
    Some(grid)
}
