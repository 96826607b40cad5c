//! What a scene is drawn on: the few operations that SVG and PNG both have.

use super::palette::Paint;
use super::point::Point;
use super::shades::Shades;
use pivotpath_core::Grid;

/// Lines through points. They are closed if they are filled.
pub(super) type Path = Vec<Vec<Point>>;

/// Lengths are in the units of the last [`view`](Self::view).
pub(super) trait Canvas {
    /// Puts the origin at this point of the page, and makes a unit so many of the page's pixels.
    fn view(&mut self, origin: Point, scale: f64);

    /// Paints the blocked cells of a grid, a unit each.
    fn cells(&mut self, grid: &Grid, paint: Paint);

    /// Paints over a grid in the shades that a function gives for blocks of some side.
    fn shades(&mut self, grid: &Grid, shades: impl Fn(usize) -> Shades, paint: Paint);

    /// Fills by the non-zero winding rule.
    fn fill(&mut self, path: &[Vec<Point>], paint: Paint);

    /// Draws lines with round ends and corners. A line that stays at one point is a dot.
    fn stroke(&mut self, path: &[Vec<Point>], paint: Paint, width: f64, dash: Option<f64>);

    /// Writes a line of text, whose baseline begins at this point of the page.
    fn text(&mut self, at: Point, text: &str, font: Font, paint: Paint);
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Font {
    Headline,
    Small,
}

/// Clockwise from the top left, and back there.
pub(super) fn rectangle(first: Point, end: Point) -> Vec<Point> {
    vec![first, Point { x: end.x, ..first }, end, Point { y: end.y, ..first }, first]
}

/// Clockwise, with `parts` straight lines to a corner. It is a circle if `radius` is `half`.
pub(super) fn rounded_square(centre: Point, half: f64, radius: f64, parts: u8) -> Vec<Point> {
    let hub = centre + Point { x: half - radius, y: half - radius };
    let along = |part: u8| 90.0 * f64::from(part) / f64::from(parts);
    let corner =
        (0..=parts).map(|part| Point { x: hub.x + radius, ..hub }.turned(hub, along(part)));
    let turned = |degrees| corner.clone().map(move |point| point.turned(centre, degrees));
    [0.0, 90.0, 180.0, 270.0].into_iter().flat_map(turned).chain(corner.clone().take(1)).collect()
}
