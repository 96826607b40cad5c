//! `solve --stations`.

use std::io::Write;
use std::path::Path;

use pivotpath::{Answer, Planner, Query, Reason, csv, printable, read};

use crate::console::Console;
use crate::failure::{Failure, Result, as_flag, file_name};
use crate::inputs::open;
use crate::output::Output;

/// Prints the cost from each station in `file` to each, as CSV.
pub(super) fn print_matrix(
    (planner, query): (&Planner, Query),
    file: &Path,
    threads: usize,
    console: &Console,
    out: &mut Output,
) -> Result<()> {
    let stations = read::stations(open(file)?, planner.map(), planner.rules());
    let stations = stations.map_err(Failure::in_file(file))?;
    let names: Vec<_> = stations.iter().map(|it| printable(&it.name)).collect();
    let note = |text: String| console.note(format_args!("{}: {text}", file_name(file)));
    let fields: Vec<_> = names.iter().map(|name| csv::field(name)).collect();
    out.line(format_args!("name,{}", fields.join(",")))?;

    let (query, mut done) = (query.starts(stations.into_iter().map(|it| it.place)), 0);
    planner.cost_matrix(&query, threads, |answer| {
        let (from, to) = (done / names.len(), done % names.len());
        done += 1;
        if to == 0 {
            write!(out, "{}", fields[from])?;
        }
        match answer {
            Answer::Found(cost) => write!(out, ",{cost}")?,
            Answer::NoRoute(why) => {
                if let Some(advice) = why.advice() {
                    note(format!(
                        "{} to {}: {why}; {}",
                        names[from],
                        names[to],
                        advice.worded(as_flag)
                    ));
                } else if from == to && why.reason != Reason::TooFar {
                    note(format!("{}: {}", names[from], planner.map().describe(why)));
                }
                write!(out, ",-1")?;
            }
        }
        if to + 1 == names.len() { out.line("") } else { Ok(()) }
    })
}
