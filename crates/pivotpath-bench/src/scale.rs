//! How time grows with the number of cells.

use pivotpath::Grid;
use pivotpath::generate::{Family, Format, Generator};

use crate::snake::grid;
use crate::timing::{heading, race, row, time, times};

pub(crate) fn run() {
    heading(
        "Ten times the cells.",
        &["work", "sides", "smaller", "larger", "ratio", "release, larger"],
    );
    let read = both!(|grid: &Grid| {
        let (expected, mut text) = (converted!(grid), Vec::new());
        Format::Json.write(grid, &mut text).unwrap();
        move || lib::read::map(&text, &lib::read::Options::new()).unwrap().grid() == &expected
    });
    let solve = |preset, has_route| {
        both!(move |grid: &Grid| {
            let rules = lib::Rules::preset(preset).unwrap();
            let puzzle = lib::Puzzle::new(converted!(grid), &rules, &lib::Query::new()).unwrap();
            move || puzzle.cost().unwrap().found().is_some() == has_route
        })
    };
    let braids = [3162, 10_000].map(|side| grid(side, Family::Braid, 0.0));
    compare("reading JSON", &braids, read);
    compare("sweeping braid", &braids, solve("snake", true));
    compare("flooding rooms with `domino`", &[1295, 4096].map(cut_rooms), solve("domino", false));
}

/// Rooms with a wall across them, so low that a search floods most of them, but too high for the
/// goal's side to count as a pocket.
fn cut_rooms(side: usize) -> Grid {
    let mut grid = Generator::new(side, side).unwrap().family(Family::Rooms).grid(0).unwrap();
    (0..side as i32).for_each(|col| grid.set((side as i32 * 9 / 10, col), true).unwrap());
    grid
}

/// Each version makes a job for a grid, which says whether its answer is right.
fn compare<A: Fn() -> bool, B: Fn() -> bool>(
    name: &str,
    [smaller, larger]: &[Grid; 2],
    (ours, old): (impl Fn(&Grid) -> A, impl Fn(&Grid) -> B),
) {
    let ([small, large, then], right) = race([&ours(smaller), &ours(larger), &old(larger)]);
    assert!(right);
    let sides = format!("{} and {}", smaller.rows(), larger.rows());
    row(&[name.into(), sides, time(small), time(large), times(large / small), times(then / large)]);
}
