//! What the package asks of a puzzle.

use pivotpath::Cost;
use pivotpath::request::Problem;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result, with_text};
use crate::map::Map;
use crate::memory::result_json;
use crate::options::setup;
use crate::wording::wording;

/// A puzzle, and the options that made it.
#[wasm_bindgen]
pub(crate) struct Puzzle(pub(crate) Problem);

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &str) -> Result<Self> {
        Ok(Self(setup(options)?.problem(map.map.clone())?))
    }

    /// How its start and goals were taken.
    pub fn notes(&self) -> Vec<String> {
        self.0.worded_notes(wording)
    }

    pub fn cost(&self) -> Result<Option<f64>> {
        Ok(self.0.cost()?.found().map(Cost::to_f64))
    }

    pub fn solve(&self) -> Result<String> {
        result_json(&self.0.solve()?, self.0.control())
    }

    pub fn csv(&self) -> Result<Option<String>> {
        Ok(self.0.solve()?.found().map(|route| route.csv().to_string()))
    }

    /// The digits of the number of routes.
    pub fn count(&self, all: bool) -> Result<String> {
        Ok(if all { self.0.count_all() } else { self.0.count() }?.to_string())
    }

    pub fn explain(&self) -> Result<String> {
        let explanation = self.0.explain()?;
        result_json(&with_text(&explanation, explanation.worded(wording)), self.0.control())
    }

    /// Checks a JSON array of names.
    pub fn check(&self, moves: &str) -> Result<String> {
        let moves: Vec<String> = serde_json::from_str(moves)
            .map_err(|_| Failure::input("the moves must be an array of names, or one string"))?;
        let check = self.0.check(moves)?;
        result_json(&with_text(&check, &check), self.0.control())
    }

    #[wasm_bindgen(js_name = checkText)]
    pub fn check_text(&self, moves: &str) -> Result<String> {
        let check = self.0.check_text(moves)?;
        result_json(&with_text(&check, &check), self.0.control())
    }
}
