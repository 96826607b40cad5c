//! Weights and cells to avoid, as the page holds them: an array each, row by row.

use pivotpath::{Cell, Weight};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::map::Map;

#[wasm_bindgen(js_class = GridMap)]
impl Map {
    /// Keeps a pose off each cell that has a 1.
    #[wasm_bindgen(js_name = avoidCells)]
    pub fn avoid_cells(&mut self, pose: &str, cells: &[u8]) -> Result<()> {
        let mut avoided = self.all_cells().zip(cells).filter(|&(_, &set)| set != 0);
        Ok(avoided.try_for_each(|(cell, _)| self.map.avoid(pose, cell))?)
    }

    /// The weights in thousandths, unless all are 1.
    pub fn thousandths(&self) -> Option<Vec<u32>> {
        let thousandths = |cell| (self.map.weight(cell).to_f64() * 1000.0).round() as u32;
        self.map.has_weights().then(|| self.all_cells().map(thousandths).collect())
    }

    /// A cell that has a tile keeps the weight of that.
    #[wasm_bindgen(js_name = setThousandths)]
    pub fn set_thousandths(&mut self, thousandths: &[u32]) -> Result<()> {
        let weights = self.all_cells().zip(thousandths).map(|(cell, &each)| {
            let tile = self.map.tiles().and_then(|layer| layer.tile(cell));
            tile.map_or(Weight::try_from(f64::from(each) / 1000.0), |_| Ok(self.map.weight(cell)))
        });
        Ok(self.map.set_weights(&weights.collect::<pivotpath::Result<Vec<_>>>()?)?)
    }
}

impl Map {
    pub(super) fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = (self.map.grid().rows() as i32, self.map.grid().cols() as i32);
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }
}
