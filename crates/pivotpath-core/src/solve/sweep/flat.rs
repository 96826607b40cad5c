//! Whether the snake can get there lying flat all the way. No route has fewer turns than that, it
//! is the usual answer on sparse grids, and it takes one addition for 64 cells.

use fearless_simd::{Level, dispatch};

use crate::model::{Cell, Grid};
use crate::support::bits::past_the_end;

/// The places in one row that the flat snake gets to.
pub(super) struct Flat {
    level: Level,
    cols: usize,
    /// The word of the start's column, with which the others begin.
    first: usize,
    reached: Vec<u64>,
    fits: Vec<u64>,
}

impl Flat {
    /// Before the start's row, in a grid of `cols`. Nothing past the column `last` is wanted.
    pub(super) fn new(level: Level, cols: usize, start: usize, last: usize) -> Self {
        let (first, fits) = (start / 64, vec![0; last / 64 + 1 - start / 64]);
        let mut reached = fits.clone();
        reached[0] = 1 << (start % 64);
        Self { level, cols, first, reached, fits }
    }

    /// Goes down to the next row, and says whether anything is reached there.
    pub(super) fn push(&mut self, blocked: &[u64]) -> bool {
        let (words, fits, reached) = (&blocked[self.first..], &mut self.fits, &mut self.reached);
        let last = words[words.len() - 1] | past_the_end(self.cols);
        dispatch!(self.level, _simd => {
            for ((fits, blocked), next) in fits.iter_mut().zip(words).zip(&words[1..]) {
                *fits = !(blocked | blocked >> 1 | next << 63);
            }
            if let Some(fits) = fits.get_mut(words.len() - 1) {
                *fits = !(last | last >> 1 | 1 << 63);
            }
            // Adding what enters a run of places that fit carries it through to the end of that run.
            let (mut carry, mut alive) = (false, 0);
            for (reached, &fits) in reached.iter_mut().zip(&*fits) {
                let (entering, sum) = (*reached & fits, fits.carrying_add(*reached & fits, carry));
                (*reached, carry) = ((sum.0 ^ fits | entering) & fits, sum.1);
                alive |= *reached;
            }
            alive != 0
        })
    }

    pub(super) fn reaches(&self, col: usize) -> bool {
        self.reached[col / 64 - self.first] >> (col % 64) & 1 != 0
    }
}

pub(crate) fn slides(level: Level, grid: &Grid, start: Cell, goal: Cell) -> bool {
    if !grid.contains(goal) || goal.row < start.row || goal.col < start.col {
        return false;
    }
    let mut flat = Flat::new(level, grid.cols(), start.col as usize, goal.col as usize);
    (start.row..=goal.row).all(|row| flat.push(grid.row(row as usize)))
        && flat.reaches(goal.col as usize)
}
