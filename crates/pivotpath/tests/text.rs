//! Puzzles and moves as text, written and read back.

use pivotpath::read::{self, Options};
use pivotpath::{Goal, Grid, Map, Puzzle, Query, Rules, Start, Verdict, Weight};
use pivotpath_core::testing::puzzle;

#[test]
fn a_puzzle_is_written_as_it_was_read() {
    for (preset, text) in [("bloxorz", "XE#\n.EO\n"), ("snake", "S.#\nS.G\n")] {
        let rules = Rules::preset(preset).unwrap();
        let map = read::map(text.as_bytes(), &Options::new().rules(&rules)).unwrap();
        assert_eq!(Puzzle::new(map, &rules, &Query::new()).unwrap().to_string(), text);
    }
}

#[test]
fn weights_are_written_and_no_mark_hides_one() {
    let mut map = Map::from(Grid::from_rows(&[[0, 0, 1], [0, 0, 0]]).unwrap());
    map.set_weight((1, 2), "2.5".parse::<Weight>().unwrap()).unwrap();
    let puzzle = Puzzle::new(map, &Rules::snake(), &Query::new()).unwrap();
    assert_eq!(puzzle.to_string(), "[S, S, -1]\n[1, 1, 2.5]\n");
}

#[test]
fn written_weights_are_read_back() {
    let (rules, options) = (Rules::preset("point").unwrap(), Options::new().weights(true));
    for text in ["[2, 2]\n[1, 1]\n[1, G]\n", "[S]\n[12]\n[G]\n", "[-1, -1]\n[0, 0.5]\n"] {
        let map = read::map(text.as_bytes(), &options).unwrap();
        assert_eq!(Puzzle::new(map, &rules, &Query::new()).unwrap().to_string(), text);
    }
}

#[test]
fn an_end_that_marks_would_misstate_is_left_out() {
    let written = |preset, query: Query| {
        let grid = Grid::from_rows(&[[0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]).unwrap();
        Puzzle::new(grid, &Rules::preset(preset).unwrap(), &query).unwrap().to_string()
    };
    assert_eq!(written("snake", Query::new().start(Start::at(0, 1))), "..#..\n...GG\n");
    assert_eq!(written("snake", Query::new().goal(Goal::at(0, 0))), "SS#..\n.....\n");
    assert_eq!(written("domino", Query::new()), "SS#..\n.....\n");
    let facing_west = Query::new().start(Start::at(0, 0).pose("west"));
    assert_eq!(written("robot", facing_west), "..#GG\n...GG\n");
}

#[test]
fn a_list_of_any_length_is_replayed_as_it_is_read() {
    let text = "cw, rotate counterclockwise\r\n".repeat(100_000) + "down";
    let check = puzzle("snake", &["..", ".."]).check_pieces(read::moves(text.as_bytes())).unwrap();
    assert_eq!((check.verdict(), check.cost()), (Verdict::Longer, 200_001.into()));
}

#[test]
fn of_the_poses_that_goal_marks_fit_those_count_that_the_rules_end_in() {
    let robot = Rules::preset_toml("robot").unwrap();
    let goals = |line: &str, text: &str| {
        let rules = Rules::from_toml(&format!("{line}\n{robot}")).unwrap();
        let map = read::map(text.as_bytes(), &Options::new()).unwrap();
        let puzzle = Puzzle::new(map, &rules, &Query::new()).unwrap();
        let names = puzzle.goals().iter().map(|goal| rules.pose(goal.pose).name());
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(goals("", "..GG\n..GG"), "east south west north");
    assert_eq!(goals("goal = 'south'", "..GG\n..GG"), "south");
    assert_eq!(goals("goal = ['west', 'south']", "..GG\n..GG"), "south west");
    assert_eq!(goals("goal = ['west', 'south']", "....\n...."), "south west");
    for line in ["goal = []", "goal = ['west', 3]", "goal = ['west', 'up']"] {
        let error = Rules::from_toml(&format!("{line}\n{robot}")).unwrap_err();
        assert_eq!(error.place().map(pivotpath::Place::line), Some(1), "{line}");
    }
}

#[test]
fn one_row_of_weights_reads_back() {
    let (text, rules) = ("[[S, 12, G]]\n", Rules::preset("point").unwrap());
    let map = read::map(text.as_bytes(), &Options::new().weights(true)).unwrap();
    assert_eq!(Puzzle::new(map, &rules, &Query::new()).unwrap().to_string(), text);
}
