//! What a game asks each frame: short queries between edits, movement ranges, and routes through mud.

use std::cell::RefCell;

use pivotpath::{Cost, Goal, Grid, Map, Planner, Puzzle, Query, Rules, Start, Weight};

use crate::timing::{heading, race, row, time, times};

/// A call takes microseconds, so this many are timed together.
const CALLS: u32 = 100;

pub(crate) fn run() {
    edits();
    ranges();
    weights();
}

fn planner(side: usize, preset: &str) -> Planner {
    Planner::new(Grid::new(side, side).unwrap(), &Rules::preset(preset).unwrap()).unwrap()
}

fn edits() {
    heading(
        "A query over 20 cells on 2,048x2,048, alone and after a door beside its route has opened or closed.",
        &["rules", "query", "edit and query", "ratio"],
    );
    for preset in ["point", "octile", "domino"] {
        let planner = RefCell::new(planner(2048, preset));
        let query = Query::new().start(Start::at(1000, 1000)).goal(Goal::at(1010, 1010));
        let ask = |edits: bool| {
            let mut planner = planner.borrow_mut();
            let each = |call: u32| {
                if edits {
                    planner.set_blocked((1002, 1008), call.is_multiple_of(2)).unwrap();
                }
                planner.solve(&query).unwrap().found().map(|route| route.cost())
            };
            (0..CALLS).map(each).collect::<Vec<_>>()
        };
        let (seconds, _) = race([&|| ask(false), &|| ask(true)]);
        report(preset, seconds);
    }
}

fn ranges() {
    heading("A planner's movement range of 6.", &["rules", "256 a side", "2,048 a side", "ratio"]);
    for preset in ["point", "octile", "domino"] {
        let [small, large] = [256, 2048].map(|side| {
            let (planner, query) = (planner(side, preset), Query::new().start(Start::at(100, 100)));
            move || {
                (0..CALLS).map(|_| planner.range(&query, 6).unwrap().iter().count()).sum::<usize>()
            }
        });
        report(preset, race([&small, &large]).0);
    }
}

fn report(preset: &str, seconds: [f64; 2]) {
    let [first, second] = seconds.map(|seconds| time(seconds / f64::from(CALLS)));
    row(&[format!("`{preset}`"), first, second, times(seconds[1] / seconds[0])]);
}

fn weights() {
    const SIDE: usize = 1024;
    heading(
        "`point` from corner to corner of 1,024x1,024, with weights from 1 to 9.",
        &["weights", "cost", "pivotpath", "`pathfinding` A*"],
    );
    for (name, patch) in [("each cell its own", 1), ("in patches of 16x16", 16)] {
        let weight = |cell: usize| {
            let mut hash = (cell / SIDE / patch * SIDE + cell % SIDE / patch) as u64;
            for _ in 0..2 {
                hash = (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
            1 + ((hash >> 32) % 9) as u16
        };
        let weights: Vec<u16> = (0..SIDE * SIDE).map(weight).collect();
        let mut map = Map::from(Grid::new(SIDE, SIDE).unwrap());
        map.set_weights(&weights.iter().map(|&weight| Weight::from(weight)).collect::<Vec<_>>())
            .unwrap();
        let puzzle = Puzzle::new(map, &Rules::preset("point").unwrap(), &Query::new()).unwrap();

        let next = |&cell: &usize| {
            let (row, col) = (cell / SIDE, cell % SIDE);
            let around = [
                (row, col + 1),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row.wrapping_sub(1), col),
            ];
            let inside = around.into_iter().filter(|&(row, col)| row.max(col) < SIDE);
            inside.map(|(row, col)| (row * SIDE + col, u64::from(weights[row * SIDE + col])))
        };
        let heuristic = |&cell: &usize| (2 * SIDE - 2 - cell / SIDE - cell % SIDE) as u64;
        let ([ours, peer], cost) = race([
            &|| puzzle.solve().unwrap().found().and_then(|route| Cost::to_whole(route.cost())),
            &|| {
                pathfinding::prelude::astar(&0, next, heuristic, |&cell| cell == SIDE * SIDE - 1)
                    .map(|(_, cost)| cost)
            },
        ]);
        row(&[name.into(), cost.unwrap().to_string(), time(ours), times(peer / ours)]);
    }
}
