//! The parts of a picture, drawn once for SVG and PNG.

mod margins;
mod route;
mod tiles;

use super::Picture;
use super::axes::{Axis, axes};
use super::canvas::{Canvas, Font, Path, rectangle, rounded_square};
use super::figure::Stand;
use super::palette::{self, Paint};
use super::point::Point;
use pivotpath_core::Cell;
use pivotpath_core::model::rules::shape::Shape;

// In pixels of the page, of which a PNG has two to one.
pub(super) const MARGIN: f64 = 20.0;
pub(super) const MAX_CELL: f64 = 60.0;
const MIN_TICK_GAP: f64 = 48.0;
/// A piece or a repair that is smaller than this gets a ring round it.
pub(super) const MIN_VISIBLE: f64 = 22.0;
/// Smaller cells have no lines between them.
const MIN_RULED_CELL: f64 = 7.0;

/// Up to this side, a grid is drawn as rounded tiles.
const MAX_TILED_SIDE: usize = 24;
/// A repair of more runs of cells is shown by its rings and its route alone.
const MAX_REPAIR_RUNS: usize = 10_000;

/// A picture laid out on a page: the grid, perhaps with axes, and a caption under it.
pub(super) struct Scene<'a> {
    pub(super) picture: &'a Picture,
    /// Pixels a cell.
    pub(super) scale: f64,
    pub(super) page: Point,
    /// Where the grid's top-left corner is on the page.
    pub(super) origin: Point,
    axes: Option<[Axis; 2]>,
    /// All that a vehicle passes over.
    swept: Option<Path>,
    key: Vec<Vec<(String, Paint)>>,
    text_width: fn(&str, Font) -> f64,
}

impl<'a> Scene<'a> {
    /// `beside_headline` is the width to keep free at the end of the caption's first line.
    pub(super) fn new(
        picture: &'a Picture,
        scale: f64,
        has_turns: bool,
        text_width: fn(&str, Font) -> f64,
        beside_headline: f64,
    ) -> Self {
        let letter = text_width("0", Font::Small);
        let axes = axes(picture.puzzle.map(), MIN_TICK_GAP / scale, letter / scale);
        let vehicle = picture.track.as_ref().zip(picture.figures.footprint.as_ref());
        let swept = vehicle.and_then(|(track, footprint)| track.swept(footprint));
        let (key, origin) = (picture.key(has_turns, swept.is_some()), Point::default());
        let mut scene = Self { picture, scale, page: origin, origin, axes, swept, key, text_width };
        scene.lay_out(beside_headline);
        scene
    }

    /// The grid's bottom-right corner.
    fn extent(&self) -> Point {
        let grid = self.picture.puzzle.grid();
        Point { x: grid.cols() as f64, y: grid.rows() as f64 }
    }

    /// So many pixels, in cells.
    pub(super) fn pixels(&self, pixels: f64) -> f64 {
        pixels / self.scale
    }

    /// The floor and its tints. From here to the [`caption`](Self::caption), a unit is a cell.
    pub(super) fn floor(&self, canvas: &mut impl Canvas) {
        canvas.view(self.origin, self.scale);
        canvas.fill(&[rectangle(Point::default(), self.extent())], palette::FLOOR);
        let map = self.picture.puzzle.map();
        if let Some(bands) = &self.picture.weights {
            canvas.shades(map.grid(), |side| bands.shades(map, side), palette::WEIGHT);
        }
        // Weights show through the reach.
        let reach = if map.has_weights() { palette::REACH.faded(0.6) } else { palette::REACH };
        self.picture.reach.iter().for_each(|cells| canvas.cells(cells, reach));
        self.picture.avoided().for_each(|cells| canvas.cells(cells, palette::AVOID));
        let heat = self.picture.heat.iter().flat_map(crate::Heat::bands);
        heat.for_each(|(cells, paint)| canvas.cells(cells, paint));
        self.tile_ground(canvas);
        self.swept.iter().for_each(|area| canvas.fill(area, palette::SWEPT));
    }

