//! An explanation as text.

use std::fmt;

use super::patch::patches;
use super::{Explanation, Outcome, Reach, Repair};
use crate::model::describe::Words;
use crate::model::{Answer, Cell, Location, Reason};
use crate::support::remedy::{Remedy, Wording};
use crate::support::words::{count, decimal};

/// Nobody would read a longer list of cells, or of places where they lie together.
const CELLS: usize = 40;
const PATCHES: usize = 12;

/// Lines without a final newline.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Remedy::neutral)
    }
}

impl Explanation {
    /// The text in a front end's words.
    pub fn worded(&self, wording: Wording) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, wording))
    }

    /// Only the lines on the likely cause and on other options, each after a line break.
    pub fn advice(&self, wording: Wording) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write_remedies(f, wording))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, wording: Wording) -> fmt::Result {
        let words = Words(&self.puzzle);
        match &self.answer {
            Answer::Found(route) if route.rules().is_any_angle() => {
                write!(f, "A route takes {}.", words.route(route))?;
            }
            Answer::NoRoute(why) if why.reason == Reason::NotFound => {
                write!(f, "No route was found: {why}.")?;
            }
            Answer::Found(route) => write!(f, "The best route takes {}.", words.route(route))?,
            Answer::NoRoute(why) => write!(f, "There is no route: {}.", words.no_route(*why))?,
        }
        match self.routes.as_ref().map(|routes| (routes.to_u64(), routes.digits())) {
            Some((Some(1), _)) => f.write_str(" It is the only cheapest route.")?,
            Some((Some(routes), _)) => write!(f, " It is one of {routes} cheapest routes.")?,
            Some((None, digits)) => {
                write!(f, " It is one of at least 10^{} cheapest routes.", digits - 1)?;
            }
            None => {}
        }
        if self.starts > 1 {
            let (starts, start) = (self.starts, words.placement(self.puzzle.start()));
            let best = if matches!(self.answer, Answer::Found(_)) {
                "cheapest"
            } else {
                "one that gets nearest"
            };
            write!(f, "\nOf the {starts} starts, the {best} is {start}.")?;
        }
        if !self.write_directions(f)? {
            self.write_breakdown(f)?;
            self.write_events(f)?;
        }
        let Some(reach) = &self.reach else {
            self.write_verdict(f)?;
            return self.write_remedies(f, wording);
        };
        write_reach(f, words, reach)?;
        self.write_causes(f)?;
        self.write_remedies(f, wording)?;
        match &self.repair {
            Some(repair) => write_repair(f, words, repair),
            // Only some removals are tried where tiles act.
            None if self.puzzle.map.acting_tiles().is_some() => Ok(()),
            None => f.write_str(
                "\nNo removal can help: there would be no route even with every cell free.",
            ),
        }
    }

    /// The likely cause and the other options, as far as the front end has them.
    fn write_remedies(&self, f: &mut fmt::Formatter<'_>, wording: Wording) -> fmt::Result {
        if let Some(hint) = &self.hint {
            write!(f, "\nNote that {}.", hint.worded(wording))?;
        }
        let mut useless = Vec::new();
        for attempt in &self.attempts {
            let options: Option<Vec<String>> = attempt.options.iter().map(wording).collect();
            let Some(options) = options.map(|options| options.join(" and ")) else { continue };
            match attempt.outcome {
                Outcome::Route(cost) => {
                    let is_rounded = self.puzzle.rules.is_vehicle();
                    let cost = if is_rounded { decimal(cost.to_f64()) } else { cost.to_string() };
                    write!(f, "\nWith {options} there is a route, at a cost of {cost}.")?;
                }
                Outcome::PastLimit => write!(f, "\nTrying {options} would pass a limit.")?,
                Outcome::NotFound => write!(f, "\nWith {options} the search gives up.")?,
                Outcome::NoRoute => useless.push(options),
            }
        }
        if useless.is_empty() {
            return Ok(());
        }
        write!(f, "\nThere is still no route with {}.", useless.join(", nor with "))
    }

    fn write_breakdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tallies = self.breakdown();
        let names = tallies.iter().map(|tally| tally.name.chars().count()).max().unwrap_or(0);
        let digits = tallies.iter().map(|tally| tally.count.to_string().len()).max().unwrap_or(0);
        let names = names.min(40);
        tallies.iter().try_for_each(|tally| {
            let cost = Words(&self.puzzle).cost(tally.cost);
            write!(f, "\n  {:>digits$} × {:names$}  cost {cost}", tally.count, tally.name)
        })
    }
}

fn write_reach(f: &mut fmt::Formatter<'_>, words: Words<'_>, reach: &Reach) -> fmt::Result {
    let Some((nearest, distance)) = reach.nearest else { return Ok(()) };
    let (grid, is_collected) = (words.0.grid(), reach.is_collected);
    let free = grid.rows() as u64 * grid.cols() as u64 - grid.count_blocked();
    write!(
        f,
        "\nThe piece can reach {}, over {} of the {}.\nIt comes nearest at {}, {} from {}.",
        count(reach.placements, "placement"),
        words.cells(reach.covered.count_blocked(), "cell"),
        format_args!("{free} that {} free", if free == 1 { "is" } else { "are" }),
        words.placement(nearest),
        words.distance(distance),
        if is_collected { "the goal" } else { "a cell to collect" },
    )
}

fn write_repair(f: &mut fmt::Formatter<'_>, words: Words<'_>, repair: &Repair) -> fmt::Result {
    let Repair { cells, route } = repair;
    let amount = words.cells(cells.len() as u64, "blocked cell");
    write!(f, "\nFreeing {amount} opens a route of {}:", words.route(route))?;
    if words.0.map.frame.is_none() && (2..=CELLS).contains(&cells.len()) {
        return cells.chunks(8).try_for_each(|line| {
            write!(f, "\n  {}", line.iter().map(Cell::to_string).collect::<Vec<_>>().join("  "))
        });
    }
    match patches(cells) {
        patches if patches.len() > PATCHES => {
            write!(f, "\n  {} places within {}", patches.len(), bounds(words, cells))
        }
        patches => patches.iter().try_for_each(|patch| match patch[..] {
            [cell] => write!(f, "\n  {}", words.cell(cell)),
            _ => write!(f, "\n  {} cells within {}", patch.len(), bounds(words, patch)),
        }),
    }
}

fn bounds(words: Words<'_>, cells: &[Cell]) -> String {
    let centres: Vec<Location> = cells.iter().filter_map(|&cell| words.centre(cell)).collect();
    if centres.is_empty() {
        let rows = span(cells.iter().map(|cell| cell.row.into()));
        let cols = span(cells.iter().map(|cell| cell.col.into()));
        format!("rows {rows} and columns {cols}")
    } else {
        let (x, y) = (span(centres.iter().map(|at| at.x)), span(centres.iter().map(|at| at.y)));
        format!("x {x} m and y {y} m")
    }
}

fn span(values: impl Iterator<Item = f64> + Clone) -> String {
    let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    let (least, most) = (decimal(least), decimal(most));
    if least == most { least } else { format!("{least} to {most}") }
}
