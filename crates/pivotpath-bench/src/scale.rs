//! How time grows with the number of cells.

use pivotpath::generate::{Family, Format, Generator};
use pivotpath::read::{self, Options};
use pivotpath::{Grid, Rules};

use crate::snake::{cost, grid};
use crate::timing::{heading, race, row, time, times};

pub(crate) fn run() {
    heading("Ten times the cells.", &["work", "sides", "smaller", "larger", "ratio"]);
    compare("reading JSON", [3162, 10_000], |side| {
        let (grid, mut text) = (grid(side, Family::Braid, 0.0), Vec::new());
        Format::Json.write(&grid, &mut text).unwrap();
        move || read::map(&text, &Options::new()).unwrap().grid() == &grid
    });
    compare("sweeping braid", [3162, 10_000], |side| {
        let grid = grid(side, Family::Braid, 0.0);
        move || cost(&grid, &Rules::snake()).is_some()
    });
    compare("flooding rooms with `domino`", [1295, 4096], |side| {
        let (grid, rules) = (cut_rooms(side), Rules::preset("domino").unwrap());
        move || cost(&grid, &rules).is_none()
    });
}

/// Rooms with a wall across them, so low that a search floods most of them, but too high for the
/// goal's side to count as a pocket.
fn cut_rooms(side: usize) -> Grid {
    let mut grid = Generator::new(side, side).unwrap().family(Family::Rooms).grid(0).unwrap();
    (0..side as i32).for_each(|col| grid.set((side as i32 * 9 / 10, col), true).unwrap());
    grid
}

/// `work` makes a job for a side, which says whether its answer is right.
fn compare<F: Fn() -> bool>(name: &str, sides: [usize; 2], work: impl Fn(usize) -> F) {
    let ([small, large], right) = race([&work(sides[0]), &work(sides[1])]);
    assert!(right);
    row(&[
        name.into(),
        format!("{} and {}", sides[0], sides[1]),
        time(small),
        time(large),
        times(large / small),
    ]);
}
