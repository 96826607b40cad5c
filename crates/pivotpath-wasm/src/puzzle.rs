//! What the package asks of a puzzle.

use std::fmt::Display;

use pivotpath::Cost;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result, json};
use crate::map::Map;
use crate::options::{Options, parse};
use crate::wording::wording;

#[wasm_bindgen]
pub(crate) struct Puzzle(pub(crate) pivotpath::Puzzle);

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &str) -> Result<Self> {
        let options: Options = parse(options)?;
        if options.is_for_text() && map.notes.is_none() {
            return Err(Failure::input("`legend` and `invert` apply only to a grid given as text"));
        }
        Ok(Self(options.settings()?.puzzle(map.map.clone())?))
    }

    pub fn cost(&self) -> Result<Option<f64>> {
        Ok(self.0.cost()?.found().map(Cost::to_f64))
    }

    pub fn solve(&self) -> Result<String> {
        Ok(json(&self.0.solve()?))
    }

    pub fn explain(&self) -> Result<String> {
        let explanation = self.0.explain()?;
        Ok(with_text(&explanation, explanation.worded(wording)))
    }

    /// Checks a JSON array of names.
    pub fn check(&self, moves: &str) -> Result<String> {
        let moves: Vec<String> = serde_json::from_str(moves)
            .map_err(|_| Failure::input("the moves must be an array of names, or one string"))?;
        let check = self.0.check(moves)?;
        Ok(with_text(&check, &check))
    }

    #[wasm_bindgen(js_name = checkText)]
    pub fn check_text(&self, moves: &str) -> Result<String> {
        let check = self.0.check_text(moves)?;
        Ok(with_text(&check, &check))
    }
}

/// What the command prints with `--json`, and under `text` what it prints without.
fn with_text(fields: &impl Serialize, text: impl Display) -> String {
    #[derive(Serialize)]
    struct Both<T> {
        #[serde(flatten)]
        fields: T,
        text: String,
    }

    json(&Both { fields, text: text.to_string() })
}
