use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use pivotpath::{Answer, Cost, Map, NoRoute, Reason, Route, printable, read};

use pivotpath::read::Reader;

use super::Status;
use super::stations::print_matrix;
use crate::console::Console;
use crate::failure::{Failure, Result, file_name};
use crate::flags::RouteFlags;
use crate::inputs::{Inputs, open};
use crate::located::Located;
use crate::output::Output;

/// Print the least cost of each grid, or -1
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '[[0,0,0],[1,0,0]]' | pivotpath solve --moves
  pivotpath solve level.png --piece '###/#..' --start 2,2 --cover 40,17
  pivotpath solve city.map --rules octile --queries city.map.scen
  pivotpath solve level.txt --rules domino --stations stations.csv
  pivotpath solve depot.yaml --cart 1.2x0.6 --from 2,3,90 --to 25,8 --json")]
pub(crate) struct Solve {
    /// Files of one grid or several; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Add a line with the moves
    #[arg(long)]
    moves: bool,

    /// Print one JSON object a line instead, with the moves and the path
    #[arg(long)]
    json: bool,

    /// Print the route as CSV instead: a vehicle's trace as x,y,yaw,direction, or the path as
    /// move,row,col,pose. A blank line divides the routes of several grids or queries
    #[arg(long, conflicts_with_all = ["moves", "json"])]
    csv: bool,

    /// Answer each query of a .scen file, or of CSV with the columns start_row, start_col,
    /// goal_row, goal_col, and perhaps start_pose, goal_pose; or for a cart from_x, from_y, from_yaw,
    /// to_x, to_y, and perhaps to_yaw. A column `name` is passed on in JSON
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "goal", "cover", "from", "to"])]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    queries: Option<PathBuf>,

    /// Print the costs between all stations in this CSV, which has the columns name, row, col and
    /// perhaps pose; or for a vehicle name, x, y, yaw. Each line is from one station, with -1 for no route
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "start", "goal", "cover", "from", "to", "after", "nearest", "queries", "moves", "json", "csv",
    ])]
    stations: Option<PathBuf>,

    /// How many queries to answer at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    puzzle: RouteFlags,
}

impl Solve {
    pub(super) fn run(&self, console: &Console, out: &mut Output) -> Result<Status> {
        let mut inputs = Inputs::new(&self.puzzle, console)?;
        if let Some(list) = self.queries.as_ref().or(self.stations.as_ref()) {
            inputs.setup = inputs.setup.for_any_query();
            if self.files.len() > 1 || *list == self.files[0] {
                let flag = if self.queries.is_some() { "--queries" } else { "--stations" };
                return Err(Failure::plain(format!("{flag} takes one map, in a file of its own")));
            }
        }
        if let Some(file) = &self.stations {
            let (planner, query) = (inputs.planner(&self.files[0])?, inputs.setup.query().clone());
            print_matrix((&planner, query), file, self.threads(), console, out)?;
            return Ok(Status::Answered);
        }
        let mut status = Status::Answered;
        for (number, path) in self.files.iter().enumerate() {
            if self.csv && number > 0 {
                out.line("")?;
            }
            let mut printer =
                Printer { flags: self, console, out, path, index: 0, name: None, map: None };
            let result = match &self.queries {
                Some(queries) => self.answer_queries(&inputs, queries, &mut printer),
                None => self.answer_grids(&inputs, &mut printer),
            };
            match result {
                Err(failure) if printer.out.has_failed() => return Err(failure),
                Err(failure) => {
                    printer.failure(&failure)?;
                    status = Status::Failed;
                }
                Ok(()) => {}
            }
        }
        Ok(status)
    }

    fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }

    fn wants_routes(&self, inputs: &Inputs<'_>) -> bool {
        self.moves || self.json || self.csv || inputs.setup.request().nearest
    }

    fn answer_grids(&self, inputs: &Inputs<'_>, printer: &mut Printer<'_>) -> Result<()> {
        let path = printer.path;
        let mut reader = inputs.reader(path)?;
        let query = inputs.setup.query();
        let streams = !self.wants_routes(inputs) && inputs.setup.streams(&reader);
        loop {
            if streams {
                let answer = inputs.read(&mut reader, path, |it| inputs.setup.next_cost(it))?;
                let Some((answer, summary)) = answer else { return Ok(()) };
                printer.cost(&answer)?;
                inputs.hint(&answer, &summary, query);
            } else {
                let Some(map) = inputs.read(&mut reader, path, Reader::next_map)? else {
                    return Ok(());
                };
                let puzzle = inputs.problem(map, path)?;
                let answer = puzzle.solve().map_err(Failure::in_file(path))?;
                printer.map = Some(puzzle.map().clone());
                printer.route(&answer)?;
                printer.map = None;
                inputs.hint(&answer, &puzzle.map().summary(), query);
            }
        }
    }

    fn answer_queries(
        &self,
        inputs: &Inputs<'_>,
        file: &Path,
        printer: &mut Printer<'_>,
    ) -> Result<()> {
        let planner = inputs.planner(printer.path)?;
        let mut queries = read::Queries::new(open(file)?, planner.map(), planner.rules())
            .map_err(Failure::in_file(file))?;
        let (threads, summary) = (self.threads(), planner.map().summary());
        printer.map = Some(planner.map().clone());
        while let Some(mut batch) = queries.next_batch().map_err(Failure::in_file(file))? {
            batch.queries =
                batch.queries.into_iter().map(|it| inputs.setup.request().amend(it)).collect();
            for note in queries.take_notes() {
                printer.console.note(format_args!("{}: {note}", file_name(file)));
            }
            let mut asked = batch.queries.iter().zip(batch.names);
            let mut each = |cost: Answer<Cost>, route: Option<&Answer>| {
                let Some((query, name)) = asked.next() else { return Ok(()) };
                printer.name = name;
                match route {
                    Some(route) => printer.route(route)?,
                    None => printer.cost(&cost)?,
                }
                inputs.hint(&cost, &summary, query);
                Ok::<_, Failure>(())
            };
            if self.wants_routes(inputs) {
                planner.solve_each(&batch.queries, threads, |answer| {
                    each(answer.as_ref().map(Route::cost), Some(&answer))
                })?;
            } else {
                planner.cost_each(&batch.queries, threads, |answer| each(answer, None))?;
            }
        }
        Ok(())
    }
}

/// Prints the answers for one file, and counts them.
struct Printer<'a> {
    flags: &'a Solve,
    console: &'a Console,
    out: &'a mut Output,
    path: &'a Path,
    index: u64,
    /// The name of the query that is answered next.
    name: Option<String>,
    /// The map that is answered, if it is held, to say in metres where a cell is.
    map: Option<Map>,
}

impl Printer<'_> {
    fn cost(&mut self, answer: &Answer<Cost>) -> Result<()> {
        self.print(answer, None)
    }

    fn route(&mut self, answer: &Answer) -> Result<()> {
        if self.flags.json {
            self.out
                .json(&Located::new(self.path, self.index, answer).named(self.name.as_deref()))?;
            self.index += 1;
            return Ok(());
        }
        if answer.as_ref().found().is_some_and(|route| !route.arrived()) {
            self.note("the goal cannot be reached: this is the cost of getting nearest to it");
        }
        if self.flags.csv {
            return self.table(answer);
        }
        self.print(&answer.as_ref().map(Route::cost), answer.as_ref().found())
    }

    /// Without a route, the table is empty and a note says why.
    fn table(&mut self, answer: &Answer) -> Result<()> {
        if self.index > 0 {
            self.out.line("")?;
        }
        match answer {
            Answer::Found(route) => write!(self.out, "{}", route.csv())?,
            Answer::NoRoute(why) => self.note_why(*why),
        }
        self.index += 1;
        Ok(())
    }

    fn note_why(&self, why: NoRoute) {
        self.note(self.map.as_ref().map_or(why.to_string(), |map| map.describe(why)));
    }

    fn print(&mut self, answer: &Answer<Cost>, route: Option<&Route>) -> Result<()> {
        match answer {
            Answer::Found(cost) => write!(self.out, "{cost}")?,
            Answer::NoRoute(why) => {
                if why.reason != Reason::NoRoute {
                    self.note_why(*why);
                }
                write!(self.out, "-1")?;
            }
        }
        self.end(route)
    }

    /// Says something of the answer that is about to be printed.
    fn note(&self, note: impl Display) {
        let what = if self.flags.queries.is_some() { "query" } else { "grid" };
        let which = if let Some(name) = &self.name {
            format!(", {}", printable(name))
        } else if self.index > 0 {
            format!(", {what} {}", self.index)
        } else {
            String::new()
        };
        self.console.note(format_args!("{}{which}: {note}", file_name(self.path)));
    }

    fn end(&mut self, route: Option<&Route>) -> Result<()> {
        self.index += 1;
        match (self.flags.moves, route) {
            (true, Some(route)) => self.out.line(format_args!("\n{route}")),
            (true, None) => self.out.line("\n"),
            (false, _) => self.out.line(""),
        }
    }

    /// Reports a file that could not be answered, and keeps its place among the others.
    fn failure(&mut self, failure: &Failure) -> Result<()> {
        self.out.flush()?;
        self.console.fail(failure);
        if self.flags.json {
            self.out.json(&Located::new(self.path, self.index, failure))
        } else if self.flags.files.len() > 1 && !self.flags.csv {
            write!(self.out, "error")?;
            self.end(None)
        } else {
            Ok(())
        }
    }
}
