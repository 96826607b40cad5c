//! The grids that a solver is tried on.
//!
//! Small grids come first, since a fault found there needs little shrinking. Most are chosen to show
//! up one [`Mistake`]; the others are plain noise, for the faults that nobody thought of. The last
//! few are large, for solvers that are slow or run out of stack.

use std::collections::VecDeque;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::Judge;
use super::mistakes::Mistake;
use crate::generate::{Family, Generator};
use crate::{Cell, Control, Grid, Puzzle, Result, Route};

/// The side of the largest grids, unless the piece or the query needs more.
const LARGE: usize = 100;
/// The largest side that is tried in order to hold a query.
const MAX_SIDE: usize = 4096;
/// The cells that may be drawn in search of one grid that exposes a mistake, and those blocked in each draw.
const CELLS_PER_SEARCH: usize = 10_000;
const BLOCKINGS: usize = 40;

pub(super) struct Cases<'a> {
    judge: &'a Judge,
    random: Pcg64,
    /// The least side that holds the start and a goal.
    least: usize,
    /// The greatest side of a small grid.
    small: usize,
    /// The cells of the piece.
    piece_cells: usize,
    /// Taken in turn. One for which no such grid is found is given up.
    mistakes: VecDeque<Mistake>,
}

impl<'a> Cases<'a> {
    pub(super) fn new(judge: &'a Judge) -> Result<Self> {
        let open = |side| judge.puzzle(Grid::new(side, side)?, &judge.control);
        open(MAX_SIDE)?;
        let sides: Vec<usize> = (2..MAX_SIDE).collect();
        let least = 2 + sides
            .partition_point(|&side| !open(side).is_ok_and(|puzzle| puzzle.blockage().is_none()));
        let piece = judge.rules.pose(judge.rules.start_pose());
        Ok(Self {
            judge,
            random: Pcg64::new(judge.seed.into(), 1210),
            least,
            small: least + 3 * piece.rows().max(piece.cols()).max(2),
            piece_cells: piece.cells().count(),
            mistakes: Mistake::all(&judge.rules).into(),
        })
    }

    /// Must be asked for each index in order.
    pub(super) fn next(&mut self, index: u64, control: &Control) -> Result<Puzzle> {
        let large = self.judge.count / 8;
        match (index, (index + large).checked_sub(self.judge.count)) {
            (_, Some(index)) => self.large(index, control),
            (0 | 1, _) => self.noise(self.least + index as usize, 0.0, control),
            (2..6, _) => self.noise(self.least + index as usize % 2, 0.3, control),
            _ if index.is_multiple_of(8) => self.small(control),
            _ if index % 8 == 4 => self.solvable(self.small, control),
            _ => self.exposing(control),
        }
    }

    fn exposing(&mut self, control: &Control) -> Result<Puzzle> {
        while let Some(mistake) = self.mistakes.pop_front() {
            for _ in 0..CELLS_PER_SEARCH.div_ceil(self.small.pow(2)) {
                let side = self.between(self.least + 1, self.small);
                let sparse = self.noise(side, 0.05, control)?;
                if let Some(puzzle) = self.narrow(sparse, &mistake)? {
                    self.mistakes.push_back(mistake);
                    return Ok(puzzle);
                }
            }
        }
        self.solvable(self.small, control)
    }

    /// Blocks one cell of a route after another, until the mistake changes the answer.
    fn narrow(&mut self, mut puzzle: Puzzle, mistake: &Mistake) -> Result<Option<Puzzle>> {
        let (mut needed, mut last): (Vec<Cell>, _) = (Vec::new(), None);
        for _ in 0..BLOCKINGS {
            puzzle.control.report("judging", 0, None)?;
            let (best, mistaken) = (puzzle.solve()?.found(), mistake.route(&puzzle)?);
            if best.as_ref().map(Route::cost) != mistaken.as_ref().map(Route::cost) {
                return Ok(Some(puzzle));
            }
            // A depth-first search goes astray only where its own way is barred.
            let route = if matches!(mistake, Mistake::FirstRoute(_)) { mistaken } else { best };
            if let Some(route) = route {
                let (rules, start) = (puzzle.rules(), puzzle.start());
                let under = |cell: Cell| {
                    rules.pose(start.pose).shape.contains(cell.offset(-start.row, -start.col))
                };
                let cells =
                    route.path().zip(route.moves()).flat_map(|(at, step)| rules.needs(at, step));
                needed = cells.filter(|&cell| !under(cell)).collect();
            } else if let Some(cell) = last {
                puzzle.map.grid.set(cell, false)?;
                needed.retain(|&other| other != cell);
            }
            let Some(most) = needed.len().checked_sub(1) else { break };
            let cell = *last.insert(needed[self.between(0, most)]);
            puzzle.map.grid.set(cell, true)?;
        }
        Ok(None)
    }

    fn large(&mut self, index: u64, control: &Control) -> Result<Puzzle> {
        let most = LARGE.max(self.small);
        let family = match index % 12 {
            0 => Family::Open,
            2 => Family::Braid,
            4 => Family::Rooms,
            6 => Family::Maze,
            8 => return self.solvable(most, control),
            10 => {
                // Walled off at the very end, so that all of the grid must be searched.
                let mut grid = Grid::new(most, most)?;
                (0..most as i32).try_for_each(|col| grid.set((most as i32 - 3, col), true))?;
                return self.started(grid, control);
            }
            _ => {
                let side = self.between(self.small, most);
                return self.solvable(side, control);
            }
        };
        let generator = Generator::new(most, most)?.family(family).seed(self.random.next_u64());
        self.started(generator.grid(0)?, control)
    }

    /// Noise with a route, if some can soon be found: each draw is a little thinner than the last.
    fn solvable(&mut self, side: usize, control: &Control) -> Result<Puzzle> {
        let mut density = 0.25;
        loop {
            let puzzle = self.noise(side, density, control)?;
            if density < 0.02 || puzzle.cost()?.found().is_some() {
                return Ok(puzzle);
            }
            density *= 0.96;
        }
    }

    fn small(&mut self, control: &Control) -> Result<Puzzle> {
        let (side, percent) = (self.between(self.least + 1, self.small), self.between(8, 28));
        self.noise(side, percent as f64 / 100.0, control)
    }

    /// `density` is for a piece of two cells. A larger one is hindered as much by less.
    fn noise(&mut self, side: usize, density: f64, control: &Control) -> Result<Puzzle> {
        let chance = (density * 2.0 / self.piece_cells as f64 * u64::MAX as f64) as u64;
        let mut row = |_| (0..side).map(|_| self.random.next_u64() < chance).collect::<Vec<_>>();
        let rows: Vec<Vec<bool>> = (0..side).map(&mut row).collect();
        self.started(Grid::from_rows(&rows)?, control)
    }

    /// The puzzle on a grid, with its start freed.
    fn started(&self, grid: Grid, control: &Control) -> Result<Puzzle> {
        let mut puzzle = self.judge.puzzle(grid, control)?;
        for cell in self.judge.rules.cells(puzzle.start()) {
            puzzle.map.grid.set(cell, false)?;
        }
        Ok(puzzle)
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.random.next_u64() % (most - least + 1) as u64) as usize
    }
}
