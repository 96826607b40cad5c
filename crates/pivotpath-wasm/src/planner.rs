//! A map that is asked many things, and edited in between.

use pivotpath::results::{LegalMove, Reached};
use pivotpath::{Answer, Control, Cost, Placement, Range, Weight};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Result, json};
use crate::map::Map;
use crate::memory::result_json;
use crate::query::{Query, cells};
use crate::rules::Rules;

#[wasm_bindgen]
pub(crate) struct Planner {
    inner: pivotpath::Planner,
    /// The last range, until the map is edited. Routes into it are usually asked for next.
    range: Option<(pivotpath::Query, Range)>,
}

/// The arrays of a flow field, each to be taken once.
#[wasm_bindgen]
pub(crate) struct Flow(Vec<f64>, Vec<i16>);

#[wasm_bindgen]
impl Flow {
    pub fn costs(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.0)
    }

    pub fn moves(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.1)
    }
}

#[wasm_bindgen]
impl Planner {
    pub fn under(map: &Map, rules: Rules, max_memory: Option<f64>) -> Result<Self> {
        let Rules(rules) = rules;
        let control =
            max_memory.iter().fold(Control::new(), |it, &bytes| it.max_memory(bytes as u64));
        Ok(Self { inner: pivotpath::Planner::under(&map.map, &rules, &control)?, range: None })
    }

    pub fn rows(&self) -> usize {
        self.inner.map().grid().rows()
    }

    pub fn cols(&self) -> usize {
        self.inner.map().grid().cols()
    }

    /// The names of the poses; the index of the start pose; and for each move its name, its rows and
    /// columns, and the index of the pose after it.
    pub fn rules(&self) -> String {
        let rules = self.inner.rules();
        let poses: Vec<&str> = rules.poses().iter().map(pivotpath::Pose::name).collect();
        let moves = rules
            .moves()
            .iter()
            .map(|it| (it.name(), it.offset().0, it.offset().1, it.to().index()));
        json(&(poses, rules.start_pose().index(), moves.collect::<Vec<_>>()))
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
        Ok(self.edited().set_blocked((row, col), blocked)?)
    }

    /// Gives the weight as it was rounded.
    #[wasm_bindgen(js_name = setWeight)]
    pub fn set_weight(&mut self, row: i32, col: i32, weight: f64) -> Result<f64> {
        let weight = Weight::try_from(weight)?;
        self.edited().set_weight((row, col), weight)?;
        Ok(weight.to_f64())
    }

    #[wasm_bindgen(js_name = setObstacles)]
    pub fn set_obstacles(&mut self, pairs: &[i32]) -> Result<()> {
        Ok(self.edited().set_obstacles(cells(pairs))?)
    }

    pub fn prepare(&self) -> Result<()> {
        Ok(self.inner.prepare()?)
    }

    pub fn solve(&self, query: Query) -> Result<String> {
        result_json(&self.inner.solve(&query.whole())?, self.inner.control())
    }

    pub fn cost(&self, query: Query) -> Result<Option<f64>> {
        Ok(self.inner.cost(&query.whole())?.found().map(Cost::to_f64))
    }

    /// Row by row, with -1 for no route.
    #[wasm_bindgen(js_name = costMatrix)]
    pub fn cost_matrix(&self, query: Query) -> Result<Vec<f64>> {
        let mut costs = Vec::new();
        self.inner.cost_matrix(&query.whole(), 1, |answer| {
            costs.push(answer.found().map_or(-1.0, Cost::to_f64));
            Ok::<(), pivotpath::Error>(())
        })?;
        Ok(costs)
    }

    #[wasm_bindgen(js_name = costField)]
    pub fn cost_field(&self, query: Query) -> Result<Vec<f64>> {
        Ok(self.inner.cost_field(&query.whole())?.to_array()?)
    }

    #[wasm_bindgen(js_name = flowField)]
    pub fn flow_field(&self, query: Query) -> Result<Flow> {
        let (costs, moves) = self.inner.flow_field(&query.whole())?.to_arrays()?;
        Ok(Flow(costs, moves))
    }

    pub fn range(&mut self, query: Query) -> Result<String> {
        struct Listed<'a>(&'a Range);

        impl Serialize for Listed<'_> {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let puzzle = self.0.puzzle();
                out.collect_seq(self.0.iter().map(|(at, cost)| Reached::new(puzzle, at, cost)))
            }
        }

        let range = self.remembered(query)?;
        result_json(&Listed(range), range.puzzle().control())
    }

    /// The route to the cheapest of `goals` in the range of `query`, or null.
    #[wasm_bindgen(js_name = routeInRange)]
    pub fn route_in_range(&mut self, query: Query, goals: Query) -> Result<String> {
        let range = self.remembered(query)?;
        let Some((at, _)) = range.cheapest_of(goals.goals)? else { return Ok("null".into()) };
        match range.route_to(at)? {
            Some(route) => result_json(&Answer::Found(route), range.puzzle().control()),
            None => Ok("null".into()),
        }
    }

    /// Rows and columns in turn.
    pub fn cells(&self, row: i32, col: i32, pose: Option<String>) -> Result<Vec<i32>> {
        let rules = self.inner.rules();
        rules.need_lattice("listing a piece's cells")?;
        Ok(rules.cells(self.placement(row, col, pose)?).flat_map(|it| [it.row, it.col]).collect())
    }

    pub fn fits(&self, row: i32, col: i32, pose: Option<String>, query: Query) -> Result<bool> {
        Ok(self.inner.puzzle(&query.whole())?.fits(self.placement(row, col, pose)?))
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(
        &self,
        row: i32,
        col: i32,
        pose: Option<String>,
        query: Query,
    ) -> Result<String> {
        let puzzle = self.inner.puzzle(&query.whole())?;
        puzzle.rules().need_lattice("listing legal moves")?;
        Ok(json(&LegalMove::all(&puzzle, self.placement(row, col, pose)?)))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Planner {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &str) -> Result<Self> {
        Ok(Self { inner: crate::options::setup(options)?.planner(map.map.clone())?, range: None })
    }

    /// How a query's start and goals are taken.
    pub fn notes(&self, query: Query) -> Result<Vec<String>> {
        Ok(self.inner.puzzle(&query.whole())?.worded_notes(crate::wording::wording))
    }

    /// How the game stands at a query's start.
    pub fn state(&self, query: Query) -> Result<String> {
        Ok(json(&pivotpath::results::State::from(&self.inner.puzzle(&query.whole())?)))
    }
}

impl Planner {
    fn edited(&mut self) -> &mut pivotpath::Planner {
        self.range = None;
        &mut self.inner
    }

    fn remembered(&mut self, query: Query) -> Result<&Range> {
        let query = query.whole();
        let range = match self.range.take().filter(|last| last.0 == query) {
            Some((_, range)) => range,
            None => self.inner.cost_field(&query)?,
        };
        Ok(&self.range.insert((query, range)).1)
    }

    /// It need not be on the map.
    fn placement(&self, row: i32, col: i32, pose: Option<String>) -> Result<Placement> {
        let rules = self.inner.rules();
        let pose =
            pose.map_or(Ok(rules.pose(rules.start_pose())), |name| rules.pose_named(&name))?;
        Ok(pose.at(row, col))
    }
}
