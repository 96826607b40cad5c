//! Putting back every cell of a breach that a route can do without.
//!
//! Each cell is tried once, in the order in which the breach meets them. Freeing less never opens
//! more, so a cell that is needed when it is tried is still needed at the end.
//!
//! A trial is not a whole solve. What the cells kept so far open is flooded once and for all, and a
//! trial begins at the gates that lead out of that. It ends on meeting the rest of the breach.

use std::collections::{HashMap, VecDeque};

use super::passage::{Passage, Passages};
use crate::{Cell, Grid, Placement, Result, Route};

/// The placements expanded between calls of the callback.
const ROUND: u64 = 1 << 14;

/// The cells, sorted, that are left of those which `breach` breaks.
pub(super) fn needed(passages: &Passages<'_>, breach: &Route) -> Result<Vec<Cell>> {
    let puzzle = passages.puzzle;
    let (rules, grid, start) = (puzzle.rules(), puzzle.grid(), puzzle.start());
    let mut kept: Vec<Cell> = rules.cells(start).filter(|&cell| grid.is_blocked(cell)).collect();
    let mut sure = grid.clone();
    kept.iter().try_for_each(|&cell| sure.set(cell, false))?;

    let mut hopeful = sure.clone();
    let mut doubtful = Vec::new();
    // For each such cell: from which placement on the breach does without it.
    let mut done_with = HashMap::new();
    for (index, (at, step)) in breach.path().zip(breach.moves()).enumerate() {
        for cell in rules.needs(at, step).filter(|&cell| sure.is_blocked(cell)) {
            if done_with.insert(cell, index + 1).is_none() {
                doubtful.push(cell);
                hopeful.set(cell, false)?;
            }
        }
    }

    let mut pruner = Pruner {
        passages,
        sure,
        hopeful,
        seen: passages.table()?,
        gates: Vec::new(),
        breach: breach.path().zip(0..).collect(),
        tried: (0, doubtful.len() as u64),
        expanded: 0,
    };
    let mut fresh = VecDeque::from_iter(pruner.enter(start));
    let mut intact_from = 0;
    for cell in doubtful {
        pruner.report()?;
        pruner.advance(&mut fresh)?;
        pruner.hopeful.set(cell, true)?;
        let rejoin = done_with[&cell].max(intact_from);
        if pruner.gets_through(rejoin)? {
            intact_from = rejoin;
        } else {
            pruner.hopeful.set(cell, false)?;
            pruner.sure.set(cell, false)?;
            kept.push(cell);
        }
        pruner.tried.0 += 1;
    }
    kept.sort_unstable();
    Ok(kept)
}

struct Pruner<'a> {
    passages: &'a Passages<'a>,
    /// The grid with the kept cells free.
    sure: Grid,
    /// The same with the untried cells free too. It has a route, except during a trial.
    hopeful: Grid,
    /// The placements that can be reached on `sure` and, during a trial, those that it has reached.
    seen: Vec<bool>,
    /// The moves from there that are barred on `sure` and open on `hopeful`.
    gates: Vec<(Placement, &'a Passage<'a>)>,
    /// The placements of the breach, each with its index.
    breach: HashMap<Placement, usize>,
    /// How many cells have been tried, of how many.
    tried: (u64, u64),
    expanded: u64,
}

impl<'a> Pruner<'a> {
    /// Floods `sure` from `fresh` and through the gates that have opened.
    fn advance(&mut self, fresh: &mut VecDeque<Placement>) -> Result<()> {
        for (from, passage) in std::mem::take(&mut self.gates) {
            fresh.extend(self.knock(from, passage)?);
        }
        while let Some(at) = fresh.pop_front() {
            for passage in self.passages.leaving(at) {
                fresh.extend(self.knock(at, passage)?);
            }
            self.tick(fresh.capacity())?;
        }
        Ok(())
    }

    /// Makes a move if it is open on `sure`, or notes it as a gate if it may yet be.
    fn knock(&mut self, from: Placement, passage: &'a Passage<'a>) -> Result<Option<Placement>> {
        if self.leads_on(&self.hopeful, from, passage)? {
            if self.leads_on(&self.sure, from, passage)? {
                return Ok(self.enter(passage.step.apply(from)));
            }
            self.gates.push((from, passage));
        }
        Ok(None)
    }

    /// Whether `hopeful` has a route, given that the breach is open on it from placement `rejoin` on.
    fn gets_through(&mut self, rejoin: usize) -> Result<bool> {
        let mut trial = Vec::new();
        for gate in 0..self.gates.len() {
            let (from, passage) = self.gates[gate];
            trial.extend(self.venture(from, passage)?);
        }
        let mut next = 0;
        let mut through = self.has_arrived();
        while let Some(&at) = trial.get(next).filter(|_| !through) {
            through = self.breach.get(&at).is_some_and(|&index| index >= rejoin)
                || self.passages.puzzle.is_goal(at);
            for passage in self.passages.leaving(at) {
                trial.extend(self.venture(at, passage)?);
            }
            self.tick(trial.capacity())?;
            next += 1;
        }
        for index in trial.into_iter().filter_map(|at| self.passages.index(at)) {
            self.seen[index] = false;
        }
        Ok(through)
    }

    /// Makes a move if it is open on `hopeful`.
    fn venture(&mut self, from: Placement, passage: &Passage<'_>) -> Result<Option<Placement>> {
        let open = self.leads_on(&self.hopeful, from, passage)?;
        Ok(if open { self.enter(passage.step.apply(from)) } else { None })
    }

    /// Whether a move is open on `grid`, and leads somewhere new.
    #[inline]
    fn leads_on(&self, grid: &Grid, from: Placement, passage: &Passage<'_>) -> Result<bool> {
        let index = self.passages.index(passage.step.apply(from));
        Ok(index.is_some_and(|index| !self.seen[index])
            && self.passages.weight(grid, from, passage, 1)? == Some(0))
    }

    fn enter(&mut self, at: Placement) -> Option<Placement> {
        self.seen[self.passages.index(at)?] = true;
        Some(at)
    }

    fn has_arrived(&self) -> bool {
        let goals = self.passages.puzzle.goals().iter();
        goals.filter_map(|&goal| self.passages.index(goal)).any(|index| self.seen[index])
    }

    fn tick(&mut self, queued: usize) -> Result<()> {
        self.expanded += 1;
        if !self.expanded.is_multiple_of(ROUND) {
            return Ok(());
        }
        self.passages.afford(1, queued * size_of::<Placement>())?;
        self.report()
    }

    fn report(&self) -> Result<()> {
        self.passages.puzzle.control.report("pruning", self.tried.0, Some(self.tried.1))
    }
}
