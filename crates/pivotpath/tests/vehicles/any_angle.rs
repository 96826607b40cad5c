//! Vehicles at any angle: what is promised of their routes, and of their lack.

use pivotpath::stored::Stored;
use pivotpath::{
    Answer, Control, Drive, ErrorKind, Footprint, Frame, Goal, Location, Map, Planner, Puzzle,
    Query, Reason, Route, Rules, Start, Vehicle, Weight,
};

use crate::routes::{directions, door, hall};
use crate::{FORKLIFT, cart, floor, frame, puzzle, route, trip};

fn reason(map: &Map, vehicle: &Vehicle, query: &Query) -> Option<Reason> {
    match puzzle(map, vehicle, query).solve().unwrap() {
        Answer::Found(_) => None,
        Answer::NoRoute(why) => Some(why.reason),
    }
}

fn clearance(map: &Map, vehicle: &Vehicle, query: &Query) -> f64 {
    let puzzle = puzzle(map, vehicle, query);
    puzzle.clearance(&puzzle.solve().unwrap().found().unwrap()).unwrap().distance
}

/// A corridor of this width that runs east and then north.
fn corner(width: f64) -> Map {
    floor(5.0, 5.0, 0.05, |x, y| x < 5.0 - width && y > width)
}

#[test]
fn in_the_open_each_kind_of_vehicle_takes_its_plainest_way() {
    let (small, query) = (cart(0.4, 0.2).any_angle(), trip([1.0, 1.0, 0.0], [4.0, 2.0, 90.0]));
    for (vehicle, said) in [
        (small.clone(), "turn left 18.4°; forward 3.162 m; turn left 71.6°"),
        (small.clone().drive(Drive::Free), "carry 3.162 m; turn left 90°"),
        (
            small.clone().turn_radius(1.0),
            "forward 2 m; forward 1.571 m, steering left 90° on a radius of 1 m",
        ),
    ] {
        assert_eq!(directions(&route(&hall(), &vehicle, &query).unwrap()), said);
    }
    let aside = route(&hall(), &small.drive(Drive::Any), &trip([1.0, 1.0, 0.0], [1.0, 2.5, 0.0]));
    assert_eq!(aside.map(|it| format!("{it}: {}", it.cost())).unwrap(), "left: 1.5");
}

#[test]
fn nothing_snaps_however_the_map_is_turned() {
    let frame = Frame::new(0.1, Location { x: -7.0, y: 3.0, yaw: 30.0 }).unwrap();
    let ends = [[-6.543, 4.321, 12.345], [-5.432, 7.654, 200.5]];
    let vehicle = cart(0.4, 0.2).turn_radius(0.5).any_angle();
    let puzzle = puzzle(&hall().with_frame(frame), &vehicle, &trip(ends[0], ends[1]));
    let route = puzzle.solve().unwrap().found().unwrap();
    let locations: Vec<Location> = route.locations().collect();
    let [from, to] = ends.map(|[x, y, yaw]| Location { x, y, yaw });
    assert_eq!((locations[0], locations[route.moves().len()]), (from, to));
    assert_eq!((route.start(), route.path().last()), (puzzle.start(), Some(puzzle.goals()[0])));
    assert!(puzzle.notes().is_empty());
}

#[test]
fn reversing_costs_double_unless_it_is_told_otherwise() {
    let (car, back) =
        (cart(0.4, 0.2).turn_radius(0.5).any_angle(), trip([3.0, 2.5, 0.0], [2.0, 2.5, 0.0]));
    let cost = |vehicle: Vehicle| route(&hall(), &vehicle, &back).unwrap().cost().to_string();
    assert_eq!([cost(car.clone()), cost(car.clone().reverse_cost(3))], ["2", "3"]);
    // A line of 1 m and a whole circle.
    assert_eq!(cost(car.drive(Drive::Forward))[..7], *"4.14159");
}

