//! What only the playground asks of a puzzle.
//!
//! Poses and moves go by their index in the rules, and the shapes are those of `web/src/model`.

mod journey;
mod layers;
mod level;
mod play;
mod rules;
mod search;

use pivotpath::draw::Picture;
use pivotpath::{Answer, Cause, Cell, Placement, Tally};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use self::play::{Switches, Way};
use crate::failure::{Result, json};
use crate::map::mask;
use crate::puzzle::Puzzle;
use crate::wording::wording;

#[derive(Serialize)]
struct At {
    row: i32,
    col: i32,
    pose: usize,
}

#[derive(Serialize)]
struct Ends<'a> {
    start: At,
    goals: Vec<At>,
    /// The cells, if the goals are the ways to cover one of them.
    cover: &'a [Cell],
    /// Whether there is no goal but to collect a level's cells.
    anywhere: bool,
    tiles: Switches,
}

#[derive(Serialize)]
struct Summary<'a> {
    route: Option<Way>,
    breakdown: Vec<Tally<'a>>,
    reason: Option<String>,
    /// The cell in the way of the start or the goal.
    cell: Option<Cell>,
    causes: &'a [Cause],
    placements: Option<u64>,
    nearest: Option<At>,
    repair: Option<&'a [Cell]>,
    repaired: Option<Way>,
}

/// An explanation, in a form that stays small on a large grid.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    pub summary: String,
    /// 1 for each cell that the piece can reach, unless there is a route.
    pub reach: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Puzzle {
    /// Where the start and the goals came to be, from the options, the marks or the corners.
    pub fn ends(&self) -> String {
        json(&Ends {
            start: self.0.start().into(),
            goals: self.0.goals().iter().copied().map(At::from).collect(),
            cover: self.0.covered(),
            anywhere: self.0.ends_anywhere(),
            tiles: self.switches(self.0.tile_state()),
        })
    }

    pub fn outcome(&self) -> Result<Outcome> {
        let explanation = pivotpath::Puzzle::explain(&self.0)?;
        let (route, why) = match explanation.answer() {
            Answer::Found(route) => (Some(self.way(route)), None),
            Answer::NoRoute(why) => (None, Some(why)),
        };
        let reach = route.is_none().then(|| mask(self.0.grid(), |cell| explanation.reaches(cell)));
        let summary = Summary {
            route,
            breakdown: explanation.breakdown(),
            reason: why.map(ToString::to_string),
            cell: why.and_then(|why| why.cell),
            causes: explanation.causes(),
            placements: explanation.reachable_placements(),
            nearest: explanation.nearest().map(At::from),
            repair: explanation.repair(),
            repaired: explanation.repaired_route().map(|route| self.way(route)),
        };
        Ok(Outcome { summary: json(&summary), reach: reach.transpose()? })
    }

    /// Sentences on which other settings find a route, where these find none.
    pub fn advice(&self) -> Result<String> {
        let explanation = self.0.explain()?;
        Ok(explanation.advice(wording).to_string().trim_start().replace('\n', " "))
    }

    pub fn svg(&self, with_answer: bool) -> Result<String> {
        if !with_answer {
            return Ok(Picture::of_puzzle(&self.0).svg());
        }
        Ok(Picture::explained(&pivotpath::Puzzle::explain(&self.0)?).svg())
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

impl From<Placement> for At {
    fn from(Placement { row, col, pose }: Placement) -> Self {
        Self { row, col, pose: pose.index() }
    }
}
