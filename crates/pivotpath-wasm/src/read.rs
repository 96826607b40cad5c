//! Maps from the reader, and their cells as bytes.

use pivotpath::read::Reader;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::map::{Map, mask};
use crate::options::setup;
use crate::wording::wording;

#[wasm_bindgen(js_class = GridMap)]
impl Map {
    /// The one grid in a file or in pasted text.
    /// With `for_any_query`, its ends are given later.
    pub fn read(bytes: &[u8], options: &str, for_any_query: bool) -> Result<Self> {
        let setup = setup(options)?;
        let setup = if for_any_query { setup.for_any_query() } else { setup };
        Self::of(Reader::new(bytes, setup.reading()))
    }

    /// From a string for each row.
    #[wasm_bindgen(js_name = fromStrings)]
    pub fn from_strings(rows: Vec<String>, options: &str) -> Result<Self> {
        Self::of(Reader::of_rows(rows, setup(options)?.reading()))
    }

    /// From the bytes of a `Float64Array`, which mean what those numbers would in a text.
    #[wasm_bindgen(js_name = fromNumbers)]
    pub fn from_numbers(floats: &[u8], cols: usize, options: &str) -> Result<Self> {
        Self::of(Reader::of_numbers(floats, cols, setup(options)?.reading()))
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
}

impl Map {
    pub(crate) fn of(mut reader: Reader<'_>) -> Result<Self> {
        Ok(Self { map: reader.only_map()?, notes: reader.take_worded_notes(wording) })
    }
}
