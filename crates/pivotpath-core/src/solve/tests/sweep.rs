use std::sync::Arc;

use super::*;
use crate::generate::{Family, Generator};
use crate::model::sink::{Annotation, Collector, Sink};
use crate::solve::Stream;
use crate::solve::sweep::{Snake, flat, small};
use crate::support::ErrorKind;

fn snake(grid: Grid) -> Puzzle {
    Puzzle::new(grid, &Rules::snake(), &Query::new()).unwrap()
}

/// Sides at and around the edges of a byte, a word, a lane, a band and a run of the kernel.
fn side(edges: &'static [usize]) -> impl Strategy<Value = usize> {
    (proptest::sample::select(edges), 0..5usize).prop_map(|(edge, shift)| edge + shift - 2)
}

/// Frees a corridor that takes two turns for every three rows, from the horizontal pose at a cell.
fn carve_stairs(grid: &mut Grid, (mut row, mut col): (i32, i32), flights: usize) -> (i32, i32) {
    for _ in 0..flights {
        for (down, right) in [
            (0, 0),
            (0, 1),
            (1, 0),
            (1, 1),
            (2, 0),
            (3, 0),
            (3, 1),
            (4, 0),
            (4, 1),
            (3, 2),
            (3, 3),
            (3, 4),
        ] {
            grid.set((row + down, col + right), false).unwrap();
        }
        (row, col) = (row + 3, col + 3);
    }
    (row, col)
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn small_grids_agree_for_any_start_and_goal(rows in 1..24usize, cols in 1..24usize, density in 0.0..0.3, mut rng in rng()) {
        let grid = noise(&mut rng, rows, cols, density);
        let query = any_query(&mut rng, &grid, &Rules::snake());
        agreed_cost(&Puzzle::new(grid.clone(), &Rules::snake(), &query).unwrap());
        agreed_cost(&snake(grid));
    }

    #[test]
    fn a_stream_answers_as_the_whole_grid_does(rows in 1..14usize, cols in 1..9usize, tall: bool, mut rng in rng()) {
        let (rules, control) = (Rules::snake(), Control::new());
        let rows = if tall { [rows * 23, rows + 122][rows % 2] } else { rows };
        let cols = cols + [0, 0, 60, 124][rng.random_range(0..4)];
        let grid = noise(&mut rng, rows, cols, 0.6 / rows as f64);
        let mut marks = vec![Vec::new(); rows + 1];
        for mark in [Annotation::Start, Annotation::Goal] {
            let first_row = if rng.random_bool(0.3) { rows.saturating_sub(8) } else { 0 };
            let (row, col) = (rng.random_range(first_row..rows), rng.random_range(0..cols));
            let shapes: [&[(usize, usize)]; 5] = [&[], &[(0, 0)], &[(0, 0), (0, 1)], &[(0, 0), (1, 0)], &[(0, 0), (1, 0), (1, 1)]];
            for (down, right) in shapes[rng.random_range(0..13) / 3].iter().filter(|(_, right)| col + right < cols) {
                marks[row + down].push((col + right, mark.clone()));
            }
        }
        let query = if rng.random_bool(0.3) { any_query(&mut rng, &grid, &rules) } else { Query::new() };
        let mut stream = Stream::new(&rules, &query, &control).unwrap();
        let mut collector = Collector::new(&control);
        for (row, marks) in marks[..rows].iter().enumerate() {
            stream.row(cols, grid.row(row), marks).unwrap();
            collector.row(cols, grid.row(row), marks).unwrap();
        }
        let whole = Puzzle::new(collector.finish(), &rules, &query).and_then(|puzzle| puzzle.cost());
        prop_assert_eq!(stream.finish(), whole, "{:?} {:?}", marks, grid);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn flat_routes_agree_across_word_edges(rows in 1..12usize, cols in side(&[64, 128, 192]), mut rng in rng()) {
        let grid = noise(&mut rng, rows, cols, 0.03);
        for _ in 0..8 {
            let [from, to] = [0; 2].map(|_| (rng.random_range(1..4) * 64 - rng.random_range(0..3)).min(cols - 1) as i32);
            let query = Query::new().start(Start::at(0, from - 60)).goal(Goal::at(rows as i32 - 1, to));
            let puzzle = Puzzle::new(grid.clone(), &Rules::snake(), &query).unwrap();
            let slides = u64::try_from(rows as i32 - 1 + to - (from - 60)).ok().map(Cost::from);
            let is_flat = agreed_cost(&puzzle).is_some_and(|cost| Some(cost) == slides);
            for level in levels() {
                prop_assert_eq!(flat::slides(level, &grid, puzzle.start().cell(), puzzle.goals()[0].cell()), is_flat);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn grids_agree_across_word_lane_and_band_edges(
        rows in side(&[4, 8, 64, 128, 132, 256]),
        cols in side(&[8, 64, 128, 256, 504, 760]),
        density in 0.0..0.2,
        mut rng in rng(),
    ) {
        // Only routes that keep near the diagonal survive much noise.
        let squareness = rows.min(cols) as f64 / rows.max(cols) as f64;
        let grid = noise(&mut rng, rows, cols, density * squareness);
        let query = any_query(&mut rng, &grid, &Rules::snake());
        agreed_cost(&Puzzle::new(grid.clone(), &Rules::snake(), &query).unwrap());
        agreed_cost(&snake(grid));
    }
}

#[test]
fn small_rows_agree_at_every_width_and_vector_level() {
    let mut rng = crate::testing::seeded(1);
    for cols in 1..=130 {
        let rows = [1, 2, 8, 9, 32, 33, 128, 129][cols % 8];
        let density = 0.25 * rows.min(cols) as f64 / rows.max(cols) as f64;
        let grid = noise(&mut rng, rows, cols, density);
        let row = |row| (0..cols as i32).map(|col| grid.is_blocked((row, col)).into()).collect();
        let mut cells: Vec<Vec<i32>> = (0..rows as i32).map(row).collect();
        let expected = reference::cost(&snake(grid)).and_then(Cost::to_whole);
        assert_eq!(crate::solve::minimum_moves(&cells), Ok(expected));
        let is_small = cols > 1 && rows.max(cols) <= small::SIDE;
        for level in levels() {
            assert_eq!(small::minimum_moves(level, &cells), is_small.then_some(expected));
        }
        cells[rows - 1][rng.random_range(0..cols)] = [2, 256, -1][cols % 3];
        assert_eq!(crate::solve::minimum_moves(&cells).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_small_grid_takes_no_memory_however_many_turns_it_needs() {
    let mut grid = grid_where(128, 128, |_, _| true);
    let (row, col) = carve_stairs(&mut grid, (0, 0), 42);
    let query = Query::new().goal(Goal::at(row, col));
    let puzzle = Puzzle::new(grid, &Rules::snake(), &query).unwrap();
    let cost = puzzle.with_control(&Control::new().max_memory(1)).cost();
    assert_eq!(cost, Ok(Answer::Found(Cost::from(8 * 42))));
}

#[test]
fn a_flat_route_needs_no_sweep_and_so_no_memory() {
    let puzzle = snake(Grid::new(200, 200).unwrap()).with_control(&Control::new().max_memory(1));
    assert_eq!(puzzle.cost(), Ok(Answer::Found(Cost::from(397))));
}

#[test]
fn a_flat_snake_is_stopped_by_a_cell_in_the_next_word() {
    let grid = grid_where(130, 70, |row, col| (row, col) == (1, 64));
    let query = Query::new().start(Start::at(0, 63)).goal(Goal::at(129, 63));
    assert_eq!(agreed_cost(&Puzzle::new(grid, &Rules::snake(), &query).unwrap()), None);
}

#[test]
fn a_count_that_dies_in_a_band_does_not_come_out_below_it() {
    for col in [250, 300, 400, 490] {
        let grid = grid_where(128, 900, |row, at| row == 1 || at == col as usize + 2);
        let query = Query::new().start(Start::at(0, col)).goal(Goal::at(127, col));
        let query = query.goal(Goal::at(127, 898));
        assert_eq!(agreed_cost(&Puzzle::new(grid, &Rules::snake(), &query).unwrap()), None);
    }
}

#[test]
fn turns_are_counted_far_past_a_byte() {
    let mut grid = grid_where(1502, 1502, |_, _| true);
    let (row, col) = carve_stairs(&mut grid, (0, 0), 500);
    let puzzle =
        Puzzle::new(grid, &Rules::snake(), &Query::new().goal(Goal::at(row, col))).unwrap();
    assert_eq!(agreed_cost(&puzzle), Some(Cost::from(1500 + 1500 + 1000)));
}

#[test]
fn a_dead_end_with_few_turns_does_not_hide_a_way_with_many() {
    // The dead end keeps the lowest count at 0 right beside the stairs, at every height at which
    // their own count could be just inside or outside the range of a byte.
    for flights in [60, 62, 63, 64, 85, 126, 127, 128, 170, 260] {
        let side = 3 * flights + 320;
        let mut grid = grid_where(side, side, |row, col| {
            !(row == 0 || (col == row + 12 || col == row + 13 || col == row + 14))
        });
        for col in 0..13 {
            grid.set((0, col), false).unwrap();
        }
        let (row, col) = carve_stairs(&mut grid, (0, 0), flights + 100);
        let puzzle =
            Puzzle::new(grid, &Rules::snake(), &Query::new().goal(Goal::at(row, col))).unwrap();
        assert_eq!(agreed_cost(&puzzle), Some(Cost::from(8 * (flights as u64 + 100))));
    }
}

#[test]
fn generated_families_agree() {
    for (family, density) in
        [(Family::Braid, 0.0), (Family::Braid, 0.02), (Family::Random, 0.2), (Family::Rooms, 0.0)]
    {
        let generator = Generator::new(400, 530).unwrap().family(family).density(density);
        agreed_cost(&snake(generator.grid(0).unwrap()));
    }
}

#[test]
fn a_shut_in_start_ends_the_sweep_before_its_first_report() {
    let puzzle = |shut| snake(grid_where(2000, 2000, |row, col| shut && row + col == 9));
    assert_eq!(puzzle(true).with_control(&impatient()).solve(), Ok(Answer::UNREACHABLE));
    assert_eq!(
        puzzle(false).with_control(&impatient()).solve().unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}

#[test]
fn the_snake_is_known_by_its_moves_and_not_by_its_names() {
    let rules = |turn: &[(i32, i32)], upright_right: u64| {
        let builder = Rules::builder().pose("up", "#/#").pose("flat", "##").start("flat");
        let moves = [
            Move::named("lie").from("up").to("flat").clear(turn.iter().copied()).cost(5),
            Move::named("rise").from("flat").to("up").clear([(1, 1), (0, 0)]).cost(5),
            Move::named("s").offset(1, 0).cost(3),
            Move::named("e").from("flat").offset(0, 1).cost(2),
            Move::named("e").from("up").offset(0, 1).cost(upright_right),
        ];
        moves.into_iter().fold(builder, crate::model::RulesBuilder::add_move).build().unwrap()
    };
    let grid = Generator::new(40, 40).unwrap().family(Family::Braid).grid(0).unwrap();
    for (rules, sweeps) in [
        (rules(&[(1, 1)], 2), true),
        (rules(&[], 2), false),
        (rules(&[(1, 1)], 1), false),
        (rules(&[(1, 1), (2, 1)], 2), false),
    ] {
        assert_eq!(Snake::recognise(&rules).is_some(), sweeps);
        assert!(agreed_cost(&Puzzle::new(grid.clone(), &rules, &Query::new()).unwrap()).is_some());
    }
    assert_eq!(Rules::snake(), preset("snake"));
}

#[test]
fn a_route_keeps_within_the_memory_limit() {
    let puzzle =
        snake(Grid::new(2000, 2000).unwrap()).with_control(&Control::new().max_memory(600_000));
    assert!(puzzle.cost().is_ok());
    assert_eq!(puzzle.solve().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_stream_refuses_a_band_that_would_pass_the_memory_limit() {
    let (rules, query, control) =
        (Rules::snake(), Query::new(), Control::new().max_memory(100_000));
    let mut stream = Stream::new(&rules, &query, &control).unwrap();
    let taken = (0..200).take_while(|_| stream.row(6400, &[0; 100], &[]).is_ok()).count();
    assert!((1..128).contains(&taken));
}

#[test]
fn cells_to_avoid_bind_the_snake_too() {
    let mut map = Map::from(grid(&["..", "..", ".."]));
    map.avoided.push((Arc::from("horizontal"), grid(&["..", ".#", ".."])));
    assert_eq!(agreed_cost(&Puzzle::new(map, &Rules::snake(), &Query::new()).unwrap()), None);
}
