//! What the package asks of a puzzle.

use std::fmt::Display;

use pivotpath::Cost;
use pivotpath::setup::Settings;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::map::Map;
use crate::memory::result_json;
use crate::options::settings;
use crate::wording::wording;

/// A puzzle, and the options that made it.
#[wasm_bindgen]
pub(crate) struct Puzzle(pub(crate) pivotpath::Puzzle, pub(crate) Settings);

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &str) -> Result<Self> {
        let settings = settings(options)?;
        Ok(Self(settings.puzzle(map.map.clone())?, settings))
    }

    pub fn cost(&self) -> Result<Option<f64>> {
        Ok(self.0.cost()?.found().map(Cost::to_f64))
    }

    pub fn solve(&self) -> Result<String> {
        result_json(&self.0.solve()?, self.1.max_memory)
    }

    /// The digits of the number of routes.
    pub fn count(&self, all: bool) -> Result<String> {
        Ok(if all { self.0.count_all() } else { self.0.count() }?.to_string())
    }

    pub fn explain(&self) -> Result<String> {
        let explanation = self.1.explain(&self.0, &self.1.query())?;
        result_json(&with_text(&explanation, explanation.worded(wording)), self.1.max_memory)
    }

    /// Checks a JSON array of names.
    pub fn check(&self, moves: &str) -> Result<String> {
        let moves: Vec<String> = serde_json::from_str(moves)
            .map_err(|_| Failure::input("the moves must be an array of names, or one string"))?;
        let check = self.0.check(moves)?;
        result_json(&with_text(&check, &check), self.1.max_memory)
    }

    #[wasm_bindgen(js_name = checkText)]
    pub fn check_text(&self, moves: &str) -> Result<String> {
        let check = self.0.check_text(moves)?;
        result_json(&with_text(&check, &check), self.1.max_memory)
    }
}

/// What the command prints with `--json`, and under `text` what it prints without.
fn with_text(fields: &impl Serialize, text: impl Display) -> impl Serialize {
    #[derive(Serialize)]
    struct Both<T> {
        #[serde(flatten)]
        fields: T,
        text: String,
    }

    Both { fields, text: text.to_string() }
}
