//! The picture as a still PNG.

use std::collections::HashSet;

use super::figure::Point;
use super::palette::{self, Paint};
use super::shades::Shades;
use super::{Motion, Picture};
use crate::rules::shape::Shape;
use crate::{Cell, Error, ErrorKind, Grid, Placement, Result, Route};

/// In pixels.
const MOST_CELL: usize = 96;
const MOST_SIDE: usize = 2048;
const MARGIN: usize = 32;
/// A piece or a cell that is smaller than this gets a ring round it.
const SPECK: f64 = 24.0;

impl Picture {
    /// A PNG with the route's trail and the cells that its turns need. The grid is scaled by a whole
    /// factor, up or down, to at most 2,048 pixels a side.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn png(&self) -> Result<Vec<u8>> {
        let grid = self.puzzle.grid();
        let mut canvas = Canvas::new(grid);
        self.reach.iter().for_each(|cells| canvas.cells(cells, palette::REACH));
        self.avoided().for_each(|cells| canvas.cells(cells, palette::AVOID));
        if let Some(route) = self.route() {
            let strides = self.figures.strides(route);
            for turn in strides.filter(|stride| matches!(stride.motion, Motion::Swing { .. })) {
                canvas.shape(&self.figures.swept(turn.step), turn.from.cell());
            }
            canvas.ink(palette::TURN, 0.35);
        }
        canvas.seams(grid);
        canvas.cells(grid, palette::WALL);

        let mut trail = |route: &Route, paint, opacity| {
            canvas.line(&self.figures.trail(route, 1.0 / canvas.scale));
            canvas.ink(paint, opacity);
        };
        self.route().iter().for_each(|route| trail(route, palette::PIECE, 0.85));
        self.repaired_route.iter().for_each(|route| trail(route, palette::REPAIR, 0.45));
        let ends = [(self.goal(), palette::GOAL), (self.puzzle.start(), palette::PIECE)];
        for (at, paint) in self.nearest.map(|at| (at, palette::NEAREST)).into_iter().chain(ends) {
            self.stamp(&mut canvas, at);
            canvas.ink(paint, if self.puzzle.fits(at) { 0.95 } else { 0.5 });
        }

        canvas.shape(&self.repair.iter().copied().collect(), Cell::new(0, 0));
        let (mut ringed, side) = (HashSet::new(), (2.0 * SPECK / canvas.scale).ceil() as i32);
        for &cell in &self.repair {
            if canvas.scale < SPECK / 2.0 && ringed.insert((cell.row / side, cell.col / side)) {
                canvas.ring(Point::centre(cell));
            }
        }
        canvas.ink(palette::REPAIR, 1.0);
        canvas.encode().map_err(|error| Error::new(ErrorKind::Io, error))
    }

    /// A cart's true rectangle, or the cells of any other piece with rounded corners.
    fn stamp(&self, canvas: &mut Canvas, at: Placement) {
        let (pose, tip) = (self.puzzle.rules().pose(at.pose), self.figures.tip(at));
        if pose.rows().max(pose.cols()) as f64 * canvas.scale < SPECK {
            canvas.ring(tip);
        }
        if let Some(body) = pose.body {
            let far = Point::corner(at.cell()) + Point::corner(pose.extent);
            return canvas.solid(Point::corner(at.cell()), far, 0.0, |point| {
                let Point { x, y } = point.turned(tip, body.yaw);
                ((x - tip.x).abs() - body.length / 2.0).max((y - tip.y).abs() - body.width / 2.0)
            });
        }
        let radius = if self.figures.get(pose).is_snake { 0.37 } else { 0.17 };
        for cell in pose.cells() {
            // A box from this cell to each neighbour, and across each full square of four.
            for (rows, cols) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let corners = [(rows, 0), (0, cols), (rows, cols)];
                if corners.iter().all(|&(rows, cols)| pose.shape.contains(cell.offset(rows, cols)))
                {
                    let first = cell.offset(at.row, at.col);
                    canvas.rounded(
                        Point::centre(first),
                        Point::centre(first.offset(rows, cols)),
                        radius,
                    );
                }
            }
        }
    }
}

/// Pixels, and a stencil in which marks gather until they are inked together.
struct Canvas {
    width: usize,
    height: usize,
    /// Pixels a cell: `zoom` over `block`, one of which is 1.
    scale: f64,
    zoom: usize,
    block: usize,
    pixels: Vec<[u8; 3]>,
    stencil: Vec<u8>,
}

impl Canvas {
    fn new(grid: &Grid) -> Self {
        let side = grid.rows().max(grid.cols());
        let (zoom, block) = ((MOST_SIDE / side).clamp(1, MOST_CELL), side.div_ceil(MOST_SIDE));
        let [width, height] =
            [grid.cols(), grid.rows()].map(|cells| cells.div_ceil(block) * zoom + 2 * MARGIN);
        let (pixels, stencil) =
            (vec![channels(palette::CARD); width * height], vec![0; width * height]);
        let mut canvas =
            Self { width, height, scale: zoom as f64 / block as f64, zoom, block, pixels, stencil };
        canvas.board(|_, _| u8::MAX);
        canvas.ink(palette::FLOOR, 1.0);
        canvas
    }

