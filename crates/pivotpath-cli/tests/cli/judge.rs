use std::fs;
use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::harness::{BINARY, Folder, pivotpath};

#[test]
fn a_right_solver_passes_under_any_rules_and_format() {
    for (flags, solver) in [("", ""), ("--rules octile --format sized", "--rules octile")] {
        let words = format!("judge --count 16 --timeout 60 {flags} -- pivotpath solve {solver}");
        assert!(pivotpath(&words, "").answer().starts_with("Passed 16 grids"), "{words}");
    }
}

#[test]
fn a_solver_that_ignores_the_diagonal_is_shown_a_small_grid() {
    let careless = pivotpath("rules snake", "").answer().replace("clear = [[1, 1]]", "");
    let folder = Folder::new().with("careless.toml", careless);
    let run = folder.pivotpath("judge --timeout 60 -- pivotpath solve --rules careless.toml", "");
    assert!(run.status == Some(1) && run.out.starts_with("Wrong answer"), "{run:?}");

    let field = |name| run.out.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
    let answer = |words| folder.pivotpath(words, field("grid:")).answer().trim().to_owned();
    assert!(field("grid:").matches('[').count() <= 9, "{run:?}");
    assert_eq!(field("yours:"), answer("solve --rules careless.toml"));
    assert!(field("expected:").starts_with(&answer("solve")), "{run:?}");
}

#[test]
fn a_crash_and_a_time_out_are_faults() {
    for (words, said) in [
        ("judge --timeout 60 -- false", "exit status: 1"),
        ("judge --timeout 0.05 -- sleep 600", "no answer within 0.05 s"),
    ] {
        let run = pivotpath(words, "");
        assert!(run.status == Some(1) && run.out.contains(said), "{run:?}");
    }
}

#[test]
fn arguments_meet_no_shell() {
    let run = pivotpath("judge --timeout 60 -- echo $((0+1));", "");
    assert!(run.out.contains("its last line is `$((0+1));`"), "{run:?}");
}

#[test]
fn bad_usage_is_no_fault_of_the_solver() {
    for (flags, parts) in [
        ("-- ./missing", &["cannot run `./missing`"][..]),
        ("--timeout 0 -- true", &["seconds"]),
        ("--count 0 -- true", &["0 grids"]),
        ("", &["<PROGRAM>"]),
    ] {
        pivotpath(&format!("judge {flags}"), "").refused(parts);
    }
}

#[test]
fn a_signal_ends_the_solver_and_then_the_judge() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        assert!(folder.command("mkfifo").arg("pid").status().unwrap().success());
        let solver = ["sh", "-c", "echo $$ > pid; exec sleep 600"];
        let mut command = folder.command(BINARY);
        let mut judge =
            command.args(["judge", "--timeout=600", "--"]).args(solver).spawn().unwrap();
        let pid = fs::read_to_string(folder.path("pid")).unwrap().trim().parse().unwrap();

        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
        assert!(test_kill_process(Pid::from_raw(pid).unwrap()).is_err());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_left_the_group_is_ended_too() {
    let script =
        "mkfifo up; setsid sh -c 'echo $$ > up; exec sleep 600' >&- 2>&- & cat up > pid; echo 1";
    let folder = Folder::new().with("solver", script);
    folder.pivotpath("judge --count 1 --timeout 60 -- sh solver", "").answer();
    let pid = fs::read_to_string(folder.path("pid")).unwrap().trim().parse().unwrap();
    assert!(test_kill_process(Pid::from_raw(pid).unwrap()).is_err());
}