    /// The blocked cells, the repair, and what parts one cell from the next.
    pub(super) fn walls(&self, canvas: &mut impl Canvas) {
        let (grid, end) = (self.picture.puzzle.grid(), self.extent());
        let (rows, cols) = (0..grid.rows() as i32, 0..grid.cols() as i32);
        let is_tiled = grid.rows().max(grid.cols()) <= MAX_TILED_SIDE && self.axes.is_none();
        if !is_tiled {
            let mut lines = vec![rectangle(Point::default(), end)];
            if let Some(axes) = &self.axes {
                lines.extend(axes.iter().flat_map(|axis| axis.lines.iter().cloned()));
            } else if self.scale >= MIN_RULED_CELL {
                let across = |y| vec![Point { x: 0.0, y }, Point { y, ..end }];
                let down = |x| vec![Point { x, y: 0.0 }, Point { x, ..end }];
                lines.extend(rows.clone().map(f64::from).map(across));
                lines.extend(cols.clone().map(f64::from).map(down));
            }
            canvas.stroke(&lines, palette::GRID_LINE, self.pixels(0.8), None);
        }
        canvas.cells(grid, palette::WALL);
        let repair = runs(&self.picture.repair.iter().flatten().copied().collect());
        if repair.len() <= MAX_REPAIR_RUNS {
            canvas.fill(&repair, palette::REPAIR);
            // This keeps a thin line of cells in sight.
            canvas.stroke(&repair, palette::REPAIR, self.pixels(1.0), None);
        }
        if is_tiled {
            // The page's colour goes over all but a tile of each cell, and a little past the edge.
            let mut gaps =
                vec![rectangle(Point { x: -0.1, y: -0.1 }, end + Point { x: 0.1, y: 0.1 })];
            gaps[0].reverse();
            let cells = rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
            gaps.extend(cells.map(|cell| rounded_square(Point::centre(cell), 0.475, 0.11, 3)));
            canvas.fill(&gaps, palette::PAGE);
        }
    }

    /// The goal, the nearest placement and the start; and rings round what could be overlooked.
    pub(super) fn ends(&self, canvas: &mut impl Canvas, are_solid: bool) {
        for (at, paint, fits) in self.picture.ends() {
            // A piece that does not fit must not hide what is in its way.
            self.piece(canvas, at, paint, are_solid && fits);
            if self.is_tiny(at) {
                self.ring(canvas, self.picture.figures.middle(at), paint);
            }
        }
        for centre in self.tiny_repairs() {
            self.ring(canvas, centre, palette::REPAIR);
        }
        self.tightest(canvas);
    }

    fn ring(&self, canvas: &mut impl Canvas, centre: Point, paint: Paint) {
        let radius = self.pixels(MIN_VISIBLE * 0.6);
        canvas.stroke(&[rounded_square(centre, radius, radius, 8)], paint, self.pixels(2.5), None);
    }

    /// The piece, either solid and with its face, or as a tinted outline.
    pub(super) fn piece(&self, canvas: &mut impl Canvas, at: Stand, paint: Paint, is_solid: bool) {
        let outline = self.picture.figures.outline(at);
        canvas.fill(&outline, if is_solid { paint } else { paint.faded(0.3) });
        canvas.stroke(&outline, paint, self.pixels(1.6), None);
        // Nothing else tells which way a vehicle faces at an end that is only outlined.
        if is_solid || self.picture.figures.footprint.is_some() {
            for line in self.picture.figures.face(at) {
                canvas.stroke(
                    &[line.points],
                    if is_solid { line.paint } else { paint },
                    line.width,
                    None,
                );
            }
        }
    }

    pub(super) fn is_tiny(&self, at: Stand) -> bool {
        self.picture.figures.length(at) * self.scale < MIN_VISIBLE
    }

    /// The centres of the repair's tiny patches, but for those that an earlier one's ring takes in.
    fn tiny_repairs(&self) -> Vec<Point> {
        let (mut centres, radius) = (Vec::<Point>::new(), self.pixels(MIN_VISIBLE / 2.0));
        for patch in &self.picture.repair {
            let (first, end) = patch.iter().copied().collect::<Shape>().bounds();
            let (first, end) = (Point::corner(first), Point::corner(end));
            let centre = (first + end) * 0.5;
            if first.distance(end) < 1.5 * radius
                && centres.iter().rev().all(|other| other.distance(centre) > radius)
            {
                centres.push(centre);
            }
        }
        centres
    }
}

/// A rectangle for each run of a shape's cells.
pub(super) fn runs(shape: &Shape) -> Path {
    let corner = |row, col| Point::corner(Cell::new(row, col));
    let runs = shape.runs().iter();
    runs.map(|run| rectangle(corner(run.row, run.start), corner(run.row + 1, run.end))).collect()
}
