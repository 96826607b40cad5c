//! A vehicle that is bound to no lattice, as its rules hold it.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use super::footprint::{Outline, positive};
use super::geometry::{Configuration, Point};
use super::segment::Segment;
use super::{Vehicle, Way};
use crate::model::rules::shape::{Run, Shape};
use crate::model::{Cell, Cost, Drive, Grid, Move, PoseId, Rules};
use crate::support::remedy::{message, option};
use crate::support::{Error, Result, limits};

/// Lengths and costs are in cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AnyAngle {
    /// With the margin that it must keep.
    pub(crate) outline: Outline,
    pub(crate) kinematics: Kinematics,
    /// The room that it would like beyond the outline.
    pub(crate) comfort: f64,
    /// A multiple of the default work.
    pub(crate) effort: f64,
}

/// How a vehicle can move, and what that costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kinematics {
    pub(crate) drive: Drive,
    /// `None` if it turns on the spot.
    pub(crate) turn_radius: Option<f64>,
    /// For each radian that it turns by, unless it has a turning radius.
    pub(crate) turn_cost: f64,
    pub(crate) reverse_cost: f64,
}

/// Where a route may end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Destination {
    pub(crate) at: Point,
    /// `None` if any heading will do.
    pub(crate) yaw: Option<f64>,
}

impl Vehicle {
    /// Frees it of the lattice. A route then runs from exactly its start to exactly its goal, in a
    /// few [legs](crate::Route::legs) of any length and angle. It is certain to be clear and is
    /// near the cheapest, but is not proved the cheapest.
    ///
    /// Without a route, the [reason](crate::Reason) tells a proof from a search that gave up.
    /// Counting routes, checking moves and ranges need a lattice.
    ///
    /// ```
    /// # use pivotpath_core as pivotpath;
    /// use pivotpath::{Footprint, Frame, Goal, Grid, Location, Map, Puzzle, Query, Start, Vehicle};
    ///
    /// let frame = Frame::new(0.1, Location::default())?;
    /// let hall = Map::from(Grid::new(80, 80)?).with_frame(frame);
    /// let rules = Vehicle::new(Footprint::rectangle(1.2, 0.6)).any_angle().rules(&frame)?;
    /// let from = Start::near(Location { x: 1.0, y: 1.0, yaw: 0.0 });
    /// let query = Query::new().start(from).goal(Goal::near(5.0, 4.0));
    /// let route = Puzzle::new(hall, &rules, &query)?.solve()?.found().unwrap();
    /// let legs: Vec<String> = route.legs().unwrap().iter().map(|leg| leg.to_string()).collect();
    /// assert_eq!(legs, ["turn left 36.9°", "forward 5 m"]);
    /// # Ok::<(), pivotpath::Error>(())
    /// ```
    pub fn any_angle(mut self) -> Self {
        self.any_angle = true;
        self
    }

    /// At any angle, keeps this many metres clear beyond the [margin](Self::margin) wherever the
    /// map has room for that. The default is 0.2, and 0 asks for the shortest route.
    pub fn prefer_margin(mut self, metres: f64) -> Self {
        self.prefer_margin = Some(metres);
        self
    }

    /// At any angle, allows this multiple of the default work before the search gives up.
    pub fn effort(mut self, multiple: f64) -> Self {
        self.effort = Some(multiple);
        self
    }

    pub(super) fn for_any_angle(&self, outline: Outline, resolution: f64) -> Result<AnyAngle> {
        let (comfort, effort) = (self.prefer_margin.unwrap_or(0.2), self.effort.unwrap_or(1.0));
        if !(0.0..f64::INFINITY).contains(&comfort) {
            return Err(Error::rules(format_args!(
                "the preferred margin must be 0 or more, and cannot be {comfort} m"
            )));
        }
        if !(effort > 0.0 && effort.is_finite()) {
            let cause = format_args!("the effort must be a number above 0, and cannot be {effort}");
            return Err(Error::rules(cause));
        }
        if let Some(radius) = self.turn_radius {
            positive("the turning radius", radius)?;
            if radius / resolution > limits::GRID_SIDE as f64 {
                let limit = format_args!("{} cells", limits::GRID_SIDE);
                return Err(Error::limit(format_args!("a turning radius of {radius} m"), limit));
            }
        }
        let per_radian = |quarter: Cost| quarter.to_f64() / FRAC_PI_2;
        let kinematics = Kinematics {
            drive: self.drive,
            turn_radius: self.turn_radius.map(|radius| radius / resolution),
            turn_cost: self.turn_cost.map_or(self.footprint.reach(), per_radian) / resolution,
            reverse_cost: self.reverse_cost.map_or(2.0, Cost::to_f64),
        };
        let comfort = (comfort / resolution).min(limits::PIECE_SIDE as f64);
        Ok(AnyAngle { outline, kinematics, comfort, effort })
    }
}

