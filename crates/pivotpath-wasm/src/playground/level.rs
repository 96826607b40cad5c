//! Levels, as the page holds them: a list of tiles, and for each cell the number of its tile from 1.

use std::ops::ControlFlow;

use pivotpath::generate::Generator;
use pivotpath::request::from_json;
use pivotpath::{Cost, ErrorKind, Level, Query, Tile, TileLayer};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Result, json};
use crate::map::Map;
use crate::puzzle::Puzzle;

#[derive(Serialize, Deserialize)]
struct Head {
    tiles: Vec<(char, Tile)>,
    description: Option<String>,
    /// The preset that its file names.
    rules: Option<String>,
}

#[wasm_bindgen(js_class = GridMap)]
impl Map {
    /// The same walls, with tiles between them.
    #[wasm_bindgen(js_name = withTiles)]
    pub fn with_tiles(&self, head: &str, numbers: &[u8]) -> Result<Self> {
        let (Head { tiles, description, .. }, grid) = (from_json(head)?, self.map.grid());
        let letter =
            |(cell, &number): (_, &u8)| match tiles.get(usize::from(number).wrapping_sub(1)) {
                _ if grid.is_blocked(cell) => '#',
                tile => tile.map_or('.', |it| it.0),
            };
        let letters: Vec<char> = self.all_cells().zip(numbers).map(letter).collect();
        let rows: Vec<String> = letters.chunks(grid.cols()).map(String::from_iter).collect();
        let level = description.into_iter().fold(Level::from_rows(&rows)?, Level::with_description);
        let level = tiles.into_iter().fold(level, |level, (letter, tile)| level.tile(letter, tile));
        Ok(level.map()?.into())
    }

    /// What its level says besides the map, if it came from one.
    #[wasm_bindgen(js_name = levelHead)]
    pub fn level_head(&self) -> Option<String> {
        let level = self.map.tiles().map(TileLayer::level)?;
        Some(json(&Head {
            tiles: level.tiles().clone().into_iter().collect(),
            description: level.description().map(String::from),
            rules: level.rules_name().map(String::from),
        }))
    }

    #[wasm_bindgen(js_name = tileNumbers)]
    pub fn tile_numbers(&self) -> Vec<u8> {
        let Some(level) = self.map.tiles().map(TileLayer::level) else { return Vec::new() };
        let letters: Vec<char> = level.tiles().keys().copied().collect();
        let number = |(_, letter)| letters.binary_search(&letter).map_or(0, |at| at as u8 + 1);
        level.cells().map(number).collect()
    }
}

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(js_name = levelFile)]
    pub fn level_file(&self) -> String {
        self.0.to_level().to_string()
    }

    /// A new level with its rules and its kinds of tile, if one is found within so many tries.
    pub fn remade(&self, order: &str) -> Result<Option<Map>> {
        #[derive(Deserialize)]
        struct Order {
            rows: usize,
            cols: usize,
            cost: Cost,
            unique: bool,
            seed: u64,
            tries: u64,
            /// Whether it is only walls, with its ends in the corners.
            plain: bool,
        }

        let Order { rows, cols, cost, unique, seed, tries, plain } = from_json(order)?;
        let control = self.0.control().clone().on_progress(move |progress| {
            let is_spent = progress.stage == "trying" && progress.done >= tries;
            if is_spent { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let generator = Generator::new(rows, cols)?.seed(seed).cost(cost..=cost);
        let generator = if unique { generator.unique() } else { generator };
        let generator = generator.solvable(self.0.rules(), &Query::new()).with_control(&control);
        let made = if plain {
            generator.grid(0).map(Map::from)
        } else {
            generator.level(&self.0.to_level(), 0).and_then(|level| level.map()).map(Map::from)
        };
        match made {
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Limit) => {
                Ok(None)
            }
            made => Ok(Some(made?)),
        }
    }
}
