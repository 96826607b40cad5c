//! From one jump point to the next ones.

use super::{Stops, stops};
use crate::model::{Cell, Grid};
use crate::space::{Space, TILE};
use crate::support::Result;

/// Rows and columns, clockwise from the right. Even directions are straight, odd ones diagonal.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// In place of a direction of arrival, at the start.
pub(super) const EVERYWHERE: usize = 8;

/// Longer jumps pause at a state of their own, so that a short query does not scan a whole open map.
const LONGEST_STRAIGHT: i32 = 256;
const LONGEST_DIAGONAL: i32 = 48;

/// The diagonal steps and then the straight ones between two cells, as directions and counts.
pub(super) fn legs(from: Cell, to: Cell) -> [(usize, i32); 2] {
    let (rows, cols) = (to.row - from.row, to.col - from.col);
    let diagonal = rows.abs().min(cols.abs());
    let slant = (rows.signum() * diagonal, cols.signum() * diagonal);
    [slant, (rows - slant.0, cols - slant.1)].map(|(rows, cols)| {
        let direction = DIRECTIONS.iter().position(|&way| way == (rows.signum(), cols.signum()));
        (direction.unwrap_or(0), rows.abs().max(cols.abs()))
    })
}

/// Whether those [`legs`] are legal.
pub(super) fn is_clear(grid: &Grid, mut at: Cell, to: Cell) -> bool {
    legs(at, to).into_iter().all(|(direction, count)| {
        let (rows, cols) = DIRECTIONS[direction];
        (0..count).all(|_| {
            let cuts_a_corner = direction % 2 == 1
                && (grid.is_blocked((at.row + rows, at.col))
                    || grid.is_blocked((at.row, at.col + cols)));
            at = Cell::new(at.row + rows, at.col + cols);
            !cuts_a_corner && !grid.is_blocked(at)
        })
    })
}

pub(super) struct Scan<'a, F> {
    space: &'a Space,
    stops: &'a Stops,
    from: Cell,
    /// How far it has looked in each straight direction.
    reach: [i32; 4],
    /// Hears of a jump point, the direction of arrival, and the diagonal and straight steps there.
    found: F,
}

impl<'a, F: FnMut(Cell, usize, i32, i32) -> Result<()>> Scan<'a, F> {
    /// Scans on from a cell at which a search has arrived in some direction. Gives how far it looked
    /// right, down, left and up.
    pub(super) fn run(
        (space, stops): (&'a Space, &'a Stops),
        from: Cell,
        arrival: usize,
        found: F,
    ) -> Result<[u16; 4]> {
        let mut scan = Self { space, stops, from, reach: [0; 4], found };
        let ways = scan.ways(arrival);
        scan.straight::<0>(ways)?;
        scan.straight::<2>(ways)?;
        scan.straight::<4>(ways)?;
        scan.straight::<6>(ways)?;
        scan.diagonal::<1, 0, 2>(ways)?;
        scan.diagonal::<3, 4, 2>(ways)?;
        scan.diagonal::<5, 4, 6>(ways)?;
        scan.diagonal::<7, 0, 6>(ways)?;
        Ok(scan.reach.map(|cells| cells as u16))
    }

    /// A bit for each direction to go on in.
    fn ways(&self, arrival: usize) -> u8 {
        let Some(&(rows, cols)) = DIRECTIONS.get(arrival) else { return !0 };
        if arrival % 2 == 1 {
            return 0b111_u8.rotate_left(arrival as u32 - 1);
        }
        let mut ways = 1 << arrival;
        for (side, slant) in
            [((arrival + 2) % 8, arrival + 1), ((arrival + 6) % 8, (arrival + 7) % 8)]
        {
            let beside = self.from.offset(DIRECTIONS[side].0, DIRECTIONS[side].1);
            let is_forced = self.is_free(beside) & !self.is_free(beside.offset(-rows, -cols));
            ways |= u8::from(is_forced) * (1 << side | 1 << slant);
        }
        ways
    }

    #[inline(always)]
    fn is_free(&self, cell: Cell) -> bool {
        !self.space.map.grid.is_blocked(cell)
    }

    #[inline(always)]
    fn straight<const WAY: usize>(&mut self, ways: u8) -> Result<()> {
        if ways >> WAY & 1 == 1 { self.jump::<WAY>(self.from, 0).map(drop) } else { Ok(()) }
    }

    /// Steps along a diagonal, and jumps `ACROSS` and `UPRIGHT` from each cell of it.
    #[inline(always)]
    fn diagonal<const WAY: usize, const ACROSS: usize, const UPRIGHT: usize>(
        &mut self,
        ways: u8,
    ) -> Result<()> {
        let ((rows, cols), mut at) = (DIRECTIONS[WAY], self.from);
        let step = |at: Cell, rows: i32, cols: i32| Cell::new(at.row + rows, at.col + cols);
        if ways >> WAY & 1 == 0
            || !self.is_free(step(at, rows, 0))
            || !self.is_free(step(at, 0, cols))
        {
            return Ok(());
        }
        for steps in 1..=LONGEST_DIAGONAL {
            at = step(at, rows, cols);
            if !self.is_free(at) {
                break;
            }
            if steps == LONGEST_DIAGONAL {
                return (self.found)(at, WAY, steps, 0);
            }
            if !(self.jump::<ACROSS>(at, steps)? & self.jump::<UPRIGHT>(at, steps)?) {
                break;
            }
        }
        Ok(())
    }

    /// Goes straight to the next jump point, if one comes before a wall, from a cell that lies some
    /// `diagonal` steps on. Says whether the first cell that way is free.
    #[inline(always)]
    fn jump<const WAY: usize>(&mut self, from: Cell, diagonal: i32) -> Result<bool> {
        let (rows, cols) = DIRECTIONS[WAY];
        let after = |steps: i32| Cell::new(from.row + rows * steps, from.col + cols * steps);
        let mut steps = 1;
        let is_wall = loop {
            let at = after(steps);
            if !self.space.tiling.contains(at) {
                break true;
            }
            let masks = self.stops.around(&self.space.map.grid, at)?;
            let (row, col) = (at.row as usize % TILE, at.col as usize % TILE);
            let (line, along) = if rows == 0 { (row, col) } else { (col, row) };
            let word = masks[WAY / 2][line];
            let (clear, room) = if WAY < 4 {
                ((word >> along).trailing_zeros(), TILE - along)
            } else {
                ((word << (TILE - 1 - along)).leading_zeros(), along + 1)
            };
            if clear < 64 || steps > LONGEST_STRAIGHT {
                steps += clear as i32 % 64;
                let at = after(steps);
                break masks[stops::BLOCKED][at.row as usize % TILE] >> (at.col as usize % TILE)
                    & 1
                    == 1;
            }
            steps += room as i32;
        };
        self.reach[WAY / 2] = self.reach[WAY / 2].max(diagonal + steps);
        if !is_wall {
            (self.found)(after(steps), WAY, diagonal, steps)?;
        }
        Ok(steps > 1 || !is_wall)
    }
}
