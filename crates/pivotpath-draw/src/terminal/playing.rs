//! The piece on its way, a picture at a time.

use super::symbol::Symbol;
use super::{Terminal, arrow};
use crate::figure::{MadeMove, Stand};
use crate::{Motion, Picture};
use pivotpath_core::Waypoint;
use pivotpath_core::model::describe::Words;

/// A route at any angle is played in about so many steps, besides the ends of its legs.
const STEPS: usize = 100;

#[derive(Clone, Copy)]
struct Moment {
    /// The moves that have been begun.
    moves: usize,
    /// Unless the last of them is done: an index into its course, and the waypoint there.
    within: Option<(usize, Waypoint)>,
}

impl Picture {
    /// The number of [steps](Terminal::step) in which the route is played: one for each move, but
    /// several for a long leg of a vehicle at any angle.
    pub fn steps(&self) -> usize {
        self.moments().len().max(self.moves())
    }

    /// The end of each step of a vehicle at any angle. Any other piece has none.
    fn moments(&self) -> Vec<Moment> {
        let route = self.route().filter(|route| route.rules().is_any_angle());
        let courses: Vec<_> = route.iter().flat_map(|it| it.courses()).map(|it| it.1).collect();
        let stride = courses.iter().map(Vec::len).sum::<usize>().div_ceil(STEPS);
        let mut moments = Vec::new();
        for (course, moves) in courses.iter().zip(1..) {
            let inner = (stride..course.len() - 1).step_by(stride);
            let places = inner.map(|index| Some((index, course[index]))).chain([None]);
            moments.extend(places.map(|within| Moment { moves, within }));
        }
        moments
    }
}

impl Terminal<'_> {
    /// The piece after so many of the route's [moves](Picture::moves), with the trail so far and
    /// the room that its last move needed. Without a route, the same as [`still`](Self::still).
    pub fn frame(&self, moves: usize) -> String {
        self.at(Moment { moves, within: None })
    }

    /// One of the picture's [steps](Picture::steps), from 0 at the start. It is as a
    /// [`frame`](Self::frame), but may show a vehicle on its way along a leg.
    pub fn step(&self, step: usize) -> String {
        let moments = self.picture.moments();
        let moment = step.checked_sub(1).and_then(|index| moments.get(index).or(moments.last()));
        self.at(moment.copied().unwrap_or(Moment { moves: step, within: None }))
    }

    fn at(&self, Moment { moves, within }: Moment) -> String {
        let picture = self.picture;
        let Some(route) = picture.route() else { return self.still() };
        let mut symbols = self.ground.clone();
        let moves = moves.min(picture.moves());
        self.trail(&mut symbols, route, moves, within.map(|(index, _)| index));
        let made = || picture.figures.moves(route).take_while(|made| made.number <= moves);
        self.tiles(&mut symbols, made().last().map(|made| made.tiles));
        let last = made().filter(|made| !made.is_ride).last();
        if let Some(MadeMove { from, step, motion: Motion::Swing { .. }, .. }) = last {
            let room = picture.figures.swept(step).shifted(from.row, from.col);
            self.cover(&mut symbols, &room, Symbol::TurnRoom);
        }
        let at = within.map_or_else(|| Picture::stand(route, moves), |(_, at)| at.into());
        self.goal(&mut symbols);
        self.place(&mut symbols, at, Symbol::Piece(' '));
        if let Some(heading) = picture.figures.heading(at) {
            self.put(&mut symbols, picture.figures.tip(at).cell(), Symbol::Piece(arrow(heading)));
        }
        let at = match at {
            Stand::Placed(at) => Words(&picture.puzzle).placement(at),
            Stand::Exact(_) => {
                route.locations().nth(moves).map(Words::location).unwrap_or_default()
            }
        };
        let caption = match last {
            Some(last) => {
                format!("move {moves} of {}: {}, to {at}", picture.moves(), last.step.name())
            }
            None => format!("{}, from {at}", picture.headline()),
        };
        self.text(&symbols, &caption)
    }
}
