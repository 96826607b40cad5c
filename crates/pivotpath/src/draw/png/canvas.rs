//! Pixels, and a stencil in which marks gather until they are inked together.

use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::draw::figure::Point;
use crate::draw::palette::{self, Paint};
use crate::draw::shades::Shades;
use crate::draw::{JOINT, TILE_RADIUS};
use crate::model::rules::shape::Shape;
use crate::{Cell, Grid};

/// In pixels.
pub(super) const MARGIN: usize = 40;
const MOST_CELL: usize = 120;
const MOST_SIDE: usize = 2048;
/// Smaller cells have no seams between them.
const SEAMED: usize = 12;

pub(super) const HEADLINE: Font = Font(RasterHeight::Size32);
pub(super) const SMALL: Font = Font(RasterHeight::Size24);

#[derive(Clone, Copy)]
pub(super) struct Font(RasterHeight);

impl Font {
    pub(super) fn width(self, text: &str) -> usize {
        text.chars().count() * get_raster_width(FontWeight::Regular, self.0)
    }
}

/// Lengths are in cells where they are `f64`, unless they say otherwise.
pub(super) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Pixels a cell: `zoom` over `block`, one of which is 1.
    pub(super) scale: f64,
    zoom: usize,
    block: usize,
    /// The pixels that the grid takes, across and down.
    board: [Range<usize>; 2],
    pixels: Vec<[u8; 3]>,
    stencil: Vec<u8>,
}

impl Canvas {
    /// The bare floor, above room for a caption of this size.
    pub(super) fn new(grid: &Grid, caption_width: usize, caption_height: usize) -> Self {
        let side = grid.rows().max(grid.cols());
        let (zoom, block) = ((MOST_SIDE / side).clamp(1, MOST_CELL), side.div_ceil(MOST_SIDE));
        let [across, down] = [grid.cols(), grid.rows()].map(|cells| cells.div_ceil(block) * zoom);
        let width = across.max(caption_width) + 2 * MARGIN;
        let height = down + caption_height + 2 * MARGIN;
        let mut canvas = Self {
            width,
            height,
            scale: zoom as f64 / block as f64,
            zoom,
            block,
            board: [(width - across) / 2..width.midpoint(across), MARGIN..MARGIN + down],
            pixels: vec![channels(palette::CARD); width * height],
            stencil: vec![0; width * height],
        };
        canvas.mark_board(|_, _| u8::MAX);
        canvas.ink(palette::FLOOR, 1.0);
        canvas
    }

    /// Marks each pixel of the grid, by its row and column there.
    fn mark_board(&mut self, mark: impl Fn(usize, usize) -> u8) {
        let [across, down] = self.board.clone();
        for (y, row) in down.enumerate() {
            let marks = &mut self.stencil[row * self.width..][across.clone()];
            marks.iter_mut().enumerate().for_each(|(x, old)| *old = mark(y, x));
        }
    }

    /// Inks the blocked cells of a grid.
    pub(super) fn cells(&mut self, grid: &Grid, paint: Paint) {
        let (shades, zoom) = (Shades::of(grid, self.block), self.zoom);
        self.mark_board(|y, x| shades.row(y / zoom)[x / zoom]);
        self.ink(paint, 1.0);
    }

    /// Inks a thin line round the grid and, if there is room, round each cell.
    pub(super) fn seams(&mut self) {
        let [right, bottom] = self.board.clone().map(|pixels| pixels.len() - 1);
        let pitch = if self.zoom >= SEAMED { self.zoom } else { usize::MAX };
        self.mark_board(|y, x| {
            u8::MAX * u8::from(y % pitch == 0 || x % pitch == 0 || y == bottom || x == right)
        });
        self.ink(palette::SEAM, 1.0);
    }

    /// Inks all but a rounded tile of each cell.
    pub(super) fn joints(&mut self) {
        let (zoom, scale) = (self.zoom, self.scale);
        let (half, radius) = ((1.0 - JOINT) / 2.0 * scale, TILE_RADIUS * scale);
        let pixels = (0..zoom * zoom).map(|index| (index / zoom, index % zoom));
        let cell: Vec<u8> =
            pixels.map(|(y, x)| !cover(rounded([y, x], zoom, half, radius))).collect();
        self.mark_board(|y, x| cell[y % zoom * zoom + x % zoom]);
        self.ink(palette::CARD, 1.0);
    }

    /// Where a point is, in pixels.
    fn pixel(&self, Point { x, y }: Point) -> Point {
        let [left, top] = [0, 1].map(|axis| self.board[axis].start as f64);
        Point { x: left + x * self.scale, y: top + y * self.scale }
    }

    /// The columns and rows of the pixels that a box touches. Its corners are in pixels.
    fn touched(&self, first: Point, last: Point) -> [Range<usize>; 2] {
        let span = |first: f64, last: f64, len: usize| {
            (first as usize).min(len)..(last.ceil() as usize).min(len)
        };
        [span(first.x, last.x, self.width), span(first.y, last.y, self.height)]
    }

    pub(super) fn shape(&mut self, shape: &Shape, at: Cell) {
        for run in shape.runs() {
            let corners = [at.offset(run.row, run.start), at.offset(run.row + 1, run.end)];
            let [first, last] = corners.map(|cell| self.pixel(Point::corner(cell)));
            let [across, down] = self.touched(first, last);
            down.for_each(|y| self.stencil[y * self.width..][across.clone()].fill(u8::MAX));
        }
    }

