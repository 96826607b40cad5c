//! The piece and its trail as geometry, which every kind of picture shares.

use std::ops::Add;
use std::sync::OnceLock;

use super::canvas::Path;
use super::motion::compass;
use super::point::Point;
use super::{Motion, outline};
use pivotpath_core::model::rules::shape::Shape;
use pivotpath_core::solve::sweep::Snake;
use pivotpath_core::{Hop, Move, Placement, Pose, PoseId, Route, Rules, TileState, Waypoint};

/// Where a piece is drawn: at a placement, or for a vehicle wherever it truly is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stand {
    Placed(Placement),
    Exact(Waypoint),
}

impl From<Placement> for Stand {
    fn from(at: Placement) -> Self {
        Self::Placed(at)
    }
}

impl From<Waypoint> for Stand {
    fn from(at: Waypoint) -> Self {
        Self::Exact(at)
    }
}

/// How one pose is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    /// The point that leaves the trail: the snake's head, the point that a vehicle turns about, or
    /// any other piece's centre of mass.
    pub(super) tip: Point,
    /// The way it faces, in degrees clockwise from the direction of the rows, if it has one.
    pub(super) heading: Option<f64>,
    pub(super) is_snake: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Figures {
    rules: Rules,
    poses: Vec<Figure>,
    /// A vehicle's footprint, clockwise, with x forward and y to the right.
    pub(super) footprint: Option<Vec<Point>>,
    /// The centre and the width of a circle in the footprint, in which its arrow is drawn.
    emblem: Option<(Point, f64)>,
    /// For each pose, worked out when it is first drawn.
    outlines: Vec<OnceLock<Path>>,
    /// For each of the rules' moves, worked out when a route first makes it.
    motions: Vec<OnceLock<Motion>>,
}

/// One move of a route, or one that a tile makes follow.
#[derive(Clone, Copy)]
pub(super) struct MadeMove<'a> {
    pub(super) from: Placement,
    pub(super) step: &'a Move,
    /// The move's index in the rules.
    pub(super) index: u16,
    pub(super) motion: Motion,
    /// Where it ends, which a portal may make another place than where it lands.
    pub(super) to: Placement,
    /// The number of the player's move, from 1, that it is or follows.
    pub(super) number: usize,
    pub(super) is_ride: bool,
    /// The state of a level's tiles after it.
    pub(super) tiles: TileState,
}

impl Figures {
    pub(super) fn of(rules: &Rules) -> Self {
        let is_snake = Snake::recognise(rules).is_some();
        let footprint: Option<Vec<_>> =
            rules.outline().map(|all| all.iter().rev().map(|&[x, y]| Point { x, y: -y }).collect());
        Self {
            emblem: footprint.as_deref().map(outline::widest_circle),
            footprint,
            rules: rules.clone(),
            poses: rules.poses().iter().map(|pose| Figure::of(pose, is_snake)).collect(),
            outlines: vec![OnceLock::new(); rules.poses().len()],
            motions: vec![OnceLock::new(); rules.moves().len()],
        }
    }

    pub(super) fn get(&self, pose: PoseId) -> Figure {
        self.poses[pose.index()]
    }

    pub(super) fn tip(&self, at: impl Into<Stand>) -> Point {
        match at.into() {
            Stand::Placed(at) => Point::corner(at.cell()) + self.poses[at.pose.index()].tip,
            Stand::Exact(at) => Point { x: at.col, y: at.row },
        }
    }

    /// As [`Figure::heading`].
    pub(super) fn heading(&self, at: Stand) -> Option<f64> {
        match at {
            Stand::Placed(at) => self.get(at.pose).heading,
            Stand::Exact(at) => Some(-at.yaw),
        }
    }

    /// The cells under the piece.
    pub(super) fn cells(&self, at: Stand) -> Shape {
        match at {
            Stand::Placed(at) => self.rules.pose(at.pose).shape().shifted(at.row, at.col),
            Stand::Exact(at) => self.rules.cells_at(at),
        }
    }

    /// The middle of the bounding box.
    pub(super) fn middle(&self, at: Stand) -> Point {
        let (first, end) = self.cells(at).bounds();
        (Point::corner(first) + Point::corner(end)) * 0.5
    }

    /// The longer side of the bounding box, in cells.
    pub(super) fn length(&self, at: Stand) -> f64 {
        let (first, end) = self.cells(at).bounds();
        (end.row - first.row).max(end.col - first.col).into()
    }

