//! The picture as a still PNG.

use std::iter::repeat_n;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash};

use super::canvas::{Canvas, Font};
use super::palette::{self, Paint};
use super::point::Point;
use super::scene::{MAX_CELL, Scene};
use super::shades::Shades;
use super::{Motion, Picture};
use pivotpath_core::{Error, ErrorKind, Grid, Result};

/// Pixels of the image to a pixel of the page.
const DENSITY: f64 = 2.0;
/// In pixels of the image.
const MAX_SIDE: usize = 2048;

impl Picture {
    /// A PNG with the route's trail, outlines of the piece along it, and the cells that its turns
    /// need or the area that a vehicle sweeps. The grid is scaled by a whole factor, up or down, to
    /// at most 2,048 pixels a side.
    ///
    /// # Errors
    /// If the pixels pass the memory limit, or the encoder fails.
    pub fn png(&self) -> Result<Vec<u8>> {
        let grid = self.puzzle.grid();
        let side = grid.rows().max(grid.cols());
        let zoom = (MAX_SIDE / side).clamp(1, (MAX_CELL * DENSITY) as usize);
        let block = side.div_ceil(MAX_SIDE);
        let made = self
            .route()
            .filter(|_| self.track.is_none())
            .into_iter()
            .flat_map(|route| self.figures.moves(route));
        let mut turns = made.filter(|made| matches!(made.motion, Motion::Swing { .. })).peekable();
        let has_turns = turns.peek().is_some();
        let scene =
            Scene::new(self, zoom as f64 / block as f64 / DENSITY, has_turns, text_width, 0.0);

        let Point { x, y } = scene.page * DENSITY;
        // Four bytes a pixel, one for a layer of shades, and one for the file.
        let _map = self.puzzle.map().hold(self.puzzle.control());
        let _memory = self.puzzle.control().reserve("the picture", 6 * x as u64 * y as u64)?;
        let pixmap = Pixmap::new(x as u32, y as u32)
            .ok_or_else(|| Error::internal("the picture has no area"))?;
        let mut png = Png { pixmap, origin: Point::default(), scale: 1.0, zoom, block };
        png.pixmap.fill(colour(palette::PAGE));
        scene.floor(&mut png);
        let swept = turns.map(|turn| (self.figures.swept(turn.step), turn.from.cell()));
        png.blocks(&Shades::touched(grid, block, swept), palette::TURN.faded(0.3));
        scene.walls(&mut png);
        self.puzzle.map().tiles().into_iter().for_each(|layer| scene.tile_state(&mut png, layer));
        scene.ghosts(&mut png);
        scene.trails(&mut png);
        scene.tile_letters(&mut png);
        scene.ends(&mut png, true);
        scene.numbers(&mut png);
        scene.caption(&mut png);
        png.encode().map_err(|error| Error::new(ErrorKind::Io, error))
    }
}

struct Png {
    pixmap: Pixmap,
    /// The view, in pixels of the image.
    origin: Point,
    scale: f64,
    /// A square of `block` cells a side takes `zoom` pixels a side. One of the two is 1.
    zoom: usize,
    block: usize,
}

impl Png {
    /// Blends paint into a row of pixels, each by its coverage.
    fn blend(&mut self, left: usize, y: usize, coverage: impl Iterator<Item = u8>, paint: Paint) {
        let width = self.pixmap.width() as usize;
        let row = &mut self.pixmap.data_mut()[4 * (y * width + left)..4 * (y + 1) * width];
        for (pixel, coverage) in row.chunks_exact_mut(4).zip(coverage).filter(|pair| pair.1 > 0) {
            let share = f64::from(coverage) / 255.0 * paint.opacity;
            for (old, &new) in pixel.iter_mut().zip(&paint.light.to_be_bytes()[1..]) {
                *old = (f64::from(*old) * (1.0 - share) + f64::from(new) * share + 0.5) as u8;
            }
        }
    }

    fn blocks(&mut self, shades: &Shades, paint: Paint) {
        let (left, top, zoom) = (self.origin.x as usize, self.origin.y as usize, self.zoom);
        for y in 0..shades.rows * zoom {
            let row = shades.row(y / zoom).iter().flat_map(|&shade| repeat_n(shade, zoom));
            self.blend(left, top + y, row, paint);
        }
    }

    /// In pixels of the image. `None` if it is empty.
    fn path(&self, lines: &[Vec<Point>]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for (index, &point) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            let Point { x, y } = self.origin + point * self.scale;
            let add = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut path, x as f32, y as f32);
        }
        path.finish()
    }

    /// As RGB, a row at a time, so that no second copy of the pixels is held.
    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for row in self.pixmap.data().chunks(4 * self.pixmap.width() as usize) {
            let rgb: Vec<u8> = row.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
            std::io::Write::write_all(&mut stream, &rgb)?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl Canvas for Png {
    fn view(&mut self, origin: Point, scale: f64) {
        (self.origin, self.scale) = (origin * DENSITY, scale * DENSITY);
    }

    fn cells(&mut self, grid: &Grid, paint: Paint) {
        self.blocks(&Shades::of(grid, self.block), paint);
    }

    fn shades(&mut self, _: &Grid, shades: impl Fn(usize) -> Shades, paint: Paint) {
        self.blocks(&shades(self.block), paint);
    }

    fn fill(&mut self, path: &[Vec<Point>], paint: Paint) {
        if let Some(path) = self.path(path) {
            self.pixmap.fill_path(&path, &solid(paint), FillRule::Winding, <_>::default(), None);
        }
    }

    fn stroke(&mut self, path: &[Vec<Point>], paint: Paint, width: f64, dash: Option<f64>) {
        let width = (width * self.scale) as f32;
        let dashes =
            |period| StrokeDash::new(vec![width, (period * self.scale) as f32 - width], 0.0);
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke =
            Stroke { width, line_cap, line_join, dash: dash.and_then(dashes), ..<_>::default() };
        if let Some(path) = self.path(path) {
            self.pixmap.stroke_path(&path, &solid(paint), &stroke, <_>::default(), None);
        }
    }

    fn text(&mut self, at: Point, text: &str, font: Font, paint: Paint) {
        let (at, height) = (at * DENSITY, height(font));
        // A quarter of a glyph's height is under the baseline.
        let top = at.y as usize - height.val() * 3 / 4;
        let glyphs =
            text.chars().filter_map(|letter| get_raster(letter, FontWeight::Regular, height));
        for (index, glyph) in glyphs.enumerate() {
            for (y, row) in (top..).zip(glyph.rows()) {
                self.blend(at.x as usize + index * row.len(), y, row.iter().copied(), paint);
            }
        }
    }
}

fn height(font: Font) -> RasterHeight {
    if font == Font::Headline { RasterHeight::Size32 } else { RasterHeight::Size24 }
}

fn text_width(text: &str, font: Font) -> f64 {
    (text.chars().count() * get_raster_width(FontWeight::Regular, height(font))) as f64 / DENSITY
}

fn colour(paint: Paint) -> tiny_skia::Color {
    let [_, red, green, blue] = paint.light.to_be_bytes();
    tiny_skia::Color::from_rgba8(red, green, blue, (paint.opacity * 255.0) as u8)
}

fn solid(paint: Paint) -> tiny_skia::Paint<'static> {
    tiny_skia::Paint { shader: tiny_skia::Shader::SolidColor(colour(paint)), ..<_>::default() }
}
