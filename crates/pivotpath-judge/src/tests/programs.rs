use std::time::Duration;

use pivotpath_core::ErrorKind;

use crate::case::Case;
use crate::judge::Judge;
use crate::program::Program;
use crate::reply::Reply;
use crate::solver::Solver;

fn shell(script: &str) -> Program {
    Program::new("sh").args(["-c", script]).timeout(Duration::from_mins(1))
}

fn reply(program: &Program) -> Reply {
    let puzzle = pivotpath_core::testing::puzzle("snake", &["..", ".."]);
    program.runner().solve(&Case::new(puzzle).unwrap(), None).unwrap().reply
}

#[test]
fn the_grid_goes_in_as_json_and_the_last_line_is_the_answer() {
    let script = r#"read grid; echo thinking; [ "$grid" = "[[0,0],[0,0]]" ] && echo " 1 "; echo"#;
    assert_eq!(reply(&shell(script)), Reply::Number(1.0));
}

#[test]
fn each_way_to_fail_is_told() {
    for (script, how) in [
        ("echo 1; echo oops >&2; exit 3", "it ended with exit status 3\n| oops"),
        ("echo one", "its last line is `one`, which is not a number"),
        ("true", "it printed nothing"),
        ("yes", "it printed more than 16 MiB"),
    ] {
        assert_eq!(reply(&shell(script)), Reply::Failed(how.into()));
    }
    let short = Duration::from_millis(20);
    assert_eq!(reply(&shell("sleep 60").timeout(short)), Reply::TimedOut(short));
}

#[test]
fn a_missing_program_is_an_error_and_not_a_fault() {
    let error = Judge::new().run_program(&Program::new("./no such program")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}

#[test]
fn what_a_program_prints_cannot_steer_the_terminal() {
    let report = Judge::new().run_program(&shell(r"printf '\033[2J' >&2; false")).unwrap();
    assert!(report.to_string().contains(r"| \u{1b}[2J"), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_program_leaves_running_is_killed() {
    let Reply::Number(pid) = reply(&shell("sleep 600 & echo $!")) else { panic!("no pid") };
    let is_gone = || {
        std::thread::sleep(Duration::from_millis(10));
        std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .map_or(true, |stat| stat.contains(") Z "))
    };
    assert!((0..1000).any(|_| is_gone()));
}
