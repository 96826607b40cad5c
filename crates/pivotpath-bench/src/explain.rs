//! What it costs to explain a missing route.

use pivotpath::generate::{Family, Generator};
use pivotpath::{Puzzle, Query, Rules};

use crate::timing::{heading, race, row, time, times};

const SIDE: usize = 1000;

pub(crate) fn run() {
    heading(
        "`explain` on 1,000x1,000 rooms that a wall cuts in two.",
        &["rules", "wall", "cells to free", "pivotpath", "release"],
    );
    for name in ["snake", "domino", "rod", "octile"] {
        for wall in [SIDE / 2, SIDE * 9 / 10] {
            let mut rooms =
                Generator::new(SIDE, SIDE).unwrap().family(Family::Rooms).grid(0).unwrap();
            (0..SIDE as i32).for_each(|col| rooms.set((wall as i32, col), true).unwrap());
            let (ours, old) = both!({
                let rules = lib::Rules::preset(name).unwrap();
                let cut = lib::Puzzle::new(converted!(&rooms), &rules, &lib::Query::new()).unwrap();
                move || cut.explain().unwrap().repair().unwrap().to_vec()
            });
            let ([now, then], cells) = race([&|| ours().len(), &|| old().len()]);

            for cell in ours() {
                rooms.set(cell, false).unwrap();
            }
            let repaired =
                Puzzle::new(rooms, &Rules::preset(name).unwrap(), &Query::new()).unwrap();
            assert!(repaired.cost().unwrap().found().is_some());
            row(&[
                format!("`{name}`"),
                format!("row {wall}"),
                cells.to_string(),
                time(now),
                times(then / now),
            ]);
        }
    }
}
