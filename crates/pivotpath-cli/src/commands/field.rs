use std::path::PathBuf;

use clap::Args;
use pivotpath::draw::Picture;
use pivotpath::request::Request;
use pivotpath::{Costs, Puzzle};

use super::Status;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::flags::RouteFlags;
use crate::inputs::Inputs;
use crate::replace::OutputFile;

/// Write the cost from the start to every placement, or from every placement to the goal
#[derive(Args)]
#[command(after_help = "\
Examples:
  pivotpath field level.txt --rules domino --start 3,4 -o costs.npy
  pivotpath field level.txt --rules point --to-goal --goal 40,17 -o flow.csv
  pivotpath field depot.yaml --cart 1.2x0.6 --headings 8 --from 2,3,90 -o heat.png")]
pub(crate) struct Field {
    /// A file of one grid; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Give the cost to the goal, and in CSV the next move too
    #[arg(long)]
    to_goal: bool,

    /// A .npy of floats by row, column and pose; a .csv with a line for each placement that is
    /// reached; or a heat map in .png or .svg
    #[arg(short, long, value_name = "OUT", value_parser = OutputFile::parser(&["npy", "csv", "png", "svg"]))]
    output: OutputFile,

    #[command(flatten)]
    puzzle: RouteFlags,
}

impl Field {
    pub(super) fn run(&self, console: &Console) -> Result<Status> {
        let mut inputs = Inputs::new(&self.puzzle, console)?;
        self.check(inputs.setup.request())?;
        inputs.setup = inputs.setup.for_any_query();
        let map = inputs.only_map(&self.file)?;
        self.output.check(&inputs)?;
        let puzzle = inputs.setup.puzzle(map).map_err(Failure::in_file(&self.file))?;
        let bytes = self.bytes(&puzzle, console).map_err(Failure::in_file(&self.file))?;
        self.output.write(&bytes).map(|()| Status::Answered)
    }

    /// Refuses the ends that would play no part.
    fn check(&self, request: &Request) -> Result<()> {
        let has_start = !(request.start.is_empty() && request.from.is_empty());
        let refusal = match (self.to_goal, has_start, request.goals().next().is_some()) {
            _ if request.nearest => "--nearest plays no part in a field",
            (true, true, _) => "a start plays no part with --to-goal",
            (false, _, true) => "a goal plays no part without --to-goal",
            _ => return Ok(()),
        };
        Err(Failure::plain(refusal))
    }

    fn bytes(&self, puzzle: &Puzzle, console: &Console) -> pivotpath::Result<Vec<u8>> {
        let encode = |costs: &Costs,
                      csv: &dyn Fn() -> pivotpath::Result<String>,
                      picture: &dyn Fn() -> pivotpath::Result<Picture>| {
            if costs.iter().next().is_none() {
                let end = if self.to_goal { "goal" } else { "start" };
                console
                    .note(format_args!("the field is empty: the piece does not fit at the {end}"));
            }
            match self.output.kind {
                "npy" => costs.npy(),
                "csv" => csv().map(String::into_bytes),
                _ => self.output.encode(&picture()?),
            }
        };
        if self.to_goal {
            let field = puzzle.flow_field()?;
            encode(&field, &|| field.csv(), &|| Picture::of_flow_field(&field))
        } else {
            let range = puzzle.cost_field()?;
            encode(&range, &|| range.csv(), &|| Picture::of_range(&range))
        }
    }
}
