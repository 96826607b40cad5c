//! Every engine against the reference.

mod count;
mod crowds;
mod flood;
mod game;
mod jump_points;
mod levels;
mod planner;
mod search;
mod sweep;

use std::ops::ControlFlow;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use super::{Engine, reference};
use crate::model::{Answer, Cost, Goal, Grid, Map, Move, Puzzle, Query, Rules, Start, Weight};
use crate::solve::Planner;
use crate::space::Space;
use crate::support::Control;
use crate::testing::{config, grid};

fn grid_where(rows: usize, cols: usize, mut blocked: impl FnMut(usize, usize) -> bool) -> Grid {
    let rows: Vec<Vec<bool>> =
        (0..rows).map(|row| (0..cols).map(|col| blocked(row, col)).collect()).collect();
    Grid::from_rows(&rows).unwrap()
}

/// Noise, with the two corners free.
fn noise(rng: &mut TestRng, rows: usize, cols: usize, density: f64) -> Grid {
    grid_where(rows, cols, |row, col| {
        row + col > 2 && row + col + 5 < rows + cols && rng.random_bool(density)
    })
}

/// Cancels work at its first report, which short work never makes.
fn impatient() -> Control {
    Control::new().on_progress(|_| ControlFlow::Break(()))
}

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

/// Every vector level that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None];
    let mut levels: Vec<Level> =
        lower.into_iter().flatten().chain([best, Level::fallback()]).collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[track_caller]
fn assert_route(puzzle: &Puzzle, answer: Answer, expected: Option<Cost>) {
    let cost = answer.found().map(|route| reference::replay(puzzle, &route));
    assert_eq!(
        cost,
        expected,
        "{:?} to {:?} on {:?}",
        puzzle.start(),
        puzzle.goals(),
        puzzle.grid()
    );
}

/// Solves with every engine that can, replays every route, and gives the reference's cost.
#[track_caller]
fn agreed_cost(puzzle: &Puzzle) -> Option<Cost> {
    let expected = reference::cost(puzzle);
    let answer = puzzle.solve().unwrap();
    assert_route(puzzle, answer.clone(), expected);
    assert_eq!(puzzle.cost().unwrap(), answer.as_ref().map(crate::model::Route::cost));
    if !matches!(puzzle.engine(), Engine::Search) {
        let space = Space::new(puzzle.map(), puzzle.rules(), &puzzle.control).unwrap();
        let general = Planner::on(space, Engine::Search, &puzzle.control).unwrap();
        assert_route(puzzle, general.route(puzzle).unwrap(), expected);
    }
    // The sweep's tests have many large grids, and one of the flood's has the snake.
    if !matches!(puzzle.engine(), Engine::Sweep(_)) || puzzle.grid().rows() < 8 {
        flood::assert_routes(puzzle, expected);
    }
    if let (None, Engine::Sweep(snake)) = (puzzle.blockage(), puzzle.engine()) {
        for level in levels() {
            assert_eq!(snake.route(puzzle, level).unwrap(), answer, "{level:?}");
        }
    }
    expected
}

/// A start anywhere, and up to three goals of any kind.
fn any_query(rng: &mut TestRng, grid: &Grid, rules: &Rules) -> Query {
    let place = |rng: &mut TestRng| {
        let pose = rules.poses()[rng.random_range(0..rules.poses().len())].name();
        (rng.random_range(0..grid.rows()) as i32, rng.random_range(0..grid.cols()) as i32, pose)
    };
    let (row, col, pose) = place(rng);
    let mut query = Query::new().start(Start::at(row * 2 / 3, col * 2 / 3).pose(pose));
    for _ in 0..rng.random_range(0..4) {
        let (row, col, pose) = place(rng);
        query = query.goal(match rng.random_range(0..3) {
            0 => Goal::at(row, col).pose(pose),
            1 => Goal::at(row, col).pose("any"),
            _ => Goal::cover(row, col),
        });
    }
    query
}

