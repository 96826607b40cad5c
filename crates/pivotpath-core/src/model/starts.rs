//! Puzzles with several starts, of which the cheapest counts.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::ends::{Setting, anchored};
use crate::model::query::{Poses, Target};
use crate::model::rules::vehicle::geometry::Configuration;
use crate::model::{Placement, Puzzle, Query, Route, Start};
use crate::support::remedy::Messages;
use crate::support::{Error, Result, limits};

/// One start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin {
    pub(crate) at: Placement,
    /// Where a vehicle truly stands, if it was given in metres.
    pub(crate) exact: Option<Configuration>,
}

impl Setting<'_> {
    /// The first start of a query, and the others.
    pub(crate) fn origins(
        &self,
        query: &Query,
        notes: &mut Messages,
    ) -> Result<(Origin, Arc<[Origin]>)> {
        if query.starts.len() > limits::STARTS {
            return Err(Error::limit("the number of starts", limits::STARTS));
        }
        let default = [self.rules.pose(self.rules.start_pose())];
        let (mut first, mut others, mut seen) = (None, Vec::new(), BTreeSet::new());
        for Start(target) in &query.starts {
            let (poses, cell) = self.target("the start", target, &default, notes)?;
            for pose in poses {
                let at = anchored(pose, target.anchor, cell);
                let exact = match target.poses {
                    _ if !target.is_in_metres() || !self.rules.is_vehicle() => None,
                    Poses::Any => {
                        let one = Target { poses: Poses::Id(pose.id()), ..*target };
                        Some(self.destinations(&one)?[0].config())
                    }
                    _ => Some(self.destinations(target)?[0].config()),
                };
                let origin = Origin { at, exact };
                // On a lattice, starts that snap to one placement may still differ in whether they fit.
                if first.get_or_insert(origin) != &origin && (exact.is_some() || seen.insert(at)) {
                    others.push(origin);
                }
            }
        }
        let others = if others.is_empty() { Arc::default() } else { others.into() };
        match first {
            Some(first) => Ok((first, others)),
            None => Ok((Origin { at: self.default_start()?, exact: None }, others)),
        }
    }
}

impl Puzzle {
    /// Every start, the [first](Self::start) first. The piece need not fit there.
    pub fn starts(&self) -> impl Iterator<Item = Placement> + '_ {
        std::iter::once(self.ends.start).chain(self.ends.others.iter().map(|other| other.at))
    }

    /// This puzzle from one placement, in place of its own starts.
    #[must_use]
    pub fn starting_at(&self, at: Placement) -> Self {
        let mut puzzle = self.clone();
        puzzle.ends.exact.take_if(|_| !self.rules.is_any_angle());
        puzzle.begin_at(Origin { at, exact: None }, Arc::default());
        puzzle
    }

    /// This puzzle with only the start at which a route begins. `None` if that is none of its own.
    pub fn for_route(&self, route: &Route) -> Option<Self> {
        let exact = route.exact.as_ref().map(|exact| exact.configs[0]);
        self.only_from(Origin { at: route.start(), exact }).filter(|_| self.rules == route.rules)
    }

    pub(crate) fn only_from(&self, Origin { at, exact }: Origin) -> Option<Self> {
        self.each_start().find(|puzzle| {
            let own = puzzle.ends.exact.as_ref().map(|ends| ends.start);
            puzzle.start() == at && (exact.is_none() || exact == own)
        })
    }

    /// The puzzle from each of its starts alone.
    pub(crate) fn each_start(&self) -> impl Iterator<Item = Self> + '_ {
        let exact = self.ends.exact.as_ref().map(|ends| ends.start);
        let first = Origin { at: self.ends.start, exact };
        std::iter::once(first).chain(self.ends.others.iter().copied()).map(|origin| {
            let mut puzzle = self.clone();
            puzzle.begin_at(origin, Arc::default());
            puzzle
        })
    }

    pub(super) fn begin_at(&mut self, origin: Origin, others: Arc<[Origin]>) {
        (self.ends.start, self.ends.others) = (origin.at, others);
        let config = origin.exact.or_else(|| self.rules.config(origin.at));
        if let Some((ends, config)) = self.ends.exact.as_mut().zip(config) {
            ends.start = config;
        }
    }

    /// Guards work that follows the piece from where it stands, which `what` names.
    pub(crate) fn need_one_start(&self, what: &str) -> Result<()> {
        match self.ends.others.len() + 1 {
            1 => Ok(()),
            count => {
                Err(Error::query(format_args!("{what} needs one start, but there are {count}"))
                    .with_help("give one start, in one pose"))
            }
        }
    }
}
