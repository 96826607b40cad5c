//! Swept cells and cart routes against dense sampling in floats, which shares nothing with the
//! exact arithmetic that it checks.

use std::collections::BTreeSet;

use pivotpath::generate::Generator;
use pivotpath::{
    Cart, Cell, Drive, Frame, Goal, Grid, Location, Map, Move, Piece, Placement, Puzzle, Query,
    Rules, Start, Turn,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Point = (f64, f64);

/// How deep two convex quadrilaterals overlap; 0 or less if they only touch or are apart.
fn overlap(a: [Point; 4], b: [Point; 4]) -> f64 {
    let axes = [(a[0], a[1]), (a[1], a[2]), (b[0], b[1]), (b[1], b[2])];
    let depths = axes.map(|(from, to)| {
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        let span = |corners: [Point; 4]| {
            let along = corners.map(|corner| (corner.0 * x + corner.1 * y) / x.hypot(y));
            (along.into_iter().fold(f64::MAX, f64::min), along.into_iter().fold(f64::MIN, f64::max))
        };
        (span(a).1 - span(b).0).min(span(b).1 - span(a).0)
    });
    depths.into_iter().fold(f64::MAX, f64::min)
}

/// A rectangle about `centre`, turned anticlockwise about `pivot`. x is the column and y is minus the row.
fn rectangle(centre: Point, (length, width): Point, pivot: Point, degrees: f64) -> [Point; 4] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(along, across)| {
        let (x, y) = (centre.0 + along * length - pivot.0, centre.1 + across * width - pivot.1);
        (pivot.0 + x * cos - y * sin, pivot.1 + x * sin + y * cos)
    })
}

fn centre(cell: Cell) -> Point {
    (cell.col.into(), (-cell.row).into())
}

fn entered(corners: [Point; 4]) -> impl Iterator<Item = Cell> {
    let span = |values: [f64; 4]| {
        values.into_iter().fold(f64::MAX, f64::min).round() as i32
            ..=values.into_iter().fold(f64::MIN, f64::max).round() as i32
    };
    let (rows, cols) =
        (span(corners.map(|corner| -corner.1)), span(corners.map(|corner| corner.0)));
    let cells = rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)));
    cells.filter(move |&cell| {
        overlap(corners, rectangle(centre(cell), (1.0, 1.0), (0.0, 0.0), 0.0)) > 1e-7
    })
}

fn first_move<'a>(rules: &'a Rules, name: &str) -> &'a Move {
    rules
        .moves()
        .iter()
        .find(|step| step.name() == name && step.from() == rules.start_pose())
        .unwrap()
}

fn needs(rules: &Rules, name: &str) -> BTreeSet<Cell> {
    let before = rules.poses()[0].at(0, 0);
    rules.needs(before, first_move(rules, name)).chain(rules.cells(before)).collect()
}

fn piece(text: &str) -> Piece {
    text.parse().unwrap()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1210),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn touching_is_not_entering() {
    assert_eq!(needs(&piece("1x2").rules().unwrap(), "cw").len(), 8);
    assert_eq!(needs(&piece("2x2").rules().unwrap(), "cw").len(), 12);
    assert_eq!(needs(&piece("1x2").turn(Turn::Ends).rules().unwrap(), "cw").len(), 3);
}

#[test]
fn the_default_pivot_is_the_centre_or_else_rounded_down() {
    for (size, row, col) in
        [("3x3", 1.0, 1.0), ("2x4", 0.5, 1.5), ("2x3", 0.0, 1.0), ("5x4", 2.0, 1.0)]
    {
        assert_eq!(piece(size).rules(), piece(size).pivot(row, col).rules());
    }
    for (row, col) in [(0.0, 0.5), (0.25, 0.25), (f64::NAN, 0.0), (9e9, 0.0)] {
        assert!(piece("2x2").pivot(row, col).rules().is_err());
    }
}

#[test]
fn a_drive_goes_by_the_heading() {
    let slides = |drive| {
        let rules = piece("1x2").turn(Turn::None).drive(drive).rules().unwrap();
        let south = rules.pose_named("south").unwrap().id();
        rules
            .moves()
            .iter()
            .filter(|step| step.from() == south)
            .map(Move::name)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        [Drive::Any, Drive::Axis, Drive::Forward].map(slides),
        ["right down left up", "down up", "down"]
    );
}

#[test]
fn the_largest_piece_has_rules_and_a_larger_one_is_refused() {
    assert!(piece("2x512").rules().is_ok());
    assert!("1x513".parse::<Piece>().unwrap_err().to_string().contains("limit of 512"));
}

#[test]
fn a_cart_covers_the_cells_that_exact_decimals_give() {
    let size = |length, width, resolution| {
        let rules = Cart::new(length, width)
            .rules(&Frame::new(resolution, Location::default()).unwrap())
            .unwrap();
        (rules.poses()[0].cols(), rules.poses()[0].rows())
    };
    assert_eq!(size(1.2, 0.6, 0.03), (41, 21));
    assert_eq!(size(0.35, 0.15, 0.05), (7, 3));
}

