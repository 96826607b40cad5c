//! The piece and its trail as geometry, which every kind of picture shares.

use std::ops::Add;
use std::sync::OnceLock;

use super::motion::compass;
use super::{Motion, outline};
use crate::model::rules::shape::Shape;
use crate::solve::sweep::Snake;
use crate::{Cell, Move, Placement, Pose, PoseId, Route, Rules};

/// In cells from the grid's top-left corner, or from that of a pose. `y` runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) fn corner(cell: Cell) -> Self {
        Self { x: cell.col.into(), y: cell.row.into() }
    }

    pub(super) fn centre(cell: Cell) -> Self {
        Self::corner(cell) + Self { x: 0.5, y: 0.5 }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.y.floor() as i32, self.x.floor() as i32)
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        libm::hypot(self.x - other.x, self.y - other.y)
    }

    /// Clockwise as drawn.
    pub(super) fn turned(self, pivot: Self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let (x, y) = (self.x - pivot.x, self.y - pivot.y);
        pivot + Self { x: x * cos - y * sin, y: x * sin + y * cos }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

/// How one pose is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    /// The point that leaves the trail: the snake's head, or any other piece's centre of mass.
    pub(super) tip: Point,
    /// The way it faces, in degrees clockwise from the direction of the rows, if it has one.
    pub(super) heading: Option<f64>,
    pub(super) is_snake: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Figures {
    rules: Rules,
    poses: Vec<Figure>,
    /// For each pose, worked out when it is first drawn.
    rims: Vec<OnceLock<Vec<Vec<Point>>>>,
    /// For each of the rules' moves, worked out when a route first makes it.
    motions: Vec<OnceLock<Motion>>,
}

/// One move of a route.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    pub(super) from: Placement,
    pub(super) step: &'a Move,
    /// The move's index in the rules.
    pub(super) index: u16,
    pub(super) motion: Motion,
}

impl Figures {
    pub(super) fn of(rules: &Rules) -> Self {
        let is_snake = Snake::recognise(rules).is_some();
        Self {
            rules: rules.clone(),
            poses: rules.poses().iter().map(|pose| Figure::of(pose, is_snake)).collect(),
            rims: vec![OnceLock::new(); rules.poses().len()],
            motions: vec![OnceLock::new(); rules.moves().len()],
        }
    }

    pub(super) fn get(&self, pose: &Pose) -> Figure {
        self.poses[pose.id().index()]
    }

    pub(super) fn tip(&self, at: Placement) -> Point {
        Point::corner(at.cell()) + self.poses[at.pose.index()].tip
    }

    /// The middle of the bounding box.
    pub(super) fn middle(&self, at: Placement) -> Point {
        let Point { x, y } = Point::corner(self.rules.pose(at.pose).extent);
        Point::corner(at.cell()) + Point { x: x / 2.0, y: y / 2.0 }
    }

    /// See [`outline::rim`].
    pub(super) fn rim(&self, pose: PoseId) -> &[Vec<Point>] {
        let index = pose.index();
        self.rims[index].get_or_init(|| outline::rim(self.rules.pose(pose), self.poses[index]))
    }

    pub(super) fn strides<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = Stride<'a>> {
        route.path().zip(&route.steps).map(|(from, &index)| {
            let step = &self.rules.moves()[usize::from(index)];
            let motion =
                self.motions[usize::from(index)].get_or_init(|| Motion::of(&self.rules, step));
            Stride { from, step, index, motion: *motion }
        })
    }

    /// All the cells that a move is over or needs, from the corner of the placement before.
    pub(super) fn swept(&self, step: &Move) -> Shape {
        let (rows, cols) = step.offset();
        let landing = self.rules.pose(step.to()).shape.shifted(rows, cols);
        self.rules.pose(step.from()).shape.union(&landing).union(&step.clear)
    }

    /// The line that the tip follows. Detail finer than `grain` cells is left out, and more of it
    /// if the line would otherwise have too many points.
    pub(super) fn trail(&self, route: &Route, grain: f64) -> Vec<Point> {
        const POINTS: usize = 20_000;
        const ARC: u8 = 12;
        let (mut points, mut grain) = (vec![self.tip(route.start)], grain);
        let mut last = points[0];
        for Stride { from, step, motion, .. } in self.strides(route) {
            if matches!(motion, Motion::Swing { .. }) {
                let (corner, tip) = (Point::corner(from.cell()), self.poses[from.pose.index()].tip);
                for part in 1..ARC {
                    let along = corner + motion.carry(tip, f64::from(part) / f64::from(ARC));
                    extend(&mut points, along, grain);
                }
            }
            last = self.tip(step.apply(from));
            extend(&mut points, last, grain);
            while points.len() > POINTS {
                grain *= 2.0;
                for point in points.split_off(1) {
                    extend(&mut points, point, grain);
                }
            }
        }
        points.push(last);
        points
    }
}

/// Adds a point to a line, unless it is too near the last. A straight stretch keeps only its ends.
fn extend(line: &mut Vec<Point>, next: Point, grain: f64) {
    match &mut line[..] {
        [.., last] if last.distance(next) < grain => {}
        [.., before, last]
            if before.distance(*last) + last.distance(next) < before.distance(next) + 1e-9 =>
        {
            *last = next;
        }
        _ => line.push(next),
    }
}

impl Figure {
    fn of(pose: &Pose, is_snake: bool) -> Self {
        if is_snake {
            let heading = if pose.rows() == 1 { 0.0 } else { 90.0 };
            let tip = Point::centre(pose.extent.offset(-1, -1));
            return Self { tip, heading: Some(heading), is_snake };
        }
        if let Some(body) = pose.body {
            return Self { tip: Point::centre(body.centre), heading: Some(-body.yaw), is_snake };
        }
        let cells = pose.cells().count();
        let sum = pose.cells().map(Point::centre).fold(Point::default(), Add::add);
        // Any other shape shows by itself which way it is turned.
        let is_rectangle = cells == pose.rows() * pose.cols();
        let heading =
            compass(pose).filter(|_| is_rectangle).map(|quarters| f64::from(quarters) * 90.0);
        Self { tip: Point { x: sum.x / cells as f64, y: sum.y / cells as f64 }, heading, is_snake }
    }
}
