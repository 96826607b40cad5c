//! Axes in metres, for a map that has a frame.

use super::point::Point;
use pivotpath_core::support::words::decimal;
use pivotpath_core::{Cell, Map};

/// The marks along one edge of the grid.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub(super) name: &'static str,
    /// Each label, and how many cells it is from the grid's left or top.
    pub(super) ticks: Vec<(f64, String)>,
    /// Where the coordinate is a round number. They slant if the frame is turned.
    pub(super) lines: Vec<Vec<Point>>,
}

/// The axes along the bottom and along the left side, with ticks at least `gap` cells apart, and
/// far enough apart for labels whose letters are `letter` cells wide.
pub(super) fn axes(map: &Map, gap: f64, letter: f64) -> Option<[Axis; 2]> {
    let (frame, grid) = (map.frame()?, map.grid());
    let (rows, cols) = (grid.rows() as f64, grid.cols() as f64);
    let centre = |row, col| frame.locate(grid.rows(), Cell::new(row, col), 0.0);
    let (first, right, below) = (centre(0, 0), centre(0, 1), centre(1, 0));
    let coordinate = |name, first: f64, right: f64, below: f64| {
        let slope = Point { x: right - first, y: below - first };
        Coordinate { name, at_corner: first - slope.x.midpoint(slope.y), slope }
    };
    let x = coordinate("x (m)", first.x, right.x, below.x);
    let y = coordinate("y (m)", first.y, right.y, below.y);
    // Each edge shows the coordinate that changes most along it.
    let (across, up) = if x.slope.x.abs() >= y.slope.x.abs() { (x, y) } else { (y, x) };

    let letters = format!("{:.1}", across.at_corner).len() + 2;
    let least = (gap.max(letters as f64 * letter) * frame.resolution()).max(0.001);
    let power = libm::pow(10.0, libm::log10(least).floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= least).unwrap_or(10.0);

    let flipped = |Point { x, y }| Point { x: y, y: x };
    let mut left = Coordinate { slope: flipped(up.slope), ..up }.axis(step, rows, [0.0, cols]);
    left.lines.iter_mut().flatten().for_each(|point| *point = flipped(*point));
    Some([across.axis(step, cols, [rows, 0.0]), left])
}

/// The world's x or y, as a linear function of a point in cells.
#[derive(Clone, Copy)]
struct Coordinate {
    name: &'static str,
    at_corner: f64,
    slope: Point,
}

impl Coordinate {
    /// Along the edge of this length at `y = near`, with lines that run to the one at `y = far`.
    fn axis(self, step: f64, length: f64, [near, far]: [f64; 2]) -> Axis {
        let corners = [(0.0, near), (0.0, far), (length, near), (length, far)]
            .map(|(x, y)| (self.at_corner + x * self.slope.x + y * self.slope.y) / step);
        let least = corners.into_iter().fold(f64::MAX, f64::min).floor();
        let most = corners.into_iter().fold(f64::MIN, f64::max).ceil();
        let mut axis = Axis { name: self.name, ticks: Vec::new(), lines: Vec::new() };
        for metres in (0..=(most - least) as u32).map(|index| (least + f64::from(index)) * step) {
            let x = |y: f64| (metres - self.at_corner - y * self.slope.y) / self.slope.x;
            if (-1e-3..length + 1e-3).contains(&x(near)) {
                axis.ticks.push((x(near).clamp(0.0, length), decimal(metres)));
            }
            let cut_at_the_sides = |y: f64| {
                let inside = x(y).clamp(0.0, length);
                let share = (inside - x(near)) / (x(far) - x(near));
                let y =
                    if (0.0..=length).contains(&x(y)) { y } else { near + (far - near) * share };
                Point { x: inside, y }
            };
            if x(near).max(x(far)) > 0.0 && x(near).min(x(far)) < length {
                axis.lines.push([near, far].map(cut_at_the_sides).into());
            }
        }
        axis
    }
}
