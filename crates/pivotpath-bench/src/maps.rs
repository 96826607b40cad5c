//! Moving AI maps: whole cost fields, and every query of their scenario files.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pivotpath::{Cost, Grid, Move, Planner, Puzzle, Query, Rules, RulesBuilder};

use crate::pieces::{Checks, Flat, Peer};
use crate::timing::{geometric_mean, heading, race, row, time, times};

/// The peers would take a quarter of an hour, so they are given one query in this many.
const SAMPLE: usize = 50;

/// A scenario file's map, rules and queries, as `lib` has them.
macro_rules! scenario {
    ($path:expr, $preset:expr) => {{
        let reader = lib::read::Reader::open($path.with_extension(""), &lib::read::Options::new());
        let (map, rules) =
            (reader.unwrap().only_map().unwrap(), lib::Rules::preset($preset).unwrap());
        let queries = lib::read::queries(File::open($path).unwrap(), map.grid(), &rules).unwrap();
        (map, rules, queries)
    }};
}

fn name(scenario: &Path) -> String {
    scenario.with_extension("").file_stem().unwrap().to_string_lossy().into()
}

pub(crate) fn fields(scenarios: &[PathBuf]) {
    heading(
        "A whole cost field, from the start of the map's longest query.",
        &["rules", "map", "placements reached", "pivotpath", "release"],
    );
    let mut ratios = Vec::new();
    for (preset, path) in ["domino", "octile"]
        .iter()
        .flat_map(|preset| scenarios.iter().map(move |path| (preset, path)))
    {
        let ((ours, costs), (old, old_costs)) = both!({
            let (map, rules, queries) = scenario!(path, preset);
            let mut puzzles = queries
                .iter()
                .rev()
                .map(|query| lib::Puzzle::new(map.clone(), &rules, query).unwrap());
            let puzzle = puzzles.find(|puzzle| puzzle.fits(puzzle.start())).unwrap();
            let plain = |(at, cost): (lib::Placement, lib::Cost)| {
                (at.row, at.col, at.pose.index(), cost.to_f64())
            };
            let costs: Vec<_> = puzzle.cost_field().unwrap().iter().map(plain).collect();
            (
                move || puzzle.cost_field().unwrap().get(puzzle.goals()[0]).map(lib::Cost::to_f64),
                costs,
            )
        });
        assert!(costs == old_costs, "the fields differ on {}", path.display());
        let ([now, then], _) = race([&ours, &old]);
        row(&[
            format!("`{preset}`"),
            name(path),
            costs.len().to_string(),
            time(now),
            times(then / now),
        ]);
        ratios.push(then / now);
    }
    println!("| geometric mean | | | | **{}** |", times(geometric_mean(&ratios)));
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
            &["map", "queries", "pivotpath", "release", peer, "its routes that are too long"],
        );
        let mut ratios = [Vec::new(), Vec::new()];
        for path in scenarios {
            let (ours, old) = both!({
                let (map, rules, queries) = scenario!(path, preset);
                move || {
                    let mut costs = Vec::new();
                    let keep = |answer: lib::Answer<lib::Cost>| {
                        costs.push(answer.found().map(lib::Cost::to_f64));
                        Ok::<(), lib::Error>(())
                    };
                    let planner = lib::Planner::new(map.clone(), &rules).unwrap();
                    planner.cost_each(&queries, 1, keep).unwrap();
                    costs
                }
            });
            let ([now, then], costs) = race([&ours, &old]);

            let (map, rules, queries) = {
                use pivotpath as lib;
                scenario!(path, preset)
            };
            let puzzle = |query| Puzzle::new(map.clone(), &rules, query).unwrap();
            let sample: Vec<Puzzle> =
                queries.iter().skip(SAMPLE / 2).step_by(SAMPLE).map(puzzle).collect();
            let (seconds, longer) = contest(map.grid(), &sample);
            let theirs = seconds * costs.len() as f64 / sample.len() as f64;
            let longer = format!("{longer} of {}", sample.len());
            row(&[
                name(path),
                costs.len().to_string(),
                time(now),
                times(then / now),
                times(theirs / now),
                longer,
            ]);
            ratios[0].push(then / now);
            ratios[1].push(theirs / now);
        }
        let [old, peer] = ratios.map(|ratios| times(geometric_mean(&ratios)));
        println!("| geometric mean | | | **{old}** | **{peer}** | |");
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
