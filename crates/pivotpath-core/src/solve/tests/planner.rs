use super::*;
use crate::generate::{Family, Generator};
use crate::support::{Error, ErrorKind};

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_prepared_planner_agrees_for_any_rules(mut rng in rng()) {
        let (map, rules) = any_setting(&mut rng);
        let planner = Planner::new(map.clone(), &rules).unwrap();
        planner.prepare().unwrap();
        for _ in 0..6 {
            let query = any_query(&mut rng, map.grid(), &rules);
            let puzzle = Puzzle::new(map.clone(), &rules, &query).unwrap();
            assert_route(&puzzle, planner.solve(&query).unwrap(), reference::cost(&puzzle));
        }
    }
}

/// Queries with ends that are free, and that no two share.
fn maze_queries(count: usize) -> (Planner, Vec<Query>) {
    let maze = Generator::new(63, 63).unwrap().family(Family::Maze).grid(0).unwrap();
    let planner = Planner::new(maze, &preset("domino")).unwrap();
    let query = |index: i32| {
        Query::new()
            .start(Start::at(index * 7 % 61, index * 11 % 59))
            .goal(Goal::at(62 - index * 13 % 53, 60 - index * 17 % 47))
    };
    let is_free = |query: &Query| planner.puzzle(query).unwrap().blockage().is_none();
    let queries = (0..).map(query).filter(is_free).take(count).collect();
    (planner, queries)
}

fn routes(planner: &Planner, queries: &[Query], threads: usize) -> Result<Vec<Answer>, Error> {
    let mut answers = Vec::new();
    planner.solve_each(queries, threads, |answer| {
        answers.push(answer);
        Ok::<(), Error>(())
    })?;
    Ok(answers)
}

#[test]
fn a_batch_gives_the_same_routes_in_order_on_any_number_of_threads() {
    let (planner, queries) = maze_queries(200);
    let answers = routes(&planner, &queries, 1).unwrap();
    for (query, answer) in queries.iter().zip(&answers) {
        assert_eq!(*answer, planner.solve(query).unwrap());
    }
    for threads in [0, 2, 7] {
        assert_eq!(routes(&maze_queries(0).0, &queries, threads).unwrap(), answers);
    }
}

#[test]
fn a_batch_prepares_only_when_that_pays() {
    for (count, prepared) in [(10, false), (200, true)] {
        let (planner, queries) = maze_queries(count);
        routes(&planner, &queries, 1).unwrap();
        assert_eq!(format!("{planner:?}").contains("prepared: true"), prepared);
    }
}

#[test]
fn a_batch_goes_on_unprepared_where_preparing_would_pass_the_memory_limit() {
    let (planner, queries) = maze_queries(200);
    let planner = planner.with_control(&Control::new().max_memory(200_000));
    assert_eq!(planner.prepare().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(routes(&planner, &queries, 2).unwrap().len(), 200);
}

#[test]
fn a_batch_ends_at_a_bad_query_or_when_cancelled() {
    let (planner, mut queries) = maze_queries(20);
    queries[9] = Query::new().goal(Goal::at(99, 0));
    assert_eq!(routes(&planner, &queries, 3).unwrap_err().kind(), ErrorKind::Query);
    let planner = planner.with_control(&impatient());
    for threads in [1, 3] {
        assert_eq!(
            routes(&planner, &queries[..9], threads).unwrap_err().kind(),
            ErrorKind::Cancelled
        );
    }
}

#[test]
fn a_query_between_components_ends_at_once() {
    let halves = grid_where(400, 400, |row, _| row == 200);
    let planner = Planner::new(halves, &preset("domino")).unwrap();
    planner.prepare().unwrap();
    let planner = planner.with_control(&impatient());
    assert_eq!(planner.solve(&Query::new()), Ok(Answer::UNREACHABLE));
}

#[test]
fn landmarks_lead_through_a_maze_that_a_plain_search_floods() {
    for rules in ["domino", "king"].map(preset) {
        let mut maze = Generator::new(511, 511).unwrap().family(Family::Maze).grid(0).unwrap();
        // The first placement of all is then in a component of its own.
        (0..3).for_each(|col| maze.set((1, col), true).unwrap());
        maze.set((0, 2), true).unwrap();
        let query = Query::new().start(Start::at(508, 0)).goal(Goal::at(0, 508));
        let planner = Planner::new(maze, &rules).unwrap();
        let expected = planner.cost(&query).unwrap();
        let planner = planner.with_control(&impatient());
        assert_eq!(planner.cost(&query).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(planner.prepare().unwrap_err().kind(), ErrorKind::Cancelled);
        let planner = planner.with_control(&Control::new());
        planner.prepare().unwrap();
        assert_eq!(planner.with_control(&impatient()).cost(&query), Ok(expected));
    }
}