    /// Marks the inside of closed loops. The edge is hard: an [`outline`](Self::outline) smooths it.
    pub(super) fn fill(&mut self, loops: &[Vec<Point>]) {
        let mut crossings = Vec::new();
        for [a, b] in loops.iter().flat_map(|points| sides(points)) {
            let (a, b) = (self.pixel(a), self.pixel(b));
            let row = |y: f64| (y.round() as usize).min(self.height);
            for y in row(a.y.min(b.y))..row(a.y.max(b.y)) {
                let x = a.x + (b.x - a.x) * (y as f64 + 0.5 - a.y) / (b.y - a.y);
                crossings.push(y * self.width + (x.round() as usize).min(self.width));
            }
        }
        crossings.sort_unstable();
        crossings.chunks_exact(2).for_each(|ends| self.stencil[ends[0]..ends[1]].fill(u8::MAX));
    }

    pub(super) fn outline(&mut self, loops: &[Vec<Point>]) {
        for side in loops.iter().flat_map(|points| sides(points)) {
            self.line(&side, 2.5 / self.scale);
        }
    }

    /// The radius is in pixels.
    pub(super) fn ring(&mut self, centre: Point, radius: f64) {
        let (centre, half) = (self.pixel(centre), 2.5);
        self.smooth(centre, centre, radius + half, |point| {
            (point.distance(centre) - radius).abs() - half
        });
    }

    pub(super) fn line(&mut self, points: &[Point], width: f64) {
        let half = width * self.scale / 2.0;
        for pair in points.windows(2) {
            let (from, to) = (self.pixel(pair[0]), self.pixel(pair[1]));
            let (x, y) = (to.x - from.x, to.y - from.y);
            let along = |share: f64| from + Point { x: x * share, y: y * share };
            let outside = |point: Point| {
                let share =
                    ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y).max(1e-12);
                point.distance(along(share.clamp(0.0, 1.0))) - half
            };
            // In short parts, since the box round a long diagonal is mostly empty.
            let parts = (from.distance(to) / 16.0).ceil().max(1.0);
            for part in (0..parts as u32).map(f64::from) {
                self.smooth(along(part / parts), along((part + 1.0) / parts), half, outside);
            }
        }
    }

    /// Marks, with a smooth edge, where the distance `outside` is negative, which it is only within
    /// `reach` of the box between `a` and `b`. All are in pixels.
    fn smooth(&mut self, a: Point, b: Point, reach: f64, outside: impl Fn(Point) -> f64) {
        let first = Point { x: a.x.min(b.x) - reach - 1.0, y: a.y.min(b.y) - reach - 1.0 };
        let last = Point { x: a.x.max(b.x) + reach + 1.0, y: a.y.max(b.y) + reach + 1.0 };
        let [across, down] = self.touched(first, last);
        for (y, x) in down.flat_map(|y| across.clone().map(move |x| (y, x))) {
            let mark = &mut self.stencil[y * self.width + x];
            *mark = cover(outside(Point { x: x as f64 + 0.5, y: y as f64 + 0.5 })).max(*mark);
        }
    }

    pub(super) fn text(&mut self, font: Font, left: usize, top: usize, text: &str) {
        let glyphs =
            text.chars().filter_map(|letter| get_raster(letter, FontWeight::Regular, font.0));
        for (index, glyph) in glyphs.enumerate() {
            for (y, row) in (top..).zip(glyph.rows()) {
                let first = y * self.width + left + index * row.len();
                self.stencil[first..][..row.len()].copy_from_slice(row);
            }
        }
    }

    /// Paints a small rounded square, and leaves the stencil alone.
    pub(super) fn swatch(&mut self, left: usize, top: usize, side: usize, paint: Paint) {
        for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
            let mark = cover(rounded([y, x], side, side as f64 / 2.0, side as f64 / 4.0));
            blend(&mut self.pixels[(top + y) * self.width + left + x], paint, mark, 1.0);
        }
    }

    /// Paints through the stencil, and wipes it.
    pub(super) fn ink(&mut self, paint: Paint, opacity: f64) {
        for (pixel, mark) in self.pixels.iter_mut().zip(&mut self.stencil) {
            if *mark > 0 {
                blend(pixel, paint, std::mem::take(mark), opacity);
            }
        }
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

fn sides(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// How far one of `side` by `side` pixels is outside a rounded square in their middle.
fn rounded(pixel: [usize; 2], side: usize, half: f64, radius: f64) -> f64 {
    let beyond = |at: usize| ((at as f64 + 0.5 - side as f64 / 2.0).abs() - half + radius).max(0.0);
    libm::hypot(beyond(pixel[0]), beyond(pixel[1])) - radius
}

/// The share of a pixel whose centre is this far outside an edge.
fn cover(outside: f64) -> u8 {
    ((0.5 - outside) * 255.0) as u8
}

fn blend(pixel: &mut [u8; 3], paint: Paint, mark: u8, opacity: f64) {
    let share = f64::from(mark) / 255.0 * opacity;
    for (old, new) in pixel.iter_mut().zip(channels(paint)) {
        *old = (f64::from(*old) + (f64::from(new) - f64::from(*old)) * share + 0.5) as u8;
    }
}

fn channels(paint: Paint) -> [u8; 3] {
    let [_, channels @ ..] = paint.light.to_be_bytes();
    channels
}
