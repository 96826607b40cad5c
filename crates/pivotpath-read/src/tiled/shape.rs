//! The objects of a Tiled map, and the cells that they overlap. Points are x and y, with y down.

use std::f64::consts::TAU;
use std::ops::Range;

use super::element::{Element, damaged};
use super::layer::ID_BITS;
use pivotpath_core::{Control, Error, Result};

/// Shapes that overlap by less than this many cells only touch.
const TOUCH: f64 = 1e-3;
/// The corners that stand for an ellipse.
const ROUND: u32 = 256;

pub(super) type Point = [f64; 2];

pub(super) struct Shape {
    pub(super) points: Vec<Point>,
    /// Whether it has an inside, and is no line or point.
    is_area: bool,
}

impl Shape {
    /// The outline of an object of `map`, in pixels.
    pub(super) fn of(object: &Element, map: &Element) -> Result<Self> {
        let id = object.number::<u32>("gid")? & ID_BITS;
        let (sin, cos) = libm::sincos(object.number::<f64>("rotation")?.to_radians());
        if object.has("template") {
            let error = Error::input("has an object whose shape is in a template");
            return Err(error.with_help("export the map from Tiled with its templates detached"));
        } else if map.text("orientation") == "isometric" && (id != 0 || cos < 1.0) {
            let error =
                Error::input("has an object that is turned or is a tile, in an isometric map");
            return Err(error.with_help("draw what it blocks as a polygon"));
        }
        let is_unsized_tile = id != 0 && !object.has("width");
        let (sized, keys) = if is_unsized_tile {
            (map, ["tilewidth", "tileheight"])
        } else {
            (object, ["width", "height"])
        };
        let [width, height] = sized.pair(keys)?;
        let points: Vec<Point> = if object.has("polygon") || object.has("polyline") {
            let text = [object.text("polygon"), object.text("polyline")].concat();
            let numbers = text.split([',', ' ']).filter(|it| !it.is_empty()).map(str::parse);
            let numbers: Result<Vec<f64>, _> = numbers.collect();
            numbers.map_err(|_| damaged("has a broken polygon"))?.as_chunks().0.to_vec()
        } else if object.has("ellipse") {
            let turns = (0..ROUND).map(|at| libm::sincos(TAU * f64::from(at) / f64::from(ROUND)));
            turns
                .map(|(sin, cos)| [width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0])
                .collect()
        } else {
            let [left, top] = if id == 0 { [0.0; 2] } else { anchor(id, map)? };
            let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
            corners.map(|[x, y]| [(x - left) * width, (y - top) * height]).to_vec()
        };
        let is_area = object.has("polygon") || !object.has("polyline") && width * height > 0.0;
        let [left, top] = object.pair(["x", "y"])?;
        let points =
            points.iter().map(|[x, y]| [left + x * cos - y * sin, top + x * sin + y * cos]);
        Ok(Self { points: points.collect(), is_area })
    }

    /// Gives `block` the rows and columns that it overlaps in a grid of this width and height: those
    /// that an edge crosses, and those between two edges.
    pub(super) fn cover(
        &self,
        [cols, rows]: [usize; 2],
        control: &Control,
        mut block: impl FnMut(usize, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let next = self.points.iter().cycle().skip(1);
        let count = if self.is_area { self.points.len() } else { self.points.len().max(2) - 1 };
        let cells = |a: f64, b: f64, len| span(a.min(b), a.max(b), !self.is_area, len);
        // Where the edges cross the middle of each row.
        let (mut crossings, mut memory) = (Vec::new(), control.reservation("the Tiled map"));
        for (&[x0, y0], &[x1, y1]) in self.points.iter().zip(next).take(count) {
            control.report("reading", 0, None)?;
            let x_at = |y: f64| x0 + (x1 - x0) * ((y - y0) / (y1 - y0)).clamp(0.0, 1.0);
            for row in cells(y0, y1, rows) {
                let (top, is_level) = (row as f64, (y1 - y0).abs() < TOUCH);
                let [from, to] = if is_level { [x0, x1] } else { [top, top + 1.0].map(x_at) };
                block(row, cells(from, to, cols))?;
                if self.is_area && (y0 < top + 0.5) != (y1 < top + 0.5) {
                    memory.make_room(&mut crossings, 1)?;
                    crossings.push((row, x_at(top + 0.5)));
                }
            }
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut pairs = crossings.as_chunks().0.iter();
        pairs.try_for_each(|&[(row, from), (_, to)]| block(row, cells(from, to, cols)))
    }
}

/// The cells among `len` that lie between two coordinates. A line along a border is in the next one.
pub(super) fn span(from: f64, to: f64, is_line: bool, len: usize) -> Range<usize> {
    let first = (from + TOUCH).floor();
    let end = (to - TOUCH).ceil().max(first + f64::from(is_line));
    (first as usize).min(len)..(end as usize).min(len)
}

/// Which point of a tile object its x and y give, as shares of its width and height.
fn anchor(id: u32, map: &Element) -> Result<Point> {
    let mut name = "";
    for tileset in map.all("tileset") {
        if tileset.number::<u32>("firstgid")? <= id {
            name = tileset.text("objectalignment");
        }
    }
    let name = if matches!(name, "" | "unspecified") { "bottomleft" } else { name };
    let half = |side| f64::from(name.contains(side)) / 2.0;
    Ok([0.5 + half("right") - half("left"), 0.5 + half("bottom") - half("top")])
}
