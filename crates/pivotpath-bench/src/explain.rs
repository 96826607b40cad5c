//! What it costs to explain a missing route, in searches that flood an open grid.

use pivotpath::generate::{Family, Generator};
use pivotpath::{Grid, Puzzle, Query, Rules};

use crate::timing::{heading, race, row, time, times};

const SIDE: usize = 1000;

pub(crate) fn run() {
    heading(
        "`explain` on 1,000x1,000 rooms that a wall cuts in two, and the cost field of an open grid.",
        &["rules", "wall", "cells to free", "explain", "flood", "ratio"],
    );
    for name in ["snake", "domino", "rod", "octile"] {
        let rules = Rules::preset(name).unwrap();
        let puzzle = |grid: Grid| Puzzle::new(grid, &rules, &Query::new()).unwrap();
        let open = puzzle(Grid::new(SIDE, SIDE).unwrap());
        for wall in [SIDE / 2, SIDE * 9 / 10] {
            let mut rooms =
                Generator::new(SIDE, SIDE).unwrap().family(Family::Rooms).grid(0).unwrap();
            (0..SIDE as i32).for_each(|col| rooms.set((wall as i32, col), true).unwrap());
            let cut = puzzle(rooms.clone());
            let repair = cut.explain().unwrap().repair().unwrap().to_vec();
            for &cell in &repair {
                rooms.set(cell, false).unwrap();
            }
            assert!(puzzle(rooms).cost().unwrap().found().is_some());

            let ([explain, flood], right) =
                race([&|| cut.explain().unwrap().repair() == Some(&repair), &|| {
                    let field = open.cost_field().unwrap();
                    open.goals().iter().any(|&goal| field.get(goal).is_some())
                }]);
            assert!(right);
            row(&[
                format!("`{name}`"),
                format!("row {wall}"),
                repair.len().to_string(),
                time(explain),
                time(flood),
                times(explain / flood),
            ]);
        }
    }
}
