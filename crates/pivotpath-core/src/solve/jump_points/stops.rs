//! Where a straight scan stops, worked out a tile at a time.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::model::{Cell, Grid};
use crate::space::{Mask, TILE, Tiles, Tiling};
use crate::support::bits::transpose;
use crate::support::{Control, Reservation, Result};

pub(super) const BLOCKED: usize = 4;

/// For each tile, a mask for each straight direction with 1 where a scan that way stops; and the
/// blocked cells. The masks of the two upright directions are transposed.
pub(crate) struct Stops {
    pub(crate) tiles: Tiles<Mask>,
    version: u64,
}

fn new_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

impl Stops {
    pub(crate) fn new(tiling: Tiling, control: &Control) -> Result<Self> {
        Ok(Self { tiles: Tiles::new(tiling, control)?, version: new_version() })
    }

    /// Hears that a cell has changed.
    pub(crate) fn forget(&mut self, cell: Cell) {
        self.tiles.forget(cell.offset(-1, -1), cell.offset(1, 1));
        self.version = new_version();
    }

    /// A number that no other map has, nor this one after a change.
    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// The masks of the tile that holds a cell of the grid.
    #[inline(always)]
    pub(super) fn around(&self, grid: &Grid, cell: Cell) -> Result<&[Mask]> {
        self.tiles.get(cell, |corner, memory| of_tile(grid, corner, memory))
    }
}

fn of_tile(grid: &Grid, corner: Cell, memory: &mut Reservation) -> Result<Vec<Mask>> {
    let mut masks = memory.filled([0; TILE], BLOCKED + 1)?;
    let line = |row: i32| [-1, 0, 1].map(|col| grid.window(corner.row + row, corner.col + col));
    let (mut above, mut here) = (line(-1), line(0));
    for row in 0..TILE {
        let below = line(row as i32 + 1);
        // A scan stops at a blocked cell, and where a cell beside it is free after a blocked one.
        let sideways = |back: usize| here[1] | above[back] & !above[1] | below[back] & !below[1];
        let upright = |back: [u64; 3]| here[1] | back[0] & !here[0] | back[2] & !here[2];
        let words = [sideways(0), upright(above), sideways(2), upright(below), here[1]];
        masks.iter_mut().zip(words).for_each(|(mask, word)| mask[row] = word);
        (above, here) = (here, below);
    }
    transpose(&mut masks[1]);
    transpose(&mut masks[3]);
    Ok(masks)
}
