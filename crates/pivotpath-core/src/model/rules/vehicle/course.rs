//! The true shape and motion of a vehicle, as its rules hold them.

use std::f64::consts::TAU;

use super::any_angle::AnyAngle;
use super::footprint::Outline;
use super::geometry::{Configuration, Point, Twist, subdivided};
#[cfg(feature = "serde")]
use super::swept::is_curved;
use super::way::Way;
use crate::model::rules::shape::Shape;
use crate::model::{Drive, Move, Placement, Route, Rules};

/// The most that a vehicle turns between two points of a course or a trace.
const TRACE_TURN: f64 = TAU / 72.0;
/// The same at any angle, where no room is kept for the chords between them.
const EXACT_TRACE_TURN: f64 = TAU / 360.0;
/// A swept area is worked out in pieces of at most so many cells, which bounds its memory.
const SWEPT_PIECE: f64 = 64.0;
const DISC_CORNERS: u32 = 64;

/// Where a vehicle's point 0,0 is at some instant, in cells. The centre of cell 0,0 is 0.5, 0.5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// Counted downwards.
    pub row: f64,
    /// Counted to the right.
    pub col: f64,
    /// Degrees, anticlockwise from the direction of the rows.
    pub yaw: f64,
}

impl Waypoint {
    /// The row and column of a point of the vehicle's [outline](Rules::outline).
    pub fn place(self, [x, y]: [f64; 2]) -> (f64, f64) {
        let turned = Point::new(x, y).rotated(Point::towards(self.yaw.to_radians()));
        (self.row - turned.y, self.col + turned.x)
    }
}

impl From<Configuration> for Waypoint {
    fn from(Configuration { at, yaw }: Configuration) -> Self {
        Self { row: -at.y, col: at.x, yaw: yaw.to_degrees() }
    }
}

impl From<Waypoint> for Configuration {
    fn from(Waypoint { row, col, yaw }: Waypoint) -> Self {
        Self { at: Point::new(col, -row), yaw: yaw.to_radians() }
    }
}

impl Route {
    /// For each of a vehicle's moves, its configurations with both its ends. Empty for any other
    /// piece.
    pub(crate) fn motions(&self) -> impl Iterator<Item = (&Move, Vec<Configuration>)> {
        let made = self.path().zip(self.moves()).enumerate();
        made.map_while(|(index, (at, step))| {
            let Some(exact) = &self.exact else {
                return Some((step, self.rules.configs(at, step)?));
            };
            let mut configs = exact.legs[index].0.configs(exact.configs[index]);
            *configs.last_mut()? = exact.configs[index + 1];
            Some((step, configs))
        })
    }

    /// A vehicle's configuration at each placement of the path. Empty for any other piece.
    pub(crate) fn configs(&self) -> impl Iterator<Item = Configuration> + Clone {
        self.path().enumerate().map_while(|(index, at)| match &self.exact {
            Some(exact) => Some(exact.configs[index]),
            None => self.rules.config(at),
        })
    }

    /// Where a vehicle truly is at each placement of the [path](Self::path). Empty for any other
    /// piece.
    pub fn waypoints(&self) -> impl Iterator<Item = Waypoint> + Clone {
        self.configs().map(Waypoint::from)
    }

    /// Each of a vehicle's moves with its true path, as [`Rules::course`] gives it on a lattice.
    pub fn courses(&self) -> impl Iterator<Item = (&Move, Vec<Waypoint>)> {
        let turn = if self.exact.is_some() { EXACT_TRACE_TURN } else { TRACE_TURN };
        let fine = move |configs: &[Configuration]| subdivided(configs, 1.0, turn).into_iter();
        self.motions().map(move |(step, configs)| (step, fine(&configs).map(Into::into).collect()))
    }

    /// For each of a vehicle's moves, the cells that it passes over, with its margin.
    pub fn swept(&self) -> impl Iterator<Item = Shape> {
        self.motions().zip(self.path()).map(|((step, configs), at)| {
            let Some(vehicle) = self.rules.any_angle() else {
                return self.rules.cells(at).chain(self.rules.needs(at, step)).collect();
            };
            let pieces = subdivided(&configs, SWEPT_PIECE, f64::INFINITY);
            let shapes = pieces.windows(2).map(|piece| vehicle.outline.swept(piece));
            shapes.flat_map(|shape| shape.runs().to_vec()).collect()
        })
    }
}

