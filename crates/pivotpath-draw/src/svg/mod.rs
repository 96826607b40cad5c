//! The picture as one self-contained SVG.

mod animation;
mod cells;
mod driving;
mod markup;

use animation::Animation;
use markup::{Data, Markup, Short, Text};

use super::Picture;
use super::canvas::{Canvas, Font, rounded_square};
use super::figure::Stand;
use super::palette::{self, Paint};
use super::point::Point;
use super::scene::{MARGIN, MAX_CELL, MIN_VISIBLE, Scene};
use super::shades::Shades;
use pivotpath_core::Grid;

// In pixels.
const MAX_SIDE: f64 = 900.0;
/// Kept free for the name of a move, beside the headline.
const NAME_WIDTH: f64 = 130.0;

impl Picture {
    /// An SVG in which the piece slides, swings or drives along its route, over and over.
    ///
    /// It holds no script and needs no other file. It brings its own background, light or dark as
    /// the reader prefers, and stands still for a reader who prefers that. A grid that is too
    /// intricate to draw cell by cell is drawn in shades, so that the file stays small.
    pub fn svg(&self) -> String {
        let (grid, start) = (self.puzzle.grid(), self.start());
        let scale = (MAX_SIDE / grid.rows().max(grid.cols()) as f64).min(MAX_CELL);
        let animation =
            self.route().filter(|_| self.track.is_none()).map(|route| Animation::new(self, route));
        let has_turns = animation.as_ref().is_some_and(Animation::has_turns);
        let name_width = if animation.is_some() { NAME_WIDTH } else { 0.0 };
        let scene = Scene::new(self, scale, has_turns, text_width, name_width);

        let mut svg = Markup::default();
        self.head(&mut svg, scene.page);
        scene.floor(&mut svg);
        if let Some(animation) = &animation {
            animation.swept_cells(&mut svg);
        }
        scene.walls(&mut svg);
        match (self.puzzle.map().tiles(), &animation) {
            (Some(layer), Some(animation)) => animation.tiles(&mut svg, &scene, layer),
            (Some(layer), None) => scene.tile_state(&mut svg, layer),
            (None, _) => {}
        }
        if self.track.is_some() {
            scene.ghosts(&mut svg);
        }
        scene.trails(&mut svg);
        scene.tile_letters(&mut svg);
        scene.ends(&mut svg, false);
        if self.route().is_some() {
            write!(svg, r#"<g class="pp-still">"#);
            piece(&scene, &mut svg, start);
            write!(svg, r#"</g><g class="pp-moving">"#);
            if let Some(animation) = &animation {
                animation.piece(&mut svg, |svg, at| piece(&scene, svg, at.into()));
            } else if let Some(track) = &self.track {
                let length = self.figures.length(start);
                driving::drive(&mut svg, track, length, |svg| piece(&scene, svg, start));
            }
            write!(svg, "</g>");
        } else if self.ends().last().is_some_and(|(.., fits)| fits) {
            piece(&scene, &mut svg, start);
        }
        scene.numbers(&mut svg);
        scene.caption(&mut svg);
        let end_of_headline = Point { x: scene.page.x - MARGIN, y: scene.baseline() };
        if let Some(animation) = &animation {
            animation.names(&mut svg, end_of_headline);
        }
        writeln!(svg, "</g></svg>");
        svg.0
    }

    /// All that comes before the first view.
    fn head(&self, svg: &mut Markup, Point { x: width, y: height }: Point) {
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" fill="currentColor" stroke-linejoin="round" stroke-linecap="round" font-family="system-ui,sans-serif">"#
        );
        writeln!(svg, "<title>{}</title>", Text(&self.headline(), usize::MAX));
        if let Some(description) = self.puzzle.rules().description() {
            writeln!(svg, "<desc>{}</desc>", Text(description, 400));
        }
        write!(svg, "<style>.pp-still{{display:none}}@media(prefers-reduced-motion:reduce)");
        write!(svg, "{{.pp-moving{{display:none}}.pp-still{{display:inline}}}}");
        write!(svg, "@media(prefers-color-scheme:dark){{");
        for paint in palette::THEMED {
            write!(svg, ".pp-{}{{color:#{:06x}}}", paint.name, paint.dark);
        }
        writeln!(svg, "}}</style>");
        write!(svg, r#"<g><rect {} width="{width}" height="{height}" rx="12"/>"#, palette::PAGE);
    }
}

/// The solid piece, with a halo if it is too small for the eye to follow.
fn piece(scene: &Scene<'_>, svg: &mut Markup, at: Stand) {
    scene.piece(svg, at, palette::PIECE, true);
    if scene.is_tiny(at) {
        let (centre, radius) = (scene.picture.figures.middle(at), scene.pixels(MIN_VISIBLE / 2.0));
        svg.fill(&[rounded_square(centre, radius, radius, 6)], palette::PIECE.faded(0.4));
    }
}

/// The reader's font is not known, so this is for a wide one.
fn text_width(text: &str, font: Font) -> f64 {
    text.chars().count() as f64 * if font == Font::Headline { 9.2 } else { 6.8 }
}

impl Canvas for Markup {
    fn view(&mut self, origin: Point, scale: f64) {
        writeln!(self, r#"</g><g transform="translate({origin})scale({scale})">"#);
    }

    fn cells(&mut self, grid: &Grid, paint: Paint) {
        write!(self, "<g {paint}>");
        cells::blocked(self, grid);
        writeln!(self, "</g>");
    }

    fn shades(&mut self, grid: &Grid, shades: impl Fn(usize) -> Shades, paint: Paint) {
        write!(self, "<g {paint}>");
        cells::shaded(self, grid, shades);
        writeln!(self, "</g>");
    }

    fn fill(&mut self, path: &[Vec<Point>], paint: Paint) {
        if !path.is_empty() {
            writeln!(self, r#"<path {paint} d="{}"/>"#, Data(path));
        }
    }

    fn stroke(&mut self, path: &[Vec<Point>], paint: Paint, width: f64, dash: Option<f64>) {
        if !path.is_empty() {
            write!(self, r#"<path {paint} fill="none" stroke="currentColor" "#);
            if let Some(period) = dash {
                write!(self, r#"stroke-dasharray="{} {}" "#, Short(width), Short(period - width));
            }
            writeln!(self, r#"stroke-width="{}" d="{}"/>"#, Short(width), Data(path));
        }
    }

    fn text(&mut self, at: Point, text: &str, font: Font, paint: Paint) {
        let (size, weight) = if font == Font::Headline { (15, 600) } else { (12, 400) };
        let (x, y, text) = (Short(at.x), Short(at.y), Text(text, usize::MAX));
        write!(self, r#"<text {paint} x="{x}" y="{y}" font-size="{size}" "#);
        writeln!(self, r#"font-weight="{weight}">{text}</text>"#);
    }
}