/// The moves of rules at any angle. They only name the legs of a route.
const LEGS: [&str; 11] = [
    "forward",
    "forward-left",
    "forward-right",
    "back",
    "back-left",
    "back-right",
    "left",
    "right",
    "carry",
    "cw",
    "ccw",
];

impl Rules {
    /// Whether they are those of a vehicle [at any angle](Vehicle::any_angle). Its poses then only
    /// stand for the headings near them, and its moves only name the legs of a route.
    pub fn is_any_angle(&self) -> bool {
        self.any_angle().is_some()
    }

    pub(crate) fn any_angle(&self) -> Option<&AnyAngle> {
        self.0.any_angle.as_ref().filter(|_| self.is_vehicle())
    }

    /// The same poses, for this vehicle.
    pub(crate) fn at_any_angle(mut self, vehicle: AnyAngle) -> Self {
        let (parts, pose) = (Arc::make_mut(&mut self.0), PoseId(0));
        let named = |name: &str| Move {
            name: name.into(),
            from: pose,
            to: pose,
            offset: (0, 0),
            clear: Shape::default(),
            via: Vec::new(),
            cost: 1.into(),
        };
        (parts.moves, parts.any_angle) = (LEGS.map(named).into(), Some(vehicle));
        self
    }

    /// Refuses rules at any angle. `what` is the work that takes moves between placements.
    ///
    /// # Errors
    /// If they are such rules.
    pub fn need_lattice(&self, what: &str) -> Result<()> {
        if !self.is_any_angle() {
            return Ok(());
        }
        let headings = option("headings").number(self.poses().len());
        Err(Error::rules(format_args!(
            "{what} needs a lattice, but this vehicle goes at any angle"
        ))
        .with_help(message!["give ", headings]))
    }
}

impl Kinematics {
    /// The index of the move that names a segment.
    pub(crate) fn step(&self, Segment { travel, turn }: Segment) -> u16 {
        let way = if travel.x > 0.0 { Way::Forward } else { Way::Back };
        let name = match travel {
            _ if travel == Point::default() => if turn > 0.0 { "ccw" } else { "cw" }.into(),
            _ if self.drive == Drive::Free => "carry".into(),
            Point { x, y } if y.abs() > x.abs() => if y > 0.0 { "left" } else { "right" }.into(),
            _ if turn == 0.0 => way.name().into(),
            _ => format!("{}-{}", way.name(), way.side(turn)),
        };
        LEGS.iter().position(|&leg| leg == name).unwrap_or(0) as u16
    }

    /// What a segment costs where every cell weighs 1.
    pub(crate) fn cost(&self, segment: Segment) -> f64 {
        let reverses = segment.travel.x < 0.0 && self.drive != Drive::Free;
        let turning = if self.turn_radius.is_some() { 0.0 } else { self.turn_cost };
        segment.length() * if reverses { self.reverse_cost } else { 1.0 }
            + segment.turn.abs() * turning
    }
}

impl Outline {
    /// The first cell that it enters at a configuration and that is blocked, or else one off the
    /// grid.
    pub(crate) fn obstacle(&self, config: Configuration, grid: &Grid) -> Option<Cell> {
        let shape = self.cells(config);
        let is_hit = |run: &&Run| {
            let hit = |col: i32| grid.window(run.row, col) << (64 - (run.end - col).min(64)) != 0;
            (run.start..run.end).step_by(64).any(hit)
        };
        let cells = |run: &Run| {
            (run.start..run.end).map(|col| (run.row, col).into()).collect::<Vec<Cell>>()
        };
        let blocked = shape.runs().iter().filter(is_hit).flat_map(cells);
        blocked.filter(|&cell| grid.is_blocked(cell)).min_by_key(|&cell| !grid.contains(cell))
    }
}

impl Destination {
    /// At its heading, or else at 0.
    pub(crate) fn config(self) -> Configuration {
        Configuration { at: self.at, yaw: self.yaw.unwrap_or(0.0) }
    }

    /// Some configurations at which an outline fits here. If any heading will do, every fifteenth
    /// degree is tried, and failing that every half degree.
    pub(crate) fn fitting(
        self,
        outline: &Outline,
        grid: &Grid,
    ) -> impl Iterator<Item = Configuration> {
        let around = move |count: u32| {
            let yaws = (0..count).map(move |part| TAU * f64::from(part) / f64::from(count));
            let configs =
                yaws.map(move |yaw| Configuration { at: self.at, yaw: self.yaw.unwrap_or(yaw) });
            configs.filter(move |&config| outline.obstacle(config, grid).is_none())
        };
        let mut coarse = around(if self.yaw.is_some() { 1 } else { 24 }).peekable();
        let fine = if coarse.peek().is_none() && self.yaw.is_none() { 720 } else { 0 };
        coarse.chain(around(fine))
    }

    pub(crate) fn fits(self, outline: &Outline, grid: &Grid) -> bool {
        self.fitting(outline, grid).next().is_some()
    }
}

impl From<Configuration> for Destination {
    fn from(Configuration { at, yaw }: Configuration) -> Self {
        Self { at, yaw: Some(yaw) }
    }
}
