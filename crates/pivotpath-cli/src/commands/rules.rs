use clap::Args;

use super::Status;
use crate::failure::Result;
use crate::output::Output;

/// List the presets, or print one as a rule file
#[derive(Args)]
#[command(after_help = "\
Examples:
  pivotpath rules
  pivotpath rules domino > mine.toml    edit it, then solve with --rules mine.toml")]
pub(crate) struct Rules {
    /// The preset to print
    name: Option<String>,
}

impl Rules {
    pub(super) fn run(&self, out: &mut Output) -> Result<Status> {
        match &self.name {
            Some(name) => out.line(pivotpath::Rules::preset_toml(name)?.trim_end())?,
            None => pivotpath::Rules::preset_names().try_for_each(|name| {
                let rules = pivotpath::Rules::preset(name)?;
                out.line(format_args!("{name:8} {}", rules.description().unwrap_or_default()))
            })?,
        }
        Ok(Status::Answered)
    }
}
