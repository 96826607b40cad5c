//! Grids, starts, goals and the reasons for -1.

use pivotpath::read::{self, Options};
use pivotpath::{
    Answer, Cell, ErrorKind, Goal, Grid, Map, Puzzle, Query, Reason, Result, Rules, Start,
    minimum_moves,
};

fn puzzle(preset: &str, picture: &[&str], query: &Query) -> Result<Puzzle> {
    let rules = Rules::preset(preset)?;
    Puzzle::new(
        read::map(picture.join("\n").as_bytes(), &Options::new().rules(&rules))?,
        &rules,
        query,
    )
}

/// The start, and then the goals.
fn ends(preset: &str, picture: &[&str], query: &Query) -> String {
    let puzzle = puzzle(preset, picture, query).unwrap();
    let ends = std::iter::once(puzzle.start()).chain(puzzle.goals().iter().copied());
    ends.map(|at| format!("{},{}", at.cell(), puzzle.rules().pose(at.pose).name()))
        .collect::<Vec<_>>()
        .join(" ")
}

fn why(picture: &[&str], query: &Query) -> (Reason, Option<Cell>) {
    match puzzle("snake", picture, query).unwrap().solve().unwrap() {
        Answer::NoRoute(why) => (why.reason, why.cell),
        Answer::Found(route) => panic!("{route:?}"),
    }
}

#[test]
fn rows_of_any_numbers_are_packed_at_every_length() {
    for cols in 1..200 {
        let row: Vec<u8> = (0..cols).map(|col| u8::from(col % 3 == 0 || col % 7 == 0)).collect();
        let grid = Grid::from_rows(&[&row]).unwrap();
        assert!(row.iter().zip(0..).all(|(&cell, col)| grid.is_blocked((0, col)) == (cell == 1)));
        assert_eq!(
            Grid::from_rows(&[row.iter().map(|&cell| f64::from(cell)).collect::<Vec<_>>()])
                .unwrap(),
            grid
        );
        let mut wide: Vec<i64> = row.iter().map(|&cell| cell.into()).collect();
        assert_eq!(Grid::from_rows(&[&wide]).unwrap(), grid);
        wide[cols - 1] = 256;
        assert!(
            Grid::from_rows(&[&wide])
                .unwrap_err()
                .message()
                .contains(&format!("column {} holds 256", cols - 1))
        );
    }
}

