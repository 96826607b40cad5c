//! The picture as lines of text.

mod mark;

use std::mem::discriminant;

use mark::{Mark, Pen};

use super::figure::{Point, Stride};
use super::shades::Shades;
use super::{Motion, Picture};
use crate::model::describe::Words;
use crate::model::rules::shape::Shape;
use crate::{Cell, Grid, Placement, Route};

/// The lines and columns that are not the grid's: the border, and two lines under it.
const EXTRA_ROWS: usize = 4;
const EXTRA_COLUMNS: usize = 2;
/// No terminal is larger, and this bounds the memory.
const MOST: usize = 4096;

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
    fine: bool,
    /// The side of a block, in cells.
    side: usize,
    across: usize,
    /// What lies under the route, block by block.
    ground: Vec<Mark>,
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
        let wide = columns.saturating_sub(EXTRA_COLUMNS).clamp(2, MOST);
        let high = rows.saturating_sub(EXTRA_ROWS).clamp(1, MOST);
        let fitting = |across, down| grid.cols().div_ceil(across).max(grid.rows().div_ceil(down));
        let fine = colour && fitting(wide / 2, high) > 1;
        let side = if fine { fitting(wide, 2 * high) } else { fitting(wide / 2, high) };

        let walls = Shades::of(grid, side);
        let shades = |shades: &Shades| {
            (0..shades.rows).flat_map(|row| shades.row(row)).copied().collect::<Vec<_>>()
        };
        let wall = |shade| if shade == 0 { Mark::Floor } else { Mark::Wall(shade) };
        let mut ground: Vec<Mark> = shades(&walls).into_iter().map(wall).collect();
        let mut tint = |cells: &Grid, tint: Mark| {
            for (mark, shade) in ground.iter_mut().zip(shades(&Shades::of(cells, side))) {
                if shade > 0 && !matches!(*mark, Mark::Wall(wall) if wall >= shade) {
                    *mark = tint;
                }
            }
        };
        picture.reach.iter().for_each(|cells| tint(cells, Mark::Reach));
        picture.avoided().for_each(|cells| tint(cells, Mark::Avoid));
        Self { picture, columns, rows, colour, fine, side, across: walls.cols, ground }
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
        let mut marks = self.ground.clone();
        for stride in picture.route().iter().flat_map(|route| picture.figures.strides(route)) {
            self.trail(&mut marks, stride);
        }
        for at in picture.repaired_route.iter().flat_map(Route::path) {
            self.put(&mut marks, picture.figures.tip(at).cell(), Mark::Detour);
        }
        picture.nearest.iter().for_each(|&at| self.place(&mut marks, at, Mark::Nearest));
        self.place(&mut marks, picture.goal(), Mark::Goal);
        self.place(&mut marks, picture.puzzle.start(), Mark::Start);
        picture.repair.iter().for_each(|&cell| self.put(&mut marks, cell, Mark::Repair));
        self.text(&marks, &picture.headline())
    }

    /// The piece after so many of the route's [moves](Picture::moves), with the trail so far and
    /// the room that its last move needed. Without a route, the same as [`still`](Self::still).
    pub fn frame(&self, moves: usize) -> String {
        let picture = self.picture;
        let Some(route) = picture.route() else { return self.still() };
        let mut marks = self.ground.clone();
        let made = picture.figures.strides(route).take(moves);
        let last = made.inspect(|&stride| self.trail(&mut marks, stride)).last();
        if let Some(Stride { from, step, motion: Motion::Swing { .. }, .. }) = last {
            self.cover(&mut marks, &picture.figures.swept(step), from, Mark::Room);
        }
        let at = last.map_or(route.start, |stride| stride.step.apply(stride.from));
        self.place(&mut marks, picture.goal(), Mark::Goal);
        self.place(&mut marks, at, Mark::Piece(' '));
        if let Some(heading) = picture.figures.get(route.rules().pose(at.pose)).heading {
            self.put(&mut marks, picture.figures.tip(at).cell(), Mark::Piece(arrow(heading)));
        }
        let (all, at) = (picture.moves(), Words(&picture.puzzle).placement(at));
        let caption = match last {
            Some(last) => {
                format!("move {} of {all}: {}, to {at}", moves.min(all), last.step.name())
            }
            None => format!("{}, from {at}", picture.headline()),
        };
        self.text(&marks, &caption)
    }

    /// Marks where the tip leaves from.
    fn trail(&self, marks: &mut [Mark], Stride { from, step, motion, .. }: Stride<'_>) {
        let [tip, next] = [from, step.apply(from)].map(|at| self.picture.figures.tip(at));
        let mark = match motion {
            _ if self.side > 1 || self.fine => Mark::Way,
            Motion::Swing { degrees, .. } => Mark::Turn(if degrees > 0.0 { '↻' } else { '↺' }),
            Motion::Slide | Motion::Morph => {
                let Point { x, y } = next;
                Mark::Trail(arrow(libm::atan2(y - tip.y, x - tip.x).to_degrees()))
            }
        };
        self.put(marks, tip.cell(), mark);
    }

    fn place(&self, marks: &mut [Mark], at: Placement, mark: Mark) {
        self.cover(marks, &self.picture.puzzle.rules().pose(at.pose).shape, at, mark);
    }

    fn cover(&self, marks: &mut [Mark], shape: &Shape, at: Placement, mark: Mark) {
        shape.cells().for_each(|cell| self.put(marks, cell.offset(at.row, at.col), mark));
    }

    fn put(&self, marks: &mut [Mark], cell: Cell, mark: Mark) {
        if self.picture.puzzle.grid().contains(cell) {
            let index = cell.row as usize / self.side * self.across + cell.col as usize / self.side;
            marks[index] = marks[index].max(mark);
        }
    }

    fn text(&self, marks: &[Mark], caption: &str) -> String {
        let border = "─".repeat(if self.fine { self.across } else { 2 * self.across });
        let mut text = format!("┌{border}┐\n");
        for line in marks.chunks(if self.fine { 2 * self.across } else { self.across }) {
            let (upper, lower) = line.split_at(self.across);
            text.push('│');
            let mut pen = Pen::new(&mut text, self.colour);
            for (col, mark) in upper.iter().enumerate() {
                if self.fine {
                    pen.write((mark.fill(), lower.get(col).unwrap_or(mark).fill()), &['▀']);
                } else {
                    pen.write(mark.colours(), &mark.glyphs());
                }
            }
            pen.lift();
            text.push_str("│\n");
        }
        text.extend(["└", &border, "┘\n"]);
        let scaled = format!("{caption} ({} at 1:{})", self.picture.extent(), self.side);
        let says_scale = self.side > 1 && scaled.chars().count() <= self.columns;
        text.extend(if says_scale { &scaled } else { caption }.chars().take(self.columns));
        text.push('\n');
        self.legend(&mut text, marks);
        text
    }

    /// As many of the marks in use as fit on a line.
    fn legend(&self, text: &mut String, marks: &[Mark]) {
        let keys = [
            (Mark::Piece(' '), "piece"),
            (Mark::Start, "start"),
            (Mark::Goal, "goal"),
            (Mark::Way, "route"),
            (Mark::Repair, "repair"),
            (Mark::Nearest, "nearest"),
            (Mark::Reach, "reach"),
            (Mark::Detour, "repaired route"),
            (Mark::Room, "room to turn"),
            (Mark::Avoid, "avoid"),
        ];
        let is_used = |key| marks.iter().any(|mark| discriminant(mark) == discriminant(&key));
        let mut width = 0;
        for (mark, name) in keys.into_iter().filter(|&(key, _)| is_used(key)) {
            let gap = if width == 0 { "" } else { "  " };
            width += gap.len() + 3 + name.len();
            if width <= self.columns {
                text.push_str(gap);
                let mut pen = Pen::new(text, self.colour);
                pen.write(mark.colours(), &if self.fine { [' '; 2] } else { mark.glyphs() });
                pen.lift();
                text.extend([" ", name]);
            }
        }
        text.push('\n');
    }
}

/// The nearest of eight arrows to so many degrees clockwise from the direction of the rows.
fn arrow(degrees: f64) -> char {
    ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][(degrees / 45.0).round().rem_euclid(8.0) as usize]
}
