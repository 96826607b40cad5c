//! The parts of a picture, drawn once for SVG and PNG.

use super::canvas::{Canvas, Font, Path, rectangle, rounded_square};
use super::figure::Point;
use super::palette::{self, Paint};
use super::{Picture, outline};
use crate::model::rules::shape::Shape;
use crate::{Cell, Placement, Route};

// In pixels of the page, of which a PNG has two to one.
pub(super) const MARGIN: f64 = 20.0;
pub(super) const MAX_CELL: f64 = 60.0;
const LINE: f64 = 24.0;
/// A piece or a repair that is smaller than this gets a ring round it.
pub(super) const MIN_VISIBLE: f64 = 22.0;
/// Smaller cells have no lines between them.
const MIN_RULED_CELL: f64 = 7.0;

/// Up to this side, a grid is drawn as rounded tiles.
const MAX_TILED_SIDE: usize = 24;
/// A repair of more runs of cells is shown by its rings and its route alone.
const MAX_REPAIR_RUNS: usize = 10_000;
/// A line that would have more dashes is solid, which bounds the rasteriser's memory.
const MAX_DASHES: f64 = 5000.0;

/// A picture laid out on a page: the grid, and two lines of caption under it.
pub(super) struct Scene<'a> {
    pub(super) picture: &'a Picture,
    /// Pixels a cell.
    pub(super) scale: f64,
    pub(super) page: Point,
    /// Where the grid's top-left corner is on the page.
    pub(super) origin: Point,
    legend: Vec<(&'static str, Paint)>,
    text_width: fn(&str, Font) -> f64,
}

impl<'a> Scene<'a> {
    /// `beside_headline` is the width to keep free at the end of the caption's first line.
    pub(super) fn new(
        picture: &'a Picture,
        scale: f64,
        legend: Vec<(&'static str, Paint)>,
        text_width: fn(&str, Font) -> f64,
        beside_headline: f64,
    ) -> Self {
        let origin = Point::default();
        let mut scene = Self { picture, scale, page: origin, origin, legend, text_width };
        let board = scene.extent() * scale;
        let keys: f64 = scene.legend.iter().map(|(name, _)| scene.key_width(name)).sum();
        let caption = (text_width(&picture.headline(), Font::Headline) + beside_headline)
            .max(keys + text_width(&picture.extent(), Font::Small));
        let width = (board.x.max(caption) + 2.0 * MARGIN).ceil();
        scene.page = Point { x: width, y: (board.y + 2.0 * MARGIN + 2.0 * LINE).ceil() };
        scene.origin = Point { x: ((width - board.x) / 2.0).floor(), y: MARGIN };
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
        self.picture.reach.iter().for_each(|cells| canvas.cells(cells, palette::REACH));
        self.picture.avoided().for_each(|cells| canvas.cells(cells, palette::AVOID));
    }

    /// The blocked cells, the repair, and what parts one cell from the next.
    pub(super) fn walls(&self, canvas: &mut impl Canvas) {
        let (grid, end) = (self.picture.puzzle.grid(), self.extent());
        let (rows, cols) = (0..grid.rows() as i32, 0..grid.cols() as i32);
        let is_tiled = grid.rows().max(grid.cols()) <= MAX_TILED_SIDE;
        if !is_tiled {
            let mut lines = vec![rectangle(Point::default(), end)];
            if self.scale >= MIN_RULED_CELL {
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

    /// The route, or the one that the repair opens.
    pub(super) fn trails(&self, canvas: &mut impl Canvas) {
        let (picture, width) = (self.picture, self.pixels(2.2).max(0.07));
        let trail = |route: &Route| picture.figures.trail(route, self.pixels(0.8));
        if let Some(route) = picture.route() {
            canvas.stroke(&[trail(route)], palette::PIECE.faded(0.85), width, None);
        }
        if let Some(line) = picture.repaired_route.as_ref().map(trail) {
            let length: f64 = line.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
            let dash = Some(3.2 * width).filter(|period| length / period <= MAX_DASHES);
            canvas.stroke(&[line], palette::REPAIR.faded(0.8), width, dash);
        }
    }

    /// The goal, the nearest placement and the start; and rings round what could be overlooked.
    pub(super) fn ends(&self, canvas: &mut impl Canvas, are_solid: bool) {
        let ring =
            |centre, pixels| [rounded_square(centre, self.pixels(pixels), self.pixels(pixels), 8)];
        for (at, paint) in self.picture.ends() {
            // A piece that does not fit must not hide what is in its way.
            self.piece(canvas, at, paint, are_solid && self.picture.puzzle.fits(at));
            if self.is_tiny(at) {
                let ring = ring(self.picture.figures.middle(at), MIN_VISIBLE * 0.6);
                canvas.stroke(&ring, paint, self.pixels(2.5), None);
            }
        }
        for centre in self.tiny_repairs() {
            let ring = ring(centre, MIN_VISIBLE / 2.0);
            canvas.stroke(&ring, palette::REPAIR, self.pixels(2.5), None);
        }
    }

    /// The piece, either solid and with its face, or as a tinted outline.
    pub(super) fn piece(
        &self,
        canvas: &mut impl Canvas,
        at: Placement,
        paint: Paint,
        is_solid: bool,
    ) {
        let outline = self.picture.figures.outline(at);
        canvas.fill(&outline, if is_solid { paint } else { paint.faded(0.3) });
        canvas.stroke(&outline, paint, self.pixels(1.6), None);
        if is_solid {
            for outline::Stroke { points, width, paint } in self.picture.figures.face(at) {
                canvas.stroke(&[points], paint, width, None);
            }
        }
    }

    pub(super) fn is_tiny(&self, at: Placement) -> bool {
        self.picture.length(at.pose) * self.scale < MIN_VISIBLE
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

    /// The baseline of the caption's first line.
    pub(super) fn baseline(&self) -> f64 {
        self.page.y - MARGIN - LINE + 2.0
    }

    /// The answer; and under it, what the colours mean and the grid's size.
    pub(super) fn caption(&self, canvas: &mut impl Canvas) {
        canvas.view(Point::default(), 1.0);
        let mut at = Point { x: MARGIN, y: self.baseline() };
        canvas.text(at, &self.picture.headline(), Font::Headline, palette::TEXT);
        at.y += LINE - 2.0;
        for &(name, paint) in &self.legend {
            canvas.fill(&[rounded_square(at + Point { x: 5.0, y: -4.0 }, 5.0, 3.0, 3)], paint);
            canvas.text(Point { x: at.x + 14.0, ..at }, name, Font::Small, palette::TEXT);
            at.x += self.key_width(name);
        }
        let extent = self.picture.extent();
        at.x = self.page.x - MARGIN - (self.text_width)(&extent, Font::Small);
        canvas.text(at, &extent, Font::Small, palette::TEXT.faded(0.7));
    }

    fn key_width(&self, name: &str) -> f64 {
        (26.0 + (self.text_width)(name, Font::Small)).round()
    }
}

/// A rectangle for each run of a shape's cells.
pub(super) fn runs(shape: &Shape) -> Path {
    let corner = |row, col| Point::corner(Cell::new(row, col));
    let runs = shape.runs().iter();
    runs.map(|run| rectangle(corner(run.row, run.start), corner(run.row + 1, run.end))).collect()
}
