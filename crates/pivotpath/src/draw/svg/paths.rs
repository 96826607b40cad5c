//! Cells and pieces as SVG elements. Lengths are in cells, and the colour is `currentColor`.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::ops::Range;

use super::markup::Short;
use crate::draw::figure::Point;
use crate::draw::shades::Shades;
use crate::draw::{JOINT, TILE_RADIUS, palette};
use crate::model::rules::shape::Shape;
use crate::support::bits::runs;
use crate::{Cell, Grid};

/// Cells that take more rectangles than this are drawn in shades instead, which bounds the file.
const RECTANGLES: usize = 24_000;
const SHADED_SIDE: usize = 300;
const LEVELS: u8 = 8;

/// The blocked cells of a grid.
pub(super) fn cells(out: &mut String, grid: &Grid) -> fmt::Result {
    match rectangles((0..grid.rows()).map(|row| runs(grid.row(row)))) {
        Some(path) => write!(out, r#"<path d="{path}"/>"#),
        None => shaded(out, grid),
    }
}

/// Path data for rows of runs, in which equal runs under one another are one rectangle.
fn rectangles(rows: impl Iterator<Item = impl Iterator<Item = Range<usize>>>) -> Option<String> {
    let mut found: Vec<(usize, Range<usize>, usize)> = Vec::new();
    let mut open = HashMap::new();
    for (row, runs) in rows.enumerate() {
        let above: HashMap<Range<usize>, usize> = std::mem::take(&mut open);
        for run in runs {
            let index = above.get(&run).copied().unwrap_or_else(|| {
                found.push((row, run.clone(), 0));
                found.len() - 1
            });
            found[index].2 += 1;
            open.insert(run, index);
        }
        if found.len() > RECTANGLES {
            return None;
        }
    }
    let mut path = String::new();
    for (row, run, height) in found {
        write!(path, "M{} {row}h{1}v{height}h-{1}z", run.start, run.len()).ok()?;
    }
    Some(path)
}

fn shaded(out: &mut String, grid: &Grid) -> fmt::Result {
    let side = grid.rows().max(grid.cols()).div_ceil(SHADED_SIDE);
    let shades = Shades::of(grid, side);
    let (x, y) = (grid.cols() as f64 / shades.cols as f64, grid.rows() as f64 / shades.rows as f64);
    write!(
        out,
        r#"<g transform="scale({x} {y})" stroke="currentColor" stroke-linecap="butt" shape-rendering="crispEdges">"#
    )?;
    let level = |shade: &u8| (f64::from(*shade) / 255.0 * f64::from(LEVELS)).round() as u8;
    for wanted in 1..=LEVELS {
        write!(out, r#"<path opacity="{}" d=""#, f64::from(wanted) / f64::from(LEVELS))?;
        for row in 0..shades.rows {
            write!(out, "M0 {row}.5")?;
            let mut gap = 0;
            for run in shades.row(row).chunk_by(|a, b| level(a) == level(b)) {
                if level(&run[0]) == wanted {
                    write!(out, "m{} 0h{}", std::mem::take(&mut gap), run.len())?;
                } else {
                    gap += run.len();
                }
            }
        }
        out.push_str(r#""/>"#);
    }
    out.write_str("</g>")
}

/// Path data for the cells of a shape.
pub(super) fn shape(shape: &Shape) -> Result<String, fmt::Error> {
    let mut path = String::new();
    for run in shape.runs() {
        write!(path, "M{} {}h{2}v1h-{2}z", run.start, run.row, run.end - run.start)?;
    }
    Ok(path)
}

pub(super) fn line(points: &[Point]) -> Result<String, fmt::Error> {
    let mut path = String::from("M");
    points.iter().try_for_each(|point| write!(path, "{point} "))?;
    Ok(path.trim_end().into())
}

pub(super) fn loops(loops: &[Vec<Point>]) -> Result<String, fmt::Error> {
    loops.iter().map(|points| Ok(line(points)? + "z")).collect()
}

/// Path data for a rounded tile on each cell.
pub(super) fn tiles(cells: impl Iterator<Item = Cell>) -> Result<String, fmt::Error> {
    let (r, side) = (Short(TILE_RADIUS), Short(1.0 - JOINT - 2.0 * TILE_RADIUS));
    let arc = format!("a{r} {r} 0 0 1 ");
    let tile = format!(
        "h{side}{arc}{r} {r}v{side}{arc}-{r} {r}h-{side}{arc}-{r}-{r}v-{side}{arc}{r}-{r}z"
    );
    let (mut path, first) = (String::new(), Point { x: JOINT / 2.0 + r.0, y: JOINT / 2.0 });
    cells.map(Point::corner).try_for_each(|corner| write!(path, "M{}{tile}", corner + first))?;
    Ok(path)
}

/// Covers all but a tile of each cell.
pub(super) fn joints(out: &mut String, grid: &Grid) -> fmt::Result {
    let (rows, cols) = (grid.rows() as i32, grid.cols() as i32);
    let holes = tiles((0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))))?;
    // A little wider than the grid, so that none of the edge shows through.
    let paint = palette::CARD;
    writeln!(out, r#"<path {paint} d="M-.1-.1V{rows}.1H{cols}.1V-.1z{holes}"/>"#)
}
