use serde_json::json;

use crate::harness::{EXAMPLE, Folder, pivotpath};

#[test]
fn the_example_takes_eleven_moves_and_nothing_else_is_said() {
    let run = pivotpath("solve", EXAMPLE);
    assert_eq!((run.answer(), &*run.err), ("11\n", ""));
}

#[test]
fn each_grid_gets_a_line_and_with_moves_two() {
    let grids = "[[0,0,0],[1,0,0]]\n[[0,0],[1,0]]\n[[0,0]]\n[[0]]";
    assert_eq!(pivotpath("solve", grids).answer(), "2\n-1\n0\n-1\n");
    assert_eq!(pivotpath("solve --moves", grids).answer(), "2\nright down\n-1\n\n0\n\n-1\n\n");
}

#[test]
fn json_holds_the_route_or_the_reason() {
    let at = |row: i32| json!({"row": row, "col": 0, "pose": "horizontal"});
    assert_eq!(
        pivotpath("solve --json", "[[0,0],[0,0]] [[0,1],[0,0]]").json(),
        [
            json!({"file": "-", "index": 0, "reachable": true, "cost": 1, "moves": ["down"], "path": [at(0), at(1)]}),
            json!({"file": "-", "index": 1, "reachable": false, "cost": null, "reason": "start-blocked", "cell": {"row": 0, "col": 1}}),
        ]
    );
}

#[test]
fn a_blocked_goal_is_an_answer_with_a_note() {
    let run = pivotpath("solve", "000\n001\n");
    assert_eq!(run.answer(), "-1\n");
    assert!(run.err.contains("goal: cell 1,2"), "{run:?}");
}

#[test]
fn flags_choose_the_piece_and_its_ends() {
    let open = ".....\n".repeat(5);
    for (flags, cost) in [
        ("--start 1,1,vertical --goal 2,2,any", "2"),
        ("--goal 2,2,vertical", "5"),
        ("--cover 4,0 --cover 0,3", "2"),
        ("--rules octile --goal 1,3", "3.414213562"),
        ("--rules point --goal 1,3", "4"),
        ("--piece 1x3 --start 2,1 --goal 1,2,south --turn-cost 0.25", "0.25"),
        ("--piece ##/#. --turn none --drive forward --goal 1,0", "-1"),
        ("--cart 0.2x0.1 --resolution 0.1 --from 0.15,0.25,0 --to 0.35,0.25", "0.2"),
    ] {
        assert_eq!(pivotpath(&format!("solve {flags}"), &open).answer().trim(), cost, "{flags}");
    }
}

#[test]
fn a_ragged_row_is_shown_with_its_place() {
    let run =
        Folder::new().with("level.txt", "0 0 0\n0 0 0\n0 0\n").pivotpath("solve level.txt", "");
    run.refused(&["row 2 has 2 cells", "level.txt:3:", "3 | 0 0\n", "^"]);
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    for (flags, parts) in [
        ("missing.txt", &["missing.txt"][..]),
        ("--rules dominoes", &["dominoes", "domino,"]),
        ("--start 0,9", &["0,9", "outside"]),
        ("--goal 1,1,flat", &["flat", "horizontal"]),
        ("--piece 2x2 --rules domino", &["--piece", "--rules"]),
        ("--cart 1x1", &["--resolution"]),
        ("--max-memory lots", &["512MiB"]),
        ("--rules domino --max-memory 1KiB", &["memory", "1 KiB"]),
    ] {
        pivotpath(&format!("solve {flags}"), EXAMPLE).refused(parts);
    }
}

#[test]
fn control_characters_reach_the_terminal_spelled_out() {
    let run = pivotpath("solve", "[[0,\x1b[2J]]");
    let named = pivotpath("solve \x1b[2J", "");
    let flag = pivotpath("solve --start \x1b[2J", "");
    for run in [run, named, flag] {
        assert!(run.status == Some(2) && !run.err.contains('\x1b'), "{run:?}");
    }
}

#[test]
fn a_bad_file_keeps_its_place_among_good_ones() {
    let folder = Folder::new().with("good", EXAMPLE).with("bad", "[[0,0],[0,");
    let run = folder.pivotpath("solve good bad good", "");
    assert_eq!((run.status, &*run.out), (Some(2), "11\nerror\n11\n"));
    let objects = folder.pivotpath("solve bad good --json", "").json();
    assert_eq!((&objects[0]["file"], &objects[0]["error"]["line"]), (&json!("bad"), &json!(1)));
    assert_eq!(objects[1]["cost"], 11);
}

#[test]
fn queries_are_answered_in_order_on_any_number_of_threads() {
    let rows: Vec<String> = (0..40).map(|col| format!("0,0,1,{col}\n")).collect();
    let folder = Folder::new()
        .with("map", format!("{0}\n{0}\n", ".".repeat(40)))
        .with("asked.csv", format!("start_row,start_col,goal_row,goal_col\n{}", rows.concat()));
    let expected: Vec<String> = (0..40).map(|col| col.max(1).to_string()).collect();
    for threads in [1, 3] {
        let words = format!("solve map --rules king --queries asked.csv --threads {threads}");
        assert!(folder.pivotpath(&words, "").answer().lines().eq(&expected));
    }
}

#[test]
fn a_bad_query_is_named_by_its_line_before_any_is_answered() {
    let asked = "start_row,start_col,goal_row,goal_col\n0,0,1,1\n0,0,1,x\n";
    let run = Folder::new().with("map", EXAMPLE).pivotpath("solve map --queries -", asked);
    run.refused(&["<stdin>:3:"]);
}

#[test]
fn a_preset_printed_as_a_file_gives_the_same_answers() {
    for line in pivotpath("rules", "").answer().lines() {
        let name = line.split(' ').next().unwrap();
        let file = pivotpath(&format!("rules {name}"), "");
        let folder = Folder::new().with("mine.toml", file.answer());
        let route =
            |rules: &str| folder.pivotpath(&format!("solve --moves --rules {rules}"), EXAMPLE);
        assert_eq!(route("mine.toml").answer(), route(name).answer());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let run = Folder::new().with("grid", EXAMPLE).shell("pivotpath solve grid > /dev/full");
    run.refused(&["standard output", "No space"]);
}

#[test]
fn a_grid_in_place_of_a_file_gets_a_hint() {
    pivotpath("solve [[0,0,0],[1,0,0]]", "").refused(&["| pivotpath solve"]);
}

#[test]
fn a_cart_that_does_not_fit_in_the_corners_gets_a_hint() {
    let run = pivotpath("solve --cart 0.1x0.1 --resolution 0.1", "#..\n..#\n");
    assert_eq!(run.answer(), "-1\n");
    assert!(run.err.contains("--from") && run.err.contains("--to"), "{run:?}");
}

#[test]
fn nearest_stops_short_of_a_goal_that_cannot_be_reached() {
    let folder = Folder::new()
        .with("map", "..#.\n")
        .with("asked.csv", "start_row,start_col,goal_row,goal_col\n0,0,0,1\n0,0,0,3\n");
    let run =
        folder.shell("pivotpath solve map --rules point --nearest --json --queries asked.csv");
    let seen = |answer: &serde_json::Value| format!("{} {}", answer["cost"], answer["arrived"]);
    assert_eq!(run.json().iter().map(seen).collect::<Vec<_>>(), ["1 true", "1 false"]);

    assert_eq!(pivotpath("solve --nearest", "...#..").answer(), "1\n");
    assert!(pivotpath("solve --json", "...").json()[0].get("arrived").is_none());
    assert!(pivotpath("show --nearest", "....#..").answer().contains("right right"));
}
