//! A map that is asked many things, and edited in between.

use pivotpath::setup::{Settings, rounded_cost};
use pivotpath::{Answer, Cost, CostField, Location, Placement, Query, Weight};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Result, json};
use crate::map::Map;
use crate::memory::result_json;
use crate::options::{Position, parse, query_settings, settings};

#[wasm_bindgen]
pub(crate) struct Planner {
    inner: pivotpath::Planner,
    max_memory: Option<u64>,
    /// The last range, until the map is edited. Routes into it are usually asked for next.
    range: Option<(Query, Cost, CostField)>,
}

/// A placement, with a cost and perhaps the move that leads to it.
#[derive(Serialize)]
struct Reached<'a> {
    row: i32,
    col: i32,
    pose: &'a str,
    #[serde(flatten)]
    location: Option<Location>,
    cost: Cost,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    step: Option<&'a str>,
}

impl<'a> Reached<'a> {
    fn new(puzzle: &'a pivotpath::Puzzle, at: Placement, cost: Cost) -> Self {
        let pose = puzzle.rules().pose(at.pose).name();
        Self { row: at.row, col: at.col, pose, location: puzzle.locate(at), cost, step: None }
    }
}

#[wasm_bindgen]
impl Planner {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &str) -> Result<Self> {
        let settings = settings(options)?;
        let inner = settings.planner(map.map.clone())?;
        Ok(Self { inner, max_memory: settings.max_memory, range: None })
    }

    pub fn rows(&self) -> usize {
        self.inner.map().grid().rows()
    }

    pub fn cols(&self) -> usize {
        self.inner.map().grid().cols()
    }

    #[wasm_bindgen(js_name = isBlocked)]
    pub fn is_blocked(&self, row: i32, col: i32) -> bool {
        self.inner.map().grid().is_blocked((row, col))
    }

    pub fn weight(&self, row: i32, col: i32) -> f64 {
        self.inner.map().weight((row, col)).to_f64()
    }

    #[wasm_bindgen(js_name = setBlocked)]
    pub fn set_blocked(&mut self, row: i32, col: i32, blocked: bool) -> Result<()> {
        self.range = None;
        Ok(self.inner.set_blocked((row, col), blocked)?)
    }

    /// Gives the weight as it was rounded.
    #[wasm_bindgen(js_name = setWeight)]
    pub fn set_weight(&mut self, row: i32, col: i32, weight: f64) -> Result<f64> {
        let weight = Weight::try_from(weight)?;
        self.range = None;
        self.inner.set_weight((row, col), weight)?;
        Ok(weight.to_f64())
    }

    pub fn prepare(&self) -> Result<()> {
        Ok(self.inner.prepare()?)
    }

    pub fn solve(&self, query: &str) -> Result<String> {
        result_json(&self.inner.solve(&query_settings(query)?.query())?, self.max_memory)
    }

    pub fn cost(&self, query: &str) -> Result<Option<f64>> {
        Ok(self.inner.cost(&query_settings(query)?.query())?.found().map(Cost::to_f64))
    }

    pub fn range(&mut self, query: &str, within: f64) -> Result<String> {
        struct Listed<'a>(&'a CostField);

        impl Serialize for Listed<'_> {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let puzzle = self.0.puzzle();
                out.collect_seq(self.0.iter().map(|(at, cost)| Reached::new(puzzle, at, cost)))
            }
        }

        let max_memory = self.max_memory;
        result_json(&Listed(self.field(&query_settings(query)?, within)?), max_memory)
    }

    /// The route to the cheapest of `goals` in the range of `query`, or null.
    #[wasm_bindgen(js_name = routeInRange)]
    pub fn route_in_range(&mut self, query: &str, within: f64, goals: &str) -> Result<String> {
        let (goals, max_memory) = (query_settings(goals)?, self.max_memory);
        let field = self.field(&query_settings(query)?, within)?;
        let route = match goals.cheapest_goal(field)? {
            Some((at, _)) => field.route_to(at)?,
            None => None,
        };
        result_json(&route.map(Answer::Found), max_memory)
    }

    pub fn fits(&self, at: &str, query: &str) -> Result<bool> {
        let (puzzle, at) = self.standing(at, query)?;
        Ok(puzzle.fits(at))
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self, from: &str, query: &str) -> Result<String> {
        let (puzzle, from) = self.standing(from, query)?;
        let moves = puzzle.legal_moves(from).map(|(step, to)| Reached {
            step: Some(step.name()),
            ..Reached::new(&puzzle, to, puzzle.move_cost(from, step))
        });
        Ok(json(&moves.collect::<Vec<_>>()))
    }
}

impl Planner {
    fn field(&mut self, settings: &Settings, within: f64) -> Result<&CostField> {
        let (query, within) = (settings.query(), rounded_cost(within)?);
        let range = match self.range.take().filter(|last| last.0 == query && last.1 == within) {
            Some(last) => last,
            None => (query.clone(), within, self.inner.range(&query, within)?),
        };
        Ok(&self.range.insert(range).2)
    }

    /// The map with a query's obstacles, and a placement that need not be on it.
    fn standing(&self, at: &str, query: &str) -> Result<(pivotpath::Puzzle, Placement)> {
        let (Position { row, col, pose }, rules) = (parse(at)?, self.inner.rules());
        let pose = match pose {
            Some(name) => rules.pose_named(&name)?,
            None => rules.pose(rules.start_pose()),
        };
        Ok((self.inner.puzzle(&query_settings(query)?.query())?, pose.at(row, col)))
    }
}
