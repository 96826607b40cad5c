//! Every query of Moving AI scenario files, on one thread, with preparation included.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pivotpath::read::{self, Options, Reader};
use pivotpath::{Cost, Error, Map, Move, Planner, Puzzle, Query, Rules, RulesBuilder};

use crate::pieces::{Checks, Flat, Peer};
use crate::timing::{geometric_mean, heading, race, row, time, times};

/// Gives our seconds and the peer's, and how many of the peer's routes are not the shortest.
type Contest = fn(&Map, &Rules, &[Query], &[Puzzle]) -> ([f64; 2], usize);

pub(crate) fn run(folder: &Path) {
    let mut scenarios: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    scenarios.retain(|path| path.extension().is_some_and(|ending| ending == "scen"));
    scenarios.sort();
    assert!(!scenarios.is_empty(), "{} holds no NAME.map.scen", folder.display());
    let contests: [(&str, &str, Contest); 2] =
        [("domino", "`pathfinding` A*", domino), ("octile", "`grid_pathfinding`", octile)];
    for (preset, peer, contest) in contests {
        heading(
            &format!("Scenario files under `{preset}`."),
            &["map", "queries", "pivotpath", peer, "ratio", "its routes that are too long"],
        );
        let rules = Rules::preset(preset).unwrap();
        let mut ratios = Vec::new();
        for scenario in &scenarios {
            let path = scenario.with_extension("");
            let map = Reader::open(&path, &Options::new()).unwrap().only_map().unwrap();
            let queries = read::queries(File::open(scenario).unwrap(), map.grid(), &rules).unwrap();
            let puzzles: Vec<Puzzle> = queries
                .iter()
                .map(|query| Puzzle::new(map.clone(), &rules, query).unwrap())
                .collect();
            let ([ours, theirs], longer) = contest(&map, &rules, &queries, &puzzles);
            let name = path.file_stem().unwrap().to_string_lossy().into();
            let [count, longer] = [queries.len(), longer].map(|count| count.to_string());
            row(&[name, count, time(ours), time(theirs), times(theirs / ours), longer]);
            ratios.push(theirs / ours);
        }
        println!("| geometric mean | | | | **{}** | |", times(geometric_mean(&ratios)));
    }
}

fn costs(map: &Map, rules: &Rules, queries: &[Query]) -> Vec<Option<Cost>> {
    let mut costs = Vec::new();
    let planner = Planner::new(map.clone(), rules).unwrap();
    let keep = |answer: pivotpath::Answer<Cost>| {
        costs.push(answer.found());
        Ok::<(), Error>(())
    };
    planner.cost_each(queries, 1, keep).unwrap();
    costs
}

fn domino(map: &Map, rules: &Rules, queries: &[Query], puzzles: &[Puzzle]) -> ([f64; 2], usize) {
    let flat = Flat::new(map.grid());
    let peer = Peer::new(&flat, rules, Checks::New);
    let theirs = || {
        puzzles
            .iter()
            .map(|puzzle| peer.cost(puzzle.start(), puzzle.goals()).map(Cost::from))
            .collect()
    };
    (race([&|| costs(map, rules, queries), &theirs]).0, 0)
}

/// The peer cuts corners and prices steps at 70 and 99, so it is checked under rules that do too.
/// Even so it misses the optimum at times. It must find the same goals, and never beat the optimum.
fn octile(map: &Map, rules: &Rules, queries: &[Query], puzzles: &[Puzzle]) -> ([f64; 2], usize) {
    let steps = (-1..=1)
        .flat_map(|rows| (-1..=1).map(move |cols| (rows, cols)))
        .filter(|&step| step != (0, 0));
    let steps = steps.map(|(rows, cols)| {
        Move::named(format!("{rows}/{cols}")).offset(rows, cols).cost(if rows * cols == 0 {
            70
        } else {
            99
        })
    });
    let its_rules =
        steps.fold(Rules::builder().pose("point", "#"), RulesBuilder::add_move).build().unwrap();
    let (ours, optima) = (costs(map, rules, queries), costs(map, &its_rules, queries));
    let longer = Cell::new(0);

    let jump_point_search = || {
        let grid = map.grid();
        let mut peer = PathingGrid::new(grid.cols(), grid.rows(), false);
        for (row, col) in (0..grid.rows() as i32)
            .flat_map(|row| (0..grid.cols() as i32).map(move |col| (row, col)))
        {
            peer.grid.set(col, row, grid.is_blocked((row, col)));
        }
        peer.initialize();
        peer.generate_components();
        let cost = |puzzle: &Puzzle| {
            let [start, goal] =
                [puzzle.start(), puzzle.goals()[0]].map(|at| Point::new(at.col, at.row));
            let corners = peer.get_waypoints_single_goal(start, goal, false)?;
            Some(Cost::from(
                corners.windows(2).map(|leg| peer.heuristic(&leg[0], &leg[1]) as u64).sum::<u64>(),
            ))
        };
        let pairs: Vec<_> = puzzles.iter().map(cost).zip(optima.iter().copied()).collect();
        longer.set(pairs.iter().filter(|(found, least)| found > least).count());
        pairs.iter().all(|(found, least)| found.is_some() == least.is_some() && found >= least)
    };
    let (seconds, right) = race([&|| costs(map, rules, queries) == ours, &jump_point_search]);
    assert!(right);
    (seconds, longer.get())
}
