//! Grids from JavaScript, and back.

use pivotpath::read::Reader;
use pivotpath::{Cell, Grid};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::options::setup;
use crate::wording::wording;

/// A map, and what its reader had to say.
#[wasm_bindgen(js_name = GridMap)]
pub(crate) struct Map {
    pub(crate) map: pivotpath::Map,
    notes: Vec<String>,
}

#[wasm_bindgen(js_class = GridMap)]
impl Map {
    /// From `cells`, cut into rows of these lengths.
    #[wasm_bindgen(js_name = fromRows)]
    pub fn from_rows(mut cells: &[u8], lengths: &[u32]) -> Result<Self> {
        let rows = lengths.iter().map(|&length| cells.split_off(..length as usize));
        let rows: Vec<&[u8]> = rows.map(Option::unwrap_or_default).collect();
        Ok(Grid::from_rows(&rows)?.into())
    }

    /// The one grid in a file or in pasted text.
    /// With `for_any_query`, its ends are given later.
    pub fn read(bytes: &[u8], options: &str, for_any_query: bool) -> Result<Self> {
        let setup = setup(options)?;
        let setup = if for_any_query { setup.for_any_query() } else { setup };
        Self::of(Reader::new(bytes, setup.reading()))
    }

    /// From the bytes of a `Float64Array`, which mean what those numbers would in a text.
    #[wasm_bindgen(js_name = fromNumbers)]
    pub fn from_numbers(floats: &[u8], cols: usize, options: &str) -> Result<Self> {
        Self::of(Reader::of_numbers(floats, cols, setup(options)?.reading()))
    }

    /// With the weights of `layer`, and blocked wherever either is.
    pub fn weighed(&self, layer: &Self) -> Result<Self> {
        let notes = [&self.notes[..], &layer.notes].concat();
        Ok(Self { map: self.map.with_weights_of(&layer.map)?, notes })
    }

    pub fn rows(&self) -> usize {
        self.map.grid().rows()
    }

    pub fn cols(&self) -> usize {
        self.map.grid().cols()
    }

    /// 1 for each blocked cell, row by row.
    pub fn cells(&self) -> Result<Vec<u8>> {
        let grid = self.map.grid();
        mask(grid, |cell| grid.is_blocked(cell))
    }

    /// 1 for each cell that the pose must avoid.
    pub fn avoided(&self, pose: &str) -> Result<Vec<u8>> {
        mask(self.map.grid(), |cell| self.map.avoids(pose, cell))
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

impl Map {
    fn of(mut reader: Reader<'_>) -> Result<Self> {
        Ok(Self { map: reader.only_map()?, notes: reader.take_worded_notes(wording) })
    }
}

impl<T: Into<pivotpath::Map>> From<T> for Map {
    fn from(map: T) -> Self {
        Self { map: map.into(), notes: Vec::new() }
    }
}

/// A byte for each cell of the grid, row by row.
pub(crate) fn mask(grid: &Grid, is_set: impl Fn(Cell) -> bool) -> Result<Vec<u8>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(rows.saturating_mul(cols)).map_err(|_| {
        Failure::limit(format_args!("{rows}x{cols} cells do not fit in WebAssembly's memory"))
    })?;
    for row in 0..rows as i32 {
        bytes.extend((0..cols as i32).map(|col| u8::from(is_set(Cell::new(row, col)))));
    }
    Ok(bytes)
}
