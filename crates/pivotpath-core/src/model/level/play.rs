//! Making a move where cells act.
//!
//! All that a move does at a placement, whatever state the tiles are in, is one [`Effect`]. Play
//! works it out for each move, and the search once for each placement.

use super::layer::{Change, Kind};
use super::{Names, Refusal, Tile, TileLayer, TileState};
use crate::model::describe::Words;
use crate::model::{Cell, Goal, Map, Move, Placement, PoseId, Puzzle, Query, Rules};
use crate::support::error::choose;
use crate::support::{Error, Result, limits};

/// What a move that no wall is in the way of asks of the tiles' state, and does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    /// The bits of the tiles that must be open before.
    pub(crate) needs: u64,
    pub(crate) change: Change,
    /// The bits of those that must be open after.
    pub(crate) rests_on: u64,
    /// The move that follows.
    pub(crate) then: Option<u16>,
}

impl Effect {
    pub(crate) const NONE: Self = Self { needs: 0, change: Change::NONE, rests_on: 0, then: None };

    /// The state after the move, if that is legal.
    #[inline]
    pub(crate) fn apply(&self, before: TileState) -> Option<TileState> {
        let after = self.change.apply(before);
        ((before.0 & self.needs) | (after.0 & self.rests_on) == 0).then_some(after)
    }
}

/// Where a piece is, the state of the tiles, and the move that is to follow.
pub(crate) type Underway<P> = (P, TileState, Option<u16>);

/// Makes the moves that follow until the piece rests, or gives `None` if it never does, which
/// Brent's algorithm notices. `follow` makes one, if it is legal.
pub(crate) fn ride<P: Copy + PartialEq>(
    mut now: Underway<P>,
    mut follow: impl FnMut(P, TileState, u16) -> Result<Option<Underway<P>>>,
) -> Result<Option<(P, TileState)>> {
    let mut anchor = now;
    for length in 1..=limits::RIDE {
        let (at, tiles, then) = now;
        match then.map(|step| follow(at, tiles, step)).transpose()?.flatten() {
            None => return Ok(Some((at, tiles))),
            Some(next) if next == anchor => return Ok(None),
            Some(next) => now = next,
        }
        if length.is_power_of_two() {
            anchor = now;
        }
    }
    Err(Error::limit("the number of moves in one ride", limits::RIDE))
}

impl Rules {
    /// The index of the move of this name from a pose.
    pub(super) fn move_index(&self, pose: PoseId, name: &str) -> Option<u16> {
        let index = self.moves().iter().position(|it| it.from() == pose && it.name() == name);
        index.map(|index| index as u16)
    }

    /// Refuses a name that no pose has a move of.
    pub(super) fn check_move(&self, name: &str) -> Result<()> {
        if self.moves().iter().any(|step| step.name() == name) {
            return Ok(());
        }
        let mut names: Vec<_> = self.moves().iter().map(|step| (step.name(), ())).collect();
        names.sort_unstable();
        names.dedup();
        choose("move", name, &names)
    }
}

impl Map {
    /// Refuses rules that its tiles do not go with.
    pub(crate) fn check_tiles(&self, rules: &Rules) -> Result<()> {
        if rules.is_vehicle() {
            self.refuse_tiles("a vehicle")?;
        }
        self.tiles().map_or(Ok(()), |layer| layer.level().check_names(rules))
    }

    /// If there are cells to collect and no goal, the query with those cells in the goal's place.
    pub(crate) fn collecting(&self, query: &Query) -> Option<Query> {
        let cells = self.tiles().map(TileLayer::collectable).filter(|cells| !cells.is_empty())?;
        let covers = cells.iter().map(|cell| Goal::cover(cell.row, cell.col));
        let has_no_goal = query.goals.is_empty() && self.marks.goal.is_empty();
        has_no_goal.then(|| covers.fold(query.clone(), Query::goal))
    }
}

impl Puzzle {
    /// A cell under the piece whose tile is closed.
    pub(crate) fn closed_under(&self, at: Placement) -> Option<Cell> {
        let layer = self.map.acting_tiles()?;
        self.rules.cells(at).find(|&cell| layer.is_closed(cell))
    }

    /// Where a player's move from a placement ends, with the tiles as they are at the start.
    pub(crate) fn play(&self, from: Placement, step: &Move) -> Result<Placement, Refusal> {
        if self.map.acting_tiles().is_none() {
            return self
                .fixed_obstacle(from, step)
                .map_or(Ok(step.apply(from)), |cell| Err(Refusal::Obstacle(cell)));
        }
        Ok(self.try_move((from, self.tile_state()), step)?.0)
    }

