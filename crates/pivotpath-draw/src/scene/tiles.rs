//! A level's tiles, and the numbers of a route's moves.

use super::Scene;
use crate::canvas::{Canvas, Font, Path, rounded_square};
use crate::palette::{self, Paint};
use crate::point::Point;
use crate::tiles::{Look, SIDES};
use pivotpath_core::{Cell, Grid, TileLayer};

/// In pixels. A smaller cell has no room for a sign, or for a letter.
const MIN_SIGNED_CELL: f64 = 7.0;
const MIN_LETTERED_CELL: f64 = 18.0;
/// A tile with more cells is shown by its colour alone, which bounds the file.
const MAX_SIGNED_CELLS: usize = 1000;
/// No more moves are numbered.
const MAX_NUMBERS: usize = 999;

impl Scene<'_> {
    /// What stays the same of each tile: its tint and its sign.
    pub(super) fn tile_ground(&self, canvas: &mut impl Canvas) {
        for look in self.picture.looks.iter().filter(|look| look.hue.is_some()) {
            self.tint(canvas, &look.cells, look.paint().faded(0.22));
            if self.scale >= MIN_SIGNED_CELL && look.cells.len() <= MAX_SIGNED_CELLS {
                Self::signs(canvas, look);
            }
        }
    }

    fn tint(&self, canvas: &mut impl Canvas, cells: &[Cell], paint: Paint) {
        let size = self.picture.puzzle.grid().size();
        if let Ok(mut grid) = Grid::new(size.rows, size.cols)
            && cells.iter().all(|&cell| grid.set(cell, true).is_ok())
        {
            canvas.cells(&grid, paint);
        }
    }

    fn signs(canvas: &mut impl Canvas, look: &Look) {
        let (paint, origin) = (look.paint(), Point::default());
        let across = |way: Point| Point { x: -way.y, y: way.x };
        let chevron = |tip: Point, way: Point, size: f64| {
            vec![tip + (across(way) - way) * size, tip, tip - (across(way) + way) * size]
        };
        let mut stroke = |sign: Path, paint, width, dash| {
            let at = |cell| {
                sign.iter()
                    .map(move |line| line.iter().map(|&it| it + Point::centre(cell)).collect())
            };
            canvas.stroke(
                &look.cells.iter().copied().flat_map(at).collect::<Path>(),
                paint,
                width,
                dash,
            );
        };
        if look.is_gate {
            stroke(vec![rounded_square(origin, 0.42, 0.08, 2)], paint, 0.035, Some(0.12));
        }
        if look.tile.is_switch() && !look.tile.collect {
            stroke(vec![rounded_square(origin, 0.27, 0.07, 2)], paint, 0.07, None);
        }
        if look.tile.goto.is_some() {
            stroke(
                [0.24, 0.36].map(|it| rounded_square(origin, it, it, 5)).into(),
                paint,
                0.045,
                None,
            );
        }
        if let Some(way) = look.carries.map(|way| way * (1.0 / way.distance(origin))) {
            stroke([0.0, 0.24].map(|by| chevron(way * by, way, 0.22)).into(), paint, 0.07, None);
        }
        for (side, passes) in SIDES.into_iter().zip(look.sides) {
            let wall = [-0.42, 0.42].map(|by| side * 0.43 + across(side) * by);
            match passes {
                (true, true) => {}
                (false, false) => stroke(vec![wall.into()], palette::WALL, 0.09, None),
                (false, true) => stroke(vec![chevron(side * 0.42, side, 0.11)], paint, 0.055, None),
                (true, false) => {
                    stroke(vec![chevron(side * 0.3, side * -1.0, 0.11)], paint, 0.055, None);
                }
            }
        }
    }

    /// A tile's cells while it is closed.
    pub(crate) fn closed(&self, canvas: &mut impl Canvas, look: &Look) {
        if self.scale < MIN_SIGNED_CELL || look.cells.len() > MAX_SIGNED_CELLS {
            return self.tint(canvas, &look.cells, look.paint());
        }
        let block = |&cell: &Cell| rounded_square(Point::centre(cell), 0.475, 0.11, 3);
        canvas.fill(&look.cells.iter().map(block).collect::<Path>(), look.paint());
    }

    /// A cell while it has not been collected.
    pub(crate) fn coin(&self, canvas: &mut impl Canvas, cell: Cell) {
        let radius = self.pixels(3.0).max(0.28);
        let disc = [rounded_square(Point::centre(cell), radius, radius, 6)];
        let look = self.picture.looks.iter().find(|look| look.cells.contains(&cell));
        canvas.fill(&disc, palette::TURN);
        canvas.stroke(&disc, look.map_or(palette::TURN, Look::paint), 0.06, None);
    }

    /// What changes of the tiles, in one state.
    pub(crate) fn tile_state(&self, canvas: &mut impl Canvas, layer: &TileLayer) {
        let closed = self.picture.looks.iter().filter(|look| look.is_closed(layer));
        closed.for_each(|look| self.closed(canvas, look));
        layer.uncollected().for_each(|cell| self.coin(canvas, cell));
    }

    /// The letter on each cell of a tile.
    pub(crate) fn tile_letters(&self, canvas: &mut impl Canvas) {
        let looks = self
            .picture
            .looks
            .iter()
            .filter(|it| it.carries.is_none() && it.cells.len() <= MAX_SIGNED_CELLS);
        let mut lettered = looks.filter_map(|look| Some((look, look.label()?))).peekable();
        if self.scale < MIN_LETTERED_CELL || lettered.peek().is_none() {
            return;
        }
        canvas.view(Point::default(), 1.0);
        for (look, letter) in lettered {
            let paint = if look.tile.collect { palette::PUPIL } else { palette::TEXT };
            for &cell in &look.cells {
                self.centred(
                    canvas,
                    Point::centre(cell),
                    &letter.to_string(),
                    Font::Headline,
                    paint,
                );
            }
        }
        canvas.view(self.origin, self.scale);
    }

    /// The number of each move where it ends, if that was asked for. Numbers that would cover one
    /// another are stacked.
    pub(crate) fn numbers(&self, canvas: &mut impl Canvas) {
        let Some(route) = self.picture.route().filter(|_| self.picture.is_numbered) else { return };
        let mut placed: Vec<Point> = Vec::new();
        canvas.view(Point::default(), 1.0);
        for (at, number) in route.path().skip(1).zip(1..=MAX_NUMBERS) {
            let tip = self.picture.figures.tip(at);
            let rungs = [0.0, 1.0, -1.0, 2.0, -2.0]
                .map(|rung| Point { y: tip.y + self.pixels(19.0) * rung, ..tip });
            let is_free = |spot: &Point| {
                placed.iter().all(|other| other.distance(*spot) >= self.pixels(17.0))
            };
            // On small cells, only some moves have room.
            let Some(spot) =
                rungs.into_iter().take(if self.scale < 40.0 { 1 } else { 5 }).find(is_free)
            else {
                continue;
            };
            let half = if number < 100 { 9.5 } else { 12.5 };
            let badge = [rounded_square(self.origin + spot * self.scale, half, half, 5)];
            canvas.fill(&badge, palette::PAGE);
            canvas.stroke(&badge, palette::PIECE, 1.2, None);
            self.centred(canvas, spot, &number.to_string(), Font::Small, palette::TEXT);
            placed.push(spot);
        }
        canvas.view(self.origin, self.scale);
    }

    /// Text round a point of the grid, in the view of the page.
    fn centred(&self, canvas: &mut impl Canvas, at: Point, text: &str, font: Font, paint: Paint) {
        let drop = if font == Font::Headline { 5.0 } else { 4.2 };
        let offset = Point { x: -(self.text_width)(text, font) / 2.0, y: drop };
        canvas.text(self.origin + at * self.scale + offset, text, font, paint);
    }
}
