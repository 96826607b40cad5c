use std::io::{Write, stdout};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use pivotpath::draw::Picture;
use pivotpath::request::Section;
use pivotpath::{ErrorKind, Grid, Puzzle, Route};

use super::Status;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::flags::RouteFlags;
use crate::inputs::Inputs;
use crate::output::Output;
use crate::player::{play, window};
use crate::replace::OutputFile;

/// The columns and rows that the largest grid of LeetCode 1210 takes, cell by cell, with a
/// key to its weights.
const PIPED_SIZE: (usize, usize) = (202, 105);
/// The moves of a longer route are not listed.
const MAX_LISTED_MOVES: usize = 60;

/// Draw the route, or why there is none
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '[[0,0,0],[1,0,0]]' | pivotpath show
  pivotpath generate --size 16 --solvable | pivotpath show --play
  pivotpath show level.txt --piece '###/#..' -o level.svg
  pivotpath show depot.yaml -o plan.png
  pivotpath show depot.yaml --cart 1.2x0.6 --from 2,3,90 --to 25,8 -o depot.png")]
pub(crate) struct Show {
    /// A file of one grid; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Step through the route. Space pauses, the arrow keys step, q quits
    #[arg(long)]
    play: bool,

    /// Draw the puzzle as it is set, without its answer
    #[arg(long, conflicts_with_all = ["play", "numbered"])]
    unsolved: bool,

    /// Write the number of each move where it ends. A terminal shows its last two digits
    #[arg(long)]
    numbered: bool,

    /// Write an animated .svg or a .png in place of the text
    #[arg(short, long, value_name = "OUT", value_parser = OutputFile::parser(&["svg", "png"]))]
    output: Option<OutputFile>,

    #[command(flatten)]
    puzzle: RouteFlags,
}

impl Show {
    pub(super) fn run(&self, console: &Console, out: &mut Output) -> Result<Status> {
        if self.play && !out.is_terminal() {
            return Err(Failure::plain(
                "--play needs a terminal; for an animation in a file, use -o OUT.svg",
            ));
        }
        let inputs = Inputs::new(&self.puzzle, console)?;
        let map = inputs.only_map(&self.file)?;
        self.output.iter().try_for_each(|image| image.check(&inputs))?;
        let request = inputs.setup.request();
        // A start or a goal without a piece is the snake's.
        let names_a_piece = [Section::Mover, Section::VehicleShape, Section::Ends, Section::Query]
            .into_iter()
            .any(|section| request.has(section));
        let grid = map.grid().clone();
        let (picture, route) = if map.frame().is_some() && !names_a_piece && map.tiles().is_none() {
            console.note("this is the plan alone; for a route, give --cart, --from and --to");
            let map = inputs.setup.map(map).map_err(Failure::in_file(&self.file))?;
            (Picture::of_map(&map).with_control(inputs.setup.control()), None)
        } else if self.unsolved {
            (Picture::of_puzzle(&*inputs.problem(map, &self.file)?), None)
        } else {
            let problem = inputs.problem(map, &self.file)?;
            let is_bounded = request.nearest || request.within.is_some();
            picture(&problem, is_bounded, console).map_err(Failure::in_file(&self.file))?
        };
        let picture = picture.numbered(self.numbered);
        console.clear_progress();

        if let Some(image) = &self.output {
            image.write(&image.encode(&picture)?)?;
            if !self.play {
                return Ok(Status::Answered);
            }
        }
        let colour = AutoStream::choice(&stdout()) != ColorChoice::Never;
        if self.play && route.is_some() {
            play(&picture, colour)?;
            return Ok(Status::Answered);
        }
        let (columns, rows) = if out.is_terminal() { still_size(&grid) } else { PIPED_SIZE };
        let still = picture.terminal(columns, rows).colour(colour).still();
        out.write_styled(&still)?;
        if let Some(route) = route.as_ref().filter(|_| self.numbered) {
            let moves: Vec<String> = route
                .moves()
                .zip(1..)
                .map(|(it, number)| format!("{number}. {}", it.name()))
                .collect();
            moves.chunks(8).try_for_each(|line| writeln!(out, "{}", line.join("  ")))?;
        } else if let Some(route) =
            route.filter(|_| (1..=MAX_LISTED_MOVES).contains(&picture.moves()))
        {
            writeln!(out, "{route}")?;
        }
        Ok(Status::Answered)
    }
}

/// A grid that is too large to explain can still be drawn.
fn picture(
    puzzle: &Puzzle,
    is_bounded: bool,
    console: &Console,
) -> pivotpath::Result<(Picture, Option<Route>)> {
    if is_bounded {
        let answer = puzzle.solve()?;
        return Ok((Picture::new(puzzle, &answer)?, answer.found()));
    }
    match puzzle.explain() {
        Ok(explanation) => {
            Ok((Picture::explained(&explanation), explanation.answer().clone().found()))
        }
        Err(error) if error.kind() == ErrorKind::Limit => {
            let answer = puzzle.solve()?;
            console.note(format_args!("the reach and the repair are not drawn: {error}"));
            Ok((Picture::new(puzzle, &answer)?, answer.found()))
        }
        Err(error) => Err(error),
    }
}

/// Scrolling a little is better than losing cells. Else a line is left for the prompt.
fn still_size(grid: &Grid) -> (usize, usize) {
    let (columns, rows) = window();
    let scrolls = 2 * grid.cols() + 2 <= columns && grid.rows() + 5 <= PIPED_SIZE.1;
    (columns, if scrolls { PIPED_SIZE.1 } else { rows - 1 })
}