    pub(super) fn outline(&self, at: impl Into<Stand>) -> Path {
        let at = at.into();
        let closed = |line: &Vec<Point>, place: &dyn Fn(Point) -> Point| {
            line.iter().chain(line.first()).map(|&point| place(point)).collect()
        };
        match (at, self.footprint.as_ref().zip(self.heading(at))) {
            (_, Some((all, heading))) => {
                vec![closed(all, &|point| self.tip(at) + point.turned(Point::default(), heading))]
            }
            (Stand::Placed(at), None) => {
                let trace = || outline::of(self.rules.pose(at.pose), self.get(at.pose).is_snake);
                let lines = self.outlines[at.pose.index()].get_or_init(trace).iter();
                lines.map(|line| closed(line, &|point| point + Point::corner(at.cell()))).collect()
            }
            (Stand::Exact(_), None) => Path::new(),
        }
    }

    pub(super) fn face(&self, at: Stand) -> Vec<outline::Stroke> {
        let Some(heading) = self.heading(at) else { return Vec::new() };
        let (centre, size) = self.emblem.unwrap_or_else(|| {
            let (first, end) = self.cells(at).bounds();
            (Point::default(), (end.row - first.row).min(end.col - first.col).into())
        });
        let centre = self.tip(at) + centre.turned(Point::default(), heading);
        outline::face(centre, heading, size, self.is_snake())
    }

    pub(super) fn is_snake(&self) -> bool {
        self.poses[0].is_snake
    }

    pub(super) fn moves<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = MadeMove<'a>> {
        route.hops().scan(0, |number, Hop { from, step: index, to, tiles, is_ride, .. }| {
            *number += usize::from(!is_ride);
            let step = &self.rules.moves()[usize::from(index)];
            let motion =
                self.motions[usize::from(index)].get_or_init(|| Motion::of(&self.rules, step));
            Some(MadeMove {
                from,
                step,
                index,
                motion: *motion,
                to,
                number: *number,
                is_ride,
                tiles,
            })
        })
    }

    /// All the cells that a move is over or needs, from the corner of the placement before.
    pub(super) fn swept(&self, step: &Move) -> Shape {
        let (rows, cols) = step.offset();
        let landing = self.rules.pose(step.to()).shape().shifted(rows, cols);
        self.rules.pose(step.from()).shape().union(&landing).union(step.clear())
    }

    /// The line that the tip follows. Detail finer than `tolerance` cells is left out, and more of it
    /// if the line would otherwise have too many points. It breaks at a portal.
    pub(super) fn trail(&self, route: &Route, tolerance: f64) -> Path {
        const MAX_POINTS: usize = 20_000;
        const ARC_PARTS: u8 = 12;
        let (mut points, mut tolerance) = (vec![self.tip(route.start())], tolerance);
        let (mut last, mut lines) = (points[0], Path::new());
        for MadeMove { from, step, motion, to, .. } in self.moves(route) {
            if matches!(motion, Motion::Swing { .. }) {
                let (corner, tip) = (Point::corner(from.cell()), self.poses[from.pose.index()].tip);
                for part in 1..ARC_PARTS {
                    let along = corner + motion.carry(tip, f64::from(part) / f64::from(ARC_PARTS));
                    extend(&mut points, along, tolerance);
                }
            }
            last = self.tip(step.apply(from));
            extend(&mut points, last, tolerance);
            if to != step.apply(from) && lines.len() < MAX_POINTS {
                points.push(std::mem::replace(&mut last, self.tip(to)));
                lines.push(std::mem::replace(&mut points, vec![last]));
            }
            while points.len() > MAX_POINTS {
                tolerance *= 2.0;
                for point in points.split_off(1) {
                    extend(&mut points, point, tolerance);
                }
            }
        }
        points.push(last);
        lines.push(points);
        lines
    }
}

/// Adds a point to a line, unless it is too near the last. A straight stretch keeps only its ends.
fn extend(line: &mut Vec<Point>, next: Point, tolerance: f64) {
    match &mut line[..] {
        [.., last] if last.distance(next) < tolerance => {}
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
            let tip = Point::centre(pose.extent().offset(-1, -1));
            return Self { tip, heading: Some(heading), is_snake };
        }
        if let Some(body) = pose.body() {
            return Self { tip: Point::centre(body.centre), heading: Some(-body.yaw), is_snake };
        }
        let cells = pose.cells().count();
        let sum = pose.cells().map(Point::centre).fold(Point::default(), Add::add);
        // Any other shape shows by itself which way it is turned.
        let is_rectangle = cells == pose.rows() * pose.cols();
        let heading =
            compass(pose).filter(|_| is_rectangle).map(|quarters| f64::from(quarters) * 90.0);
        Self { tip: sum * (1.0 / cells as f64), heading, is_snake }
    }
}
