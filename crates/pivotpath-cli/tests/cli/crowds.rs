//! Fields, stations, several starts and caps.

use std::fs;

use crate::harness::{Folder, pivotpath};

/// The snake goes only right, so the cost to a place differs from the cost from it.
const LANE: &str = "0 0 0 0";

#[test]
fn the_cheapest_start_counts() {
    let run = pivotpath("solve --start 0,0 --start 0,1,any --json", LANE);
    assert_eq!((&run.json()[0]["cost"], &run.json()[0]["path"][0]["col"]), (&1.into(), &1.into()));
}

#[test]
fn a_cap_is_not_taken_for_no_route() {
    assert_eq!(pivotpath("solve --within 2", LANE).answer(), "2\n");
    let run = pivotpath("solve --within 1.5", LANE);
    assert!(run.answer() == "-1\n" && run.err.contains("within the given cost"), "{run:?}");
    assert_eq!(pivotpath("solve --within 1 --json", LANE).json()[0]["reason"], "too-far");
}

#[test]
fn a_field_is_written_in_each_form() {
    let folder = Folder::new();
    let written = |flags: &str, name: &str| {
        folder.pivotpath(&format!("field {flags} -o {name}"), LANE).answer();
        fs::read(folder.path(name)).unwrap()
    };
    let text = |flags: &str, name: &str| String::from_utf8(written(flags, name)).unwrap();
    assert_eq!(
        text("--start 0,1", "a.csv"),
        "row,col,pose,cost\n0,1,horizontal,0\n0,2,horizontal,1\n"
    );
    assert_eq!(
        text("--to-goal --within 1", "a.csv"),
        "row,col,pose,cost,move\n0,1,horizontal,1,right\n0,2,horizontal,0,\n"
    );
    let npy = written("--rules point --to-goal --goal 0,1", "a.npy");
    let costs = npy[npy.len() - 32..].as_chunks().0.iter().map(|&it| f64::from_le_bytes(it));
    assert_eq!(costs.collect::<Vec<_>>(), [1.0, 0.0, 1.0, 2.0]);
    assert!(String::from_utf8_lossy(&npy).contains("(1, 4, 1)"));
    assert!(text("", "a.svg").contains("<svg") && written("", "a.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_field_refuses_what_would_play_no_part() {
    let folder = Folder::new().with("lane.csv", LANE);
    folder.pivotpath("field --goal 0,2 -o a.csv", LANE).refused(&["--to-goal"]);
    folder.pivotpath("field --to-goal --start 0,0 -o a.csv", LANE).refused(&["a start"]);
    folder.pivotpath("field -o a.txt", LANE).refused(&["npy"]);
    folder.pivotpath("field lane.csv -o lane.csv", "").refused(&["lane.csv"]);
    assert_eq!(fs::read_to_string(folder.path("lane.csv")).unwrap(), LANE);
}

#[test]
fn stations_are_read_as_people_save_them() {
    for file in [
        "name,row,col\na,0,0\nb,0,2\n",
        "\u{feff}Col;Name;Row;Remark\r\n0;a;0;\r\n2;\"b\";0;by the door\r\n",
        "Our stations\n\nname\trow\tcol\tpose\na\t0\t0\thorizontal\nb\t0\t2\t",
    ] {
        let run = Folder::new().with("s.csv", file).pivotpath("solve --stations s.csv", LANE);
        assert_eq!(run.answer(), "name,a,b\na,0,2\nb,-1,0\n", "{file}");
    }
}

#[test]
fn a_station_is_left_in_the_pose_in_which_it_is_reached() {
    let folder = Folder::new().with("s.csv", "name,row,col\na,0,0\nb,0,1\nc,1,0\n");
    let run = folder.pivotpath("solve --rules domino --stations s.csv", "0 0\n0 0");
    assert_eq!(run.answer(), "name,a,b,c\na,0,-1,1\nb,-1,-1,-1\nc,1,-1,0\n");
}

#[test]
fn the_name_of_a_station_stays_text() {
    let folder = Folder::new().with("s.csv", "name,row,col\n\"=1+1,x\",0,0\n");
    let run = folder.pivotpath("solve --stations s.csv", LANE);
    assert_eq!(run.answer(), "name,\"'=1+1,x\"\n\"'=1+1,x\",0\n");
}

#[test]
fn a_bad_station_is_refused_at_its_line() {
    for (lines, parts) in [
        ("a,0,0\na,0,1", [":3:", "two stations"]),
        ("a,0,9", [":2:", "outside"]),
        ("a,0,x", [":2:", "`x`"]),
        ("a,b,0,0", [":2:", "quotes"]),
        ("", ["s.csv", "no station"]),
    ] {
        let folder = Folder::new().with("s.csv", format!("name,row,col\n{lines}\n"));
        folder.pivotpath("solve --stations s.csv", LANE).refused(&parts);
    }
}

/// A file is read a second time if the snake cannot lie flat all the way, and a pipe only once.
#[test]
fn a_pbm_has_one_answer_from_a_file_and_as_text() {
    let folder = Folder::new();
    for flags in ["--family open", "--density 0.05", "--density 0.2", "--family braid"] {
        let generate = format!("generate --size 300x203 {flags} --seed 2");
        let text = folder.pivotpath(&generate, "").answer().to_owned();
        let mut command = folder.command(crate::harness::BINARY);
        let pbm =
            command.args(generate.split(' ')).args(["--format", "pbm"]).output().unwrap().stdout;
        fs::write(folder.path("a.pbm"), &pbm).unwrap();
        assert_eq!(
            folder.pivotpath("solve a.pbm", "").answer(),
            pivotpath("solve", &text).answer()
        );
        fs::write(folder.path("a.pbm"), &pbm[..pbm.len() - 1]).unwrap();
        folder.pivotpath("solve a.pbm", "").refused(&["a.pbm"]);
    }
}
