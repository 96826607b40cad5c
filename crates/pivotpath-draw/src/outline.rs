//! The piece's outline and its face as lines, from the corner of its pose.

use std::collections::BTreeSet;

use super::palette::{self, Paint};
use super::point::Point;
use pivotpath_core::{Cell, Pose};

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

/// Closed loops with rounded corners, clockwise round a pose's cells and anticlockwise round its holes.
pub(super) fn of(pose: &Pose, is_snake: bool) -> Vec<Vec<Point>> {
    let radius = if is_snake { HALF } else { CORNER };
    // The corners of a large piece are too small to see.
    let parts = if pose.rows().max(pose.cols()) > 16 { 1 } else { 10 };
    let has = |cell: Cell| pose.shape().contains(cell);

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
pub(super) fn face(centre: Point, heading: f64, size: f64, is_snake: bool) -> Vec<Stroke> {
    let stroke = |points: &[(f64, f64)], width: f64, paint| {
        let placed = points.iter().map(|(x, y)| {
            centre + Point { x: x * size, y: y * size }.turned(Point::default(), heading)
        });
        Stroke { points: placed.collect(), width: width * size, paint }
    };
    if !is_snake {
        return vec![stroke(&[(-0.1, -0.2), (0.13, 0.0), (-0.1, 0.2)], 0.1, palette::FACE)];
    }
    let eye = |y| {
        [stroke(&[(0.07, y); 2], 0.2, palette::FACE), stroke(&[(0.1, y); 2], 0.1, palette::PUPIL)]
    };
    [-0.15, 0.15].into_iter().flat_map(eye).collect()
}

/// The centre and the width of about the widest circle in a polygon; of equals, that nearest to 0,0.
pub(super) fn widest_circle(polygon: &[Point]) -> (Point, f64) {
    const PARTS: u8 = 24;
    let edges = || polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1));
    let width = |at: Point| {
        let distance = |(a, b): (Point, Point)| {
            let (along, to) = (b - a, at - a);
            let share = (to.x * along.x + to.y * along.y) / a.distance(b).powi(2);
            at.distance(a + along * share.clamp(0.0, 1.0))
        };
        let crosses_ray = |&(a, b): &(Point, Point)| {
            (a.y > at.y) != (b.y > at.y) && ((b - a).cross(at - a) > 0.0) == (b.y > a.y)
        };
        let is_inside = edges().filter(crosses_ray).count() % 2 == 1;
        if is_inside { 2.0 * edges().map(distance).fold(f64::MAX, f64::min) } else { 0.0 }
    };
    let spread = |part: fn(&Point) -> f64| {
        let least = polygon.iter().map(part).fold(f64::MAX, f64::min);
        let most = polygon.iter().map(part).fold(f64::MIN, f64::max);
        (0..=PARTS).map(move |index| least + (most - least) * f64::from(index) / f64::from(PARTS))
    };
    let points = spread(|at| at.x).flat_map(|x| spread(|at| at.y).map(move |y| Point { x, y }));
    let score = |&(at, width): &(Point, f64)| width - 1e-3 * at.distance(Point::default());
    points
        .map(|at| (at, width(at)))
        .max_by(|a, b| score(a).total_cmp(&score(b)))
        .unwrap_or_default()
}
