//! The piece's outline and its face as lines, from the corner of its pose.

use std::collections::BTreeSet;

use super::figure::{Figure, Point};
use super::palette::{self, Paint};
use crate::{Cell, Pose};

/// From the centre of a cell to the outline, which leaves the piece a little play.
const HALF: f64 = 0.37;
/// The radius of the corners of any piece but the snake, whose ends are round.
const CORNER: f64 = 0.17;

/// A line with round ends, which is a dot if its points are the same.
pub(super) struct Stroke {
    pub(super) points: Vec<Point>,
    pub(super) width: f64,
    pub(super) paint: Paint,
}

/// Closed loops, clockwise round the piece and anticlockwise round its holes: a cart's true
/// rectangle, or the cells of any other piece with rounded corners.
pub(super) fn of(pose: &Pose, figure: Figure) -> Vec<Vec<Point>> {
    if let Some(body) = pose.body {
        let corner = |(x, y): (f64, f64)| {
            let point = Point { x: x * body.length / 2.0, y: y * body.width / 2.0 };
            figure.tip + point.turned(Point::default(), -body.yaw)
        };
        return vec![[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner).into()];
    }
    let radius = if figure.is_snake { HALF } else { CORNER };
    // The corners of a large piece are too small to see.
    let parts = if pose.rows().max(pose.cols()) > 16 { 1 } else { 10 };
    let has = |cell: Cell| pose.shape.contains(cell);

    // An edge is a cell, and the quarter turns from east of a walk that has the outside on its left.
    let edges = pose.cells().flat_map(|cell| (0..4).map(move |way| (cell, way)));
    let mut edges: BTreeSet<_> = edges.filter(|&(cell, way)| !has(next(cell, way + 3))).collect();
    let mut loops = Vec::new();
    while let Some(&(mut cell, mut way)) = edges.first() {
        let mut points = Vec::new();
        while edges.remove(&(cell, way)) {
            let (ahead, degrees) = (next(cell, way), f64::from(way) * 90.0);
            let beside = |cell: Cell, point: Point| {
                Point::centre(cell) + point.turned(Point::default(), degrees)
            };
            if !has(ahead) {
                let hub = Point { x: HALF - radius, y: radius - HALF };
                points.extend((0..=parts).map(|part| {
                    let swing = 90.0 * f64::from(part) / f64::from(parts);
                    beside(cell, Point { y: -HALF, ..hub }.turned(hub, swing))
                }));
                way = (way + 1) % 4;
            } else if has(next(ahead, way + 3)) {
                points.push(beside(ahead, Point { x: -HALF, y: -HALF }));
                (cell, way) = (next(ahead, way + 3), (way + 3) % 4);
            } else {
                cell = ahead;
            }
        }
        loops.push(points);
    }
    loops
}

fn next(cell: Cell, way: u8) -> Cell {
    let (rows, cols) = [(0, 1), (1, 0), (0, -1), (-1, 0)][usize::from(way % 4)];
    cell.offset(rows, cols)
}

/// The snake's eyes, or an arrowhead on any other piece that has a heading.
pub(super) fn face(pose: &Pose, figure: Figure) -> Vec<Stroke> {
    let Some(heading) = figure.heading else { return Vec::new() };
    let least = pose.rows().min(pose.cols()) as f64;
    let size = pose.body.map_or(least, |body| body.length.min(body.width));
    let stroke = |points: &[(f64, f64)], width: f64, paint| {
        let placed = points.iter().map(|(x, y)| {
            figure.tip + Point { x: x * size, y: y * size }.turned(Point::default(), heading)
        });
        Stroke { points: placed.collect(), width: width * size, paint }
    };
    if !figure.is_snake {
        return vec![stroke(&[(-0.1, -0.2), (0.13, 0.0), (-0.1, 0.2)], 0.1, palette::FACE)];
    }
    let eye = |y| {
        [stroke(&[(0.07, y); 2], 0.2, palette::FACE), stroke(&[(0.1, y); 2], 0.1, palette::PUPIL)]
    };
    [-0.15, 0.15].into_iter().flat_map(eye).collect()
}
