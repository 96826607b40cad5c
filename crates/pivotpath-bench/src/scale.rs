//! How time grows with the number of cells.

use pivotpath::generate::{Family, Format, Generator};
use pivotpath::{Grid, Puzzle, Query, Rules, read};

use crate::snake::grid;
use crate::timing::{heading, race, row, time, times};

pub(crate) fn run() {
    heading("Ten times the cells.", &["work", "sides", "smaller", "larger", "ratio"]);
    let read = |grid: &Grid| {
        let (expected, mut text) = (grid.clone(), Vec::new());
        Format::Json.write(grid, &mut text).unwrap();
        move || read::map(&text, &read::Options::new()).unwrap().grid() == &expected
    };
    let solve = |preset, has_route| {
        move |grid: &Grid| {
            let rules = Rules::preset(preset).unwrap();
            let puzzle = Puzzle::new(grid.clone(), &rules, &Query::new()).unwrap();
            move || puzzle.cost().unwrap().found().is_some() == has_route
        }
    };
    let braids = [3162, 10_000].map(|side| grid(side, Family::Braid, 0.0));
    compare("reading JSON", &braids, read);
    compare("sweeping braid", &braids, solve("snake", true));
    compare("flooding rooms with `domino`", &[1295, 4096].map(cut_rooms), solve("domino", false));
    let rooms = [648, 2048].map(|side| grid(side, Family::Rooms, 0.0));
    compare("a flow field under `domino`", &rooms, |grid| {
        let rules = Rules::preset("domino").unwrap();
        let puzzle = Puzzle::new(grid.clone(), &rules, &Query::new()).unwrap();
        let least = puzzle.cost().unwrap().found();
        move || puzzle.flow_field().unwrap().get(puzzle.start()) == least
    });
}

/// Rooms with a wall across them, so low that a search floods most of them, but too high for the
/// goal's side to count as a pocket.
fn cut_rooms(side: usize) -> Grid {
    let mut grid = Generator::new(side, side).unwrap().family(Family::Rooms).grid(0).unwrap();
    (0..side as i32).for_each(|col| grid.set((side as i32 * 9 / 10, col), true).unwrap());
    grid
}

/// `job` makes one for a grid, which says whether its answer is right.
fn compare<A: Fn() -> bool>(name: &str, [smaller, larger]: &[Grid; 2], job: impl Fn(&Grid) -> A) {
    let ([small, large], right) = race([&job(smaller), &job(larger)]);
    assert!(right);
    let sides = format!("{} and {}", smaller.rows(), larger.rows());
    row(&[name.into(), sides, time(small), time(large), times(large / small)]);
}
