//! The picture as a still PNG.

mod canvas;

use canvas::{Canvas, HEADLINE, MARGIN, SMALL};

use super::figure::{Point, Stride};
use super::palette::{self, Paint};
use super::{Motion, Picture, outline};
use crate::{Cell, Error, ErrorKind, Placement, Result, Route};

/// In pixels. A piece or a repair that is smaller than this gets a ring round it.
const SPECK: f64 = 48.0;
/// The height of the caption, and the side of a legend's swatch.
const CAPTION: usize = 84;
const SWATCH: usize = 16;
/// The most times that the piece is outlined along its route.
const GHOSTS: usize = 200;

impl Picture {
    /// A PNG with the route's trail, outlines of the piece along it, and the cells that its turns
    /// need. The grid is scaled by a whole factor, up or down, to at most 2,048 pixels a side.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn png(&self) -> Result<Vec<u8>> {
        let turns = || {
            let strides = self.route().into_iter().flat_map(|route| self.figures.strides(route));
            strides.filter(|stride| matches!(stride.motion, Motion::Swing { .. }))
        };
        let (headline, extent) = (self.headline(), self.extent());
        let legend = self.legend(turns().next().is_some());
        let keys: usize = legend.iter().map(|(name, _)| key_width(name)).sum();
        let least = HEADLINE.width(&headline).max(keys + SMALL.width(&extent));
        let mut canvas = Canvas::new(self.puzzle.grid(), least, CAPTION);

        self.ground(&mut canvas, turns());
        if let Some(route) = self.route() {
            self.ghosts(&mut canvas, route);
            self.trail(&mut canvas, route, palette::PIECE, 0.9);
        }
        if let Some(route) = &self.repaired_route {
            self.trail(&mut canvas, route, palette::REPAIR, 0.5);
        }
        self.pieces(&mut canvas);
        for centre in self.specks_of_repair(SPECK / 2.0 / canvas.scale) {
            canvas.ring(centre, SPECK / 2.0);
        }
        canvas.ink(palette::REPAIR, 1.0);

        let top = canvas.height - MARGIN - CAPTION + 24;
        canvas.text(HEADLINE, MARGIN, top, &headline);
        canvas.ink(palette::TEXT, 1.0);
        write_legend(&mut canvas, top + 44, &legend, &extent);
        canvas.encode().map_err(|error| Error::new(ErrorKind::Io, error))
    }

    fn ground<'a>(&self, canvas: &mut Canvas, turns: impl Iterator<Item = Stride<'a>>) {
        let grid = self.puzzle.grid();
        self.reach.iter().for_each(|cells| canvas.cells(cells, palette::REACH));
        self.avoided().for_each(|cells| canvas.cells(cells, palette::AVOID));
        turns.for_each(|turn| canvas.shape(&self.figures.swept(turn.step), turn.from.cell()));
        canvas.ink(palette::TURN, 0.3);
        if !self.is_tiled() {
            canvas.seams();
        }
        canvas.cells(grid, palette::WALL);
        canvas.shape(&self.repair.iter().copied().collect(), Cell::new(0, 0));
        canvas.ink(palette::REPAIR, 1.0);
        if self.is_tiled() {
            canvas.joints();
        }
    }

    fn trail(&self, canvas: &mut Canvas, route: &Route, paint: Paint, opacity: f64) {
        let width = (4.4 / canvas.scale).max(0.07);
        canvas.line(&self.figures.trail(route, 1.0 / canvas.scale), width);
        canvas.ink(paint, opacity);
    }

    /// The piece here and there on its way, a length apart, or more if it is small.
    fn ghosts(&self, canvas: &mut Canvas, route: &Route) {
        let (length, goal) = (self.length(route.start.pose), self.figures.tip(self.goal()));
        let gap = length.max(2.0 * SPECK / canvas.scale);
        let mut last = self.figures.tip(route.start);
        let apart = route.path().filter(|&at| {
            let tip = self.figures.tip(at);
            let is_apart = tip.distance(last).min(tip.distance(goal)) > gap;
            if is_apart {
                last = tip;
            }
            is_apart
        });
        let ghosts: Vec<Placement> = apart.take(GHOSTS + 1).collect();
        if ghosts.len() > GHOSTS || length * canvas.scale < SPECK / 2.0 {
            return;
        }
        for &at in &ghosts {
            canvas.fill(&self.rim(at));
        }
        canvas.ink(palette::CARD, 0.5);
        for at in ghosts {
            canvas.outline(&self.rim(at));
            let pose = route.rules().pose(at.pose);
            let figure = self.figures.get(pose);
            for arrow in outline::face(pose, figure).iter().filter(|_| !figure.is_snake) {
                canvas.line(&placed(&arrow.points, at), arrow.width / 2.0);
            }
        }
        canvas.ink(palette::PIECE, 0.5);
    }

    fn pieces(&self, canvas: &mut Canvas) {
        for (at, paint) in self.ends() {
            let (pose, rim) = (self.puzzle.rules().pose(at.pose), self.rim(at));
            // A piece that does not fit must not hide what is in its way.
            let fits = self.puzzle.fits(at);
            canvas.fill(&rim);
            canvas.ink(paint, if fits { 1.0 } else { 0.3 });
            canvas.outline(&rim);
            if self.length(at.pose) * canvas.scale < SPECK {
                canvas.ring(self.figures.middle(at), SPECK * 0.6);
            }
            canvas.ink(paint, 1.0);
            for stroke in outline::face(pose, self.figures.get(pose)).iter().filter(|_| fits) {
                canvas.line(&placed(&stroke.points, at), stroke.width);
                canvas.ink(stroke.paint, 1.0);
            }
        }
    }

    fn rim(&self, at: Placement) -> Vec<Vec<Point>> {
        self.figures.rim(at.pose).iter().map(|points| placed(points, at)).collect()
    }
}

fn placed(points: &[Point], at: Placement) -> Vec<Point> {
    points.iter().map(|&point| point + Point::corner(at.cell())).collect()
}

fn key_width(name: &str) -> usize {
    SMALL.width(name) + 3 * SWATCH
}

fn write_legend(canvas: &mut Canvas, top: usize, legend: &[(&str, Paint)], extent: &str) {
    let mut left = MARGIN;
    for &(name, paint) in legend {
        canvas.swatch(left, top + 4, SWATCH, paint);
        canvas.text(SMALL, left + SWATCH * 3 / 2, top, name);
        left += key_width(name);
    }
    canvas.text(SMALL, canvas.width - MARGIN - SMALL.width(extent), top, extent);
    canvas.ink(palette::TEXT, 0.9);
}
