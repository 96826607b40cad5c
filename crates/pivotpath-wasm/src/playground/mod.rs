//! What only the playground asks of a puzzle.
//!
//! Poses and moves go by their index in the rules, and the shapes are those of `web/src/model`.

mod field;
mod rules;

use pivotpath::draw::Picture;
use pivotpath::{Answer, Cell, Cost, Goal, Move, Placement, Query, Route, Tally};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Result, json};
use crate::map::mask;
use crate::puzzle::Puzzle;

#[derive(Serialize)]
struct At {
    row: i32,
    col: i32,
    pose: usize,
}

#[derive(Serialize)]
struct Ends {
    start: At,
    goals: Vec<At>,
    /// The cell, if the goals are just the ways to cover one.
    cover: Option<Cell>,
}

#[derive(Serialize)]
struct Way {
    cost: Cost,
    steps: Vec<usize>,
}

#[derive(Serialize)]
struct Summary<'a> {
    route: Option<Way>,
    breakdown: Vec<Tally<'a>>,
    reason: Option<String>,
    /// The cell in the way of the start or the goal.
    cell: Option<Cell>,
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
            cover: self.covered(),
        })
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self, row: i32, col: i32, pose: usize) -> Vec<usize> {
        let rules = self.0.rules();
        let from = rules.poses().get(pose).map(|pose| pose.at(row, col));
        let moves = from.into_iter().flat_map(|from| self.0.legal_moves(from));
        moves.filter_map(|(step, _)| rules.moves().element_offset(step)).collect()
    }

    /// A cheapest route, or null.
    pub fn route(&self) -> Result<String> {
        Ok(json(&self.0.solve()?.found().as_ref().map(Way::from)))
    }

    pub fn outcome(&self) -> Result<Outcome> {
        let explanation = self.0.explain()?;
        let (route, why) = match explanation.answer() {
            Answer::Found(route) => (Some(route.into()), None),
            Answer::NoRoute(why) => (None, Some(why)),
        };
        let reach = route.is_none().then(|| mask(self.0.grid(), |cell| explanation.reaches(cell)));
        let summary = Summary {
            route,
            breakdown: explanation.breakdown(),
            reason: why.map(ToString::to_string),
            cell: why.and_then(|why| why.cell),
            placements: explanation.reachable_placements(),
            nearest: explanation.nearest().map(At::from),
            repair: explanation.repair(),
            repaired: explanation.repaired_route().map(Way::from),
        };
        Ok(Outcome { summary: json(&summary), reach: reach.transpose()? })
    }

    pub fn svg(&self) -> Result<String> {
        Ok(Picture::explained(&self.0.explain()?).svg())
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

impl Puzzle {
    fn covered(&self) -> Option<Cell> {
        let (rules, goals) = (self.0.rules(), self.0.goals());
        let &[first, _, ..] = goals else { return None };
        rules.cells(first).find(|cell| {
            let query = Query::new().goal(Goal::cover(cell.row, cell.col));
            pivotpath::Puzzle::new(self.0.grid().clone(), rules, &query)
                .is_ok_and(|covering| covering.goals() == goals)
        })
    }
}

impl From<Placement> for At {
    fn from(Placement { row, col, pose }: Placement) -> Self {
        Self { row, col, pose: pose.index() }
    }
}

impl From<&Route> for Way {
    fn from(route: &Route) -> Self {
        let index = |step: &Move| route.rules().moves().element_offset(step);
        Self { cost: route.cost(), steps: route.moves().filter_map(index).collect() }
    }
}
