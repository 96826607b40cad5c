//! Runs the command in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_pivotpath");

/// The puzzle's first example, which takes 11 moves.
pub(crate) const EXAMPLE: &str =
    "[[0,0,0,0,0,1],[1,1,0,0,1,0],[0,0,0,0,1,1],[0,0,1,0,1,0],[0,1,1,0,0,0],[0,1,1,0,0,0]]";

/// A working folder, removed when dropped.
pub(crate) struct Folder(TempDir);

/// What a finished run left.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// Runs `pivotpath` with these words, divided by spaces, and this on its standard input.
pub(crate) fn pivotpath(words: &str, input: &str) -> Run {
    Folder::new().pivotpath(words, input)
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A program that will run here, with `pivotpath` on its search path.
    pub(crate) fn command(&self, program: &str) -> Command {
        let ours = Path::new(BINARY).parent().unwrap().to_owned();
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&others)));
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("PATH", path.unwrap());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// As the function [`pivotpath`], but here.
    pub(crate) fn pivotpath(&self, words: &str, input: &str) -> Run {
        Run::of(self.command(BINARY).args(words.split_whitespace()), input)
    }

    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        Run::of(self.command("sh").args(["-c", script]), "")
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command need not read all of its input.
            scope.spawn(move || drop(stdin.write_all(input.as_bytes())));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { status: output.status.code(), out, err }
    }

    /// The standard output of a run that must have ended with status 0.
    #[track_caller]
    pub(crate) fn answer(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        &self.out
    }

    /// Each line of the standard output, as JSON.
    #[track_caller]
    pub(crate) fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts status 2, no answer, and a message that holds all of `parts`.
    #[track_caller]
    pub(crate) fn refused(&self, parts: &[&str]) {
        assert_eq!((self.status, &*self.out), (Some(2), ""), "{self:?}");
        assert!(parts.iter().all(|part| self.err.contains(part)), "{parts:?} in:\n{}", self.err);
    }
}