#[test]
fn the_shares_of_a_quarter_turn_add_up_to_its_cost() {
    let frame = Frame::new(0.5, Location::default()).unwrap();
    let rules = Cart::new(1.0, 1.0).headings(16).turn_cost(1).rules(&frame).unwrap();
    let shares: Vec<_> =
        rules.moves().iter().filter(|step| step.name() == "ccw").map(Move::cost).take(4).collect();
    assert_eq!(shares[0].to_string(), "0.295167235");
    assert_eq!(shares.into_iter().sum::<pivotpath::Cost>(), 1.into());
    let corner = Cart::new(0.6, 0.8).headings(4).rules(&frame).unwrap();
    assert_eq!(first_move(&corner, "cw").cost().to_string(), "0.785398163");
}

#[test]
fn a_cart_starts_where_a_turned_frame_says_and_tells_how_far_it_snapped() {
    let frame = Frame::new(0.5, Location { x: 10.0, y: -3.0, yaw: 90.0 }).unwrap();
    let map = Map::from(Grid::new(10, 20).unwrap()).with_frame(frame);
    let rules = Cart::new(0.4, 0.4).rules(&frame).unwrap();
    let puzzle = |x, y| {
        Puzzle::new(
            map.clone(),
            &rules,
            &Query::new().start(Start::near(Location { x, y, yaw: -175.0 })),
        )
    };
    let near = puzzle(8.75, 0.35).unwrap();
    assert_eq!(near.start(), rules.pose_named("h2").unwrap().at(7, 6));
    assert_eq!(near.locate(near.start()), Some(Location { x: 8.75, y: 0.25, yaw: 180.0 }));
    assert!(near.notes()[0].contains("5.00 degrees") && near.notes()[1].contains("0.100 m"));
    assert!(puzzle(10.1, 0.0).unwrap_err().to_string().contains("outside the map"));
}

#[test]
fn every_turn_is_undone_by_its_opposite_and_four_come_full_circle() {
    let rules = piece("###/#..").pivot(3.0, -2.0).turn_cost(7).rules().unwrap();
    let turn = |at: Placement, name: &str| {
        let step = rules.moves().iter().find(|step| (step.from(), step.name()) == (at.pose, name));
        assert_eq!(step.unwrap().cost(), 7.into());
        step.unwrap().apply(at)
    };
    let start = rules.poses()[0].at(0, 0);
    let end = (0..4).fold(start, |at, _| {
        assert_eq!(turn(turn(at, "cw"), "ccw"), at);
        turn(at, "cw")
    });
    assert_eq!(end, start);
}

#[test]
fn a_cell_far_from_its_pivot_sweeps_the_same_arc_on_every_side() {
    let swept = |(row, col)| needs(&piece("1x1").pivot(row, col).rules().unwrap(), "cw").len();
    let counts = [(40.0, 9.0), (9.0, -40.0), (-40.0, -9.0), (-9.0, 40.0)].map(swept);
    assert_eq!(counts, [counts[0]; 4]);
    assert!(counts[0] > 2 * 40);
}

fn on_decimetres(cart: Cart) -> pivotpath::Result<Rules> {
    cart.rules(&Frame::new(0.1, Location::default())?)
}

#[test]
fn a_margin_needs_the_cells_of_a_larger_cart() {
    let [padded, larger] = [Cart::new(0.5, 0.3).margin(0.1), Cart::new(0.7, 0.5)]
        .map(|cart| on_decimetres(cart).unwrap());
    for name in ["forward", "ccw"] {
        assert_eq!(needs(&padded, name), needs(&larger, name));
    }
}

#[test]
fn a_cart_drives_the_ways_that_it_may() {
    let offsets = |drive| {
        let rules = on_decimetres(Cart::new(0.1, 0.1).drive(drive)).unwrap();
        let own = |step: &&Move| step.from() == rules.start_pose() && step.to() == step.from();
        let moves = rules.moves().iter().filter(own);
        moves.map(|step| format!("{} {:?}", step.name(), step.offset())).collect::<Vec<_>>()
    };
    assert_eq!(offsets(Drive::Forward), ["forward (0, 1)"]);
    assert_eq!(
        offsets(Drive::Any),
        ["forward (0, 1)", "left (-1, 0)", "back (0, -1)", "right (1, 0)"]
    );
}

#[test]
fn a_cart_or_a_frame_that_cannot_be_is_refused() {
    let refusal = |cart| on_decimetres(cart).unwrap_err().to_string();
    for cart in [Cart::new(0.0, 1.0), Cart::new(1.0, f64::NAN), Cart::new(1.0, 1.0).margin(-0.1)] {
        assert!(refusal(cart).contains("cannot be"));
    }
    for cart in [Cart::new(1200.0, 0.6), Cart::new(1.0, 1.0).margin(300.0)] {
        assert!(refusal(cart).contains("coarser map"));
    }
    assert!(Frame::new(0.1, Location { x: 0.0, y: f64::INFINITY, yaw: 0.0 }).is_err());
}