#[test]
fn bad_rows_are_refused_with_their_place() {
    let message = |result: Result<_>| result.unwrap_err().to_string();
    assert!(message(minimum_moves(&[vec![0, 0], vec![0]])).contains("row 1 has 1 cells"));
    assert!(message(minimum_moves(&[[0, 0], [0, -1]])).contains("row 1, column 1 holds -1"));
    assert!(message(minimum_moves(&[[0.0, f32::NAN]])).contains("NaN"));
    assert!(message(minimum_moves::<u8>(&[[]])).contains("empty"));
    assert!(Grid::new(1, 1 << 20).is_ok());
    assert_eq!(Grid::new(1, (1 << 20) + 1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Grid::new(1 << 20, 1 << 20).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_default_ends_are_flush_in_the_corners() {
    assert_eq!(
        ends("snake", &["....", "....", "...."], &Query::new()),
        "0,0,horizontal 2,2,horizontal"
    );
    assert_eq!(
        ends("domino", &["....", "....", "...."], &Query::new()),
        "0,0,horizontal 1,3,vertical 2,2,horizontal"
    );
}

#[test]
fn marks_override_the_corners_and_a_query_overrides_marks() {
    let picture = [".S..", ".S.G", "...G"];
    assert_eq!(ends("snake", &picture, &Query::new()), "0,1,vertical 1,3,vertical");
    let query = Query::new().start(Start::at(1, 0)).goal(Goal::at(2, 1).pose("any"));
    assert_eq!(ends("snake", &picture, &query), "1,0,horizontal 2,1,horizontal 2,1,vertical");
}

#[test]
fn a_lone_mark_places_the_start_pose_or_is_to_be_covered() {
    assert_eq!(
        ends("snake", &[".S..", "..G.", "...."], &Query::new()),
        "0,1,horizontal 0,2,vertical 1,1,horizontal 1,2,horizontal 1,2,vertical"
    );
}

#[test]
fn marks_in_a_shape_that_poses_share_start_in_the_first_and_end_in_any() {
    assert_eq!(
        ends("robot", &["SSGG", "SSGG"], &Query::new()),
        "0,0,east 0,2,east 0,2,south 0,2,west 0,2,north"
    );
    let error = puzzle("snake", &["S.S", "..."], &Query::new()).unwrap_err();
    assert!(error.message().contains("from cell 0,0 to cell 0,2"));
}

#[test]
fn a_blocked_end_is_an_answer_that_names_the_cell() {
    let cell = |row, col| Some(Cell::new(row, col));
    assert_eq!(why(&[".#", "#."], &Query::new()), (Reason::StartBlocked, cell(0, 1)));
    assert_eq!(why(&["..", "#."], &Query::new()), (Reason::GoalBlocked, cell(1, 0)));
    assert_eq!(why(&[".", "."], &Query::new()), (Reason::StartBlocked, None));
    assert_eq!(
        why(&["...", "..."], &Query::new().goal(Goal::at(1, 2))),
        (Reason::GoalBlocked, None)
    );
    assert_eq!(
        why(&["..#", "..#"], &Query::new().goal(Goal::cover(1, 2))),
        (Reason::GoalBlocked, cell(1, 2))
    );
    assert_eq!(why(&["...", ".#.", "..."], &Query::new()), (Reason::NoRoute, None));
}

#[test]
fn a_coordinate_outside_is_an_error_with_a_hint_if_swapping_would_fit() {
    let help = |start: &str| {
        let error = puzzle(
            "snake",
            &["....", "...."],
            &Query::new().start(start.parse::<Start>().unwrap()),
        )
        .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Query);
        error.help().unwrap().to_owned()
    };
    assert!(help("3,0").contains("0,3 would fit"));
    assert!(help("2,4").contains("0,0 to 1,3") && help("-1,0").contains("0,0 to 1,3"));
    assert!(help("0,0,upright").contains("horizontal, vertical"));
}

#[test]
fn a_turn_needs_the_diagonal_cell() {
    let legal = |picture| {
        let puzzle = puzzle("snake", picture, &Query::new()).unwrap();
        puzzle
            .legal_moves(puzzle.start())
            .map(|(step, _)| step.name())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(legal(&["...", "..."]), "right down cw");
    assert_eq!(legal(&["...", ".#."]), "right");
    assert_eq!(legal(&["#..", "..."]), "");
}

#[test]
fn a_pose_may_pass_a_cell_that_it_may_not_rest_on() {
    let cost = |row| puzzle("bloxorz", &[row], &Query::new()).unwrap().cost().unwrap().found();
    assert_eq!((cost("XEE.EEO"), cost("X..E..O")), (Some(4.into()), None));
}

#[test]
fn a_row_is_replaced_whole() {
    let mut grid = pivotpath::Grid::from_rows(&[[1, 1, 0], [1, 1, 0]]).unwrap();
    grid.set_row(1, &[false, true, true]).unwrap();
    assert_eq!(grid.to_string(), "##.\n.##\n");
    assert!(grid.set_row(2, &[0, 0, 0]).is_err());
    assert!(grid.set_row(0, &[0, 0]).is_err());
}

#[test]
fn a_cell_outside_cannot_be_set_avoided_or_covered() {
    let mut grid = Grid::new(2, 3).unwrap();
    assert_eq!(grid.set((0, 3), true).unwrap_err().kind(), ErrorKind::Query);
    let mut map = Map::from(grid.clone());
    assert!(map.avoid("vertical", (2, 0)).is_err());
    assert_eq!(map, grid.into());
    assert!(puzzle("snake", &["...", "..."], &Query::new().goal(Goal::cover(0, 3))).is_err());
}

#[test]
fn cells_to_avoid_must_be_for_a_pose_of_the_rules() {
    let mut map = Map::from(Grid::new(2, 3).unwrap());
    map.avoid("upright", (0, 0)).unwrap();
    let error = Puzzle::new(map, &Rules::snake(), &Query::new()).unwrap_err();
    assert!(error.message().contains("no pose `upright`"));
}

#[test]
fn a_goal_that_is_asked_for_twice_counts_once() {
    let asking = |query: Query| puzzle("snake", &["...", "..."], &query).unwrap();
    assert_eq!(
        asking(Query::new().goal(Goal::at(1, 1)).goal(Goal::at(1, 1))),
        asking(Query::new())
    );
    assert_ne!(asking(Query::new().goal(Goal::at(1, 0))), asking(Query::new()));
}
