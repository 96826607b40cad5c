//! A puzzle that knows where it came from.

use std::ops::Deref;

use pivotpath_core::{Answer, Explanation, Map, Puzzle, Reason, Result};

use super::setup::Setup;
use super::{hint, relaxations};

/// A [`Puzzle`] with its request, and its map as it was read. So "the same, with finer cells" is a
/// changed request on that map.
#[derive(Clone, Debug)]
pub struct Problem {
    puzzle: Puzzle,
    setup: Setup,
    source: Map,
}

impl Setup {
    /// The problem on a map as it was read or given.
    ///
    /// # Errors
    /// As [`Self::puzzle`].
    pub fn problem(&self, source: Map) -> Result<Problem> {
        let mut puzzle =
            self.puzzle(source.clone()).map_err(|it| hint::suggest_metres(self, it))?;
        if self.request().is_vehicle() {
            hint::note_doubtful_ends(self, &mut puzzle);
        }
        Ok(Problem::of(puzzle, self.clone(), source))
    }
}

impl Problem {
    /// Puts together again a puzzle, and the setup and the map that it was made from.
    pub fn of(puzzle: Puzzle, setup: Setup, source: Map) -> Self {
        Self { puzzle, setup, source }
    }

    /// The request, as it was checked.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// As [`Puzzle::explain`]. Without a route, it also names the likely cause, and says which
    /// changes of the options find one.
    ///
    /// # Errors
    /// As [`Puzzle::explain`].
    pub fn explain(&self) -> Result<Explanation> {
        let explanation = self.puzzle.explain()?;
        let &Answer::NoRoute(why) = explanation.answer() else { return Ok(explanation) };
        // Freeing the unknown cells is among the attempts, which says more than a hint.
        let mut summary = self.puzzle.map().summary();
        summary.unknown = None;
        let hint = self.setup.hint(why, &summary, self.setup.query());
        let attempts = relaxations::attempts(&self.setup, &self.source, &self.puzzle, why)?;
        // Nothing is tried where not even a point gets through, and then no lattice is to blame.
        let is_walled_off = attempts.is_empty() && why.reason == Reason::NoRoute;
        let hint = hint.filter(|_| !(is_walled_off && self.setup.request().has_lattice()));
        Ok(explanation.with_advice(hint, attempts))
    }
}

impl Deref for Problem {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        &self.puzzle
    }
}
