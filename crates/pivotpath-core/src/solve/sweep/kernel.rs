//! The recurrence on 32 cells at once, in counters of one byte.
//!
//! Each lane has four rows and works through them in tiles of eight columns, one tile behind the
//! lane above. So the tile above and the tile to the left were both finished in the previous step,
//! and a tile's cells are whole bytes of the rows.
//!
//! ```text
//! columns      0   8   16  24
//! rows 0-3   | 0 | 1 | 2 | 3 |    lane 0
//! rows 4-7   | 1 | 2 | 3 | 4 |    lane 1
//! rows 8-11  | 2 | 3 | 4 | 5 |    lane 2     (each tile shows its step)
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

pub(super) const LANES: usize = 32;
pub(super) const LANE_ROWS: usize = 4;
pub(super) const BAND_ROWS: usize = LANES * LANE_ROWS;
/// The steps whose cells are transposed at once.
pub(super) const BLOCK: usize = 16;
/// The most steps in one run. A step also looks at the next one's cells.
pub(super) const STEPS: usize = 4 * BLOCK - 1;
/// Unreachable, or too many turns to count.
pub(super) const FULL: u8 = u8::MAX;

/// For each of a lane's rows and the one below them, for each step, each lane's eight cells.
pub(super) type Cells = [[[u8; LANES]; STEPS + 1]; LANE_ROWS + 1];

/// The counts that one step hands to the next: by pose, the last column of each of a lane's rows,
/// and then the last row of each of its columns.
pub(super) type Front<T> = [[[T; LANES]; LANE_ROWS + 8]; 2];

/// By pose, the counts of the row above the band, after `LANES - 1` bytes that are never used.
pub(super) type Above = [[u8; LANES + 8 * STEPS]; 2];

/// By pose, the counts that the last lane leaves in its last row.
pub(super) type Below<T> = [[T; 8 * STEPS]; 2];

/// A loop over at most sixteen indices, written out. WebAssembly is built for size, where the
/// compiler unrolls nothing and so keeps arrays of vectors in memory.
macro_rules! unrolled {
    ($index:ident in $count:expr => $body:block) => {
        unrolled!(@each $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@each $index:ident, $count:expr, $body:block, $($value:literal)*) => {
        $(if let Some($index) = const { if $value < $count { Some::<usize>($value) } else { None } } $body)*
    };
}

/// Turns sixteen bytes from each lane into one vector for each of sixteen steps.
#[inline(always)]
pub(super) fn transpose<'a, S: Simd>(
    simd: S,
    bytes: impl Fn(usize) -> &'a [u8],
    steps: &mut [[u8; LANES]; BLOCK],
) {
    let [mut vectors, mut spare] = [[u8x32::splat(simd, 0); BLOCK]; 2];
    unrolled!(lane in BLOCK => {
        let [low, high] = [u8x16::from_slice(simd, bytes(lane)), u8x16::from_slice(simd, bytes(lane + BLOCK))];
        vectors[lane] = low.combine(high);
    });
    riffle(&vectors, &mut spare);
    riffle(&spare, &mut vectors);
    riffle(&vectors, &mut spare);
    riffle(&spare, &mut vectors);
    unrolled!(step in BLOCK => { vectors[step].store_array(&mut steps[step]) });
}

/// One of the four rounds of a 16x16 transpose, in both halves of the vectors.
#[inline(always)]
fn riffle<S: Simd>(vectors: &[u8x32<S>; BLOCK], riffled: &mut [u8x32<S>; BLOCK]) {
    unrolled!(index in BLOCK / 2 => {
        // Regrouping the halves undoes the only part of an interleave that is slow on AVX2.
        let (first, second) = vectors[index].interleave(vectors[index + BLOCK / 2]);
        let (first, second) = (first.split(), second.split());
        riffled[2 * index] = first.0.combine(second.0);
        riffled[2 * index + 1] = first.1.combine(second.1);
    });
}

/// A table from four cells to `free`, or to [`FULL`] if any of those in `needed` is blocked.
const fn table(needed: u8, free: u8) -> [u8; LANES] {
    let mut table = [FULL; LANES];
    let mut index = 0;
    while index < LANES {
        if index as u8 & needed == 0 {
            table[index] = free;
        }
        index += 1;
    }
    table
}

