//! Rules, with all that it takes to draw and animate them.

use pivotpath::draw::Motion;
use pivotpath::{Cell, Cost, Rules};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result, json};
use crate::options::setup;

/// The page holds each cell of each pose and move as an object, and draws it as a shape.
const MOST_CELLS: usize = 1 << 17;

#[derive(Serialize)]
struct Described<'a> {
    description: Option<&'a str>,
    poses: Vec<Pose<'a>>,
    moves: Vec<Move<'a>>,
}

#[derive(Serialize)]
struct Pose<'a> {
    name: &'a str,
    rows: usize,
    cols: usize,
    cells: Vec<Cell>,
    /// The letter of the cells that it may not rest on.
    avoids: Option<char>,
    /// Whether a goal that names no pose allows this one.
    ends: bool,
}

#[derive(Serialize)]
struct Move<'a> {
    name: &'a str,
    from: usize,
    to: usize,
    offset: Cell,
    cost: Cost,
    /// From the placement before the move.
    needs: Vec<Cell>,
    motion: Animation,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Animation {
    Slide,
    Swing { row: f64, col: f64, degrees: f64 },
    Morph,
}

#[wasm_bindgen(js_name = presetNames)]
pub fn preset_names() -> Vec<String> {
    Rules::preset_names().map(String::from).collect()
}

#[wasm_bindgen(js_name = presetFile)]
pub fn preset_file(name: &str) -> Result<String> {
    Ok(Rules::preset_toml(name)?.into())
}

#[wasm_bindgen(js_name = describeRules)]
pub fn describe_rules(options: &str) -> Result<String> {
    let rules = setup(options)?.rules(None)?;
    let needs = |step| rules.needs(rules.pose(pivotpath::Move::from(step)).at(0, 0), step);
    let own = rules.poses().iter().flat_map(pivotpath::Pose::cells);
    if own.chain(rules.moves().iter().flat_map(needs)).nth(MOST_CELLS).is_some() {
        return Err(Failure::limit(format_args!(
            "the piece is too large to draw: its poses and moves have over {MOST_CELLS} cells"
        )));
    }
    let poses = rules.poses().iter().map(|pose| Pose {
        name: pose.name(),
        rows: pose.rows(),
        cols: pose.cols(),
        cells: pose.cells().collect(),
        avoids: rules.avoid_letter(pose.id()),
        ends: rules.goal_poses().is_empty() || rules.goal_poses().contains(&pose.id()),
    });
    let moves = rules.moves().iter().map(|step| Move {
        name: step.name(),
        from: step.from().index(),
        to: step.to().index(),
        offset: step.offset().into(),
        cost: step.cost(),
        needs: needs(step).collect(),
        motion: match Motion::of(&rules, step) {
            Motion::Slide => Animation::Slide,
            Motion::Swing { row, col, degrees } => Animation::Swing { row, col, degrees },
            _ => Animation::Morph,
        },
    });
    Ok(json(&Described {
        description: rules.description(),
        poses: poses.collect(),
        moves: moves.collect(),
    }))
}
