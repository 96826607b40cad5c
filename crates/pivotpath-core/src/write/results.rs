//! The one model of results: what `--json` prints, and what the other front ends' types derive from.
//!
//! Each struct borrows from a value of the library, which serializes as that struct does.

use std::collections::BTreeMap;

use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::check::{self, Verdict};
use crate::explain::{self, Narrows, Tally};
use crate::model::describe::Words;
use crate::model::{self, Cell, Clearance, Cost, Leg, Location, Move, Reason, Rules};
use crate::solve::Count;
use crate::support::remedy::Value;
use crate::support::{self, ErrorKind, Place};

/// Declares results, each with its schema.
macro_rules! results {
    ($($item:item)+) => {$(
        #[derive(Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $item
    )+};
}

results! {
    /// A route, or why there is none. Tell the two apart by `reachable`.
    #[serde(untagged)]
    pub enum Answer<'a> {
        /// The goal can be reached.
        Route(Route<'a>),
        /// It cannot.
        NoRoute(NoRoute),
    }

    /// A route from the start to a goal.
    pub struct Route<'a> {
        #[cfg_attr(feature = "schema", schemars(extend("const" = true)))]
        reachable: bool,
        cost: Cost,
        /// Only with `nearest`: whether it ends at a goal.
        #[serde(skip_serializing_if = "Option::is_none")]
        arrived: Option<bool>,
        /// The names of the moves.
        #[serde(serialize_with = "moves")]
        #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
        moves: &'a model::Route,
        /// From the start to the goal: one more placement than there are moves.
        #[serde(serialize_with = "path")]
        #[cfg_attr(feature = "schema", schemars(with = "Vec<Placement>"))]
        path: &'a model::Route,
        /// The true motion of a vehicle at any angle or along arcs, in steps of at most a cell.
        #[serde(skip_serializing_if = "Option::is_none")]
        trace: Option<Vec<Location>>,
        /// At any angle: the route as directions.
        #[serde(skip_serializing_if = "Option::is_none")]
        legs: Option<Vec<Leg>>,
        /// At any angle: where it is tightest.
        #[serde(skip_serializing_if = "Option::is_none")]
        clearance: Option<Box<Clearance>>,
        /// The greatest margin that leaves a route, if that was asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        margin: Option<f64>,
    }

    /// Why the goal cannot be reached.
    pub struct NoRoute {
        #[cfg_attr(feature = "schema", schemars(extend("const" = false)))]
        reachable: bool,
        cost: (),
        reason: Reason,
        /// The cell in the way of the start or the goal, if there is one to name.
        cell: Option<Cell>,
    }

    /// A pose, and the cell at the top left of its bounding box. A vehicle's has its location too.
    pub struct Placement<'a> {
        row: i32,
        col: i32,
        pose: &'a str,
        #[serde(flatten)]
        location: Option<Location>,
    }

    /// A placement, and the cost of getting there.
    pub struct Reached<'a> {
        #[serde(flatten)]
        placement: Placement<'a>,
        cost: Cost,
    }

    /// A move by its name, with its cost and the placement that it leads to.
    pub struct LegalMove<'a> {
        #[serde(flatten)]
        reached: Reached<'a>,
        #[serde(rename = "move")]
        name: &'a str,
    }

    /// How a game stands.
    pub struct State<'a> {
        /// Where the piece is.
        at: Placement<'a>,
        /// The letters of the tiles that are closed.
        closed: String,
        /// The cells that are still to be collected.
        uncollected: Vec<Cell>,
        /// Whether the piece is at a goal, with nothing left to collect.
        solved: bool,
        /// The moves that can be made.
        moves: Vec<LegalMove<'a>>,
    }

    /// What an explanation adds to its answer.
    pub struct Findings<'a> {
        /// The route's cost by the names of its moves, dearest first. Empty without a route.
        breakdown: Vec<Tally<'a>>,
        /// Whether the route is the only cheapest one. Not known without one, or on a large grid.
        #[serde(skip_serializing_if = "Option::is_none")]
        unique: Option<bool>,
        /// Without a route: how many placements the piece can reach.
        reachable_placements: Option<u64>,
        /// The one of them that is nearest to a goal.
        nearest: Option<Placement<'a>>,
        /// Blocked cells whose removal opens a route, if there is none and any helps. None of them
        /// can be spared, though a smaller set may exist elsewhere.
        repair: Option<Vec<RepairCell>>,
        /// The cost once they are free.
        repaired_cost: Option<Cost>,
        /// The tiles, and the cells to avoid, that stand in the way of every route.
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        causes: &'a [explain::Cause],
        /// Changes of the options that find a route with every wall left standing.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        remedies: Vec<Remedy>,
        /// A vehicle's route as directions.
        #[serde(skip_serializing_if = "Option::is_none")]
        legs: Option<Vec<Leg>>,
        /// Where a vehicle's route is tightest.
        #[serde(skip_serializing_if = "Option::is_none")]
        clearance: Option<Clearance>,
        /// What stops a vehicle at any angle.
        #[serde(skip_serializing_if = "Option::is_none")]
        narrows: Option<Narrows>,
    }

    /// A cell and, on a map in metres, its centre.
    pub struct RepairCell {
        #[serde(flatten)]
        cell: Cell,
        #[serde(skip_serializing_if = "Option::is_none")]
        x: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        y: Option<f64>,
    }

    /// A change of the options, and the cost of the route that it finds.
    pub struct Remedy {
        options: BTreeMap<&'static str, OptionValue>,
        cost: Cost,
    }

    /// What a remedy gives an option.
    #[serde(untagged)]
    enum OptionValue {
        Switch(bool),
        Number(serde_json::Number),
        Text(String),
    }

    /// What became of a list of moves.
    pub struct Check {
        /// How good they are.
        verdict: Verdict,
        /// The cost of the moves, up to the first illegal one.
        cost: Cost,
        /// The cost of a cheapest route, if there is a route.
        optimum: Option<Cost>,
        /// The index, from 0, of the first illegal move.
        step: Option<usize>,
        /// The cell in the way of that move, if there is one to name.
        cell: Option<Cell>,
        /// The letter of the tile that refused it, if one did.
        #[serde(skip_serializing_if = "Option::is_none")]
        tile: Option<char>,
    }

    /// Why there is no answer.
    pub struct Error<'a> {
        kind: ErrorKind,
        /// The cause.
        message: &'a str,
        /// The line of the text at fault, from 1.
        line: Option<u64>,
        /// The character in that line, from 1.
        column: Option<u64>,
        /// What to do about it.
        help: Option<&'a str>,
    }
}

