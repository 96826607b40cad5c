//! The vector flood, at every vector level, and the choice between it and the searches.

use std::sync::{Arc, Mutex};

use super::*;
use crate::model::{Cart, Frame, Location, Placement};
use crate::solve::astar::{self, Scratch};
use crate::solve::flood::{Costs, Flood, Width};
use crate::support::ErrorKind;

fn space(puzzle: &Puzzle) -> Space {
    Space::new(puzzle.map(), puzzle.rules(), &puzzle.control).unwrap()
}

/// The flood's heuristic leads to one cheapest route at every level: from a guess at the cost that is
/// far too low, from one that makes it round every move, and in wide lanes.
#[track_caller]
pub(super) fn assert_routes(puzzle: &Puzzle, expected: Option<Cost>) {
    if !puzzle.fits(puzzle.start()) {
        return;
    }
    let (space, start) = (space(puzzle), puzzle.start());
    let ways = [(Width::Narrow, 0), (Width::Narrow, 1 << 40), (Width::Wide, 0)];
    let (width, guess) = ways[(start.row + start.col) as usize % 3];
    let steps = |level| {
        let flood = Flood::new(&space, &puzzle.control, level);
        let heuristic =
            flood.heuristic(width, (&[start], puzzle.goals()), guess, u128::MAX).unwrap()?;
        assert_eq!(heuristic.reaches(&[start]), expected.is_some(), "{puzzle:?}");
        let review = &mut |_| ControlFlow::Continue(());
        expected?;
        astar::route(
            (puzzle, &[start]),
            &space,
            &mut Scratch::new(&puzzle.control),
            &heuristic,
            review,
        )
        .unwrap()
    };
    let routes: Vec<_> = levels().into_iter().map(steps).collect();
    assert!(routes.iter().all(|steps| *steps == routes[0]));
    match routes.into_iter().next().flatten() {
        Some(path) => assert_route(puzzle, Answer::Found(path.into_route(puzzle)), expected),
        None => assert!(expected.is_none_or(|cost| cost.billionths() / space.graph.unit > 1 << 56)),
    }
}

/// The flood's costs are the reference's at every level, whole and up to half the highest.
#[track_caller]
fn assert_costs(puzzle: &Puzzle) {
    let (space, expected) = (space(puzzle), reference::costs(puzzle));
    let units = |(&at, cost): (&Placement, &Cost)| (at, cost.billionths() / space.graph.unit);
    let expected: Vec<(Placement, u128)> = expected.iter().map(units).collect();
    let highest = expected.iter().map(|&(_, cost)| cost).max().unwrap_or(0);
    for (level, most) in
        levels().into_iter().map(|level| (level, u128::MAX)).chain([(Level::new(), highest / 2)])
    {
        let flood = Flood::new(&space, &puzzle.control, level);
        let Some(costs) = flood.costs(&[puzzle.start()], 1, most).unwrap() else {
            assert!(highest > 1 << 61);
            continue;
        };
        let mut shown = Vec::new();
        costs.for_each(&puzzle.control, |at, cost| shown.push((at, u128::from(cost)))).unwrap();
        shown.sort_unstable();
        assert!(
            shown.iter().eq(expected.iter().filter(|&&(_, cost)| cost <= most)),
            "{level:?}: {puzzle:?}"
        );
        let looked_up =
            costs.bounds().placements().filter_map(|at| Some((at, costs.get(at)?.into())));
        assert!(looked_up.eq(shown), "{level:?}: {puzzle:?}");
    }
}

/// The stages of which some work reports.
fn stages<T>(
    puzzle: &Puzzle,
    max_memory: u64,
    work: impl Fn(&Puzzle) -> T,
) -> (T, Vec<&'static str>) {
    let stages = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&stages);
    let control = Control::new().max_memory(max_memory).on_progress(move |progress| {
        heard.lock().unwrap().push(progress.stage);
        ControlFlow::Continue(())
    });
    let result = work(&puzzle.clone().with_control(&control));
    let mut stages = stages.lock().unwrap().clone();
    stages.dedup();
    (result, stages)
}

/// Walls that leave a gap of two cells, at the right and at the left in turn.
fn serpentine(side: usize, rules: &str) -> Puzzle {
    let grid = grid_where(side, side, |row, col| {
        row % 16 == 8 && if row % 32 == 8 { col + 2 < side } else { col >= 2 }
    });
    Puzzle::new(grid, &preset(rules), &Query::new()).unwrap()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn costs_agree_for_any_rules_and_weights(mut rng in rng()) {
        let (map, rules) = any_setting(&mut rng);
        let query = any_query(&mut rng, map.grid(), &rules);
        assert_costs(&Puzzle::new(map, &rules, &query).unwrap());
    }
}

