//! A vehicle's outline, curves, true ends and legs, to bytes and back.

use super::REACH;
use super::fields::{Reader, Writer, damaged, ensure};
use crate::model::exact::{ExactEnds, ExactRoute};
use crate::model::rules::vehicle::any_angle::{AnyAngle, Destination, Kinematics};
use crate::model::rules::vehicle::footprint::Outline;
use crate::model::rules::vehicle::geometry::{Configuration, Point, short_turn};
use crate::model::rules::vehicle::segment::Segment;
use crate::model::starts::Origin;
use crate::model::{Cost, Drive, Grid, Puzzle, Route, Rules};
use crate::support::{Result, limits};

/// A drive is stored as its index here.
const DRIVES: [Drive; 4] = [Drive::Any, Drive::Axis, Drive::Forward, Drive::Free];

impl Writer {
    pub(super) fn config(&mut self, &Configuration { at, yaw }: &Configuration) {
        self.floats(&[at.x, at.y, yaw]);
    }

    pub(super) fn outline(&mut self, outline: &Outline) {
        self.list(&outline.corners, |out, corner| out.floats(&[corner.x, corner.y]));
        self.floats(&[outline.radius]);
    }

    pub(super) fn any_angle(&mut self, vehicle: &AnyAngle) {
        let Kinematics { drive, turn_radius, turn_cost, reverse_cost } = vehicle.kinematics;
        self.outline(&vehicle.outline);
        self.count(DRIVES.iter().take_while(|&&it| it != drive).count());
        self.list(turn_radius, |out, radius| out.floats(&[radius]));
        self.floats(&[turn_cost, reverse_cost, vehicle.comfort, vehicle.effort]);
    }

    pub(super) fn exact_ends(&mut self, ends: &ExactEnds) {
        self.config(&ends.start);
        self.list(&ends.goals, |out, goal| {
            out.floats(&[goal.at.x, goal.at.y]);
            out.list(goal.yaw, |out, yaw| out.floats(&[yaw]));
        });
    }

    pub(super) fn exact_route(&mut self, route: &ExactRoute) {
        self.list(&route.legs, |out, (Segment { travel, turn }, cost)| {
            out.floats(&[travel.x, travel.y, *turn]);
            out.0.extend((cost.billionths() as u64).to_le_bytes());
        });
        self.config(&route.end);
    }
}

impl Reader<'_> {
    pub(super) fn config(&mut self) -> Result<Configuration> {
        Ok(Configuration { at: self.point()?, yaw: self.float()? })
    }

    pub(super) fn outline(&mut self) -> Result<Outline> {
        let (corners, radius) = (self.list(Self::point)?, self.cells()?);
        ensure((1..=limits::FOOTPRINT_POINTS).contains(&corners.len()) && radius >= 0.0)?;
        Ok(Outline { corners, radius })
    }

    pub(super) fn any_angle(&mut self) -> Result<AnyAngle> {
        let (outline, &drive) = (self.outline()?, DRIVES.get(self.count()?).ok_or_else(damaged)?);
        let turn_radius = self.option(Self::float)?;
        let (turn_cost, reverse_cost) = (self.float()?, self.float()?);
        let (comfort, effort) = (self.cells()?, self.float()?);
        let slides = matches!(drive, Drive::Any | Drive::Free);
        let can_steer = |radius| !slides && radius > 0.0 && radius <= limits::GRID_SIDE as f64;
        ensure(turn_radius.is_none_or(can_steer) && outline.reach() > 0.0)?;
        ensure(turn_cost.min(comfort) >= 0.0 && reverse_cost.min(effort) > 0.0)?;
        let kinematics = Kinematics { drive, turn_radius, turn_cost, reverse_cost };
        Ok(AnyAngle { outline, kinematics, comfort, effort })
    }

    pub(super) fn origin(&mut self, grid: &Grid, rules: &Rules) -> Result<Origin> {
        let config =
            |from: &mut Self| Ok(Configuration { at: from.point_near(grid)?, yaw: from.float()? });
        Ok(Origin { at: self.placement(grid, rules)?, exact: self.option(config)? })
    }

    pub(super) fn exact_ends(&mut self, grid: &Grid) -> Result<ExactEnds> {
        let start = Configuration { at: self.point_near(grid)?, yaw: self.float()? };
        let goal = |from: &mut Self| {
            Ok(Destination { at: from.point_near(grid)?, yaw: from.option(Self::float)? })
        };
        Ok(ExactEnds { start, goals: self.list(goal)? })
    }

    /// The legs must lead from the start to the end, near the grid.
    pub(super) fn exact_route(&mut self, puzzle: &Puzzle) -> Result<Route> {
        let (grid, mut at) = (puzzle.grid(), puzzle.ends.exact.as_ref().ok_or_else(damaged)?.start);
        let longest = 8.0 * (grid.rows() + grid.cols() + 4 * limits::PIECE_SIDE) as f64;
        let legs = self.list(|from| {
            let travel = Point::new(from.float()?, from.float()?);
            let segment = Segment { travel, turn: from.float()? };
            at = at.after(segment);
            ensure(
                is_near(at.at, grid) && segment.length() < longest && segment.turn.abs() < 100.0,
            )?;
            Ok((segment, Cost::from_billionths(u64::from_le_bytes(from.array()?).into())))
        })?;
        let end = Configuration { at: self.point_near(grid)?, yaw: self.float()? };
        ensure((end.at - at.at).length() + short_turn(end.yaw - at.yaw).abs() < 1e-3)?;
        let route = puzzle.exact_route(legs, end).ok_or_else(damaged)?;
        ensure(puzzle.ends.nearest || puzzle.is_exact_goal(end)).map(|()| route)
    }

    fn point_near(&mut self, grid: &Grid) -> Result<Point> {
        let point = Point::new(self.float()?, self.float()?);
        ensure(is_near(point, grid)).map(|()| point)
    }

    fn point(&mut self) -> Result<Point> {
        Ok(Point::new(self.cells()?, self.cells()?))
    }

    /// A distance in cells, of the size of a piece or a move.
    pub(super) fn cells(&mut self) -> Result<f64> {
        let cells = self.float()?;
        ensure(cells.abs() <= f64::from(2 * REACH)).map(|()| cells)
    }
}

/// Whether a vehicle's 0,0 can be here while the vehicle is on the grid.
fn is_near(point: Point, grid: &Grid) -> bool {
    let reach = f64::from(2 * REACH);
    let within = |cells: f64, side: usize| (-reach..side as f64 + reach).contains(&cells);
    within(point.x, grid.cols()) && within(-point.y, grid.rows())
}