impl<'a> From<&'a model::Answer> for Answer<'a> {
    fn from(answer: &'a model::Answer) -> Self {
        match answer {
            model::Answer::Found(route) => Self::Route(Route {
                reachable: true,
                cost: route.cost(),
                arrived: route.arrived,
                moves: route,
                path: route,
                trace: route.rules().has_curves().then(|| route.trace()).flatten(),
                legs: route.rules().any_angle().and_then(|_| route.legs()),
                clearance: route
                    .rules()
                    .any_angle()
                    .and_then(|_| route.own_clearance().map(Box::new)),
                margin: route.rules().greatest_margin(),
            }),
            &model::Answer::NoRoute(model::NoRoute { reason, cell, .. }) => {
                Self::NoRoute(NoRoute { reachable: false, cost: (), reason, cell })
            }
        }
    }
}

// A route may have millions of moves, which are written without being collected.
fn moves<S: Serializer>(route: &model::Route, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(route.moves().map(Move::name))
}

fn path<S: Serializer>(route: &model::Route, out: S) -> Result<S::Ok, S::Error> {
    let mut locations = route.rules().is_vehicle().then(|| route.locations());
    let mut next = || locations.as_mut().filter(|_| route.rules().is_vehicle())?.next();
    out.collect_seq(route.path().map(|at| Placement::new(route.rules(), at, next())))
}

impl<'a> Placement<'a> {
    fn new(rules: &'a Rules, at: model::Placement, location: Option<Location>) -> Self {
        Self { row: at.row, col: at.col, pose: rules.pose(at.pose).name(), location }
    }
}

impl<'a> Reached<'a> {
    /// A placement of this puzzle, with a cost.
    pub fn new(puzzle: &'a model::Puzzle, at: model::Placement, cost: Cost) -> Self {
        Self { placement: Placement::new(puzzle.rules(), at, puzzle.locate(at)), cost }
    }
}

