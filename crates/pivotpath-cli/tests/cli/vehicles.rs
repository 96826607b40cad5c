use serde_json::json;

use crate::harness::{Folder, pivotpath};

/// A room of 3 m by 2 m, on cells of 0.1 m.
fn room() -> String {
    format!("{}\n", ".".repeat(30)).repeat(20)
}

const TRIP: &str = "--resolution 0.1 --from 0.55,1.05,0 --to 2.05,1.05,0";

#[test]
fn json_has_a_trace_only_where_moves_are_curved() {
    let solve =
        |flags| pivotpath(&format!("solve {TRIP} --json {flags}"), &room()).json().remove(0);
    let steered = solve("--footprint [[0.3,0],[-0.1,0.1],[-0.1,-0.1]] --turn-radius 0.5");
    assert_eq!(steered["trace"].as_array().unwrap().len(), 16);
    assert_eq!(steered["trace"][1], json!({"x": 0.65, "y": 1.05, "yaw": 0.0}));
    assert!(solve("--radius 0.2 --drive free").get("trace").is_none());
}

#[test]
fn the_greatest_margin_comes_with_its_route_its_legs_and_its_clearance() {
    let run = pivotpath(&format!("explain {TRIP} --radius 0.2 --margin max --json"), &room());
    let found = &run.json()[0];
    assert!(run.err.contains("the greatest margin that leaves a route is 0.35 m"));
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
