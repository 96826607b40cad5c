//! A planner's query, put together part by part. That is quicker than JSON, and needs no parser.

use pivotpath::{Cell, Cost, Goal, Start};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;

#[wasm_bindgen]
#[derive(Default)]
pub(crate) struct Query {
    starts: Vec<Start>,
    pub(crate) goals: Vec<Goal>,
    rest: pivotpath::Query,
}

#[wasm_bindgen]
impl Query {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn start(&mut self, row: i32, col: i32, pose: Option<String>) {
        self.starts.push(pose.into_iter().fold(Start::at(row, col), Start::pose));
    }

    pub fn goal(&mut self, row: i32, col: i32, pose: Option<String>) {
        self.goals.push(pose.into_iter().fold(Goal::at(row, col), Goal::pose));
    }

    pub fn cover(&mut self, row: i32, col: i32) {
        self.goals.push(Goal::cover(row, col));
    }

    pub fn obstacles(&mut self, pairs: &[i32]) {
        self.change(|query| query.obstacles(cells(pairs)));
    }

    #[wasm_bindgen(js_name = ignoreOwn)]
    pub fn ignore_own(&mut self) {
        self.change(pivotpath::Query::ignore_own);
    }

    pub fn nearest(&mut self) {
        self.change(pivotpath::Query::nearest);
    }

    pub fn within(&mut self, most: f64) -> Result<()> {
        let most = Cost::nearest(most)?;
        self.change(|query| query.within(most));
        Ok(())
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Query {
    #[wasm_bindgen(js_name = from)]
    pub fn start_near(&mut self, x: f64, y: f64, yaw: f64) {
        self.starts.push(Start::near(pivotpath::Location { x, y, yaw }));
    }

    #[wasm_bindgen(js_name = to)]
    pub fn goal_near(&mut self, x: f64, y: f64, yaw: Option<f64>) {
        self.goals.push(yaw.into_iter().fold(Goal::near(x, y), Goal::facing));
    }

    pub fn after(&mut self, moves: &str) {
        let mut request = pivotpath::request::Request::default();
        request.after.push(moves.into());
        self.change(|query| request.amend(query));
    }
}

impl Query {
    fn change(&mut self, change: impl FnOnce(pivotpath::Query) -> pivotpath::Query) {
        self.rest = change(std::mem::take(&mut self.rest));
    }

    pub(crate) fn whole(self) -> pivotpath::Query {
        self.goals.into_iter().fold(self.rest.starts(self.starts), pivotpath::Query::goal)
    }
}

/// From rows and columns in turn.
pub(crate) fn cells(pairs: &[i32]) -> impl Iterator<Item = Cell> {
    pairs.as_chunks().0.iter().map(|&[row, col]| Cell::new(row, col))
}
