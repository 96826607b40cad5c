//! Many units and many stations: flow fields, several starts, bounds, obstacles and shared floods.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::generate::{Family, Generator};
use crate::model::{Placement, Reason};
use crate::solve::FlowField;
use crate::solve::flood::Flood;
use crate::support::{Error, ErrorKind};

fn any_start(rng: &mut TestRng, grid: &Grid, rules: &Rules) -> Start {
    let [row, col] = [grid.rows(), grid.cols()].map(|side| rng.random_range(0..side as i32));
    let names: Vec<&str> = rules.poses().iter().map(crate::Pose::name).chain(["any"]).collect();
    Start::at(row, col).pose(names[rng.random_range(0..names.len())])
}

/// One to four starts, and up to three goals.
fn any_crowd(rng: &mut TestRng, grid: &Grid, rules: &Rules) -> Query {
    let starts: Vec<Start> =
        (0..rng.random_range(1..5)).map(|_| any_start(rng, grid, rules)).collect();
    any_query(rng, grid, rules).starts(starts)
}

fn reason<T>(answer: &Answer<T>) -> Option<Reason> {
    if let Answer::NoRoute(why) = answer { Some(why.reason) } else { None }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_flow_field_has_the_cost_to_the_goal_and_leads_there(mut rng in rng(), is_bounded: bool) {
        let (map, rules) = any_setting(&mut rng);
        let query = any_query(&mut rng, map.grid(), &rules);
        let puzzle = Puzzle::new(map.clone(), &rules, &query).unwrap();
        let mut expected = reference::costs_to_goal(&puzzle);
        let most = expected.values().nth(expected.len() / 2).copied().filter(|_| is_bounded);
        expected.retain(|_, cost| most.is_none_or(|most| *cost <= most));

        let space = Space::new(&map, &rules, &puzzle.control).unwrap();
        let query = most.into_iter().fold(query, Query::within);
        let planner = Planner::new(map.clone(), &rules).unwrap();
        for field in [planner.flow_field(&query), FlowField::searched(&puzzle, &space, space.units(most))] {
            let field = match field {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    prop_assert!(expected.values().any(|&cost| space.units(Some(cost)) > 1 << 56));
                    continue;
                }
                field => field.unwrap(),
            };
            prop_assert!(field.iter().eq(expected.clone()));
            let (costs, moves) = field.to_arrays().unwrap();
            prop_assert_eq!(costs.iter().filter(|cost| cost.is_finite()).count(), expected.len());
            for (&at, &cost) in expected.iter().step_by(expected.len() / 25 + 1) {
                let route = field.route_from(at).unwrap();
                let from_there = Puzzle::new(map.clone(), &rules, &query.clone().start(at)).unwrap();
                prop_assert_eq!(reference::replay(&from_there, &route), cost);
                let index = (at.row as usize * map.grid().cols() + at.col as usize) * rules.poses().len() + at.pose.index();
                prop_assert!((costs[index] - cost.to_f64()).abs() <= 1e-12 * cost.to_f64());
                prop_assert_eq!(moves[index], route.steps().first().map_or(-1, |&step| step as i16));
                prop_assert_eq!(field.next(at).map(|(_, to)| to), route.path().nth(1));
            }
        }
        // Every vector level picks the same moves.
        let entries = |level| {
            let flood = Flood::new(&space, &puzzle.control, level).flow(puzzle.goals(), 13, u128::MAX);
            let mut entries = Vec::new();
            flood.unwrap()?.for_each(&puzzle.control, |at, entry| entries.push((at, entry))).unwrap();
            Some(entries)
        };
        let all: Vec<_> = levels().into_iter().map(entries).collect();
        prop_assert!(all.iter().all(|entries| *entries == all[0]));
    }

    #[test]
    fn the_cheapest_of_several_starts_counts_and_none_past_the_bound(mut rng in rng(), is_prepared: bool) {
        let (map, rules) = any_setting(&mut rng);
        let planner = Planner::new(map.clone(), &rules).unwrap();
        if is_prepared {
            planner.prepare().unwrap();
        }
        for is_one in [true, false, false] {
            let query = if is_one { any_query } else { any_crowd }(&mut rng, map.grid(), &rules);
            let puzzle = planner.puzzle(&query).unwrap();
            let (costs, expected) = (reference::costs(&puzzle), reference::cost(&puzzle));
            assert_route(&puzzle, puzzle.solve().unwrap(), expected);
            prop_assert_eq!(planner.cost(&query).unwrap().found(), expected);

            let exact = expected.or(costs.values().max().copied()).unwrap_or_default();
            let under = exact.checked_sub(Cost::from_billionths(1)).unwrap_or_default();
            for most in [exact, under] {
                let (query, within) = (query.clone().within(most), expected.filter(|&it| it <= most));
                let answer = planner.solve(&query).unwrap();
                let why = puzzle.blockage().map_or(Reason::TooFar, |why| why.reason);
                prop_assert_eq!(reason(&answer), within.is_none().then_some(why));
                prop_assert_eq!(planner.puzzle(&query).unwrap().cost().unwrap().found(), within);
                assert_route(&puzzle, answer, within);
            }

            let Ok(range) = planner.range(&query, under) else { continue };
            prop_assert!(range.iter().eq(costs.into_iter().filter(|&(_, cost)| cost <= under)));
            if let Some((far, cost)) = range.iter().max_by_key(|&(_, cost)| cost) {
                let route = range.route_to(far).unwrap().unwrap();
                prop_assert_eq!(reference::replay(&puzzle.towards(vec![far]), &route), cost);
            }
        }
    }

    #[test]
    fn the_nearest_placement_within_a_bound_is_the_nearest_of_those_in_range(mut rng in rng()) {
        let (map, rules) = any_setting(&mut rng);
        let goal = Goal::from(any_start(&mut rng, map.grid(), &rules));
        let starts = [0; 2].map(|_| any_start(&mut rng, map.grid(), &rules));
        let query = Query::new().starts(starts).goal(goal).nearest();
        let costs = reference::costs(&Puzzle::new(map.clone(), &rules, &query).unwrap());
        let most = costs.values().nth(costs.len() / 3).copied().unwrap_or_default();
        let puzzle = Puzzle::new(map, &rules, &query.within(most)).unwrap();
        let rank = |at, cost| {
            let ((y, x), goals) = (rules.centre(at), puzzle.goals().iter().map(|&goal| rules.centre(goal)));
            (!puzzle.is_goal(at), goals.map(|goal| (goal.0 - y).pow(2) + (goal.1 - x).pow(2)).min().filter(|_| !puzzle.is_goal(at)), cost)
        };
        let best = costs.into_iter().filter(|it| it.1 <= most).map(|(at, cost)| rank(at, cost)).min();
        let found = puzzle.solve().unwrap().found().map(|route| {
            let end = route.path().last().unwrap();
            rank(end, reference::replay(&puzzle.towards(vec![end]), &route))
        });
        prop_assert_eq!(found, best);
    }
}

