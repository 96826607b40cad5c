//! Grids from a seed.

use pivotpath::generate::Generator;
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::map::Map;
use crate::options::{Options, parse};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct Settings {
    family: Option<String>,
    density: Option<f64>,
    seed: Option<u64>,
    index: Option<u64>,
    solvable: Option<Options>,
}

#[wasm_bindgen]
pub fn generate(rows: usize, cols: usize, settings: &str) -> Result<Map> {
    let Settings { family, density, seed, index, solvable } = parse(settings)?;
    let mut generator = Generator::new(rows, cols)?.seed(seed.unwrap_or(0));
    if let Some(family) = family {
        generator = generator.family(family.parse()?);
    }
    if let Some(density) = density {
        generator = generator.density(density);
    }
    if let Some(options) = solvable {
        if options.alters_the_map() {
            return Err(Failure::input(
                "`solvable` takes a piece, a start and a goal, but no `avoid`, `obstacles`, `legend`, `invert` or weights",
            ));
        }
        let settings = options.settings()?;
        if let Some(frame) = settings.frame()? {
            generator = generator.with_frame(frame);
        }
        generator = generator
            .solvable(&settings.rules(None)?, &settings.query())
            .with_control(&settings.control());
    }
    Ok(generator.grid(index.unwrap_or(0))?.into())
}
