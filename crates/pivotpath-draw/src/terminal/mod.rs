//! The picture as lines of text.

mod playing;
mod symbol;
mod text;
mod tiles;

use symbol::Symbol;

use super::axes::{Axis, axes};
use super::figure::{MadeMove, Stand};
use super::point::Point;
use super::shades::{Shades, level};
use super::{Motion, Picture};
use pivotpath_core::model::rules::shape::Shape;
use pivotpath_core::{Cell, Grid, Route};

/// The lines and columns that are not the grid's: the border, and two lines under it.
const EXTRA_ROWS: usize = 4;
const EXTRA_COLUMNS: usize = 2;
/// Kept for the labels beside the grid, in a terminal of at least the size below.
const AXIS_COLUMNS: usize = 10;
const MIN_SIZE_WITH_AXES: (usize, usize) = (40, 12);
/// No terminal is larger, and this bounds the memory.
const MAX_SIDE: usize = 4096;

/// A [`Picture`] fitted to a terminal. Each line of its texts ends in a newline.
///
/// A cell is two columns wide. A grid that does not fit is scaled down by a whole factor.
#[derive(Clone, Debug)]
#[must_use]
pub struct Terminal<'a> {
    picture: &'a Picture,
    columns: usize,
    rows: usize,
    colour: bool,
    /// Whether a block is half a character, in place of two whole ones. That takes colour.
    half_blocks: bool,
    /// The side of a block, in cells.
    side: usize,
    across: usize,
    axes: Option<[Axis; 2]>,
    /// What lies under the route, block by block.
    ground: Vec<Symbol>,
}

impl Picture {
    /// Fits the picture into so many columns and rows of characters, without colour.
    pub fn terminal(&self, columns: usize, rows: usize) -> Terminal<'_> {
        Terminal::new(self, columns, rows, false)
    }
}

impl<'a> Terminal<'a> {
    fn new(picture: &'a Picture, columns: usize, rows: usize, colour: bool) -> Self {
        let grid = picture.puzzle.grid();
        let map = picture.puzzle.map();
        let has_axes = map.frame().copied().is_some()
            && columns >= MIN_SIZE_WITH_AXES.0
            && rows >= MIN_SIZE_WITH_AXES.1;
        let extra_columns = EXTRA_COLUMNS + usize::from(has_axes) * AXIS_COLUMNS;
        let extra_rows = EXTRA_ROWS
            + usize::from(has_axes)
            + usize::from(map.has_weights())
            + tiles::key(picture, columns).len();
        let wide = columns.saturating_sub(extra_columns).clamp(2, MAX_SIDE);
        let high = rows.saturating_sub(extra_rows).clamp(1, MAX_SIDE);
        let fitting = |across, down| grid.cols().div_ceil(across).max(grid.rows().div_ceil(down));
        let half_blocks = colour && fitting(wide / 2, high) > 1;
        let side = if half_blocks { fitting(wide, 2 * high) } else { fitting(wide / 2, high) };

        let walls = Shades::of(grid, side);
        let wall = |shade| if shade == 0 { Symbol::Floor } else { Symbol::Wall(shade) };
        let mut ground: Vec<Symbol> = walls.blocks.iter().copied().map(wall).collect();
        if let Some(bands) = &picture.weights {
            for (symbol, shade) in ground.iter_mut().zip(bands.shades(map, side).blocks) {
                *symbol = Symbol::weight(level(shade)).max(*symbol);
            }
        }
        let mut tint = |cells: &Grid, tint: Symbol| {
            for (symbol, shade) in ground.iter_mut().zip(Shades::of(cells, side).blocks) {
                if shade > 0 && !matches!(*symbol, Symbol::Wall(wall) if wall >= shade) {
                    *symbol = tint;
                }
            }
        };
        picture.reach.iter().for_each(|cells| tint(cells, Symbol::Reach));
        picture.avoided().for_each(|cells| tint(cells, Symbol::Avoid));
        let letter = side as f64 / if half_blocks { 1.0 } else { 2.0 };
        let axes = axes(map, 8.0 * letter, letter).filter(|_| has_axes);
        Self { picture, columns, rows, colour, half_blocks, side, across: walls.cols, axes, ground }
    }