    /// Where a player's move ends, from a placement that fits and with the tiles in some state, and
    /// the state that it leaves them in.
    ///
    /// # Errors
    /// Why the move cannot be made.
    pub fn try_move(
        &self,
        before: (Placement, TileState),
        step: &Move,
    ) -> Result<(Placement, TileState), Refusal> {
        self.make(before, step, |_, _, _| {})
    }

    /// The state of the tiles at the start.
    pub fn tile_state(&self) -> TileState {
        self.map.tiles().map(|layer| layer.state).unwrap_or_default()
    }

    /// The bits of the cells that a route must collect.
    pub(crate) fn all_collected(&self) -> u64 {
        self.map.tiles().map_or(0, TileLayer::all_collected)
    }

    /// Whether a route may end here, with the tiles in this state.
    pub fn is_finished(&self, at: Placement, tiles: TileState) -> bool {
        self.all_collected() & !tiles.0 == 0 && (self.ends.anywhere || self.is_goal(at))
    }

    /// Whether the piece is at a goal already, with nothing left to collect.
    pub fn is_solved(&self) -> bool {
        self.fits(self.start()) && self.is_finished(self.start(), self.tile_state())
    }

    /// Whether it has no goal but to collect its cells, so that a route ends with the last of them.
    pub fn ends_anywhere(&self) -> bool {
        self.ends.anywhere
    }