impl<'a> LegalMove<'a> {
    /// The moves that can be made from a placement.
    pub fn all(puzzle: &'a model::Puzzle, from: model::Placement) -> Vec<Self> {
        let reached = |step, to| Reached::new(puzzle, to, puzzle.move_cost(from, step));
        let moves = puzzle.legal_moves(from);
        moves.map(|(step, to)| Self { reached: reached(step, to), name: step.name() }).collect()
    }
}

/// At the puzzle's start.
impl<'a> From<&'a model::Puzzle> for State<'a> {
    fn from(puzzle: &'a model::Puzzle) -> Self {
        let (start, tiles) = (puzzle.start(), || puzzle.map().tiles().into_iter());
        Self {
            at: Placement::new(puzzle.rules(), start, puzzle.locate(start)),
            closed: tiles().flat_map(model::TileLayer::closed).collect(),
            uncollected: tiles().flat_map(model::TileLayer::uncollected).collect(),
            solved: puzzle.is_solved(),
            moves: LegalMove::all(puzzle, start),
        }
    }
}

impl<'a> From<&'a explain::Explanation> for Findings<'a> {
    fn from(explanation: &'a explain::Explanation) -> Self {
        let puzzle = explanation.puzzle();
        let repair_cell = |&cell: &Cell| {
            let centre = Words(puzzle).centre(cell);
            RepairCell { cell, x: centre.map(|at| at.x), y: centre.map(|at| at.y) }
        };
        let remedies = explanation.remedies().map(|(options, cost)| Remedy {
            options: options.iter().map(|it| (it.option, it.value.as_ref().into())).collect(),
            cost,
        });
        let placement = |at| Placement::new(puzzle.rules(), at, puzzle.locate(at));
        // At any angle, the answer has the legs and the clearance already.
        let on_lattice = explanation.answer().as_ref().found().filter(|it| it.exact.is_none());
        Self {
            breakdown: explanation.breakdown(),
            unique: explanation.is_unique(),
            reachable_placements: explanation.reachable_placements(),
            nearest: explanation.nearest().map(placement),
            repair: explanation.repair().map(|cells| cells.iter().map(repair_cell).collect()),
            repaired_cost: explanation.repaired_route().map(model::Route::cost),
            causes: explanation.causes(),
            remedies: remedies.collect(),
            legs: on_lattice.and_then(model::Route::legs),
            clearance: on_lattice.and_then(|route| puzzle.clearance(route)),
            narrows: explanation.narrows(),
        }
    }
}

impl From<Option<&Value>> for OptionValue {
    fn from(value: Option<&Value>) -> Self {
        match value {
            None | Some(Value::On) => Self::Switch(true),
            Some(Value::Number(text)) => {
                text.parse().map_or(Self::Text(text.clone()), Self::Number)
            }
            Some(Value::Text(text)) => Self::Text(text.clone()),
        }
    }
}

impl Serialize for model::Answer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Answer::from(self).serialize(out)
    }
}

/// The fields of its [`Answer`], and then its [`Findings`].
impl Serialize for explain::Explanation {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Joined(self.answer(), Findings::from(self)).serialize(out)
    }
}

impl Serialize for check::Check {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (verdict, cost, optimum) = (self.verdict(), self.cost(), self.optimum());
        Check { verdict, cost, optimum, step: self.step(), cell: self.cell(), tile: self.tile() }
            .serialize(out)
    }
}

impl Serialize for support::Error {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (line, column) = (self.place().map(Place::line), self.place().map(Place::column));
        let (kind, message, help) = (self.kind(), self.message(), self.help());
        Error { kind, message, line, column, help }.serialize(out)
    }
}

/// The fields of two objects, as one.
pub struct Joined<A, B>(pub A, pub B);

impl<A: Serialize, B: Serialize> Serialize for Joined<A, B> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<A, B> {
            #[serde(flatten)]
            first: A,
            #[serde(flatten)]
            second: B,
        }

        Fields { first: &self.0, second: &self.1 }.serialize(out)
    }
}

/// A string of digits, since most parsers would round so long a number.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// A JSON number with exactly the cost's digits, however many there are.
impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.to_whole() {
            Some(whole) => out.serialize_u64(whole),
            None => serde_json::value::RawValue::from_string(self.to_string())
                .map_err(S::Error::custom)?
                .serialize(out),
        }
    }
}

/// From a number, as [`Cost::nearest`] takes it.
impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::nearest(f64::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}
