use serde_json::json;

use crate::harness::{EXAMPLE, Folder, pivotpath};

const OPEN: &str = "[[0,0],[0,0]]";

#[test]
fn only_an_optimal_list_has_status_zero() {
    for (moves, status, said) in [
        ("down", 0, "optimal"),
        ("cw,ccw,down", 1, "longer: 3 moves, which is 2 more"),
        ("cw", 1, "unfinished"),
        ("down,down", 1, "illegal: move 2"),
    ] {
        let run = pivotpath(&format!("check --moves {moves}"), OPEN);
        assert!(run.status == Some(status) && run.out.starts_with(said), "{run:?}");
    }
}

#[test]
fn json_names_the_illegal_move_and_the_cell_in_its_way() {
    assert_eq!(
        pivotpath("check --json --moves right,down", EXAMPLE).json(),
        [
            json!({"file": "-", "index": 0, "verdict": "illegal", "cost": 1, "optimum": 11, "step": 1, "cell": {"row": 1, "col": 1}})
        ]
    );
}

#[test]
fn what_solve_prints_is_optimal_under_any_rules() {
    let folder = Folder::new().with("level", "......\n......\n..#...\n......\n......\n");
    for flags in ["", "--rules octile", "--rules robot", "--piece ##/#. --turn-cost 0.5"] {
        let solved = folder.pivotpath(&format!("solve level --moves {flags}"), "");
        let run = folder.pivotpath(&format!("check level --moves-file - {flags}"), solved.answer());
        assert!(run.answer().starts_with("optimal"), "{run:?}");
    }
}

#[test]
fn a_list_that_cannot_be_read_is_no_verdict() {
    let folder = Folder::new().with("mine.txt", "down\njump\n");
    for (flags, parts) in [
        ("--moves-file mine.txt", &["move 2", "`jump`", "mine.txt", "ccw, cw"][..]),
        ("--moves-file missing.txt", &["missing.txt"]),
        ("--moves-file -", &["a file each"]),
        ("", &["--moves"]),
    ] {
        folder.pivotpath(&format!("check {flags}"), OPEN).refused(parts);
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_fault() {
    let folder = Folder::new().with("level", OPEN);
    let (_, writer) = std::io::pipe().unwrap();
    let mut check = folder.command(crate::harness::BINARY);
    let run = check.args(["check", "level", "--moves", "cw"]).stdout(writer).output().unwrap();
    assert_eq!((run.status.code(), &*run.stderr), (Some(1), &b""[..]));
}
