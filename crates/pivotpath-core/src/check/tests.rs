use super::*;
use crate::model::{Map, Move, Query, Rules};
use crate::testing::{EXAMPLE, grid, puzzle};

const BEST: &str = "right right cw right down down down down ccw right down";

fn said(picture: &[&str], moves: &str) -> String {
    puzzle("snake", picture).check_text(moves).unwrap().to_string()
}

#[test]
fn a_list_is_read_however_it_was_pasted() {
    let names: Vec<&str> = BEST.split(' ').collect();
    let json = format!("{names:?}");
    let python = json.replace('"', "'");
    for text in [&names.join(",\r\n"), &json, &python, &format!("\u{feff}11\n{BEST}\n")] {
        assert_eq!(said(&EXAMPLE, text), "optimal: 11 moves", "{text}");
    }
}

#[test]
fn the_puzzles_own_words_are_moves() {
    let page = "[right, right, rotate clockwise, right, down, down, down, down, \
            rotate counterclockwise, right, down].";
    let other = page.replace("rotate counter", "Turn counter-").replace("down", "'move down'");
    for text in [page, &other] {
        assert_eq!(said(&EXAMPLE, text), "optimal: 11 moves", "{text}");
    }
    let open = puzzle("snake", &["..", ".."]);
    assert_eq!(open.check(["rotate clockwise", "ccw"]).unwrap().cost(), 2.into());
    for (text, unknown) in [("rotate", "`rotate`"), ("turn right", "`turn right`")] {
        assert!(open.check_text(text).unwrap_err().message().contains(unknown), "{text}");
    }
}

#[test]
fn a_name_wins_over_decoration() {
    let builder = Rules::builder().pose("dot", "#");
    let moves = [Move::named("2").offset(0, 2), Move::named("R'").offset(0, 1)];
    let rules =
        moves.into_iter().fold(builder, crate::model::RulesBuilder::add_move).build().unwrap();
    let puzzle = Puzzle::new(grid(&["...."]), &rules, &Query::new()).unwrap();
    assert_eq!(puzzle.check_text(r#"["2", "R'"]"#).unwrap().verdict(), Verdict::Optimal);
}

#[test]
fn legal_moves_may_be_longer_or_stop_short() {
    assert_eq!(
        said(&["..", ".."], "cw ccw down"),
        "longer: 3 moves, which is 2 more than the optimum of 1"
    );
    assert_eq!(
        said(&["..", ".."], "cw"),
        "unfinished: after 1 move the piece is at 0,0,vertical; the optimum is 1"
    );
}

#[test]
fn the_first_illegal_move_is_named_with_what_is_in_its_way() {
    for (moves, expected) in [
        ("cw down", "move 1, `cw` from 0,0,horizontal, needs cell 1,1, which is blocked"),
        ("right right", "move 2, `right` from 0,1,horizontal, needs room outside the grid"),
        ("ccw", "move 1, `ccw` from 0,0,horizontal, is not a move of that pose"),
    ] {
        assert_eq!(said(&["...", ".#.", "..."], moves), format!("illegal: {expected}"));
    }
}

#[test]
fn a_pose_may_not_land_on_a_cell_that_it_avoids() {
    let mut map = Map::from(grid(&["..", ".."]));
    map.avoid("vertical", (1, 0)).unwrap();
    let puzzle = Puzzle::new(map, &Rules::snake(), &Query::new()).unwrap();
    assert_eq!(puzzle.check(["cw"]).unwrap().cell(), Some(Cell::new(1, 0)));
}

#[test]
fn nothing_is_optimal_from_a_blocked_start() {
    let blocked = puzzle("snake", &["#."]);
    assert_eq!(blocked.check_text("-1\n\n").unwrap().verdict(), Verdict::Unfinished);
    let check = blocked.check(["right"]).unwrap();
    assert_eq!((check.step(), check.cell()), (Some(0), Some(Cell::new(0, 0))));
}

#[test]
fn an_unknown_name_is_an_error_even_after_an_illegal_move() {
    assert_eq!(
        puzzle("snake", &EXAMPLE).check(["down", "up"]).unwrap_err().to_string(),
        "move 2 is `up`, but the rules have no such move; choose from ccw, cw, down, right"
    );
}

#[test]
fn json_counts_steps_from_zero() {
    let check = puzzle("snake", &EXAMPLE).check(["right", "down"]).unwrap();
    assert_eq!(
        serde_json::to_string(&check).unwrap(),
        r#"{"verdict":"illegal","cost":1,"optimum":11,"step":1,"cell":{"row":1,"col":1}}"#
    );
}
