use crate::harness::{Folder, pivotpath};

const CART: &str = "--cart 0.5x0.5 --from 0.25,0.25,0 --to 1.75,0.25";

/// ROS maps of 2 by 0.5 m, each named after the grey of its third cell.
fn maps() -> Folder {
    [0, 205, 254].into_iter().fold(Folder::new(), |folder, grey| {
        let keys = "resolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
        folder
            .with(&format!("{grey}.pgm"), format!("P2 4 1 255 254 254 {grey} 254"))
            .with(&format!("{grey}.yaml"), format!("image: {grey}.pgm\n{keys}"))
    })
}

#[test]
fn only_the_occupied_cells_of_a_keep_out_mask_are_blocked() {
    let cost = |mask| maps().pivotpath(&format!("solve 254.yaml {CART} --keep-out {mask}"), "");
    cost("205.yaml").refused(&["blocks no cell"]);
    assert_eq!(cost("0.yaml").answer(), "-1\n");
    cost("0.pgm").refused(&["must be a ROS map"]);
}

#[test]
fn other_cells_hold_for_any_piece_but_need_a_scale() {
    assert_eq!(maps().pivotpath("solve 254.yaml --cell 0.25", "").answer(), "7\n");
    pivotpath("solve --cell 0.25", "....").refused(&["--resolution"]);
}

#[test]
fn unknown_cells_in_the_way_are_named_once_a_run() {
    let run = maps().pivotpath("solve 205.yaml 205.yaml", "");
    assert_eq!((run.answer(), run.err.matches("--unknown free").count()), ("-1\n-1\n", 1));
    assert!(!maps().pivotpath("solve 0.yaml", "").err.contains("unknown"));
    let explained = &maps().pivotpath(&format!("explain 205.yaml {CART} --json"), "").json()[0];
    assert_eq!(
        explained["remedies"][0],
        serde_json::json!({"options": {"unknown": "free"}, "cost": 1.5})
    );
}

#[test]
fn stations_keep_their_names_in_the_results() {
    let stations = "name,from_x,from_y,from_yaw,to_x,to_y\ndock,0.25,0.25,0,0.75,0.25\nbay,0.25,0.25,0,1.25,0.25";
    let words = "solve 0.yaml --cart 0.5x0.5 --queries -";
    let results = maps().pivotpath(&format!("{words} --json"), stations).json();
    assert_eq!((&results[0]["name"], &results[1]["name"]), (&"dock".into(), &"bay".into()));
    let run = maps().pivotpath(words, stations);
    assert_eq!(run.answer(), "0.5\n-1\n");
    assert!(run.err.contains("bay: ") && run.err.contains("(x 1.25 m, y 0.25 m)"), "{run:?}");
}

#[test]
fn a_floor_plan_without_a_vehicle_names_the_flags_for_one() {
    let run = maps().with("205.pgm", "P2 4 1 255 205 254 254 254").pivotpath("solve 205.yaml", "");
    assert!(run.err.contains("in place of the snake, give --cart"), "{run:?}");
}
