//! Counts against a plain enumeration of routes.

use std::collections::BTreeSet;

use super::*;
use crate::model::Placement;
use crate::solve::Count;
use crate::support::ErrorKind;
use crate::testing::{EXAMPLE, puzzle, seeded};

/// Walks every route, or every one of the least cost, one by one.
struct Enumeration<'a> {
    puzzle: &'a Puzzle,
    most: Option<Cost>,
    path: Vec<Placement>,
    /// The states on the path that a cycle leads back to.
    looped: BTreeSet<Placement>,
    is_infinite: bool,
    steps_left: u32,
}

impl Enumeration<'_> {
    /// `None` if there are too many to walk.
    fn routes(&mut self, at: Placement, cost: Cost, costs: &Costs) -> Option<u64> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if self.most.is_some_and(|most| cost > most || cost > costs[&at]) {
            return Some(0);
        }
        if self.path.contains(&at) {
            self.looped.insert(at);
            return Some(0);
        }
        self.path.push(at);
        let (puzzle, mut routes) = (self.puzzle, u64::from(self.puzzle.is_goal(at)));
        for (step, next) in puzzle.legal_moves(at) {
            routes += self.routes(next, cost + puzzle.move_cost(at, step), costs)?;
        }
        self.path.pop();
        self.is_infinite |= self.looped.remove(&at) && routes > 0;
        Some(routes)
    }
}

type Costs = std::collections::BTreeMap<Placement, Cost>;

fn right_and_down() -> Rules {
    let builder = Rules::builder().pose("dot", "#").add_move(Move::named("right").offset(0, 1));
    builder.add_move(Move::named("down").offset(1, 0)).build().unwrap()
}

fn open(rows: usize, cols: usize, rules: &Rules) -> Puzzle {
    Puzzle::new(Grid::new(rows, cols).unwrap(), rules, &Query::new()).unwrap()
}

#[test]
fn counts_agree_with_a_plain_enumeration() {
    // For cheapest routes and for all: how often there were several, and infinitely many.
    let (rng, mut seen) = (&mut seeded(14), [[0; 2]; 2]);
    for round in 0..1500 {
        let rules = match round % 12 {
            index @ 0..4 => preset(["snake", "domino", "octile", "point"][index]),
            4 => right_and_down(),
            _ => any_rules(rng),
        };
        let [rows, cols] = [0; 2].map(|_| rng.random_range(2..7));
        let mut map = Map::from(noise(rng, rows, cols, 0.08));
        if rng.random_bool(0.4) {
            let palette = any_palette(rng, &rules);
            let weight = |_| palette[rng.random_range(0..palette.len())];
            map.set_weights(&(0..rows * cols).map(weight).collect::<Vec<_>>()).unwrap();
        }
        let query = any_query(rng, map.grid(), &rules);
        let puzzle = Puzzle::new(map, &rules, &query).unwrap();
        let Some(optimum) = reference::cost(&puzzle) else {
            assert_eq!([puzzle.count(), puzzle.count_all()], [Ok(0.into()), Ok(0.into())]);
            continue;
        };
        for (most, counted) in [(Some(optimum), puzzle.count()), (None, puzzle.count_all())] {
            let (path, looped) = Default::default();
            let mut walk = Enumeration {
                puzzle: &puzzle,
                most,
                path,
                looped,
                is_infinite: false,
                steps_left: 3000,
            };
            let routes = walk.routes(puzzle.start(), Cost::ZERO, &reference::costs(&puzzle));
            let expected = match routes {
                _ if walk.is_infinite => Err(true),
                Some(routes) => Ok(Count::from(routes)),
                None => continue,
            };
            seen[usize::from(most.is_none())][usize::from(walk.is_infinite)] +=
                u32::from(walk.is_infinite || routes > Some(1));
            assert_eq!(
                counted.map_err(|it| it.message().contains("a cycle")),
                expected,
                "{puzzle:?}"
            );
        }
    }
    assert!(seen.as_flattened().iter().all(|&cases| cases >= 20), "{seen:?}");
}

#[test]
fn the_example_has_nine_cheapest_routes_and_can_spin_for_ever() {
    let example = puzzle("snake", &EXAMPLE);
    assert_eq!(example.count(), Ok(9.into()));
    let error = example.count_all().unwrap_err();
    assert!(error.kind() == ErrorKind::Query && error.message().contains("cw` from"), "{error}");
}

#[test]
fn an_open_grid_has_a_binomial_number_of_routes() {
    let routes = open(101, 101, &right_and_down()).count_all().unwrap();
    assert_eq!(routes.to_string(), "90548514656103281165404177077484163874504589675413336841320");
    assert_eq!((routes.digits(), routes.to_u64()), (59, None));
    assert_eq!(open(101, 102, &Rules::snake()).count(), Ok(routes));
}

#[test]
fn a_count_is_the_number_that_it_was_made_from() {
    let numbers = [0, 9, 10_u64.pow(18) - 1, 10_u64.pow(18), u64::MAX];
    assert!(numbers.map(Count::from).is_sorted_by(|less, more| less < more));
    for (number, count) in numbers.map(|number| (number, Count::from(number))) {
        let text = number.to_string();
        assert_eq!(
            (count.to_u64(), count.digits(), count.to_string()),
            (Some(number), text.len(), text)
        );
    }
}

#[test]
fn counting_keeps_its_limits_and_can_be_cancelled() {
    let snake = open(101, 102, &Rules::snake());
    let digits =
        |most| crate::solve::count::count(&snake, true, most).map_err(|it| it.kind()).err();
    assert_eq!((digits(59), digits(58)), (None, Some(ErrorKind::Limit)));

    let tight = snake.clone().with_control(&Control::new().max_memory(200_000));
    assert_eq!(tight.count().unwrap_err().kind(), ErrorKind::Limit);
    let stop = |stage| {
        if stage == "counting" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let stopped = snake.with_control(&Control::new().on_progress(move |it| stop(it.stage)));
    assert_eq!(stopped.count().unwrap_err().kind(), ErrorKind::Cancelled);
}