/// A corridor in which the way right costs 1 a cell, and the way left 5.
fn slope() -> Rules {
    let right = Move::named("right").offset(0, 1);
    let left = Move::named("left").offset(0, -1).cost(5);
    Rules::builder().pose("unit", "#").add_move(right).add_move(left).build().unwrap()
}

#[test]
fn the_cost_to_a_place_is_not_the_cost_from_it() {
    let mut map = Map::from(grid(&["..."]));
    map.set_weights(&[2, 1, 7].map(Weight::from)).unwrap();
    let query = Query::new().start(Start::at(0, 1)).goal(Goal::at(0, 1));
    let puzzle = Puzzle::new(map, &slope(), &query).unwrap();
    assert_eq!(puzzle.cost_field().unwrap().to_array().unwrap(), [10.0, 0.0, 7.0]);
    assert_eq!(
        puzzle.flow_field().unwrap().to_arrays().unwrap(),
        (vec![1.0, 0.0, 5.0], vec![0, -1, 1])
    );
}

#[test]
fn a_flood_within_a_bound_gives_up_at_it() {
    let walls = grid_where(512, 512, |row, col| {
        row % 16 == 8 && if row % 32 == 8 { col < 510 } else { col >= 2 }
    });
    let planner = Planner::new(walls, &preset("domino")).unwrap();
    let starts = Query::new().starts([Start::at(0, 0), Start::at(20, 20)]);
    let cost = planner.cost(&starts).unwrap().found().unwrap();
    assert_eq!(planner.cost(&starts.clone().within(cost)), Ok(Answer::Found(cost)));
    assert_eq!(planner.cost(&starts.within(cost.to_whole().unwrap() - 1)), Ok(Answer::TOO_FAR));
}

#[test]
fn a_start_in_the_goals_pocket_is_found_while_another_floods_the_rest() {
    // The first start is nearer as the crow flies, but walled off. The second has a long way round.
    let walls = grid_where(12, 3000, |row, col| row == 9 || row == 10 && col > 0 && col < 2999);
    let goal = Query::new().goal(Goal::at(11, 2999));
    let query = goal.starts([Start::at(8, 2999), Start::at(11, 2000)]);
    let puzzle = Puzzle::new(walls, &preset("point"), &query).unwrap();
    assert_eq!(puzzle.cost().unwrap().found(), Some(999.into()));
}

