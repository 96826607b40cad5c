//! The options of the package, which are the flags of the command.

use std::collections::BTreeMap;
use std::str::FromStr;

use pivotpath::setup::{Settings, rounded_cost};
use pivotpath::{Footprint, Goal, Rules, Start, read};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};
use crate::vehicle::{Departure, Destination, Room, Size};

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
    cart: Option<Size>,
    footprint: Option<Vec<[f64; 2]>>,
    radius: Option<f64>,
    turn_radius: Option<f64>,
    lattice: Option<String>,
    reverse_cost: Option<f64>,
    headings: Option<u64>,
    margin: Option<Room>,
    resolution: Option<f64>,
    cell: Option<f64>,
    from: Option<Departure>,
    #[serde(default)]
    to: Vec<Destination>,
    start: Option<Position>,
    #[serde(default)]
    goal: Vec<Position>,
    #[serde(default)]
    cover: Vec<Cell>,
    #[serde(default)]
    obstacles: Vec<Cell>,
    nearest: Option<bool>,
    #[serde(default)]
    avoid: BTreeMap<String, Vec<Cell>>,
    legend: Option<String>,
    weights: Option<bool>,
    #[serde(default)]
    weight: BTreeMap<String, f64>,
    invert: Option<bool>,
    layer: Option<String>,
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
pub(crate) struct Position {
    pub(crate) row: i32,
    pub(crate) col: i32,
    pub(crate) pose: Option<String>,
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

/// The settings in a JSON object of options.
pub(crate) fn settings(json: &str) -> Result<Settings> {
    parse::<Options>(json)?.settings()
}

/// As [`settings`], for options that hold only a query.
pub(crate) fn query_settings(json: &str) -> Result<Settings> {
    parse::<Options>(json)?.query()
}

impl Options {
    fn query(&self) -> Result<Settings> {
        if self.start.is_some() && self.from.is_some() {
            return Err(Failure::input("give only one of `start` and `from`"));
        }
        let start = self.start.as_ref().map(|at| at.end(Start::at, Start::pose));
        let goals = self.goal.iter().map(|at| at.end(Goal::at, Goal::pose));
        Ok(Settings {
            start: start.or(self.from.map(Into::into)),
            goals: goals.chain(self.to.iter().copied().map(Into::into)).collect(),
            cover: cells(&self.cover),
            obstacles: cells(&self.obstacles),
            nearest: self.nearest,
            ..Settings::default()
        })
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        let settings = Settings {
            rules: self.named_rules()?,
            piece: parsed(self.piece.as_ref())?,
            pivot: self.pivot.as_ref().map(|at| (at.row, at.col)),
            turn: parsed(self.turn.as_ref())?,
            drive: parsed(self.drive.as_ref())?,
            turn_cost: self.turn_cost.map(rounded_cost).transpose()?,
            cart: self.cart.map(Into::into),
            footprint: self.footprint.as_deref().map(Footprint::polygon).transpose()?,
            radius: self.radius,
            turn_radius: self.turn_radius,
            lattice: self.lattice.as_ref().map(|it| read::lattice(it.as_bytes())).transpose()?,
            reverse_cost: self.reverse_cost.map(rounded_cost).transpose()?,
            headings: self.headings.map(|count| count.try_into().unwrap_or(usize::MAX)),
            margin: self.margin.as_ref().map(Room::margin).transpose()?,
            resolution: self.resolution,
            cell: self.cell,
            legend: parsed(self.legend.as_ref())?,
            weights: self.weights,
            weight: self.weight.clone().into_iter().collect(),
            invert: self.invert,
            layer: self.layer.clone(),
            avoid: self.avoid.iter().map(|(pose, all)| (pose.clone(), cells(all))).collect(),
            max_memory: self.max_memory,
            ..self.query()?
        };
        Ok(settings.resolve()?)
    }

    /// The preset or the rule file, once it is clear that the options describe one piece.
    fn named_rules(&self) -> Result<Option<Rules>> {
        if self.cart.is_some() || self.footprint.is_some() || self.radius.is_some() {
            let others = [&self.rules, &self.rule_file, &self.piece, &self.turn];
            if self.pivot.is_some() || others.into_iter().any(Option::is_some) {
                return Err(Failure::input(
                    "a vehicle takes no `rules`, `ruleFile`, `piece`, `pivot` or `turn`",
                ));
            }
            return Ok(None);
        }
        let drives_a_vehicle = [
            ("turnRadius", self.turn_radius.is_some()),
            ("lattice", self.lattice.is_some()),
            ("reverseCost", self.reverse_cost.is_some()),
            ("headings", self.headings.is_some()),
            ("margin", self.margin.is_some()),
        ];
        if let Some((name, _)) = drives_a_vehicle.iter().find(|(_, is_given)| *is_given) {
            return Err(Failure::input(format_args!(
                "`{name}` needs a `cart`, a `footprint` or a `radius`"
            )));
        }
        let shapes_a_piece = self.pivot.is_some()
            || self.turn.is_some()
            || self.drive.is_some()
            || self.turn_cost.is_some();
        match (&self.rules, &self.rule_file, &self.piece) {
            (_, _, None) if shapes_a_piece => {
                Err(Failure::input("`pivot`, `turn`, `drive` and `turnCost` need a `piece`"))
            }
            (None, None, _) => Ok(None),
            (Some(name), None, None) => Ok(Some(Rules::preset(name)?)),
            (None, Some(text), None) => Ok(Some(read::rules(text.as_bytes())?)),
            _ => Err(Failure::input("give only one of `rules`, `ruleFile` and `piece`")),
        }
    }

    /// Whether there are options that change the map, or how it is read.
    pub(crate) fn alters_the_map(&self) -> bool {
        let lists = [self.avoid.len(), self.weight.len(), self.obstacles.len()];
        [self.invert, self.weights].contains(&Some(true))
            || self.legend.is_some()
            || lists.iter().any(|&len| len > 0)
    }
}

impl Position {
    /// A start or a goal, by that type's constructor and its setter of the pose.
    fn end<T>(&self, at: fn(i32, i32) -> T, in_pose: fn(T, String) -> T) -> T {
        match &self.pose {
            Some(pose) => in_pose(at(self.row, self.col), pose.clone()),
            None => at(self.row, self.col),
        }
    }
}

fn cells(cells: &[Cell]) -> Vec<pivotpath::Cell> {
    cells.iter().map(|cell| pivotpath::Cell::new(cell.row, cell.col)).collect()
}

fn parsed<T: FromStr<Err = pivotpath::Error>>(text: Option<&String>) -> Result<Option<T>> {
    Ok(text.map(|text| text.parse()).transpose()?)
}
