//! The quick ways from Python's lists and arrays to a grid.
//!
//! Each takes only the usual case, and gives `None` for anything else. The package then goes the slow
//! way, which knows every type and finds the place of a fault.

use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pivotpath::{CellValue, Grid};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyTuple};

use crate::failure::Result;

/// Lists or tuples of 0 and 1, or of `False` and `True`.
pub(crate) fn from_lists(rows: &Bound<'_, PyAny>) -> Result<Option<Grid>> {
    let first = is_plain(rows).then(|| rows.get_item(0).ok()).flatten();
    let Some(first) = first.filter(is_plain) else { return Ok(None) };
    let mut grid = Grid::new(rows.len()?, first.len()?)?;
    for index in 0..grid.rows() {
        rows.py().check_signals()?;
        // Under the stable ABI each item would take us three calls. `bytearray` goes through a list
        // from the inside, in half the time.
        let row = Some(rows.get_item(index)?).filter(is_plain);
        let cells = row.and_then(|row| PyByteArray::from(&row).ok());
        if cells.is_none_or(|cells| grid.set_row(index, &cells.to_vec()).is_err()) {
            return Ok(None);
        }
    }
    Ok(Some(grid))
}

fn is_plain(items: &Bound<'_, PyAny>) -> bool {
    items.is_exact_instance_of::<PyList>() || items.is_exact_instance_of::<PyTuple>()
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
