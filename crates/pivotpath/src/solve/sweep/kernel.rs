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

use fearless_simd::{prelude::*, u8x16, u8x32};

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

/// Turns sixteen bytes from each lane into one vector for each of sixteen steps.
#[inline(always)]
pub(super) fn transpose<'a, S: Simd>(
    simd: S,
    bytes: impl Fn(usize) -> &'a [u8; BLOCK],
    steps: &mut [[u8; LANES]; BLOCK],
) {
    let mut vectors = [u8x32::splat(simd, 0); BLOCK];
    for (lane, vector) in vectors.iter_mut().enumerate() {
        let half = |lane| u8x16::load_array_ref(simd, bytes(lane));
        *vector = half(lane).combine(half(lane + BLOCK));
    }
    let vectors = riffle(riffle(riffle(riffle(vectors))));
    for (step, vector) in steps.iter_mut().zip(vectors) {
        vector.store_array(step);
    }
}

/// One of the four rounds of a 16x16 transpose, in both halves of the vectors.
#[inline(always)]
fn riffle<S: Simd>(vectors: [u8x32<S>; BLOCK]) -> [u8x32<S>; BLOCK] {
    let mut riffled = vectors;
    for index in 0..BLOCK / 2 {
        let ((a0, a1), (b0, b1)) = (vectors[index].split(), vectors[index + BLOCK / 2].split());
        riffled[2 * index] = a0.zip_low(b0).combine(a1.zip_low(b1));
        riffled[2 * index + 1] = a0.zip_high(b0).combine(a1.zip_high(b1));
    }
    riffled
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
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    cells: &Cells,
    steps: usize,
    last_lane: usize,
    above: &Above,
    front: &mut Front<u8>,
    below: &mut Below<u8>,
) {
    let load = |bytes: &[u8; LANES]| u8x32::load_array_ref(simd, bytes);
    let mut left = [[u8x32::splat(simd, FULL); 2]; LANE_ROWS];
    for (row, left) in left.iter_mut().enumerate() {
        *left = [load(&front[0][row]), load(&front[1][row])];
    }
    for step in 0..steps.min(STEPS) {
        // Four cells decide three columns, so a tile is taken in groups of three, three and two.
        macro_rules! group {
            ($first:literal + [$($col:literal),*], |$byte:ident, $next:ident| $four:expr) => {
                let mut fours = [u8x32::splat(simd, 0); LANE_ROWS + 1];
                for (four, cells) in fours.iter_mut().zip(cells) {
                    let ($byte, $next) = (load(&cells[step]), load(&cells[step + 1]));
                    *four = $four;
                }
                $({
                    let (own, col) = (LANE_ROWS + $first + $col, 8 * step + $first + $col);
                    let mut up = left[0];
                    for pose in 0..2 {
                        let entering = u8x32::from_slice(simd, &above[pose][col..col + LANES]);
                        up[pose] = entering.slide::<{ LANES - 1 }>(load(&front[pose][own]));
                    }
                    let last = column(simd, &TABLES[$col], &fours, up, &mut left);
                    for pose in 0..2 {
                        last[pose].store_array(&mut front[pose][own]);
                        below[pose][col] = front[pose][own][last_lane % LANES];
                    }
                })*
            };
        }
        group!(0 + [0, 1, 2], |byte, _next| byte & 15);
        group!(3 + [0, 1, 2], |byte, _next| byte >> 3 & 15);
        group!(6 + [0, 1], |byte, next| byte >> 6 | next << 2 & 4);
    }
    for (row, left) in left.iter().enumerate() {
        left[0].store_array(&mut front[0][row]);
        left[1].store_array(&mut front[1][row]);
    }
}

/// One column of every lane's tile, top to bottom.
#[inline(always)]
fn column<S: Simd>(
    simd: S,
    tables: &[[u8; LANES]; 3],
    fours: &[u8x32<S>; LANE_ROWS + 1],
    mut up: [u8x32<S>; 2],
    left: &mut [[u8x32<S>; 2]; LANE_ROWS],
) -> [u8x32<S>; 2] {
    let table = |index: usize| u8x32::load_array_ref(simd, &tables[index]);
    for (row, left) in left.iter_mut().enumerate() {
        let (one_row, two_rows) = (fours[row], fours[row] | fours[row + 1]);
        let horizontal = up[0].min(left[0]) | table(0).swizzle_dyn_within_blocks(one_row);
        let vertical = up[1].min(left[1]) | table(1).swizzle_dyn_within_blocks(two_rows);
        let turn = table(2).swizzle_dyn_within_blocks(two_rows);
        up = [
            horizontal.min(vertical.saturating_add(turn)),
            vertical.min(horizontal.saturating_add(turn)),
        ];
        *left = up;
    }
    up
}
