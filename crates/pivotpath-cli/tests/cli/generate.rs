use crate::harness::pivotpath;

#[test]
fn generated_grids_are_solved_alike_in_every_text_format() {
    let solved = |format: &str| {
        let grids = pivotpath(&format!("generate --size 9x12 --count 20 --format {format}"), "");
        pivotpath("solve", grids.answer()).answer().to_owned()
    };
    assert_eq!(solved("json").lines().count(), 20);
    assert_eq!(solved("rows"), solved("json"));
}

#[test]
fn solvable_grids_have_a_route_for_the_piece_given() {
    let grids = pivotpath("generate --size 12 --count 9 --solvable --piece 2x2", "");
    let run = pivotpath("solve --piece 2x2", grids.answer());
    assert_eq!(run.answer().lines().filter(|&cost| cost != "-1").count(), 9);
}

#[test]
fn what_cannot_be_made_is_refused() {
    pivotpath("generate --size 0x4", "").refused(&["empty"]);
    pivotpath("generate --size 1x1048577", "").refused(&["limit"]);
    pivotpath("generate --size 4 --density 1.5", "").refused(&["1.5"]);
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_the_command_quietly() {
    let script = "(pivotpath generate --size 50 --count 1000000000; echo $? >&2) | head -c 2";
    let run = crate::harness::Folder::new().shell(script);
    assert_eq!((run.answer(), &*run.err), ("[[", "0\n"));
}

#[test]
fn completions_know_the_flags() {
    assert!(pivotpath("completions bash", "").answer().contains("--turn-cost"));
}