impl Rules {
    /// The cells that a vehicle enters at a waypoint. There are none for any other piece.
    pub fn cells_at(&self, at: Waypoint) -> Shape {
        self.end_outline().map_or(Shape::default(), |outline| outline.cells(at.into()))
    }

    /// A vehicle's shape in cells, without its margin: anticlockwise, with x forward and y left.
    pub fn outline(&self) -> Option<Vec<[f64; 2]>> {
        let Outline { mut corners, radius } = self.true_outline()?;
        if radius > 0.0 {
            let rim = |corner| Point::towards(TAU * f64::from(corner) / f64::from(DISC_CORNERS));
            corners = (0..DISC_CORNERS).map(|corner| rim(corner) * radius).collect();
        }
        Some(corners.into_iter().map(|Point { x, y }| [x, y]).collect())
    }

    /// The true path of a vehicle's move, with both its ends, in steps of at most a cell and five
    /// degrees. The yaw does not wrap. Empty for any other piece.
    pub fn course(&self, from: Placement, step: &Move) -> Vec<Waypoint> {
        let Some(configs) = self.configs(from, step) else { return Vec::new() };
        subdivided(&configs, 1.0, TRACE_TURN).into_iter().map(Waypoint::from).collect()
    }

    /// Whether a move is a vehicle's, and drives it backwards.
    pub fn reverses(&self, step: &Move) -> bool {
        self.is_vehicle() && Way::of(step) == Way::Back
    }

    /// A vehicle's margin in metres, if it was chosen as the greatest that leaves a route.
    pub fn greatest_margin(&self) -> Option<f64> {
        self.0.greatest_margin
    }

    /// Notes the [greatest margin](Self::greatest_margin).
    #[must_use]
    pub fn with_greatest_margin(mut self, metres: Option<f64>) -> Self {
        std::sync::Arc::make_mut(&mut self.0).greatest_margin = metres;
        self
    }

    /// Whether they are a vehicle's.
    pub fn is_vehicle(&self) -> bool {
        crate::support::HAS_VEHICLES_AND_LEVELS && self.poses()[0].body.is_some()
    }

    /// Whether a route may be more than straight lines between its placements.
    #[cfg(feature = "serde")]
    pub(crate) fn has_curves(&self) -> bool {
        let configs = |step: &Move| self.configs(self.pose(step.from).at(0, 0), step);
        self.is_any_angle()
            || self.is_vehicle() && self.moves().iter().map_while(configs).any(|it| is_curved(&it))
    }

    /// Whether they are a vehicle's, and each move costs the metres that it drives.
    pub(crate) fn costs_are_lengths(&self, resolution: f64) -> bool {
        if let Some(AnyAngle { kinematics, .. }) = self.any_angle() {
            let is_even =
                kinematics.drive == Drive::Forward || (kinematics.reverse_cost - 1.0).abs() < 1e-9;
            return kinematics.turn_radius.is_some() && is_even;
        }
        self.moves().iter().all(|step| {
            self.configs(self.pose(step.from).at(0, 0), step).is_some_and(|configs| {
                let metres = Twist::along(&configs).map(Twist::length).sum::<f64>() * resolution;
                (metres / step.cost.to_f64() - 1.0).abs() < 1e-3
            })
        })
    }

    /// The outline, unless it is a rectangle, which each pose's body gives.
    pub(crate) fn own_outline(&self) -> Option<&Outline> {
        self.0.outline.as_ref()
    }

    pub(crate) fn true_outline(&self) -> Option<Outline> {
        let body = self.poses()[0].body.filter(|_| self.is_vehicle())?;
        Some(self.0.outline.clone().unwrap_or(Outline::rectangle(body.length, body.width)))
    }

    /// x is the column and y is minus the row, both from the grid's top-left corner.
    pub(crate) fn config(&self, at: Placement) -> Option<Configuration> {
        let body = self.poses().get(at.pose.index())?.body.filter(|_| self.is_vehicle())?;
        let cell = at.cell().offset(body.centre.row, body.centre.col);
        let at = Point::new(f64::from(cell.col) + 0.5, -f64::from(cell.row) - 0.5);
        Some(Configuration { at, yaw: body.yaw.to_radians() })
    }

    /// The configurations of a move, with both its ends. A twist leads from each to the next.
    pub(crate) fn configs(&self, from: Placement, step: &Move) -> Option<Vec<Configuration>> {
        let (first, last) = (self.config(from)?, self.config(step.apply(from))?);
        let via =
            step.via.iter().map(|config| Configuration { at: config.at + first.at, ..*config });
        Some([first].into_iter().chain(via).chain([last]).collect())
    }
}
