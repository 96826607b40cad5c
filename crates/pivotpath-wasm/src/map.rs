//! Grids from JavaScript, and back.

use pivotpath::{Cost, Error, Grid, Puzzle, Query, Rules, Weight};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;

/// A map, and what its reader had to say.
#[wasm_bindgen(js_name = GridMap)]
pub(crate) struct Map {
    pub(crate) map: pivotpath::Map,
    pub(crate) notes: Vec<String>,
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

    /// From a weight for each cell, in rows of `cols`. Negative and infinite ones block.
    #[wasm_bindgen(js_name = fromWeights)]
    pub fn from_weights(values: &[f64], cols: usize) -> Result<Self> {
        let mut grid = Grid::new(values.len() / cols.max(1), cols)?;
        let mut weights = Vec::with_capacity(values.len());
        for (index, &value) in values.iter().enumerate() {
            let (row, col) = ((index / cols) as i32, (index % cols) as i32);
            let is_blocked = value < 0.0 || value.is_infinite();
            if is_blocked {
                grid.set((row, col), true)?;
            }
            let at_fault = |error: Error| error.prefixed(format_args!("row {row}, column {col}: "));
            weights.push(Weight::try_from(if is_blocked { 1.0 } else { value }).map_err(at_fault)?);
        }
        let mut map = Self::from(grid);
        map.map.set_weights(&weights)?;
        Ok(map)
    }

    /// The snake's fewest moves from corner to corner.
    #[wasm_bindgen(js_name = minimumMoves)]
    pub fn minimum_moves(&self) -> Result<Option<f64>> {
        let puzzle = Puzzle::new(self.map.clone(), &Rules::snake(), &Query::new())?;
        Ok(puzzle.cost()?.found().map(Cost::to_f64))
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

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

impl<T: Into<pivotpath::Map>> From<T> for Map {
    fn from(map: T) -> Self {
        Self { map: map.into(), notes: Vec::new() }
    }
}

/// A byte for each cell of the grid, row by row.
#[cfg(feature = "full")]
pub(crate) fn mask(grid: &Grid, is_set: impl Fn(pivotpath::Cell) -> bool) -> Result<Vec<u8>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(rows.saturating_mul(cols)).map_err(|_| {
        crate::failure::Failure::limit(format_args!(
            "{rows}x{cols} cells do not fit in WebAssembly's memory"
        ))
    })?;
    for row in 0..rows as i32 {
        bytes.extend((0..cols as i32).map(|col| u8::from(is_set((row, col).into()))));
    }
    Ok(bytes)
}
