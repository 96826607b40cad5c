//! A vehicle's route across a floor plan. All is in metres, from the plan's lower left.

use pivotpath::{Answer, Control, Explanation, Leg, Location, Narrows, Route};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Result, json};
use crate::puzzle::Puzzle;

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Journey {
    route: Option<Drive>,
    reason: Option<&'static str>,
    narrows: Option<Narrows>,
    /// The middle of the cell that is in the way of an end.
    obstacle: Option<Point>,
}

#[derive(Serialize)]
struct Drive {
    trace: Vec<Location>,
    legs: Vec<Direction>,
    tightest: Option<Tightest>,
}

#[derive(Serialize)]
struct Direction {
    leg: Leg,
    text: String,
    /// The index in the trace where it ends.
    end: usize,
}

#[derive(Serialize)]
struct Tightest {
    distance: f64,
    location: Location,
    gap: [Point; 2],
}

/// A picture that the browser cannot read.
#[wasm_bindgen(getter_with_clone)]
pub struct Pixels {
    pub width: usize,
    /// Red, green and blue.
    pub samples: Vec<u8>,
}

#[wasm_bindgen(js_name = readPixels)]
pub fn read_pixels(bytes: &[u8], most_pixels: u32) -> Result<Pixels> {
    let control = Control::new().max_memory(4 * u64::from(most_pixels));
    let (width, colours) = pivotpath::read::pixels(bytes, &control)?;
    Ok(Pixels { width, samples: colours.into_flattened() })
}

#[wasm_bindgen]
impl Puzzle {
    pub fn journey(&self) -> Result<String> {
        let explanation = pivotpath::Puzzle::explain(&self.0)?;
        let (route, why) = match explanation.answer() {
            Answer::Found(route) => (self.drive(&explanation, route), None),
            Answer::NoRoute(why) => (None, Some(why)),
        };
        let middle = |at: pivotpath::Cell| (f64::from(at.row) + 0.5, f64::from(at.col) + 0.5);
        Ok(json(&Journey {
            route,
            reason: why.map(|why| why.reason.name()),
            narrows: explanation.narrows(),
            obstacle: why.and_then(|why| why.cell).map(|cell| self.point(middle(cell))),
        }))
    }

    /// Each option that finds a route where these find none, with its value.
    pub fn remedies(&self) -> Result<String> {
        let explanation = self.0.explain()?;
        let changes = explanation.remedies().flat_map(|(options, _)| options);
        Ok(json(&changes.map(|it| (it.option, it.as_text())).collect::<Vec<_>>()))
    }
}

impl Puzzle {
    fn drive(&self, explanation: &Explanation, route: &Route) -> Option<Drive> {
        let (trace, legs) = (route.trace()?, route.legs()?);
        let is_at = |a: &Location, b: Location| {
            let turn = (a.yaw - b.yaw + 180.0).rem_euclid(360.0) - 180.0;
            (a.x - b.x).abs() + (a.y - b.y).abs() + turn.abs() < 1e-5
        };
        let mut end = 0;
        let directions = legs.into_iter().map(|leg| {
            end += trace[end..].iter().position(|at| is_at(at, leg.end)).unwrap_or(0);
            Direction { leg, text: leg.to_string(), end }
        });
        let tightest = explanation.clearance().map(|least| Tightest {
            distance: least.distance,
            location: least.location,
            gap: least.gap.map(|end| self.point(end)),
        });
        Some(Drive { legs: directions.collect(), trace, tightest })
    }

    /// From the cells that the route is planned on, which need not be the picture's.
    fn point(&self, (row, col): (f64, f64)) -> Point {
        let side = self.0.map().frame().map_or(1.0, pivotpath::Frame::resolution);
        Point { x: col * side, y: (self.0.grid().rows() as f64 - row) * side }
    }
}
