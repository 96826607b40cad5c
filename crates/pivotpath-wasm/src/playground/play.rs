//! Routes and games: moves by their index, and what they do to a level's tiles.

use pivotpath::{Cell, Cost, Move, Placement, Refusal, Route, TileState};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::At;
use crate::failure::{Result, json};
use crate::puzzle::Puzzle;

/// A state of the tiles.
#[derive(Serialize)]
pub(super) struct Switches {
    closed: String,
    uncollected: Vec<Cell>,
}

#[derive(Serialize)]
pub(super) struct Way {
    cost: Cost,
    steps: Vec<u16>,
    /// On a level, the motions of each move.
    hops: Option<Vec<Vec<Hop>>>,
}

#[derive(Serialize)]
struct Hop {
    step: u16,
    to: At,
    /// Only where it changes them.
    tiles: Option<Switches>,
}

/// A move from some placement, legal or not.
#[derive(Serialize)]
#[serde(untagged)]
enum Attempt {
    Made {
        step: usize,
        cost: Cost,
        to: At,
        tiles: Switches,
    },
    /// The cell may lie outside the grid, and `why` ends a sentence about the move.
    Refused {
        step: usize,
        obstacle: Cell,
        why: String,
    },
}

#[derive(Serialize)]
struct Game {
    /// The moves, as far as they are legal.
    way: Way,
    solved: bool,
    next: Vec<Attempt>,
}

#[wasm_bindgen]
impl Puzzle {
    /// How a game stands after these moves, or after as many of them as can be made.
    pub fn game(&self, steps: &[u16]) -> String {
        let (made, state) = self.replay(steps);
        json(&Game {
            way: self.way(&self.0.route(steps[..made].into())),
            solved: self.0.fits(self.0.start()) && self.0.is_finished(state.0, state.1),
            next: self.next(state),
        })
    }

    /// Each move of the pose that these moves end in.
    pub fn attempts(&self, steps: &[u16]) -> String {
        json(&self.next(self.replay(steps).1))
    }

    /// A cheapest route from where these moves end, or null.
    pub fn rest(&self, steps: &[u16]) -> Result<String> {
        let route = self.0.route(steps[..self.replay(steps).0].into());
        let rest = self.0.after(route.moves().map(Move::name))?.solve()?.found();
        Ok(json(&rest.map(|it| self.way(&it))))
    }
}

impl Puzzle {
    pub(super) fn way(&self, route: &Route) -> Way {
        let hops = self.0.map().tiles().map(|_| {
            let (hops, mut before) = (route.hops().collect::<Vec<_>>(), None);
            let mut hop = |it: &pivotpath::Hop| {
                let is_new = before.replace(it.tiles) != Some(it.tiles);
                Hop {
                    step: it.step,
                    to: it.to.into(),
                    tiles: is_new.then(|| self.switches(it.tiles)),
                }
            };
            let moves = hops.chunk_by(|_, next| next.is_ride);
            moves.map(|made| made.iter().map(&mut hop).collect()).collect()
        });
        Way { cost: route.cost(), steps: route.steps().into(), hops }
    }

    pub(super) fn switches(&self, state: TileState) -> Switches {
        let layer = self.0.map().tiles().map(|layer| layer.in_state(state));
        Switches {
            closed: layer.iter().flat_map(pivotpath::TileLayer::closed).collect(),
            uncollected: layer.iter().flat_map(pivotpath::TileLayer::uncollected).collect(),
        }
    }

    /// How many of the moves can be made, and where they end.
    fn replay(&self, steps: &[u16]) -> (usize, (Placement, TileState)) {
        let (puzzle, mut state) = (&self.0, (self.0.start(), self.0.tile_state()));
        let fits = puzzle.fits(state.0);
        let made = steps.iter().map_while(|&index| {
            let step = puzzle.rules().moves().get(usize::from(index));
            let step = step.filter(|step| fits && step.from() == state.0.pose)?;
            state = puzzle.try_move(state, step).ok()?;
            Some(())
        });
        (made.count(), state)
    }

    /// None, if the piece does not fit at the start.
    fn next(&self, state: (Placement, TileState)) -> Vec<Attempt> {
        let (puzzle, fits) = (&self.0, self.0.fits(self.0.start()));
        let moves = puzzle.rules().moves().iter().enumerate();
        let own = moves.filter(|(_, step)| fits && step.from() == state.0.pose);
        let attempts = own.map(|(step, made)| match puzzle.try_move(state, made) {
            Ok((to, tiles)) => {
                let cost = puzzle.move_cost(state.0, made);
                Attempt::Made { step, cost, to: to.into(), tiles: self.switches(tiles) }
            }
            Err(why) => Attempt::Refused { step, obstacle: why.cell(), why: self.why(why, made) },
        });
        attempts.collect()
    }

    /// The page's reader does not see the pose that a refused move would end in, so it is named.
    fn why(&self, refusal: Refusal, step: &Move) -> String {
        let pose = self.0.rules().pose(step.to()).name();
        match refusal {
            Refusal::Obstacle(cell) if !self.0.grid().is_blocked(cell) => {
                format!(
                    "would leave the piece {pose} on cell {cell}, which it must avoid when {pose}"
                )
            }
            _ => refusal.describe(&self.0),
        }
    }
}
