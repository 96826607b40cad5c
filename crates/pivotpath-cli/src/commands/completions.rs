use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Status};
use crate::failure::Result;
use crate::output::Output;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(pivotpath completions bash)
  pivotpath completions fish > ~/.config/fish/completions/pivotpath.fish")]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self, out: &mut Output) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "pivotpath", &mut script);
        out.write_all(&script)?;
        Ok(Status::Answered)
    }
}
