//! Stored values come back equal, and damaged ones do no harm.

use std::fmt::Debug;

use pivotpath::read::{self, Options};
use pivotpath::stored::Stored;
use pivotpath::{Cart, Frame, Goal, Grid, Location, Map, Piece, Puzzle, Query, Rules, Start};

/// Checks the round trip, and gives the values that are restored with one byte changed.
fn mutants<'a, T: Stored + PartialEq + Debug>(value: &T, context: T::Context<'a>) -> Vec<T>
where
    T::Context<'a>: Copy,
{
    let bytes = value.store();
    assert_eq!(&T::restore(&bytes, context).unwrap(), value);
    assert!((0..bytes.len()).all(|len| T::restore(&bytes[..len], context).is_err()));
    assert!(T::restore(&[&bytes[..], &[0]].concat(), context).is_err());
    let changes = (0..bytes.len()).flat_map(|at| [1, 0x80, 0xff].map(|bits| (at, bits)));
    let restored = changes.filter_map(|(at, bits)| {
        let mut bytes = bytes.clone();
        bytes[at] ^= bits;
        T::restore(&bytes, context).ok()
    });
    restored.collect()
}

fn puzzles() -> [Puzzle; 2] {
    let bloxorz = Rules::preset("bloxorz").unwrap();
    let mut level = read::map(b"X..E..O\n......#", &Options::new().rules(&bloxorz)).unwrap();
    level.set_weight((1, 1), 3.into()).unwrap();
    let frame = Frame::new(0.5, Location { x: -1.0, y: 2.0, yaw: 0.0 }).unwrap();
    let hall = Map::from(Grid::new(7, 9).unwrap()).with_frame(frame);
    let cart = Cart::new(1.2, 0.4).headings(4).rules(&frame).unwrap();
    let from = Start::near(Location { x: 0.3, y: 3.7, yaw: 80.0 });
    let level_query = Query::new().goal(Goal::cover(1, 4));
    [
        Puzzle::new(level, &bloxorz, &level_query).unwrap(),
        Puzzle::new(hall, &cart, &Query::new().start(from).goal(Goal::near(2.0, 3.7))).unwrap(),
    ]
}

#[test]
fn rules_of_every_kind_come_back_equal() {
    let presets = Rules::preset_names().map(|name| Rules::preset(name).unwrap());
    for rules in presets.chain(["##./.##".parse::<Piece>().unwrap().rules().unwrap()]) {
        assert_eq!(Rules::restore(&rules.store(), ()).unwrap(), rules);
    }
}

#[test]
fn a_damaged_value_is_refused_or_still_works() {
    for puzzle in puzzles() {
        let (map, rules, ends) = (puzzle.map(), puzzle.rules(), puzzle.store());
        let route = puzzle.solve().unwrap().found().unwrap();
        for route in mutants(&route, &puzzle) {
            assert!(puzzle.is_goal(route.path().last().unwrap()));
        }
        let mut maps = mutants(map, map.grid());
        let grids = mutants(map.grid(), ());
        maps.extend(grids.iter().filter_map(|grid| Map::restore(&map.store(), grid).ok()));
        let other_rules = mutants(rules, ());
        let settings = maps.iter().map(|map| (map, rules));
        let settings = settings.chain(other_rules.iter().map(|rules| (map, rules)));
        let restored = settings.filter_map(|setting| Puzzle::restore(&ends, setting).ok());
        for puzzle in restored.chain(mutants(&puzzle, (map, rules))) {
            let route = puzzle.solve().unwrap().found();
            assert!(route.is_none_or(|route| route.path().all(|at| puzzle.fits(at))));
        }
    }
}

#[test]
fn a_route_that_only_comes_near_comes_back_equal() {
    let grid = Grid::from_rows(&[[0, 0, 0, 1, 0, 0]]).unwrap();
    let puzzle = Puzzle::new(grid, &Rules::snake(), &Query::new().nearest()).unwrap();
    let route = puzzle.solve().unwrap().found().unwrap();
    let restored = Puzzle::restore(&puzzle.store(), (puzzle.map(), puzzle.rules())).unwrap();
    assert_eq!(pivotpath::Route::restore(&route.store(), &restored).unwrap(), route);
    assert!(!route.arrived());
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let mut bytes = Grid::new(1, 1).unwrap().store();
    bytes[0] = 5;
    let error = Grid::restore(&bytes, ()).unwrap_err();
    assert_eq!(error.message(), "this pivotpath reads stored values of formats 1 to 4, not 5");
}