#[test]
fn it_keeps_the_preferred_margin_where_there_is_room_and_the_middle_where_there_is_not() {
    let query = trip([1.0, 1.0, 0.0], [4.0, 4.0, 90.0]);
    for vehicle in [cart(0.8, 0.4).any_angle(), cart(0.8, 0.4).turn_radius(0.5).any_angle()] {
        assert!(clearance(&corner(2.0), &vehicle, &query) >= 0.199);
        assert!(clearance(&corner(2.0), &vehicle.clone().prefer_margin(0.4), &query) >= 0.399);
        assert!(clearance(&corner(2.0), &vehicle.clone().prefer_margin(0.0), &query) < 0.1);
        let through =
            clearance(&door(0.05), &vehicle.margin(0.1), &trip([1.0, 1.0, 0.0], [3.0, 3.0, 0.0]));
        assert!(through > 0.15, "{through}");
    }
}

#[test]
fn a_door_of_its_own_width_is_passed_and_a_narrower_one_is_measured() {
    let query = trip([2.0, 1.0, 90.0], [2.0, 3.0, 90.0]);
    assert_eq!(clearance(&door(0.05), &cart(1.2, 0.8).any_angle(), &query).to_bits(), 0);
    for (width, why, is_near) in [
        (0.82, Reason::NoRoute, true),
        (1.0, Reason::NoRoute, false),
        (1.3, Reason::NoRoute, false),
    ] {
        let vehicle = cart(1.4, width).any_angle().effort(0.002);
        let explanation = puzzle(&door(0.05), &vehicle, &query).explain().unwrap();
        let narrows = explanation.narrows().unwrap();
        assert!(
            matches!(explanation.answer(), Answer::NoRoute(it) if it.reason == why),
            "{explanation}"
        );
        assert!((narrows.lack - (width - 0.8)).abs() <= 0.1 + 1e-9, "{narrows:?}");
        assert!((narrows.obstacle[0] - 2.0).hypot(narrows.obstacle[1] - 2.0) < 0.8, "{narrows:?}");
        assert_eq!(
            (narrows.near_miss, explanation.to_string().contains("near miss")),
            (is_near, is_near)
        );
        assert_eq!(explanation.repair(), None);
    }
    // The cells of this door hide a lack of 2 cm from the proof.
    let odd = floor(4.0, 4.0, 0.05, |x, y| (1.9..2.1).contains(&y) && !(1.6..2.45).contains(&x));
    let explanation =
        puzzle(&odd, &cart(1.4, 0.87).any_angle().effort(0.002), &query).explain().unwrap();
    assert!(matches!(explanation.answer(), Answer::NoRoute(why) if why.reason == Reason::NotFound));
    assert!(explanation.narrows().unwrap().near_miss);
}

#[test]
fn a_vehicle_is_stopped_at_the_door_whichever_way_it_goes() {
    let rooms = floor(8.0, 3.0, 0.05, |x, y| (3.9..4.1).contains(&x) && !(1.1..1.9).contains(&y));
    for (from, to) in [(1.5, 6.5), (6.5, 1.5)] {
        let (vehicle, query) = (cart(1.4, 1.0).any_angle(), trip([from, 1.5, 0.0], [to, 1.5, 0.0]));
        let narrows = puzzle(&rooms, &vehicle, &query).explain().unwrap().narrows().unwrap();
        assert!((narrows.location.x - 4.0).abs() < 1.0, "{narrows:?}");
        assert!((narrows.obstacle[0] - 4.0).abs() < 0.15, "{narrows:?}");
    }
}

#[test]
fn a_sofa_that_is_too_long_for_a_corner_is_proved_to_be() {
    // The longest that gets round is 2(√2 - 0.4), or 2.03 m.
    let (query, sofa) =
        (trip([1.5, 0.5, 0.0], [4.5, 3.5, 90.0]), |length| cart(length, 0.4).drive(Drive::Free));
    assert_eq!(reason(&corner(1.0), &sofa(1.9).any_angle(), &query), None);
    let explanation = puzzle(&corner(1.0), &sofa(2.8).any_angle(), &query).explain().unwrap();
    assert!(explanation.to_string().starts_with("There is no route: the vehicle does not fit"));
    let Location { x, y, .. } = explanation.narrows().unwrap().location;
    assert!((x - 4.0).hypot(y - 1.0) < 0.8, "{explanation}");
}

