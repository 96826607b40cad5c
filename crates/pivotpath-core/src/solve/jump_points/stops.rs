//! Where a straight scan stops, worked out a tile at a time.

use crate::model::{Cell, Grid};
use crate::space::{Mask, TILE, Tiles};
use crate::support::bits::transpose;
use crate::support::{Reservation, Result};

/// For each tile, a mask for each straight direction with 1 where a scan that way stops; and the
/// blocked cells. The masks of the two upright directions are transposed.
pub(crate) type Stops = Tiles<Mask>;
pub(super) const BLOCKED: usize = 4;

pub(super) fn of_tile(grid: &Grid, corner: Cell, memory: &mut Reservation) -> Result<Vec<Mask>> {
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
