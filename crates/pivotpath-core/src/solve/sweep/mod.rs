//! The sweep: the snake's fewest turns, row by row, without a queue.
//!
//! The snake never goes up or left, so all routes between two placements have the same slides and
//! differ only in their turns. The fewest turns to a placement depend only on the cell above and
//! the cell to the left.

mod band;
pub(super) mod flat;
mod kernel;
mod scalar;
pub(crate) mod small;
mod snake;
mod stream;
mod trace;

use band::Band;
use fearless_simd::Level;
use kernel::{BAND_ROWS, LANE_ROWS};
pub(crate) use snake::Arrival;
pub use snake::Snake;
pub use stream::{FlatStream, Stream};

/// The turn count of what cannot be reached. Adding to it does not wrap.
const NEVER: u32 = u32::MAX / 2;

/// The index of a pose in the sweep's arrays.
const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;

/// For each pose and column of one row, the fewest turns.
type TurnCounts = [Vec<u32>; 2];

/// Takes rows from the start's row down, and keeps only a band of them.
pub(crate) struct Sweep {
    level: Level,
    band: Band,
    /// The last row that is settled.
    edge: TurnCounts,
    alive: bool,
}

impl Sweep {
    /// The start is put in the row above the first, from where it can only slide into place.
    pub(crate) fn new(level: Level, cols: usize, start_col: usize, start_pose: usize) -> Self {
        let mut edge = [vec![NEVER; cols], vec![NEVER; cols]];
        edge[start_pose][start_col] = 0;
        Self { level, band: Band::new(cols), edge, alive: true }
    }

    /// About the most memory that a sweep takes.
    pub(crate) fn bytes(rows: usize, cols: usize) -> u64 {
        Band::bytes(rows, cols) + 8 * cols as u64
    }

    /// Takes the next row. An empty slice is the blocked row below the grid.
    pub(crate) fn push(&mut self, row: &[u64]) {
        if self.alive {
            self.band.push(row);
            if self.band.len() > BAND_ROWS {
                self.settle();
            }
        }
    }

    /// Brings the edge down to the last row but one: a row's turns depend on the cells below it.
    fn settle(&mut self) {
        let rows = self.band.len().saturating_sub(1);
        if rows == 0 {
            return;
        }
        let lanes = rows / LANE_ROWS;
        if lanes > 0 {
            self.alive = band::advance(self.level, &self.band, lanes, &mut self.edge);
        }
        for row in lanes * LANE_ROWS..rows {
            if self.alive {
                let cells = |row: usize, col: usize| self.band.is_blocked(row, col);
                let [horizontal, vertical] = &mut self.edge;
                scalar::advance(
                    horizontal,
                    vertical,
                    |col| [cells(row, col), cells(row + 1, col)],
                    |_| (),
                );
            }
        }
        self.band.keep_last();
    }

    /// The fewest turns to a placement in the last row but one.
    fn turns(&mut self, col: i32, pose: usize) -> Option<u32> {
        self.settle();
        self.edge[pose].get(col as usize).copied().filter(|&turns| turns < NEVER)
    }
}