#[test]
fn several_starts_are_counted_and_explained_but_not_checked() {
    let starts = [Start::at(0, 0), Start::at(0, 4), Start::at(0, 5), Start::at(0, 0)];
    let query = Query::new().starts(starts).goal(Goal::at(0, 2));
    let puzzle = |picture| Puzzle::new(grid(&[picture]), &preset("point"), &query).unwrap();
    assert_eq!(puzzle("......").count().unwrap().to_u64(), Some(2));
    assert_eq!(puzzle("......").explain().unwrap().is_unique(), Some(false));
    assert_eq!(puzzle(".#....").explain().unwrap().puzzle().start().col, 4);
    let text = puzzle(".#.##.").explain().unwrap().to_string();
    assert!(text.contains("Of the 3 starts, the one that gets nearest is 0,0,point."), "{text}");
    assert_eq!(puzzle("......").check(["right"]).unwrap_err().kind(), ErrorKind::Query);
}

#[test]
fn units_share_one_set_of_obstacles_and_each_ignores_its_own() {
    let mut planner = Planner::new(grid(&["....", "....", "...."]), &preset("domino")).unwrap();
    planner.set_obstacles([(0, 0), (0, 1), (1, 0), (1, 1)]).unwrap();
    let query = Query::new().start(Start::at(0, 0)).goal(Goal::at(2, 0));
    assert_eq!(reason(&planner.cost(&query).unwrap()), Some(Reason::StartBlocked));
    assert_eq!(planner.cost(&query.clone().ignore_own()), Ok(Answer::Found(6.into())));
    assert_eq!(planner.set_obstacles([(3, 0)]).unwrap_err().kind(), ErrorKind::Query);
    assert_eq!(planner.obstacles().len(), 4);

    // A wall under the piece stays a wall.
    planner.set_blocked((0, 1), true).unwrap();
    assert_eq!(
        reason(&planner.cost(&query.clone().ignore_own()).unwrap()),
        Some(Reason::StartBlocked)
    );
    planner.set_blocked((0, 1), false).unwrap();
    planner.set_obstacles([(0, 0); 0]).unwrap();
    assert_eq!(planner.cost(&query), Ok(Answer::Found(2.into())));
}

/// A planner on rooms, and whether it has been prepared.
fn rooms(rules: &str) -> (Planner, Arc<AtomicBool>) {
    let mut map =
        Map::from(Generator::new(200, 200).unwrap().family(Family::Rooms).grid(0).unwrap());
    if rules == "rod" {
        (0..200).for_each(|col| map.set_weight((100, col), 9.into()).unwrap());
    }
    let prepared = Arc::new(AtomicBool::new(false));
    let heard = Arc::clone(&prepared);
    let control = Control::new().on_progress(move |progress| {
        heard.fetch_or(progress.stage == "joining", Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    (Planner::under(&map, &preset(rules), &control).unwrap(), prepared)
}

#[test]
fn queries_that_share_an_end_need_no_preparation_and_have_the_same_costs() {
    for name in ["domino", "rod", "octile", "snake"] {
        let ((planner, prepared), alone) = (rooms(name), rooms(name).0);
        let place = |index: i32| Start::at(index * 37 % 200, index * 91 % 200);
        let mut queries: Vec<Query> = (0..300)
            .map(|index| match index % 3 {
                0 => Query::new().start(Start::at(2, 2)).goal(place(index)),
                1 => Query::new().start(place(index)).goal(Goal::cover(196, 196)),
                _ => Query::new().start(place(index)).goal(Goal::cover(196, 196)).within(150),
            })
            .collect();
        queries[7] = queries[7].clone().obstacle((195, 196));
        let mut asked = queries.iter();
        let each = |answer: Answer| {
            let query = asked.next().unwrap();
            let expected = alone.cost(query).unwrap();
            assert_eq!(reason(&answer), reason(&expected), "{name}: {query:?}");
            assert_route(&alone.puzzle(query).unwrap(), answer, expected.found());
            Ok::<(), Error>(())
        };
        planner.solve_each(&queries, 2, each).unwrap();
        assert!(asked.next().is_none() && !prepared.load(Ordering::Relaxed), "{name}");
    }
}

#[test]
fn a_matrix_has_the_cost_from_each_station_to_each() {
    let (mut planner, _) = rooms("rod");
    planner.set_obstacles([(20, 22)]).unwrap();
    let pose = planner.rules().poses()[0].clone();
    let stations: Vec<Placement> = (0..12).map(|it| pose.at(it * 16 + 4, it * 67 % 190)).collect();
    let (query, mut costs) = (Query::new().obstacle((4, 4)), Vec::new());
    let keep = |cost| {
        costs.push(cost);
        Ok::<(), Error>(())
    };
    planner.cost_matrix(&query.clone().starts(stations.clone()), 0, keep).unwrap();
    let pairs = stations.iter().flat_map(|from| stations.iter().map(move |to| (*from, *to)));
    let alone = pairs.map(|(from, to)| planner.cost(&query.clone().start(from).goal(to)).unwrap());
    assert_eq!(costs, alone.collect::<Vec<_>>());
    assert!((1..12).any(|station| costs[station] != costs[12 * station]));
}
