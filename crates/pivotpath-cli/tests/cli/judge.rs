use std::fs;
use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::harness::{BINARY, Folder, Run, pivotpath};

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
fn a_saved_test_set_has_the_answers_and_can_be_run() {
    let folder = Folder::new();
    let save = "judge --count 8 --size 9 --format sized --save set";
    assert_eq!(folder.pivotpath(save, "").answer(), "Saved 8 cases in set.\n");
    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!((&*read("set/001.in"), &*read("set/001.out")), ("2 2\n0 0\n0 0\n", "1\n"));
    assert_eq!(folder.pivotpath("solve set/008.in", "").answer(), read("set/008.out"));
    folder.pivotpath(&format!("{save} --seed 1"), "").refused(&["holds another case"]);

    let judge = "judge --timeout 60 --cases set --";
    let passed = folder.pivotpath(&format!("{judge} pivotpath solve --from-format rows"), "");
    assert!(passed.answer().starts_with("Passed 8 grids"));
    assert!(folder.pivotpath(&format!("{judge} echo 1"), "").out.contains("set/002.in"));
    let folder = folder.with("set/001.out", "2");
    folder.pivotpath(&format!("{judge} true"), "").refused(&["001.out says `2`", "answer is 1"]);
}

#[test]
fn a_cart_is_judged_and_given_solvable_grids() {
    let cart = "--cart 0.4x0.2 --resolution 0.2 --headings 4 --from 0.5,0.5,0 --to 1.5,1.5";
    let judge = format!("judge --count 10 --size 16 --timeout 60 {cart} -- pivotpath solve {cart}");
    assert!(pivotpath(&judge, "").answer().starts_with("Passed 10 grids"));
    let grid = pivotpath(&format!("generate --size 12 --density 0.1 --solvable {cart}"), "");
    assert_ne!(pivotpath(&format!("solve {cart}"), grid.answer()).answer(), "-1\n");
}

#[test]
fn a_missing_toolchain_is_named() {
    for (file, parts) in [
        ("a.go", ["`go`", "install Go"]),
        ("a.cs", ["`dotnet`", "install the .NET SDK"]),
        ("a.kt", ["`kotlinc`", "install Kotlin"]),
        ("a.ts", ["`tsc`", "`npm install --global typescript`"]),
    ] {
        let folder = Folder::new().with(file, "").with("node", "");
        let mut command = folder.command(BINARY);
        Run::of(command.args(["judge", file]).env("PATH", "."), "").refused(&parts);
    }
}

/// A solution in Rust, the one language that these tests can count on. It is right on 2x2 grids.
fn rust_solution(first: &str) -> Folder {
    let source = format!(
        "static CALLS: std::sync::Mutex<i32> = std::sync::Mutex::new(0);
        fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {{
            let calls = {{ let mut calls = CALLS.lock().unwrap(); *calls += 1; *calls }};
            {first};
            if grid[1] == [0, 0] {{ 1 }} else {{ -1 }}
        }}"
    );
    Folder::new().with("a.rs", source)
}

#[test]
fn all_grids_run_in_one_process_and_kept_state_is_shown_with_a_pair() {
    let folder = rust_solution("if calls > 1 { return 0 }");
    let run = folder.pivotpath("judge --size 2 --timeout 60 a.rs", "");
    let pair = "after:     [[0,0],[0,0]]\ngrid:      [[0,0],[0,0]]\nyours:     0\n";
    assert!(run.out.starts_with("Wrong answer on grid 2, but only after another grid"), "{run:?}");
    assert!(run.out.contains(pair) && run.out.contains("state is kept between calls"), "{run:?}");
}

#[test]
fn the_limit_on_output_is_for_each_grid() {
    let folder = rust_solution(r#"println!("{}", "x".repeat(6 << 20))"#);
    let run = folder.pivotpath("judge --size 2 --count 4 --timeout 60 a.rs", "");
    assert!(run.answer().starts_with("Passed 4 grids"));
}

#[test]
fn a_function_that_never_returns_is_told_the_usual_causes() {
    let run = rust_solution("while calls > 0 {}").pivotpath("judge --timeout 0.05 a.rs", "");
    assert!(run.out.starts_with("Time-out on grid 1") && run.out.contains("no `seen`"), "{run:?}");
}

#[test]
fn an_article_is_not_a_solution_whatever_its_extension() {
    let article =
        "Two ways.\n```rust\nfn minimum_moves(grid: G) {}\n```\n```go\nfunc f() {}\n```\n";
    for file in ["notes.md", "notes.rs"] {
        let run = Folder::new().with(file, article).pivotpath(&format!("judge {file}"), "");
        run.refused(&["an article with 2 solutions", "lines 3 to 3 as solution.rs"]);
    }
}

#[test]
fn a_source_file_past_its_limit_is_refused() {
    let folder = Folder::new().with("a.go", " ".repeat((1 << 20) + 1));
    folder.pivotpath("judge a.go", "").refused(&["1 MiB"]);
}

#[test]
fn a_crash_and_a_time_out_are_faults() {
    for (words, said) in [
        ("judge --timeout 60 -- false", "exit status 1"),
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
        ("", &["PROGRAM"]),
        ("missing.py", &["missing.py", "No such file"]),
        ("solution.rb", &[".py, .js, .ts, .c, .cpp, .cs, .java, .kt, .rs or .go"]),
        ("--cases . -- true", &["holds no case"]),
        ("--max-memory 1KiB -- true", &["--max-memory"]),
        ("--size 3 --piece 1x5 -- true", &["--size"]),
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

#[test]
fn a_solution_or_a_program_in_the_wrong_place_is_shown_the_right_one() {
    let folder = Folder::new()
        .with("a.py", "def minimumMoves(grid):\n    queue = [(0, 0)]\n")
        .with("grid.py", "grid = [[0, 0], [0]]\n");
    assert!(folder.pivotpath("solve a.py", "").err.contains("use `pivotpath judge`"));
    assert!(!folder.pivotpath("solve grid.py", "").err.contains("judge"));
    folder.pivotpath("judge python3 a.py", "").refused(&["after `--`"]);
}