/// For each of three columns in four cells: the barrier for the horizontal pose, the barrier for
/// the vertical one, and the price of a turn. The last two are looked up with two rows merged.
const TABLES: [[[u8; LANES]; 3]; 3] = [
    [table(0b0011, 0), table(0b0001, 0), table(0b0011, 1)],
    [table(0b0110, 0), table(0b0010, 0), table(0b0110, 1)],
    [table(0b1100, 0), table(0b0100, 0), table(0b1100, 1)],
];

/// Runs `steps` steps from `front`, and leaves there what the next step needs.
#[inline(never)]
pub(super) fn run<S: Simd>(
    simd: S,
    cells: &Cells,
    steps: usize,
    last_lane: usize,
    above: &Above,
    front: &mut Front<u8>,
    below: &mut Below<u8>,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            for step in 0..steps.min(STEPS) {
                let cells =
                    |row: usize, step: usize| u8x32::load_array_ref(simd, &cells[row][step]);
                let mut tile = Tile { simd, step, above, front };
                // Four cells decide three columns, so a tile is taken in groups of three, three and two.
                tile.columns::<0, 3>(
                    #[inline(always)]
                    |row| cells(row, step) & 15,
                );
                tile.columns::<3, 3>(
                    #[inline(always)]
                    |row| cells(row, step) >> 3 & 15,
                );
                tile.columns::<6, 2>(
                    #[inline(always)]
                    |row| cells(row, step) >> 6 | cells(row, step + 1) << 2 & 4,
                );
                for (below, front) in below.iter_mut().zip(&*front) {
                    unrolled!(col in 8 => {
                        below[8 * step + col] = front[LANE_ROWS + col][last_lane % LANES];
                    });
                }
            }
        },
    );
}

/// Every lane's tile in one step.
struct Tile<'a, S> {
    simd: S,
    step: usize,
    above: &'a Above,
    front: &'a mut Front<u8>,
}

impl<S: Simd> Tile<'_, S> {
    /// `COUNT` columns from `FIRST` on. `four` gives a row's four cells from there.
    #[inline(always)]
    fn columns<const FIRST: usize, const COUNT: usize>(
        &mut self,
        four: impl Fn(usize) -> u8x32<S>,
    ) {
        let simd = self.simd;
        let load = |bytes: &[u8; LANES]| u8x32::load_array_ref(simd, bytes);
        let (own, first) = (LANE_ROWS + FIRST, 8 * self.step + FIRST);
        let mut up = [[u8x32::splat(simd, FULL); 2]; COUNT];
        let entering = |pose: usize, col: usize| &self.above[pose][first + col..][..LANES];
        unrolled!(it in 2 * COUNT => {
            let (col, pose) = (it / 2, it % 2);
            let above = u8x32::from_slice(simd, entering(pose, col));
            up[col][pose] = above.slide::<{ LANES - 1 }>(load(&self.front[pose][own + col]));
        });
        let mut one_row = four(0);
        for row in 0..LANE_ROWS {
            let next_row = four(row + 1);
            let two_rows = one_row | next_row;
            let mut left = [load(&self.front[0][row]), load(&self.front[1][row])];
            unrolled!(col in COUNT => {
                let (up, tables) = (&mut up[col], &TABLES[col]);
                let horizontal =
                    up[0].min(left[0]) | load(&tables[0]).swizzle_dyn_within_blocks(one_row);
                let vertical =
                    up[1].min(left[1]) | load(&tables[1]).swizzle_dyn_within_blocks(two_rows);
                let turn = load(&tables[2]).swizzle_dyn_within_blocks(two_rows);
                left = [
                    horizontal.min(vertical.saturating_add(turn)),
                    vertical.min(horizontal.saturating_add(turn)),
                ];
                *up = left;
            });
            left[0].store_array(&mut self.front[0][row]);
            left[1].store_array(&mut self.front[1][row]);
            one_row = next_row;
        }
        unrolled!(it in 2 * COUNT => {
            up[it / 2][it % 2].store_array(&mut self.front[it % 2][own + it / 2]);
        });
    }
}