#[test]
fn a_car_that_cannot_turn_round_is_not_found_and_no_wall_is_blamed() {
    let (lane, car) = (floor(5.0, 1.0, 0.1, |_, _| false), cart(0.5, 0.3).turn_radius(1.0));
    let vehicle = car.drive(Drive::Forward).any_angle().effort(0.01);
    let explanation =
        puzzle(&lane, &vehicle, &trip([3.0, 0.5, 0.0], [1.0, 0.5, 0.0])).explain().unwrap();
    assert!(matches!(explanation.answer(), Answer::NoRoute(why) if why.reason == Reason::NotFound));
    assert!(explanation.narrows().is_none() && explanation.to_string().contains("room to steer"));
}

#[test]
fn an_end_is_blocked_by_its_true_pose_on_a_lattice_too() {
    // At 11 degrees a corner is in the wall, but not at the heading that it snaps to.
    let (map, askew) = (floor(6.0, 3.0, 0.05, |_, y| y > 2.0), [4.025, 1.625, 11.0]);
    for vehicle in [cart(2.0, 0.6).any_angle(), cart(2.0, 0.6).headings(16)] {
        let free = [1.525, 1.025, 0.0];
        assert_eq!(reason(&map, &vehicle, &trip(free, askew)), Some(Reason::GoalBlocked));
        assert_eq!(reason(&map, &vehicle, &trip(askew, free)), Some(Reason::StartBlocked));
        let either = trip(free, askew).goal(Goal::near(4.925, 1.025).facing(0.0));
        assert_eq!(
            route(&map, &vehicle, &either).unwrap().locations().last().unwrap().x.to_string(),
            "4.925"
        );
    }
    let explanation =
        puzzle(&map, &cart(2.0, 0.6), &trip([1.5, 1.0, 0.0], askew)).explain().unwrap();
    assert!(explanation.repair().is_some_and(|cells| !cells.is_empty()), "{explanation}");
}

#[test]
fn a_goal_without_a_heading_is_reached_in_one_that_fits() {
    let slant = |x: f64, y: f64| (y - 1.0) * 0.992 - (x - 2.0) * 0.122;
    let map = floor(6.0, 3.0, 0.05, |x, y| x > 2.0 && slant(x, y).abs() > 0.28);
    let query = Query::new()
        .start(Start::near(Location { x: 1.0, y: 1.5, yaw: 90.0 }))
        .goal(Goal::near(4.5, 1.307));
    let end = route(&map, &cart(1.6, 0.4).any_angle(), &query).unwrap().locations().last().unwrap();
    assert!((end.yaw % 180.0 - 7.0).abs() < 5.0 && (end.x, end.y) == (4.5, 1.307), "{end:?}");
}

#[test]
fn heavy_ground_is_paid_for_or_driven_round() {
    let weighed = |rows: std::ops::Range<i32>| {
        let mut map = hall();
        for (row, col) in rows.flat_map(|row| (20..30).map(move |col| (row, col))) {
            map.set_weight((row, col), Weight::from(5)).unwrap();
        }
        let query = trip([0.5, 2.5, 0.0], [4.5, 2.5, 0.0]);
        route(&map, &cart(0.4, 0.2).turn_radius(0.5).any_angle(), &query).unwrap().cost().to_f64()
    };
    // Some of it is on the band for 1.4 m of the 4.
    assert!((weighed(0..50) - (4.0 + 4.0 * 1.4)).abs() < 0.2, "{}", weighed(0..50));
    assert!((4.1..4.8).contains(&weighed(20..30)), "{}", weighed(20..30));
}

#[test]
fn the_greatest_margin_is_all_that_the_door_has() {
    let (query, vehicle) =
        (trip([1.0, 1.0, 0.0], [3.0, 3.0, 0.0]), cart(0.5, 0.3).any_angle().effort(0.1));
    let margin = vehicle.greatest_margin(&door(0.05), &query, &Control::new()).unwrap().unwrap();
    assert!((0.23..=0.25).contains(&margin), "{margin}");
    assert!(clearance(&door(0.05), &vehicle.margin(margin), &query) >= margin - 1e-4);
}

