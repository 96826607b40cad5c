//! The options of the package, which are the flags of the command.

use std::collections::BTreeMap;

use pivotpath::{Control, Cost, Goal, Piece, Query, Rules, Start, read};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub(crate) struct Options {
    rules: Option<String>,
    rule_file: Option<String>,
    piece: Option<String>,
    pivot: Option<Pivot>,
    turn: Option<String>,
    drive: Option<String>,
    turn_cost: Option<f64>,
    start: Option<Position>,
    #[serde(default)]
    goal: Vec<Position>,
    #[serde(default)]
    cover: Vec<Cell>,
    #[serde(default)]
    pub(crate) avoid: BTreeMap<String, Vec<Cell>>,
    legend: Option<String>,
    invert: Option<bool>,
    max_memory: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ row, col }")]
pub(crate) struct Cell {
    pub(crate) row: i32,
    pub(crate) col: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ row, col }")]
struct Pivot {
    row: f64,
    col: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ row, col } or { row, col, pose }")]
struct Position {
    row: i32,
    col: i32,
    pose: Option<String>,
}

/// Reads options. An error names the one at fault, and no place in JSON that the caller never saw.
pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
        |error| {
            let cause = error.inner().to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let cause = cause.replace("i32", "a whole number").replace("f64", "a number");
            let cause = cause.replace("u64", "a whole number from 0");
            Failure::input(format_args!("option `{}`: {cause}", error.path()))
        },
    )
}

impl Options {
    pub(crate) fn rules(&self) -> Result<Rules> {
        let shapes_a_piece = self.pivot.is_some()
            || self.turn.is_some()
            || self.drive.is_some()
            || self.turn_cost.is_some();
        match (&self.rules, &self.rule_file, &self.piece) {
            (None, None, Some(drawing)) => Ok(self.piece(drawing)?.rules()?),
            (_, _, None) if shapes_a_piece => {
                Err(Failure::input("`pivot`, `turn`, `drive` and `turnCost` need a `piece`"))
            }
            (None, None, None) => Ok(Rules::snake()),
            (Some(name), None, None) => Ok(Rules::preset(name)?),
            (None, Some(text), None) => Ok(read::rules(text.as_bytes())?),
            _ => Err(Failure::input("give only one of `rules`, `ruleFile` and `piece`")),
        }
    }

    fn piece(&self, drawing: &str) -> Result<Piece> {
        let mut piece: Piece = drawing.parse()?;
        if let Some(Pivot { row, col }) = self.pivot {
            piece = piece.pivot(row, col);
        }
        if let Some(turn) = &self.turn {
            piece = piece.turn(turn.parse()?);
        }
        if let Some(drive) = &self.drive {
            piece = piece.drive(drive.parse()?);
        }
        if let Some(cost) = self.turn_cost {
            piece = piece.turn_cost(Cost::try_from(cost)?);
        }
        Ok(piece)
    }

    pub(crate) fn query(&self) -> Query {
        let start =
            self.start.iter().map(|at| at.pose.iter().fold(Start::at(at.row, at.col), Start::pose));
        let goals =
            self.goal.iter().map(|at| at.pose.iter().fold(Goal::at(at.row, at.col), Goal::pose));
        let covers = self.cover.iter().map(|cell| Goal::cover(cell.row, cell.col));
        goals.chain(covers).fold(start.fold(Query::new(), Query::start), Query::goal)
    }

    pub(crate) fn control(&self) -> Control {
        self.max_memory.into_iter().fold(Control::new(), Control::max_memory)
    }

    pub(crate) fn reading(&self) -> Result<read::Options> {
        let options = read::Options::new().rules(&self.rules()?).with_control(&self.control());
        let legend = self.legend.as_deref().map(str::parse).transpose()?;
        Ok(legend
            .into_iter()
            .fold(options, read::Options::legend)
            .invert(self.invert == Some(true)))
    }

    /// Whether there are options that only a reader of text would obey.
    pub(crate) fn is_for_text(&self) -> bool {
        self.legend.is_some() || self.invert == Some(true)
    }
}
