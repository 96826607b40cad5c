//! Making named moves, one after another.

use std::collections::HashMap;

use super::{Cause, Check, Illegal, list};
use crate::model::{Answer, Cost, Move, Placement, Puzzle, Reason, Rules, TileState};
use crate::support::{Error, Result};

/// A check under way.
pub(super) struct Replay<'a> {
    puzzle: &'a Puzzle,
    /// The moves of each name, one for each pose that has it.
    pub(super) named: HashMap<&'a str, Vec<&'a Move>>,
    /// The number of names so far, also those after an illegal move.
    names: u64,
    check: Check,
}

impl<'a> Replay<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Result<Self> {
        puzzle.rules.need_lattice("checking moves")?;
        puzzle.need_one_start("checking moves")?;
        let mut named: HashMap<_, Vec<_>> = HashMap::new();
        for step in puzzle.rules.moves() {
            named.entry(step.name()).or_default().push(step);
        }
        let check = Check {
            puzzle: puzzle.clone().with_control(&puzzle.control.without_callback()),
            legal: 0,
            cost: Cost::ZERO,
            end: puzzle.start(),
            tiles: puzzle.tile_state(),
            optimum: Answer::UNREACHABLE,
            illegal: None,
        };
        Ok(Self { puzzle, named, names: 0, check })
    }

    pub(super) fn push(&mut self, name: &str) -> Result<()> {
        self.names += 1;
        let choices = self.named.get(name).or_else(|| self.named.get(list::short_name(name)?));
        let choices = choices.ok_or_else(|| unknown(&self.puzzle.rules, self.names, name))?;
        if self.names.is_multiple_of(4096) {
            self.puzzle.control.report("replaying", self.names, None)?;
        }
        if self.check.illegal.is_none() {
            match self.choose(choices) {
                Ok((step, rest)) => {
                    self.check.legal += 1;
                    self.check.cost = self.check.cost + self.puzzle.move_cost(self.check.end, step);
                    (self.check.end, self.check.tiles) = rest;
                }
                Err(why) => self.check.illegal = Some(Illegal { name: name.into(), why }),
            }
        }
        Ok(())
    }

    /// The one of `choices` that belongs to the pose, with where it ends, if it can be made.
    fn choose(&self, choices: &[&'a Move]) -> Result<(&'a Move, (Placement, TileState)), Cause> {
        let (puzzle, from) = (self.puzzle, self.check.end);
        let is_blocked =
            || puzzle.exact_blockage().is_some_and(|why| why.reason == Reason::StartBlocked);
        if self.check.legal == 0 && (!puzzle.fits(from) || is_blocked()) {
            return Err(Cause::Start(puzzle.blockage().and_then(|why| why.cell)));
        }
        let step = choices.iter().find(|step| step.from() == from.pose).ok_or(Cause::Pose)?;
        let rest =
            puzzle.make((from, self.check.tiles), step, |_, _, _| {}).map_err(Cause::Refused)?;
        Ok((step, rest))
    }

    pub(super) fn finish(self) -> Result<Check> {
        Ok(Check { optimum: self.puzzle.strict().cost()?, ..self.check })
    }
}

fn unknown(rules: &Rules, number: u64, name: &str) -> Error {
    let mut known: Vec<&str> = rules.moves().iter().map(Move::name).collect();
    known.sort_unstable();
    known.dedup();
    let shown = &name[..name.floor_char_boundary(40)];
    let cut = if shown.len() < name.len() { "…" } else { "" };
    Error::input(format_args!("move {number} is `{shown}{cut}`, but the rules have no such move"))
        .with_help(format_args!("choose from {}", known.join(", ")))
}