#[test]
fn a_planner_gives_the_same_routes_on_any_number_of_threads_and_sees_edits() {
    let rules =
        cart(0.6, 0.4).turn_radius(0.5).any_angle().effort(0.02).rules(&frame(0.1)).unwrap();
    let mut planner = Planner::new(door(0.1), &rules).unwrap();
    let queries = [0.0, 70.0, 140.0].map(|yaw| trip([1.0, 1.0, yaw], [3.0, 3.0, 0.0]));
    let mut alone = queries.iter().map(|query| planner.puzzle(query).unwrap().solve().unwrap());
    let each = |answer: Answer| {
        assert_eq!(Some(answer), alone.next());
        Ok::<_, pivotpath::Error>(())
    };
    planner.solve_each(&queries, 2, each).unwrap();

    (16..24).for_each(|col| planner.set_blocked((20, col), true).unwrap());
    assert!(
        planner.puzzle(&queries[0]).unwrap().explain().unwrap().to_string().contains("walled off")
    );
    let near = planner.solve(&queries[0].clone().nearest()).unwrap().found().unwrap();
    let end = near.locations().last().unwrap();
    assert!(!near.arrived() && (end.x - 3.0).hypot(end.y - 3.0) < 1.45, "{end:?}");
}

#[test]
fn rules_ends_and_routes_are_stored_exactly() {
    let vehicle =
        Vehicle::new(Footprint::polygon(&FORKLIFT).unwrap()).turn_radius(0.4).margin(0.03);
    let puzzle =
        puzzle(&door(0.05), &vehicle.any_angle(), &trip([1.01, 1.02, 3.0], [3.0, 3.0, -7.0]));
    let (rules, route) = (puzzle.rules(), puzzle.solve().unwrap().found().unwrap());
    assert_eq!(Rules::restore(&rules.store(), ()).unwrap(), *rules);
    assert_eq!(Puzzle::restore(&puzzle.store(), (puzzle.map(), rules)).unwrap(), puzzle);
    assert_eq!(Route::restore(&route.store(), &puzzle).unwrap(), route);
    let mut damaged = route.store();
    damaged[11] ^= 1;
    assert!(Route::restore(&damaged, &puzzle).is_err());
}

#[test]
fn what_takes_a_lattice_says_so() {
    let (vehicle, query) = (cart(0.4, 0.2).any_angle(), trip([1.0, 1.0, 0.0], [2.0, 1.0, 0.0]));
    let it = puzzle(&hall(), &vehicle, &query);
    let covering = Puzzle::new(hall(), it.rules(), &Query::new().goal(Goal::cover(9, 9)));
    for error in
        [it.count().err(), it.check(["forward"]).err(), it.cost_field().err(), covering.err()]
    {
        assert!(error.unwrap().help().unwrap().contains("headings"));
    }
    for (vehicle, cause) in [
        (vehicle.clone().headings(8), "does not go with"),
        (cart(0.4, 0.2).effort(2.0), "at any angle"),
        (vehicle.clone().effort(0.0), "effort must be"),
        (vehicle.clone().prefer_margin(f64::NAN), "preferred margin must be"),
        (vehicle.turn_radius(1e9), "turning radius"),
    ] {
        let error = vehicle.rules(&frame(0.1)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_search_keeps_to_the_budget_and_can_be_cancelled() {
    let puzzle = puzzle(
        &door(0.05),
        &cart(1.2, 0.82).any_angle(),
        &trip([2.0, 1.0, 90.0], [2.0, 3.0, 90.0]),
    );
    let tight = Control::new().max_memory(1 << 20);
    let impatient = Control::new().on_progress(|progress| match progress.stage {
        "searching" => std::ops::ControlFlow::Break(()),
        _ => std::ops::ControlFlow::Continue(()),
    });
    for (control, kind) in [(&tight, ErrorKind::Limit), (&impatient, ErrorKind::Cancelled)] {
        assert_eq!(puzzle.clone().with_control(control).solve().unwrap_err().kind(), kind);
    }
    assert_eq!(tight.available(), 1 << 20);
}