    /// The cells that a move enters, with their tiles.
    fn entered<'a>(
        &'a self,
        layer: &'a TileLayer,
        (before, after): (Placement, Placement),
    ) -> impl Iterator<Item = (Cell, &'a Kind)> {
        let shape = &self.rules.pose(before.pose).shape;
        let tiled = self.rules.cells(after).filter_map(|cell| Some((cell, layer.kind(cell)?)));
        tiled.filter(move |(cell, _)| !shape.contains(cell.offset(-before.row, -before.col)))
    }

    /// The entered cells whose tiles act, in the order in which they do.
    fn acting<'a>(
        &'a self,
        layer: &'a TileLayer,
        (before, after): (Placement, Placement),
    ) -> Vec<(Cell, &'a Kind)> {
        let pose = self.rules.pose(after.pose).name();
        let acts = |tile: &Tile| tile.acts() && Names::allow(tile.when.as_ref(), pose);
        let mut acting: Vec<_> =
            self.entered(layer, (before, after)).filter(|(_, kind)| acts(&kind.tile)).collect();
        acting.sort_by_key(|(_, kind)| kind.letter);
        acting
    }

    /// The cells whose tiles act on a move.
    pub(crate) fn acting_cells(&self, from: Placement, step: &Move) -> Vec<Cell> {
        let acting = self.map.tiles().map(|layer| self.acting(layer, (from, step.apply(from))));
        acting.into_iter().flatten().map(|(cell, _)| cell).collect()
    }

    /// Where one move leads and what it does, unless it is illegal in every state of the tiles.
    pub(crate) fn effect(
        &self,
        from: Placement,
        step: &Move,
    ) -> Result<(Placement, Effect), Refusal> {
        if let Some(cell) = self.fixed_obstacle(from, step) {
            return Err(Refusal::Obstacle(cell));
        }
        let (landed, name) = (step.apply(from), step.name());
        let Some(layer) = self.map.acting_tiles() else { return Ok((landed, Effect::NONE)) };
        let mut left = self.entered(layer, (landed, from));
        if let Some((cell, _)) = left.find(|it| !Names::allow(it.1.tile.leave.as_ref(), name)) {
            return Err(Refusal::Leave(cell));
        }
        let mut entered = self.entered(layer, (from, landed));
        if let Some((cell, _)) = entered.find(|it| !Names::allow(it.1.tile.enter.as_ref(), name)) {
            return Err(Refusal::Enter(cell));
        }
        let needs = self.rules.needs(from, step).fold(0, |all, cell| all | layer.closed_bit(cell));
        let (mut to, mut effect) = (landed, Effect { needs, ..Effect::NONE });

        let acting = self.acting(layer, (from, landed));
        for cells in acting.chunk_by(|a, b| a.1.letter == b.1.letter) {
            let collected = cells.iter().fold(0, |all, it| all | layer.collected_bit(it.0));
            effect.change = effect.change.then(cells[0].1.switches).then(Change::set(collected));
        }
        match acting.iter().find(|(_, kind)| kind.goto.is_some() || kind.tile.then.is_some()) {
            Some(&(cell, &Kind { goto: Some(Cell { row, col }), .. })) => {
                to = Placement { row, col, ..landed };
                let pose = self.rules.pose(to.pose);
                if self.rules.cells(to).any(|cell| self.is_obstacle(pose, cell)) {
                    return Err(Refusal::Jump(cell));
                }
            }
            Some((_, kind)) => {
                let name = kind.tile.then.as_deref().filter(|&it| it != Tile::SAME).unwrap_or(name);
                effect.then = self.rules.move_index(landed.pose, name);
            }
            None => {}
        }
        effect.rests_on = self.rules.cells(to).fold(0, |all, cell| all | layer.closed_bit(cell));
        Ok((to, effect))
    }

    /// One move, without those that follow.
    fn hop(
        &self,
        from: Placement,
        tiles: TileState,
        step: &Move,
    ) -> Result<Underway<Placement>, Refusal> {
        let (to, effect) = self.effect(from, step)?;
        if let Some(after) = effect.apply(tiles) {
            return Ok((to, after, effect.then));
        }
        let is_closed = |state: TileState| {
            move |&cell: &Cell| {
                self.map.tiles().is_some_and(|it| it.closed_bit(cell) & state.0 != 0)
            }
        };
        let before = self.rules.needs(from, step).find(is_closed(tiles)).map(Refusal::Closed);
        let under = self.rules.cells(to).find(is_closed(effect.change.apply(tiles)));
        Err(before.unwrap_or(Refusal::ClosesUnder(under.unwrap_or(to.cell()))))
    }

    /// A player's move with all that follows: where the piece rests, and the state of the tiles then.
    /// `each` is shown every hop: where it begins, its move, and what comes of it.
    pub(crate) fn make(
        &self,
        (from, tiles): (Placement, TileState),
        step: &Move,
        mut each: impl FnMut(Placement, &Move, Underway<Placement>),
    ) -> Result<(Placement, TileState), Refusal> {
        let first = self.hop(from, tiles, step)?;
        each(from, step, first);
        let rest = ride(first, |from, tiles, step| {
            let step = &self.rules.moves()[usize::from(step)];
            let next = self.hop(from, tiles, step).ok();
            Ok(next.inspect(|&next| each(from, step, next)))
        });
        // A ride that passes the limit is refused here, and is an error in a search.
        rest.ok().flatten().ok_or_else(|| {
            let carries = |&cell: &Cell| {
                self.map.tiles().and_then(|it| it.tile(cell)).is_some_and(|it| it.1.then.is_some())
            };
            let acting = self.acting_cells(from, step);
            Refusal::Endless(acting.into_iter().find(carries).unwrap_or(first.0.cell()))
        })
    }

    /// The puzzle that is left after these moves: it starts where they end, with the tiles as they
    /// leave them. Its [legal moves](Self::legal_moves) are the player's next choices, and its route
    /// is a hint.
    ///
    /// # Errors
    /// If a move is unknown or illegal. The error says why.
    pub fn after(&self, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        self.rules.need_lattice("making moves")?;
        self.need_one_start("making moves")?;
        let mut state = (self.start(), self.tile_state());
        for (name, number) in moves.into_iter().zip(1u64..) {
            let name = name.as_ref();
            self.rules.check_move(name)?;
            let step = self.rules.move_index(state.0.pose, name);
            let made = match step {
                _ if number == 1 && !self.fits(state.0) => {
                    Err("cannot begin where the piece does not fit".into())
                }
                None => Err("is not a move of that pose".into()),
                Some(step) => self
                    .try_move(state, &self.rules.moves()[usize::from(step)])
                    .map_err(|why| why.describe(self)),
            };
            state = made.map_err(|why: String| {
                let from = Words(self).placement(state.0);
                Error::query(format_args!("move {number}, `{name}` from {from}, {why}"))
            })?;
        }
        let mut puzzle = self.clone();
        (puzzle.ends.start, puzzle.ends.exact) = (state.0, None);
        puzzle.map.tiles = self.map.tiles().map(|layer| layer.in_state(state.1));
        Ok(puzzle)
    }
}
