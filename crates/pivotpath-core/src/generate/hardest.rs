//! The square grids on which the snake needs the most moves, which for a side of n is
//! 2n − 3 + 2⌊(n − 1)/3⌋.
//!
//! Everything is blocked but the cells that one route needs. It turns as often as a shortest route
//! can, which is after every third slide:
//!
//! ```text
//! turn right down down turn   right right right   turn down down down turn   right down
//! `------- a descent -----'                       `------ a descent -----'
//! ```
//!
//! **No grid takes more.** A turn keeps the tail in place, and a slide takes it one cell right or
//! down, from 0,0 to n − 1, n − 2. So every route has 2n − 3 slides. It begins and ends horizontal,
//! so it has an even number of turns, 2k.
//!
//! 1. A turn needs the 2x2 square at the tail to be free. If two turns in a row are at most two
//!    slides apart, their squares hold a way from the one to the other in either pose, and both
//!    turns can be left out. So on a shortest route they are at least three slides apart, and 3(2k
//!    − 1) slides or more lie between the first turn and the last.
//! 2. The last turn's square is inside the grid, so at most 2n − 4 slides come before it.
//! 3. From 3(2k − 1) ≤ 2n − 4 follows k ≤ ⌊(n − 1)/3⌋.
//!
//! **This grid takes that many.** With T a turn, R right and D down, join k descents `TDDDT` by
//! `RRR`, and end with `RD` as often as it takes. One descent, which the seed picks, is `TRDDT`, so
//! that the last square fits. Block every cell that this route does not need. In each descent, two
//! neighbouring rows then have a single free column in common, which the snake passes only upright.
//! Between two descents, a column has a single free cell, which it passes only lying down. So all
//! 2k turns are forced.

use std::iter::{Peekable, repeat_n};

use crate::model::Cell;

#[derive(Clone, Copy)]
enum SnakeMove {
    Right,
    Down,
    Turn,
}

/// The cells of the route, a row at a time.
pub(super) struct Corridor {
    /// After each move, the tail and the far corner of what the move needs.
    needs: Peekable<Box<dyn Iterator<Item = [Cell; 2]>>>,
    /// Those that reach into the next row.
    pending: Vec<[Cell; 2]>,
}

impl Corridor {
    /// The number of times that the snake turns upright, goes down and turns back.
    pub(super) fn descents(side: usize) -> usize {
        (side - 1) / 3
    }

    /// The descent of the index `short` gives up a row for a column. One must, or the last turn
    /// would need a row below the grid.
    pub(super) fn new(side: usize, short: usize) -> Self {
        use SnakeMove::{Down, Right, Turn};

        let descents = Self::descents(side);
        let stairs = (0..descents).flat_map(move |descent| {
            let first = if descent == short { Right } else { Down };
            repeat_n(Right, if descent == 0 { 0 } else { 3 }).chain([Turn, first, Down, Down, Turn])
        });
        // With no descent, the two free corners make up the route.
        let rest = repeat_n([Right, Down], if descents == 0 { 0 } else { side - 3 * descents });
        let start = (Cell::new(0, 0), false);
        let needs = stairs.chain(rest.flatten()).scan(start, |(tail, is_upright), step| {
            match step {
                Right => tail.col += 1,
                Down => tail.row += 1,
                Turn => {
                    *is_upright ^= true;
                    return Some([*tail, tail.offset(1, 1)]);
                }
            }
            Some([*tail, tail.offset((*is_upright).into(), (!*is_upright).into())])
        });
        Self { needs: (Box::new(needs) as Box<dyn Iterator<Item = _>>).peekable(), pending: vec![] }
    }

    /// Blocks all of a row but the route's cells. Must be asked for each row in order.
    pub(super) fn carve(&mut self, row: i32, words: &mut [u64]) {
        words.fill(!0);
        self.pending.retain(|[_, last]| last.row == row);
        self.pending.extend(std::iter::from_fn(|| self.needs.next_if(|[tail, _]| tail.row == row)));
        for col in self.pending.iter().flat_map(|[first, last]| first.col..=last.col) {
            words[col as usize / 64] &= !(1 << (col % 64));
        }
    }
}
