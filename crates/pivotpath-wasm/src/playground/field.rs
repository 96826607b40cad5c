//! The cost field as the waves of a breadth-first search: a wave is the placements of one cost.

use std::collections::BTreeMap;

use pivotpath::Cost;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::puzzle::Puzzle;

#[wasm_bindgen(getter_with_clone)]
pub struct Waves {
    /// By pose, row and column, the wave that gets there, or -1.
    pub arrivals: Vec<i32>,
    /// The cost of each wave, ascending.
    pub costs: Vec<f64>,
    /// The placements in each wave and all before it.
    pub totals: Vec<u32>,
}

#[wasm_bindgen]
impl Puzzle {
    pub fn waves(&self) -> Result<Waves> {
        let field = self.0.cost_field()?;
        let mut sizes: BTreeMap<Cost, u32> = BTreeMap::new();
        field.iter().for_each(|(_, cost)| *sizes.entry(cost).or_default() += 1);
        let costs: Vec<Cost> = sizes.keys().copied().collect();

        let (rows, cols) = (self.0.grid().rows(), self.0.grid().cols());
        let mut arrivals = vec![-1; self.0.rules().poses().len() * rows * cols];
        for (at, cost) in field.iter() {
            let index = (at.pose.index() * rows + at.row as usize) * cols + at.col as usize;
            arrivals[index] = costs.partition_point(|&earlier| earlier < cost) as i32;
        }
        let totals = sizes.values().scan(0, |total, size| {
            *total += size;
            Some(*total)
        });
        let costs = costs.into_iter().map(Cost::to_f64).collect();
        Ok(Waves { arrivals, costs, totals: totals.collect() })
    }
}
