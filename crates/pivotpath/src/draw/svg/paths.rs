//! Cells and pieces as SVG elements. Lengths are in cells, and the colour is `currentColor`.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::ops::Range;

use super::Short;
use crate::draw::figure::{Figure, Point};
use crate::draw::shades::Shades;
use crate::explain::bits::runs;
use crate::rules::shape::Shape;
use crate::{Grid, Pose};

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
        r#"<g transform="scale({x} {y})" stroke="currentColor" shape-rendering="crispEdges">"#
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

/// A pose with its corner at 0,0: a cart's true rectangle, or the cells with rounded corners.
pub(super) fn body(out: &mut String, pose: &Pose, figure: Figure) -> fmt::Result {
    if let Some(body) = pose.body {
        let corner = Point { x: -body.length / 2.0, y: -body.width / 2.0 };
        return write!(
            out,
            r#"<rect transform="translate({})rotate({})" x="{}" y="{}" width="{}" height="{}"/>"#,
            figure.tip,
            Short(-body.yaw),
            Short(corner.x),
            Short(corner.y),
            Short(body.length),
            Short(body.width),
        );
    }
    // Each run is shrunk and joined to those below it, and a round stroke grows it all back.
    let inset = if figure.is_snake { 0.49 } else { 0.3 };
    let stroke = Short(2.0 * (inset - 0.13));
    write!(out, r#"<path stroke="currentColor" stroke-width="{stroke}" d=""#)?;
    let runs = pose.shape.runs();
    for (index, run) in runs.iter().enumerate() {
        let below = runs[index..].iter().take_while(|other| other.row <= run.row + 1);
        for other in below.filter(|other| other.start < run.end && run.start < other.end) {
            let (start, end) = (run.start.max(other.start), run.end.min(other.end));
            let corner = Point { x: f64::from(start) + inset, y: f64::from(run.row) + inset };
            let width = Short(f64::from(end - start) - 2.0 * inset);
            let height = Short(f64::from(other.row - run.row + 1) - 2.0 * inset);
            write!(out, "M{corner}h{width}v{height}h-{width}z")?;
        }
    }
    out.write_str(r#""/>"#)
}

/// The snake's eyes, or an arrowhead on any other piece that has a heading.
pub(super) fn face(out: &mut String, pose: &Pose, figure: Figure) -> fmt::Result {
    let Some(heading) = figure.heading else { return Ok(()) };
    let least = pose.rows().min(pose.cols()) as f64;
    let size = Short(pose.body.map_or(least, |body| body.length.min(body.width)));
    write!(
        out,
        r#"<g transform="translate({})rotate({})scale({size})">"#,
        figure.tip,
        Short(heading)
    )?;
    if figure.is_snake {
        for y in [-0.15, 0.15] {
            write!(out, r##"<circle cx=".07" cy="{y}" r=".1" fill="#fff"/>"##)?;
            write!(out, r##"<circle cx=".1" cy="{y}" r=".05" fill="#14203a"/>"##)?;
        }
    } else {
        out.push_str(
            r##"<path d="M-.1-.2 .13 0-.1 .2" fill="none" stroke="#fff" stroke-width=".1"/>"##,
        );
    }
    out.write_str("</g>")
}