    /// Whether to use ANSI colours, which also double the detail of a grid that is scaled down.
    pub fn colour(self, colour: bool) -> Self {
        if colour == self.colour {
            self
        } else {
            Self::new(self.picture, self.columns, self.rows, colour)
        }
    }

    /// The whole route at once, or all that is known about why there is none.
    pub fn still(&self) -> String {
        let picture = self.picture;
        let mut symbols = self.ground.clone();
        self.tiles(&mut symbols, None);
        self.numbers(&mut symbols);
        if let Some(route) = picture.route() {
            self.trail(&mut symbols, route, usize::MAX, None);
            route.swept().for_each(|cells| self.cover(&mut symbols, &cells, Symbol::SweptArea));
        }
        if let Some(narrows) = picture.narrows {
            self.place(&mut symbols, narrows.waypoint.into(), Symbol::Tightest);
        }
        if let Some(tightest) = &picture.tightest {
            let (y, x) = tightest.gap[0];
            self.put(&mut symbols, Point { x, y }.cell(), Symbol::Tightest);
        }
        for at in picture.repaired_route.iter().flat_map(Route::path) {
            self.put(&mut symbols, picture.figures.tip(at).cell(), Symbol::RepairedRoute);
        }
        picture.nearest.iter().for_each(|&at| self.place(&mut symbols, at, Symbol::Nearest));
        if picture.has_ends {
            self.goal(&mut symbols);
            self.place(&mut symbols, picture.start(), Symbol::Start);
        }
        picture
            .repair
            .iter()
            .flatten()
            .for_each(|&cell| self.put(&mut symbols, cell, Symbol::Repair));
        self.text(&symbols, &picture.headline())
    }

    /// For so many moves, shows where the tip leaves from, or all of a vehicle's way. `until` is
    /// where the course of the last one is cut.
    fn trail(&self, symbols: &mut [Symbol], route: &Route, moves: usize, until: Option<usize>) {
        let figures = &self.picture.figures;
        if self.picture.track.is_some() {
            for ((step, mut course), number) in route.courses().zip(1..=moves) {
                course.truncate(until.filter(|_| number == moves).unwrap_or(usize::MAX));
                let symbol =
                    if route.rules().reverses(step) { Symbol::Reverse } else { Symbol::Route };
                for at in course {
                    self.put(symbols, figures.tip(at).cell(), symbol);
                }
            }
            return;
        }
        for MadeMove { from, step, motion, .. } in
            figures.moves(route).take_while(|it| it.number <= moves)
        {
            let [tip, next] = [from, step.apply(from)].map(|at| figures.tip(at));
            let symbol = match motion {
                _ if self.side > 1 || self.half_blocks => Symbol::Route,
                Motion::Swing { degrees, .. } => {
                    Symbol::Turn(if degrees > 0.0 { '↻' } else { '↺' })
                }
                Motion::Slide | Motion::Morph => {
                    let Point { x, y } = next;
                    Symbol::Trail(arrow(libm::atan2(y - tip.y, x - tip.x).to_degrees()))
                }
            };
            self.put(symbols, tip.cell(), symbol);
        }
    }

    fn goal(&self, symbols: &mut [Symbol]) {
        if !self.picture.puzzle.ends_anywhere() {
            self.place(symbols, self.picture.goal(), Symbol::Goal);
        }
    }

    fn place(&self, symbols: &mut [Symbol], at: Stand, symbol: Symbol) {
        self.cover(symbols, &self.picture.figures.cells(at), symbol);
    }

    fn cover(&self, symbols: &mut [Symbol], shape: &Shape, symbol: Symbol) {
        shape.cells().for_each(|cell| self.put(symbols, cell, symbol));
    }

    fn put(&self, symbols: &mut [Symbol], cell: Cell, symbol: Symbol) {
        if self.picture.puzzle.grid().contains(cell) {
            let index = cell.row as usize / self.side * self.across + cell.col as usize / self.side;
            symbols[index] = symbols[index].max(symbol);
        }
    }
}

/// The nearest of eight arrows to so many degrees clockwise from the direction of the rows.
fn arrow(degrees: f64) -> char {
    ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][(degrees / 45.0).round().rem_euclid(8.0) as usize]
}