/// Small poses, and moves that may be one-way, long, dear or in need of far cells.
fn any_rules(rng: &mut TestRng) -> Rules {
    const DRAWINGS: [&str; 7] = ["#", "#", "##", "#/#", "#./.#", "##/#.", "#.#"];
    const COSTS: [&[&str]; 5] = [
        &["1"],
        &["1", "2", "7"],
        &["4", "61", "127"],
        &["1", "1.414213562", "0.3"],
        &["0.000000001", "1000000", "3"],
    ];
    let (poses, costs) = (rng.random_range(1..4), COSTS[rng.random_range(0..COSTS.len())]);
    let reversible = rng.random_bool(0.4);
    let mut builder = Rules::builder();
    for pose in 0..poses {
        builder = builder.pose(format!("p{pose}"), DRAWINGS[rng.random_range(0..7)]);
    }
    for index in 0..rng.random_range(3..8) * poses {
        let reach = if rng.random_bool(0.1) { 70 } else { rng.random_range(1..3) };
        let mut near = || (rng.random_range(-reach..=reach), rng.random_range(-reach..=reach));
        let ((rows, cols), clear) = (near(), near());
        let clear = rng.random_bool(0.3).then_some(clear);
        let [from, to] = [0; 2].map(|_| format!("p{}", rng.random_range(0..poses)));
        let cost: Cost = costs[rng.random_range(0..costs.len())].parse().unwrap();
        let step = Move::named(format!("m{index}")).from(&from).to(&to).offset(rows, cols);
        builder = builder.add_move(step.clear(clear).cost(cost));
        if reversible {
            let back = Move::named(format!("b{index}")).from(to).to(from).offset(-rows, -cols);
            builder = builder
                .add_move(back.clear(clear.map(|(row, col)| (row - rows, col - cols))).cost(cost));
        }
    }
    builder.build().unwrap()
}

/// Any rules or a preset, on a map that spans one tile or several and may have weights and cells to avoid.
fn any_setting(rng: &mut TestRng) -> (Map, Rules) {
    let rules = match rng.random_range(0..20) {
        index @ 0..8 => preset(Rules::preset_names().nth(index).unwrap()),
        _ => any_rules(rng),
    };
    let [rows, cols] = [0; 2].map(|_| {
        if rng.random_bool(0.25) { rng.random_range(60..140) } else { rng.random_range(1..16) }
    });
    let density = rng.random_range(0.0..0.2);
    let mut map = Map::from(noise(rng, rows, cols, density));
    for _ in 0..usize::from(rng.random_bool(0.2)) * rows * cols / 8 {
        let cell = (rng.random_range(0..rows) as i32, rng.random_range(0..cols) as i32);
        map.avoid(rules.poses()[0].name(), cell).unwrap();
    }
    if rng.random_bool(0.35) {
        let palette = any_palette(rng, &rules);
        let weights: Vec<Weight> =
            (0..rows * cols).map(|_| palette[rng.random_range(0..palette.len())]).collect();
        map.set_weights(&weights).unwrap();
    }
    (map, rules)
}

/// Weights that are whole, that are 0, that make costs round, or that reach the greatest cost.
fn any_palette(rng: &mut TestRng, rules: &Rules) -> Vec<Weight> {
    const PALETTES: [&str; 6] =
        ["1 2 3 9", "0 1", "0 0 0 0 5", "4 6", "1 1 0.001 2.357", "1 3 1000000"];
    let dearest = rules.moves().iter().map(|step| step.cost().to_f64()).fold(0.0, f64::max);
    let heaviest = crate::support::limits::WEIGHTED_MOVE_COST as f64 / dearest;
    let weight = |text: &str| text.parse::<f64>().unwrap().min(heaviest).try_into().unwrap();
    PALETTES[rng.random_range(0..6)].split(' ').map(weight).collect()
}

fn rng() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

#[test]
fn every_engine_answers_the_table_of_cases() {
    let cases: [(&str, &[&str], Option<&str>); 13] = [
        ("snake", &[".....#", "##..#.", "....##", "..#.#.", ".##...", ".##..."], Some("11")),
        ("snake", &[".."], Some("0")),
        ("snake", &["."], None),
        ("snake", &["..#", ".#.", "..."], None),
        ("snake", &["..#", "..#", ".##", "...", "..."], Some("7")),
        ("domino", &["..", "#."], None),
        ("rod", &["...", "...", "..."], Some("2")),
        ("bloxorz", &["...."], Some("2")),
        ("robot", &[".....", ".....", "....."], Some("3")),
        ("king", &[".#", "#."], Some("1")),
        ("octile", &["...", "..."], Some("2.414213562")),
        ("octile", &[".#", "#."], None),
        ("point", &["....", "###.", "...."], Some("5")),
    ];
    for (rules, picture, expected) in cases {
        let (rules, expected) = (preset(rules), expected.map(|cost| cost.parse().unwrap()));
        let puzzle = Puzzle::new(grid(picture), &rules, &Query::new()).unwrap();
        assert_eq!(agreed_cost(&puzzle), expected, "{picture:#?}");
        let planner = Planner::new(grid(picture), &rules).unwrap();
        planner.prepare().unwrap();
        assert_route(&puzzle, planner.solve(&Query::new()).unwrap(), expected);
    }
}
