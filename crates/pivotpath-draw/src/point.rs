//! Points and angles as they are drawn.

use std::ops::{Add, Mul, Sub};

use pivotpath_core::Cell;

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

    /// Positive if `other` points to the right of this, as drawn.
    pub(super) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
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

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The same turn in degrees, the short way round.
pub(super) fn short_turn(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
