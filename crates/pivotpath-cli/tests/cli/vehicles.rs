use serde_json::json;

use crate::harness::{Folder, pivotpath};

/// A room of 3 m by 2 m, on cells of 0.1 m.
fn room() -> String {
    format!("{}\n", ".".repeat(30)).repeat(20)
}

const TRIP: &str = "--resolution 0.1 --from 0.55,1.05,0 --to 2.05,1.05,0";

#[test]
fn on_a_lattice_json_has_a_trace_only_where_moves_are_curved() {
    let solve = |flags| {
        pivotpath(&format!("solve {TRIP} --json --headings 16 {flags}"), &room()).json().remove(0)
    };
    let steered = solve("--footprint [[0.3,0],[-0.1,0.1],[-0.1,-0.1]] --turn-radius 0.5");
    assert_eq!(steered["trace"].as_array().unwrap().len(), 16);
    assert_eq!(steered["trace"][1], json!({"x": 0.65, "y": 1.05, "yaw": 0.0}));
    assert!(solve("--radius 0.2 --drive free").get("trace").is_none());
}

#[test]
fn the_greatest_margin_comes_with_its_route_its_legs_and_its_clearance() {
    let run = pivotpath(&format!("explain {TRIP} --radius 0.2 --margin max --json"), &room());
    let found = &run.json()[0];
    assert!(run.err.contains("the greatest margin for which a route was found is 0.35 m"));
    assert_eq!((&found["margin"], &found["cost"]), (&json!(0.35), &json!(1.5)));
    let [start, end] = [0.55, 2.05].map(|x| json!({"x": x, "y": 1.05, "yaw": 0.0}));
    assert_eq!(
        found["legs"],
        json!([{"way": "forward", "distance": 1.5, "turn": 0.0, "end": end}])
    );
    let clearance = json!({"distance": 0.35, "location": start, "obstacle": [0.0, 1.05]});
    assert_eq!(found["clearance"], clearance);
}

#[test]
fn a_lattice_for_other_cells_is_refused_with_a_remedy_that_works() {
    let lattice = json!({
        "lattice_metadata": {"grid_resolution": 0.05, "heading_angles": [0]},
        "primitives": [
            {"start_angle_index": 0, "end_angle_index": 0, "trajectory_length": 0.1, "poses": [[0.1, 0, 0]]},
        ],
    });
    let folder =
        Folder::new().with("nav2.json", lattice.to_string()).with("cut.json", "{\n\"primitives\"");
    let solve = |flags| folder.pivotpath(&format!("solve {TRIP} --cart 0.4x0.2 {flags}"), &room());
    solve("--lattice nav2.json").refused(&["cells of 0.05 m", "--cell 0.05"]);
    assert_eq!(solve("--lattice nav2.json --cell 0.05").answer(), "1.5\n");
    solve("--lattice cut.json").refused(&["not a Nav2 lattice file", "cut.json:2:"]);
    solve("--lattice nav2.json --turn-radius 1")
        .refused(&["--lattice does not go with --turn-radius"]);
}

#[test]
fn by_default_a_route_has_its_exact_ends_its_legs_its_trace_and_its_clearance() {
    let words = "solve --resolution 0.1 --cart 0.4x0.2 --from 0.51,1.02,0 --to 1.71,1.52 --json";
    let run = pivotpath(words, &room());
    let found = &run.json()[0];
    assert_eq!((&found["moves"], &*run.err), (&json!(["ccw", "forward"]), ""));
    for end in [&found["path"][2], &found["legs"][1]["end"]] {
        assert_eq!((&end["x"], &end["y"]), (&json!(1.71), &json!(1.52)));
    }
    assert_eq!(found["trace"][0], json!({"x": 0.51, "y": 1.02, "yaw": 0.0}));
    assert!(found["clearance"]["distance"].as_f64().unwrap() > 0.2);
    let explained = pivotpath(&words.replace("solve", "explain"), &room());
    assert_eq!(explained.answer().matches("\"legs\"").count(), 1);
}

#[test]
fn csv_is_a_vehicle_s_trace_or_a_piece_s_path() {
    let words =
        "solve --csv --resolution 0.1 --radius 0.2 --turn-radius 1 --from 1,1,0 --to 0.8,1,0";
    let run = pivotpath(words, &room());
    assert_eq!(run.answer(), "x,y,yaw,direction\n1,1,0,-1\n0.9,1,0,-1\n0.8,1,0,-1\n");
    let path = "move,row,col,pose\n,0,0,horizontal\nright,0,1,horizontal\n";
    let run = pivotpath("solve --csv", "[[0,0,0]] [[0,0,1,0,0]] [[0,0,0]]");
    assert_eq!(run.answer(), format!("{path}\n\n{path}"));
    assert!(run.err.contains("grid 1: no moves lead"), "{run:?}");
}

#[test]
fn a_search_that_gives_up_says_so_and_names_what_helps() {
    let car = "--cart 0.4x0.2 --turn-radius 2 --drive forward --effort 0.01";
    let words = format!("--resolution 0.1 {car} --from 2,1,0 --to 1,1,0");
    let run = pivotpath(&format!("solve {words}"), &room());
    assert!(run.answer() == "-1\n" && run.err.contains("gave up") && run.err.contains("--effort"));
    let found = &pivotpath(&format!("explain {words} --json"), &room()).json()[0];
    assert_eq!((&found["reason"], &found["repair"]), (&json!("not-found"), &json!(null)));
    assert_eq!(found["remedies"], json!([{"options": {"drive": "axis"}, "cost": 2}]));
}

#[test]
fn what_takes_a_lattice_names_the_flag() {
    let run = |words| pivotpath(&format!("{words} {TRIP} --cart 0.4x0.2"), &room());
    run("count").refused(&["needs a lattice", "--headings 8"]);
    run("check --moves forward").refused(&["needs a lattice", "--headings 8"]);
    run("solve --headings 8 --effort 2").refused(&["--effort does not go with --headings"]);
}

#[test]
fn ends_that_were_likely_not_meant_are_named() {
    let solve = |flags: &str| pivotpath(&format!("solve --resolution 0.1 {flags}"), &room());
    let notes = |ends| solve(&format!("--cart 0.4x0.2 {ends}")).err;
    assert!(notes("--from 1,1,0").contains("no goal is given, so it is a corner"));
    assert!(notes("--from 1,1,0 --to 2,1,-1.57").contains("if -1.57 is in radians, write -90"));
    assert_eq!(notes("--from 1,1,3 --to 2,1,1.5"), "");
    solve("--cart 0.4x0.2 --start 1,1,90 --goal 2,1").refused(&["for metres, give --from"]);
    solve("--from 1,1,0 --to 2,1").refused(&["give a vehicle with --cart"]);
}
