//! The likely cause of an answer of -1, from what the reader and the search saw anyway.

use std::f64::consts::FRAC_PI_2;

use super::setup::Setup;
use pivotpath_core::model::map::MapSummary;
use pivotpath_core::support::remedy::{Message, message, option};
use pivotpath_core::support::words::count;
use pivotpath_core::{Error, ErrorKind, NoRoute, Puzzle, Query, Reason, Rules};

impl Setup {
    /// The option that was most likely forgotten, if anything points to one. Nothing is searched.
    pub fn hint(&self, why: NoRoute, summary: &MapSummary, query: &Query) -> Option<Message> {
        let request = self.request();
        if let Some(advice) = why.advice() {
            return Some(advice);
        } else if why.reason == Reason::TooFar {
            return None;
        }
        let free_them =
            |text| message![text, "; to cross them, use ", option("unknown").text("free")];
        let unknown = summary.unknown.as_ref();
        if let (Some(unknown), Some(cell)) = (unknown, why.cell)
            && unknown.is_blocked(cell)
        {
            let hint =
                free_them("the map's unknown cells count as blocked, and one is in the way".into());
            if self.names_rules() || query.start_in_metres().is_some() {
                return Some(hint);
            }
            // They often frame a floor plan, whose corners nobody means.
            let (cart, from, to) = (option("cart"), option("from"), option("to"));
            let text = "; for a vehicle in place of the snake, give ";
            return Some(message![hint, text, cart, ", ", from, " and ", to]);
        }
        let has_lone_mark = (self.names_rules() || !summary.has_rules)
            && query.start_in_metres().is_none()
            && matches!((summary.start_marks, summary.goal_marks), (1, _) | (0, 1));
        if has_lone_mark && self.fixed_rules().is_some_and(|rules| *rules == Rules::snake()) {
            return Some(message![
                "this was solved for the snake, which is two cells long and only goes right and down",
                "; for one cell that goes four ways, use ",
                option("rules").text("point"),
            ]);
        }
        if why.both_ends && !self.request().is_vehicle() {
            let mut hint = message!["both the start and the goal are blocked"];
            if query.start_in_metres().is_none() && summary.start_marks == 0 {
                let (start, goal) = (option("start"), option("goal"));
                hint =
                    message![hint, "; they are the corners unless you give ", start, " and ", goal];
            }
            let invert = option("invert").on();
            let verb = if self.request().invert { "leave out " } else { "use " };
            return Some(message![
                hint,
                "; if free and blocked are the wrong way round, ",
                verb,
                invert
            ]);
        }
        if unknown.is_none() && why.reason == Reason::NoRoute && request.has_lattice() {
            let lattice = option(if request.lattice.is_some() { "lattice" } else { "headings" });
            let text =
                "no route on a lattice does not prove that it cannot pass; to find out, leave out ";
            return Some(message![text, lattice]);
        }
        let cells = count(unknown.filter(|_| why.cell.is_none())?.count_blocked(), "unknown cell");
        Some(free_them(format!("the way may lead over the map's {cells}, blocked by default")))
    }
}

/// Says so if a vehicle's ends are likely not what was meant: rows and columns in place of metres,
/// a corner for want of an end, or radians in place of degrees.
pub(super) fn note_doubtful_ends(setup: &Setup, puzzle: &mut Puzzle) {
    let (request, query, marks) = (setup.request(), setup.query(), puzzle.map().summary());
    let (start, goal) = (query.start_in_metres(), query.goals_in_metres());
    let start_fits = puzzle.fits(puzzle.start());
    let goal_fits = goal.is_some() || puzzle.goals().iter().any(|&goal| puzzle.fits(goal));
    let has_metres = start == Some(true) || goal == Some(true);
    for (in_metres, fits, marks, end, metres) in [
        (start, start_fits, marks.start_marks, "start", "from"),
        (goal, goal_fits, marks.goal_marks, "goal", "to"),
    ] {
        let doubt = match in_metres {
            Some(false) => format!("the {end} is in cells, as a row and a column"),
            None if marks == 0 && (has_metres || !fits) => {
                format!("no {end} is given, so it is a corner of the map")
            }
            None if !fits => format!("the {end} is the map's mark"),
            _ => continue,
        };
        puzzle.add_note(message![doubt, "; give it in metres with ", option(metres)]);
    }
    let to = request.to.iter().filter_map(|to| to.yaw);
    if let Some(yaw) =
        request.from.iter().map(|from| from.yaw).chain(to).find(|&yaw| is_in_radians(yaw))
    {
        let degrees = yaw.to_degrees().round();
        puzzle
            .add_note(format!("headings are in degrees; if {yaw} is in radians, write {degrees}"));
    }
}

/// Whether a heading is one to four right angles in radians, to two decimal places.
fn is_in_radians(yaw: f64) -> bool {
    (1..=4).any(|quarters| (yaw.abs() - f64::from(quarters) * FRAC_PI_2).abs() < 0.005)
}

/// For an end in rows and columns that is at fault, where the vehicle has no use for them.
pub(super) fn suggest_metres(setup: &Setup, error: Error) -> Error {
    let (request, query) = (setup.request(), setup.query());
    let in_cells = [query.start_in_metres(), query.goals_in_metres()].contains(&Some(false));
    let is_any_angle = request.is_vehicle() && !request.has_lattice();
    if error.kind() != ErrorKind::Query || !in_cells || !is_any_angle {
        return error;
    }
    let (start, goal, from, to) = (option("start"), option("goal"), option("from"), option("to"));
    error.with_help(message![
        start,
        " and ",
        goal,
        " are in cells; for metres, give ",
        from,
        " and ",
        to
    ])
}