#[test]
fn costs_agree_across_lane_band_and_tile_edges() {
    let mut rng = crate::testing::seeded(3);
    let sides = [31, 32, 33, 63, 64, 65, 66, 97];
    for (index, name) in Rules::preset_names().enumerate() {
        let (rows, cols) = (sides[index % 8], sides[(3 * index + 5) % 8]);
        let mut grid = noise(&mut rng, rows, cols, 0.08);
        let (row, col) = (30, [0, 29, 31, 32][index % 4].min(cols as i32 - 3));
        for cell in (0..9).map(|cell| (row - cell / 3, col + cell % 3)) {
            grid.set(cell, false).unwrap();
        }
        let query = Query::new().start(Start::at(row - 2, col));
        let puzzle = Puzzle::new(grid, &preset(name), &query).unwrap();
        assert!(puzzle.fits(puzzle.start()));
        assert_costs(&puzzle);
        agreed_cost(&puzzle);
    }
}

#[test]
fn a_cart_turns_through_all_its_headings_on_a_tile_edge() {
    let frame = Frame::new(0.1, Location::default()).unwrap();
    let rules = Cart::new(0.4, 0.1).headings(16).rules(&frame).unwrap();
    let grid = grid_where(16, 40, |row, col| (row, col) == (8, 30));
    let query = Query::new().start(Start::at(4, 30)).goal(Goal::at(12, 3));
    let puzzle = Puzzle::new(Map::from(grid).with_frame(frame), &rules, &query).unwrap();
    assert_costs(&puzzle);
    assert!(agreed_cost(&puzzle).is_some());
}

#[test]
fn costs_that_outgrow_their_lanes_are_found_in_wider_ones() {
    let mut builder = Rules::builder().pose("point", "#");
    for (name, rows, cols) in [("right", 0, 1), ("left", 0, -1), ("down", 1, 0)] {
        let cost: Cost = if rows == 0 { "1000" } else { "0.001" }.parse().unwrap();
        builder = builder.add_move(Move::named(name).offset(rows, cols).cost(cost));
    }
    let grid = grid_where(63, 64, |row, col| row % 2 == 1 && col != [63, 0][row / 2 % 2]);
    let puzzle = Puzzle::new(grid, &builder.build().unwrap(), &Query::new()).unwrap();
    let space = space(&puzzle);
    let flood = Flood::new(&space, &puzzle.control, Level::new());
    assert!(matches!(flood.costs(&[puzzle.start()], 1, 1 << 14), Ok(Some(Costs::Short(_)))));
    assert!(matches!(flood.costs(&[puzzle.start()], 1, 1 << 29), Ok(Some(Costs::Narrow(_)))));
    assert!(matches!(flood.costs(&[puzzle.start()], 1, u128::MAX), Ok(Some(Costs::Wide(_)))));
    assert_costs(&puzzle);
    assert!(agreed_cost(&puzzle).is_some());
}

#[test]
fn a_long_query_floods_unless_that_would_pass_the_memory_limit() {
    let puzzle = serpentine(512, "domino");
    let cost =
        |puzzle: &Puzzle| reference::replay(puzzle, &puzzle.solve().unwrap().found().unwrap());
    let (flooded, with_room) = stages(&puzzle, 16 << 20, cost);
    let (searched, without) = stages(&puzzle, 2 << 20, cost);
    assert_eq!((with_room, without), (vec!["flooding"], vec!["searching"]));
    assert_eq!(flooded, searched);
}

#[test]
fn a_field_of_ties_that_rounding_hides_is_crossed_with_wide_lanes() {
    // The wall bogs A* down. Beyond it, all of a wide parallelogram lies on cheapest routes.
    let grid = grid_where(600, 1200, |row, col| {
        row < 100 && col == 100 || row == 100 && (2..=100).contains(&col)
    });
    let mut map = Map::from(grid);
    map.set_weight((599, 0), "1.001".parse().unwrap()).unwrap();
    let query = Query::new().start(Start::at(99, 99));
    let puzzle = Puzzle::new(map, &preset("octile"), &query).unwrap();
    let (cost, heard) = stages(&puzzle, 64 << 20, |puzzle| puzzle.cost().unwrap().found());
    assert_eq!(heard, ["flooding"]);
    assert_eq!(cost, puzzle.cost_field().unwrap().get(puzzle.goals()[0]));
}

#[test]
fn a_short_query_and_a_straight_one_do_not_flood() {
    let (grid, rules) = (Grid::new(1024, 1024).unwrap(), preset("domino"));
    for goal in [Goal::at(9, 9), Goal::at(1000, 1000)] {
        let puzzle = Puzzle::new(grid.clone(), &rules, &Query::new().goal(goal)).unwrap();
        assert!(puzzle.with_control(&impatient()).solve().unwrap().found().is_some());
    }
}

#[test]
fn a_flood_can_be_cancelled() {
    let puzzle = serpentine(512, "domino").with_control(&impatient());
    assert_eq!(puzzle.solve().unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(puzzle.cost_field().unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_large_range_is_the_whole_field_up_to_its_cost() {
    let puzzle = serpentine(130, "octile");
    let (whole, range) = (puzzle.cost_field().unwrap(), puzzle.cost_field_within(500).unwrap());
    assert!(whole.iter().eq(reference::costs(&puzzle)));
    assert!(range.iter().eq(whole.iter().filter(|&(_, cost)| cost <= 500.into())));
    let (far, cost) = range.iter().max_by_key(|&(_, cost)| cost).unwrap();
    assert_eq!(range.route_to(far).unwrap().unwrap().cost(), cost);
}