#[test]
fn a_goal_faces_the_nearest_heading_and_lies_on_the_map() {
    let frame = Frame::new(0.1, Location::default()).unwrap();
    let map = Map::from(Grid::new(10, 20).unwrap()).with_frame(frame);
    let rules = on_decimetres(Cart::new(0.1, 0.1)).unwrap();
    let puzzle = |goal| Puzzle::new(map.clone(), &rules, &Query::new().goal(goal));
    for (yaw, heading) in [(80.0, "h2"), (-50.0, "h7"), (350.0, "h0"), (500.0, "h3")] {
        let puzzle = puzzle(Goal::near(0.55, 0.55).facing(yaw)).unwrap();
        let poses: Vec<_> = puzzle.goals().iter().map(|at| rules.pose(at.pose).name()).collect();
        assert_eq!(poses, [heading]);
    }
    let error = puzzle(Goal::near(f64::NAN, 0.5)).unwrap_err();
    assert!(error.help().unwrap().contains("0.050,0.050 and 1.950,0.950"));
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_piece_sweeps_exactly_the_cells_that_sampling_finds(
        rows in proptest::collection::vec("[#.]{3}", 1..4),
        (row, col, half) in (-1..4, -1..5, any::<bool>()),
    ) {
        let drawing = rows.iter().map(|row| format!("{row}#")).chain(["#...".into()]).collect::<Vec<_>>().join("/");
        let (row, col) = (f64::from(row) + f64::from(half) / 2.0, f64::from(col) + f64::from(half) / 2.0);
        let rules = piece(&drawing).pivot(row, col).rules().unwrap();
        for (name, turn) in [("cw", -90.0), ("ccw", 90.0)] {
            let at = |part: f64| {
                let squares = rules.poses()[0].cells().map(move |cell| rectangle(centre(cell), (1.0, 1.0), (col, -row), turn * part));
                squares.flat_map(entered)
            };
            let sampled: BTreeSet<Cell> = (0..=720).flat_map(|step| at(f64::from(step) / 720.0)).collect();
            prop_assert_eq!(needs(&rules, name), sampled, "{} {}", drawing, name);
            let landed = rules.cells(first_move(&rules, name).apply(rules.poses()[0].at(0, 0)));
            prop_assert_eq!(landed.collect::<BTreeSet<_>>(), at(1.0).collect());
        }
    }

    #[test]
    fn a_cart_never_enters_a_blocked_cell_and_needs_no_more_than_it_enters(
        (length, width) in (2..16u8, 1..9u8),
        headings in proptest::sample::select(&[4usize, 8, 16][..]),
        drive in proptest::sample::select(&[Drive::Any, Drive::Axis, Drive::Forward][..]),
        seed: u64,
    ) {
        // The origin puts the centre of cell 0,0 at the world's, and a cell is 0.1 m.
        let frame = Frame::new(0.1, Location { x: -0.05, y: -5.95, yaw: 0.0 }).unwrap();
        let size = (f64::from(length) / 2.0, f64::from(width) / 2.0);
        let rules = Cart::new(size.0 / 10.0, size.1 / 10.0).headings(headings).drive(drive).rules(&frame).unwrap();
        let query = Query::new().start(Start::at(6, 6)).goal(Goal::at(45, 44).pose("h1"));
        let grid = Generator::new(60, 60).unwrap().density(0.6 / f64::from(length + 3) / f64::from(width + 3));
        let grid = grid.seed(seed).solvable(&rules, &query).grid(0).unwrap();
        let puzzle = Puzzle::new(Map::from(grid.clone()).with_frame(frame), &rules, &query).unwrap();
        let route = puzzle.solve().unwrap().found().unwrap();
        let mut sampled = BTreeSet::new();
        for (before, step) in route.path().zip(route.moves()) {
            let [from, to] = [before, step.apply(before)].map(|at| route.locate(at).unwrap());
            let turn = (to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0;
            let is_new = sampled.insert((step.name(), step.from()));
            let samples = if is_new { 2000 } else { 40 };
            let cells: BTreeSet<Cell> = (0..=samples).map(|step| f64::from(step) / f64::from(samples)).flat_map(|part| {
                let centre = (10.0 * (from.x + part * (to.x - from.x)), 10.0 * (from.y + part * (to.y - from.y)));
                entered(rectangle(centre, size, centre, from.yaw + part * turn))
            }).collect();
            prop_assert!(cells.iter().all(|&cell| !grid.is_blocked(cell)));
            if is_new {
                prop_assert_eq!(rules.needs(before, step).chain(rules.cells(before)).collect::<BTreeSet<_>>(), cells);
            }
            if turn == 0.0 {
                prop_assert!((step.cost().to_f64() - (to.x - from.x).hypot(to.y - from.y)).abs() < 1e-8);
            }
        }
    }
}
