//! Remedies short of removing walls: the puzzle is solved again with options relaxed.

use pivotpath_core::explain::{Attempt, Outcome};
use pivotpath_core::support::remedy::{Remedy, option};
use pivotpath_core::{
    Answer, Drive, ErrorKind, Frame, Goal, Map, NoRoute, Piece, Puzzle, Query, Reason, Result,
    Start, Turn,
};

use super::setup::Setup;
use super::values::Margin;

/// Options to change together.
type Relaxation = Vec<Remedy>;

/// What comes of each relaxation that is worth trying, for a puzzle that `setup` made of `source`.
pub(super) fn attempts(
    setup: &Setup,
    source: &Map,
    puzzle: &Puzzle,
    why: NoRoute,
) -> Result<Vec<Attempt>> {
    let is_vehicle = setup.request().is_vehicle();
    let mut ladders = Vec::new();
    if puzzle.map().unknown().is_some() {
        ladders.push(vec![vec![option("unknown").text("free")]]);
    }
    if setup.request().piece.is_some() {
        ladders.extend(of_a_piece(setup));
    } else if puzzle.rules().is_any_angle() {
        ladders.extend(at_any_angle(setup, source, why));
    } else if is_vehicle && !(why.reason == Reason::NoRoute && is_walled_off(puzzle)?) {
        ladders.extend(on_a_lattice(setup, puzzle));
    }
    let mut attempts = Vec::new();
    // Each ladder goes from its least change, and ends at the first that helps.
    for ladder in ladders {
        for options in ladder {
            let Some(outcome) = attempt(setup, source, &options)? else { continue };
            let found = matches!(outcome, Outcome::Route(_));
            // That a piece's other rules are no better is no news.
            if found || is_vehicle {
                attempts.push(Attempt { options, outcome });
            }
            if found {
                break;
            }
        }
    }
    Ok(attempts)
}

fn of_a_piece(setup: &Setup) -> [Vec<Relaxation>; 2] {
    let turns: &[&str] = match setup.request().turn {
        Some(Turn::None) => &["swept", "ends"],
        Some(Turn::Ends) => &[],
        _ => &["ends"],
    };
    let drives: &[&str] = match setup.request().drive {
        Some(Drive::Forward) => &["axis", "any"],
        Some(Drive::Axis) => &["any"],
        _ => &[],
    };
    [("turn", turns), ("drive", drives)]
        .map(|(name, values)| values.iter().map(|value| vec![option(name).text(value)]).collect())
}

/// Finer cells only help if they were made coarser, and another drive only if there is no proof.
fn at_any_angle(setup: &Setup, source: &Map, why: NoRoute) -> Vec<Vec<Relaxation>> {
    let (request, query, mut changes) = (setup.request(), setup.query(), Vec::new());
    let own = source.frame().map(Frame::resolution).or(request.resolution);
    if (query.start_in_metres(), query.goals_in_metres()) == (Some(true), Some(true))
        && request.obstacles.is_empty()
    {
        let finer = own.filter(|&own| request.cell.is_some_and(|cell| cell > own));
        changes.extend(finer.map(|own| vec![option("cell").number(own)]));
    }
    if matches!(request.margin, Some(Margin::Metres(metres)) if metres > 0.0) {
        changes.push(vec![option("margin").number(0)]);
    }
    let drives: &[&str] = match request.drive {
        _ if why.reason != Reason::NotFound => &[],
        Some(Drive::Forward) => &["axis", "free"],
        Some(Drive::Free) => &[],
        _ => &["free"],
    };
    changes.push(drives.iter().map(|drive| option("drive").text(drive)).collect());
    changes.into_iter().map(|ladder| ladder.into_iter().map(|it| vec![it]).collect()).collect()
}

fn on_a_lattice(setup: &Setup, puzzle: &Puzzle) -> Vec<Vec<Relaxation>> {
    let (request, query) = (setup.request(), setup.query());
    let headings = |count: usize| option("headings").number(count);
    let more = [16, 64].into_iter().filter(|&more| more > puzzle.rules().poses().len());
    let mut ladders = vec![more.map(|count| vec![headings(count)]).collect()];
    // Rows and columns would mean other places on other cells.
    if let Some(frame) = puzzle.map().frame()
        && (query.start_in_metres(), query.goals_in_metres()) == (Some(true), Some(true))
        && request.obstacles.is_empty()
    {
        ladders.push(vec![vec![option("cell").number(frame.resolution() / 2.0)]]);
    }
    if matches!(request.margin, Some(Margin::Metres(metres)) if metres > 0.0) {
        ladders.push(vec![vec![option("margin").number(0)]]);
    }
    if request.drive == Some(Drive::Forward) {
        ladders.push(vec![vec![option("drive").text("axis")]]);
    }
    if request.drive != Some(Drive::Free) {
        let carried = option("drive").text("free");
        ladders.push(vec![vec![carried.clone()], vec![carried, headings(64)]]);
    }
    ladders
}

/// `None` if the changes do not go with the other options.
fn attempt(setup: &Setup, source: &Map, options: &[Remedy]) -> Result<Option<Outcome>> {
    let solve = || {
        let mut request = setup.request().clone();
        // Only a route that arrives is a remedy, and without one the greatest margin is none.
        (request.nearest, request.within) = (false, None);
        request.margin.take_if(|margin| *margin == Margin::Max);
        options.iter().try_for_each(|change| request.set(change.option, change.as_text()))?;
        setup.changed(request)?.puzzle(source.clone())?.cost()
    };
    match solve() {
        Ok(Answer::NoRoute(why)) if why.reason == Reason::NotFound => Ok(Some(Outcome::NotFound)),
        Ok(answer) => Ok(Some(answer.found().map_or(Outcome::NoRoute, Outcome::Route))),
        Err(error) => match error.kind() {
            ErrorKind::Cancelled | ErrorKind::Internal => Err(error),
            ErrorKind::Limit => Ok(Some(Outcome::PastLimit)),
            _ => Ok(None),
        },
    }
}

/// Whether not even a single cell can get from the start to a goal. A vehicle moves without jumps,
/// so then no way of driving can, and the searches that would each flood the map are spared.
fn is_walled_off(puzzle: &Puzzle) -> Result<bool> {
    let first = |at| puzzle.rules().cells(at).next().filter(|_| puzzle.fits(at));
    let Some(start) = first(puzzle.start()) else { return Ok(false) };
    let goals = puzzle.goals().iter().filter_map(|&goal| first(goal));
    let query = Query::new().start(Start::at(start.row, start.col));
    let query = goals.map(|cell| Goal::at(cell.row, cell.col)).fold(query, Query::goal);
    let point = "#".parse::<Piece>()?.turn(Turn::None).rules()?;
    let plain = Puzzle::new(puzzle.grid().clone(), &point, &query)?.with_control(puzzle.control());
    Ok(plain.cost()?.found().is_none())
}