    /// Marks each pixel of the grid, by its row and column there.
    fn board(&mut self, mark: impl Fn(usize, usize) -> u8) {
        for y in 0..self.height - 2 * MARGIN {
            let row = &mut self.stencil[(y + MARGIN) * self.width + MARGIN..];
            (0..self.width - 2 * MARGIN).for_each(|x| row[x] = mark(y, x));
        }
    }

    fn cells(&mut self, grid: &Grid, paint: Paint) {
        let (shades, zoom) = (Shades::of(grid, self.block), self.zoom);
        self.board(|y, x| shades.row(y / zoom)[x / zoom]);
        self.ink(paint, 1.0);
    }

    fn seams(&mut self, grid: &Grid) {
        let zoom = self.zoom;
        if self.scale >= SPECK / 2.0 {
            let (bottom, right) = (grid.rows() * zoom - 1, grid.cols() * zoom - 1);
            self.board(|y, x| {
                u8::MAX * u8::from(y % zoom == 0 || x % zoom == 0 || y == bottom || x == right)
            });
            self.ink(palette::SEAM, 1.0);
        }
    }

    /// The pixels from `first` to `end`, which are in cells, along a side of `len` pixels.
    fn span(&self, first: f64, end: f64, len: usize) -> std::ops::Range<usize> {
        let pixel = |cells: f64| cells * self.scale + MARGIN as f64;
        (pixel(first) as usize).min(len)..(pixel(end).ceil() as usize).min(len)
    }

    fn shape(&mut self, shape: &Shape, at: Cell) {
        for run in shape.runs() {
            let top = f64::from(at.row + run.row);
            let cols =
                self.span((at.col + run.start).into(), (at.col + run.end).into(), self.width);
            for y in self.span(top, top + 1.0, self.height) {
                self.stencil[y * self.width..][cols.clone()].fill(u8::MAX);
            }
        }
    }

    /// Marks, with a smooth edge, where `outside` is negative. That is a distance in cells, and
    /// positive beyond `reach` of the box between `a` and `b`.
    fn solid(&mut self, a: Point, b: Point, reach: f64, outside: impl Fn(Point) -> f64) {
        let (scale, reach) = (self.scale, reach + 1.0 / self.scale);
        let cells = |pixel: usize| (pixel as f64 + 0.5 - MARGIN as f64) / scale;
        for y in self.span(a.y.min(b.y) - reach, a.y.max(b.y) + reach, self.height) {
            for x in self.span(a.x.min(b.x) - reach, a.x.max(b.x) + reach, self.width) {
                let cover = 0.5 - outside(Point { x: cells(x), y: cells(y) }) * scale;
                let mark = &mut self.stencil[y * self.width + x];
                *mark = (*mark).max((cover * 255.0) as u8);
            }
        }
    }

    /// A box that reaches most of the way from the centres of two cells to their far edges.
    fn rounded(&mut self, first: Point, last: Point, radius: f64) {
        let straight = 0.37 - radius;
        self.solid(first, last, 0.5, |Point { x, y }| {
            let beyond =
                |at: f64, from: f64, to: f64| ((from - at).max(at - to) - straight).max(0.0);
            libm::hypot(beyond(x, first.x, last.x), beyond(y, first.y, last.y)) - radius
        });
    }

    fn ring(&mut self, centre: Point) {
        let (radius, half) = (0.8 * SPECK / self.scale, 2.5 / self.scale);
        self.solid(centre, centre, radius + half, |point| {
            (point.distance(centre) - radius).abs() - half
        });
    }

    fn line(&mut self, points: &[Point]) {
        let half = (2.2 / self.scale).max(0.04);
        for pair in points.windows(2) {
            let (from, x, y) = (pair[0], pair[1].x - pair[0].x, pair[1].y - pair[0].y);
            let along = |share: f64| from + Point { x: x * share, y: y * share };
            let outside = |point: Point| {
                let share =
                    ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y).max(1e-12);
                point.distance(along(share.clamp(0.0, 1.0))) - half
            };
            // In short parts, since the box round a long diagonal is mostly empty.
            let parts = (from.distance(pair[1]) * self.scale / 16.0).ceil();
            for part in (0..parts as u32).map(f64::from) {
                self.solid(along(part / parts), along((part + 1.0) / parts), half, outside);
            }
        }
    }

    fn ink(&mut self, paint: Paint, opacity: f64) {
        for (pixel, mark) in
            self.pixels.iter_mut().zip(&mut self.stencil).filter(|(_, mark)| **mark > 0)
        {
            let share = f64::from(std::mem::take(mark)) / 255.0 * opacity;
            for (old, new) in pixel.iter_mut().zip(channels(paint)) {
                *old = (f64::from(*old) + (f64::from(new) - f64::from(*old)) * share + 0.5) as u8;
            }
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

fn channels(paint: Paint) -> [u8; 3] {
    let [_, channels @ ..] = paint.light.to_be_bytes();
    channels
}
