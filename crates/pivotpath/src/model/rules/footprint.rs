//! The cells under a rectangle that stands, drives or turns, in exact integers.
//!
//! The rectangle's centre is the centre of cell 0,0. A direction is `(x, y)` with y up.

use super::shape::Shape;
use crate::Cell;

pub(super) type Direction = (i128, i128);

/// A rectangle and the side of a cell, in one unit.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub(super) length: i128,
    pub(super) width: i128,
    pub(super) cell: i128,
}

impl Rectangle {
    /// The cells whose interior it enters as it faces `heading` and slides by `step` cells, along
    /// one of its own axes or not at all.
    pub(super) fn driving(self, heading: Direction, step: Direction) -> Shape {
        let Self { length, width, cell } = self;
        let (a, b) = (heading.0.abs(), heading.1.abs());
        // Two convex shapes overlap unless an axis of one of them divides them. Each test below is
        // `gap < extent`, with both doubled and the square root of `norm` squared away.
        let norm = a * a + b * b;
        self.cells_where(|x, y| {
            let gap = |axis: Direction| {
                let (centre, slide) = (dot((x, y), axis), dot(step, axis));
                let outside =
                    (2 * centre - slide).abs() - slide.abs() - axis.0.abs() - axis.1.abs();
                (outside.max(0) * cell).pow(2)
            };
            gap(heading) < length.pow(2) * norm
                && gap((-heading.1, heading.0)) < width.pow(2) * norm
                && gap((1, 0)) * norm < (length * a + width * b).pow(2)
                && gap((0, 1)) * norm < (length * b + width * a).pow(2)
        })
    }

    /// The cells whose interior it enters as it turns anticlockwise, by at most a right angle.
    pub(super) fn turning(self, from: Direction, to: Direction) -> Shape {
        let Self { length, width, cell } = self;
        // Besides its two ends, it covers one sector for each corner. A sector's straight edges lie
        // within those ends, so any other cell that meets it has its innermost point inside it.
        let corners = [(length, width), (-length, width), (-length, -width), (length, -width)];
        let sectors = self.cells_where(|x, y| {
            let innermost = (2 * x - x.signum(), 2 * y - y.signum());
            let between = |&corner: &Direction| {
                cross(rotated(corner, from), innermost) >= 0
                    && cross(innermost, rotated(corner, to)) >= 0
            };
            dot(innermost, innermost) * cell.pow(2) < length.pow(2) + width.pow(2)
                && corners.iter().any(between)
        });
        sectors.union(&self.driving(from, (0, 0))).union(&self.driving(to, (0, 0)))
    }

    fn cells_where(self, test: impl Fn(i128, i128) -> bool) -> Shape {
        let reach = ((self.length.pow(2) + self.width.pow(2)).isqrt() / self.cell / 2 + 3) as i32;
        let square =
            (-reach..=reach).flat_map(|row| (-reach..=reach).map(move |col| Cell::new(row, col)));
        square.filter(|cell| test(cell.col.into(), (-cell.row).into())).collect()
    }
}

/// `point` turned by the angle of `by`, and scaled by its length.
pub(super) fn rotated(point: Direction, by: Direction) -> Direction {
    (point.0 * by.0 - point.1 * by.1, point.0 * by.1 + point.1 * by.0)
}

pub(super) fn dot(a: Direction, b: Direction) -> i128 {
    a.0 * b.0 + a.1 * b.1
}

fn cross(a: Direction, b: Direction) -> i128 {
    a.0 * b.1 - a.1 * b.0
}
