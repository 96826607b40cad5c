//! Moving AI maps: whole cost fields, and every query of their scenario files.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pivotpath::{
    Answer, Cost, Grid, Map, Move, Placement, Planner, Puzzle, Query, Rules, RulesBuilder, read,
};

use crate::pieces::{Checks, Flat, Peer};
use crate::timing::{geometric_mean, heading, race, row, time, times};

/// The peers would take a quarter of an hour, so they are given one query in this many.
const SAMPLE: usize = 50;

/// A scenario file's map, rules and queries.
fn scenario(path: &Path, preset: &str) -> (Map, Rules, Vec<Query>) {
    let reader = read::Reader::open(path.with_extension(""), &read::Options::new());
    let (map, rules) = (reader.unwrap().only_map().unwrap(), Rules::preset(preset).unwrap());
    let queries = read::queries(File::open(path).unwrap(), map.grid(), &rules).unwrap();
    (map, rules, queries)
}

fn name(scenario: &Path) -> String {
    scenario.with_extension("").file_stem().unwrap().to_string_lossy().into()
}

pub(crate) fn fields(scenarios: &[PathBuf]) {
    heading(
        "A whole cost field, from the start of the map's longest query.",
        &["rules", "map", "placements reached", "pivotpath"],
    );
    for (preset, path) in ["domino", "octile"]
        .iter()
        .flat_map(|preset| scenarios.iter().map(move |path| (preset, path)))
    {
        let (map, rules, queries) = scenario(path, preset);
        let puzzle = |query: &Query| Puzzle::new(map.clone(), &rules, query).unwrap();
        let longest = queries.iter().rev().map(puzzle).find(|it| it.fits(it.start())).unwrap();
        let costs: Vec<_> = longest.cost_field().unwrap().iter().collect();
        for &(at, cost) in costs.iter().step_by(costs.len().div_ceil(SAMPLE)) {
            let alone = puzzle(&Query::new().start(longest.start()).goal(at));
            assert_eq!(alone.cost().unwrap().found(), Some(cost), "on {}", path.display());
        }
        let ([seconds], _) = race([&|| longest.cost_field().unwrap().get(longest.goals()[0])]);
        row(&[format!("`{preset}`"), name(path), costs.len().to_string(), time(seconds)]);
    }
}

pub(crate) fn sharing(scenarios: &[PathBuf]) {
    heading(
        "Queries under `domino` that share an end, as a batch and one by one on a prepared planner.",
        &["queries", "batch", "one by one"],
    );
    let (map, rules, queries) = scenario(&scenarios[0], "domino");
    let planner = || Planner::new(map.clone(), &rules).unwrap();
    let puzzles = queries.iter().map(|query| Puzzle::new(map.clone(), &rules, query).unwrap());
    let places: Vec<_> = puzzles.filter(|it| it.fits(it.start())).map(|it| it.start()).collect();
    let trips = |starts: &[_], goals: &[_]| -> Vec<Query> {
        let from = |&start: &Placement| goals.iter().map(move |&goal: &Placement| (start, goal));
        starts.iter().flat_map(from).map(|it| Query::new().start(it.0).goal(it.1)).collect()
    };
    for (name, queries) in [
        ("1,000 to one goal", trips(&places[..1000], &places[1000..1001])),
        ("between 40 stations", trips(&places[..40], &places[..40])),
    ] {
        let one_by_one = || {
            let planner = planner();
            planner.prepare().unwrap();
            queries.iter().map(|query| planner.cost(query).unwrap().found()).collect()
        };
        let ([batch, alone], _) = race([&|| costs(&planner(), &queries), &one_by_one]);
        row(&[name.into(), time(batch), times(alone / batch)]);
    }
}

/// As one batch, on one thread.
fn costs(planner: &Planner, queries: &[Query]) -> Vec<Option<Cost>> {
    let mut costs = Vec::new();
    let keep = |answer: Answer<Cost>| {
        costs.push(answer.found());
        Ok::<(), pivotpath::Error>(())
    };
    planner.cost_each(queries, 1, keep).unwrap();
    costs
}

/// Gives a peer's seconds for a sample of puzzles, and how many of its routes are not the shortest.
type Contest = fn(&Grid, &[Puzzle]) -> (f64, usize);

pub(crate) fn scenarios(scenarios: &[PathBuf]) {
    let contests: [(&str, &str, Contest); 2] =
        [("domino", "`pathfinding` A*", domino), ("octile", "`grid_pathfinding`", octile)];
    for (preset, peer, contest) in contests {
        heading(
            &format!(
                "Scenario files under `{preset}`, on one thread and with preparation. The peer's time is scaled up from every {SAMPLE}th query."
            ),
            &["map", "queries", "pivotpath", peer, "its routes that are too long"],
        );
        let mut ratios = Vec::new();
        for path in scenarios {
            let (map, rules, queries) = scenario(path, preset);
            let ([now], _) =
                race([&|| costs(&Planner::new(map.clone(), &rules).unwrap(), &queries)]);

            let puzzle = |query| Puzzle::new(map.clone(), &rules, query).unwrap();
            let sample: Vec<Puzzle> =
                queries.iter().skip(SAMPLE / 2).step_by(SAMPLE).map(puzzle).collect();
            let (seconds, longer) = contest(map.grid(), &sample);
            let theirs = seconds * queries.len() as f64 / sample.len() as f64;
            let longer = format!("{longer} of {}", sample.len());
            row(&[name(path), queries.len().to_string(), time(now), times(theirs / now), longer]);
            ratios.push(theirs / now);
        }
        let peer = times(geometric_mean(&ratios));
        println!("| geometric mean | | | **{peer}** | |");
    }
}

fn domino(grid: &Grid, puzzles: &[Puzzle]) -> (f64, usize) {
    let flat = Flat::new(grid);
    let peer = Peer::new(&flat, puzzles[0].rules(), Checks::New);
    let began = Instant::now();
    let costs: Vec<_> =
        puzzles.iter().map(|puzzle| peer.cost(puzzle.start(), puzzle.goals())).collect();
    let seconds = began.elapsed().as_secs_f64();
    for (puzzle, cost) in puzzles.iter().zip(costs) {
        assert_eq!(puzzle.cost().unwrap().found(), cost.map(Cost::from));
    }
    (seconds, 0)
}

/// The peer cuts corners and prices steps at 70 and 99, so it is checked under rules that do too.
/// Even so it misses the optimum at times. It must find the same goals, and never beat the optimum.
/// Its own preparation is not timed.
fn octile(grid: &Grid, puzzles: &[Puzzle]) -> (f64, usize) {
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
    let planner = Planner::new(grid.clone(), &its_rules).unwrap();
    let optimum = |puzzle: &Puzzle| {
        planner.cost(&Query::new().start(puzzle.start()).goal(puzzle.goals()[0])).unwrap().found()
    };

    let mut peer = PathingGrid::new(grid.cols(), grid.rows(), false);
    for (row, col) in
        (0..grid.rows() as i32).flat_map(|row| (0..grid.cols() as i32).map(move |col| (row, col)))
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
    let began = Instant::now();
    let costs: Vec<_> = puzzles.iter().map(cost).collect();
    let seconds = began.elapsed().as_secs_f64();
    let pairs: Vec<_> = costs.into_iter().zip(puzzles.iter().map(optimum)).collect();
    assert!(
        pairs.iter().all(|(found, least)| found.is_some() == least.is_some() && found >= least)
    );
    (seconds, pairs.iter().filter(|(found, least)| found > least).count())
}
