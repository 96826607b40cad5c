//! The command of this version and of the release, as whole processes. Peak memory needs GNU `time`.

use std::path::PathBuf;
use std::process::Command;

#[derive(Clone, Copy)]
pub(crate) enum Version {
    Current,
    Release,
}

impl Version {
    /// `run` builds both beside this program.
    pub(crate) fn path(self) -> PathBuf {
        std::env::current_exe().unwrap().with_file_name(match self {
            Self::Current => "command",
            Self::Release => "release_command",
        })
    }

    /// `pivotpath solve`.
    pub(crate) fn solve(self) -> Command {
        let mut command = Command::new(self.path());
        command.arg("solve");
        command
    }

    /// What `pivotpath solve` prints, and its peak resident memory in MiB.
    pub(crate) fn peak(
        self,
        arguments: impl FnOnce(&mut Command) -> &mut Command,
    ) -> (String, f64) {
        let mut time = Command::new("time");
        let (out, err) =
            both_outputs(arguments(time.args(["-f", "%M"]).arg(self.path()).arg("solve")));
        (out, err.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0)
    }
}

/// What a command prints, which must succeed.
pub(crate) fn output(command: &mut Command) -> String {
    both_outputs(command).0
}

fn both_outputs(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?}: {err}");
    (out, err)
}
