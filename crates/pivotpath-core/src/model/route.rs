//! Answers: a route, or the reason why there is none.

use std::fmt;
use std::sync::Arc;

use crate::model::exact::ExactRoute;
use crate::model::level::Played;
use crate::model::map::World;
use crate::model::{Cell, Cost, Location, Move, Placement, Rules};
use crate::support::remedy::{Message, message, option};

/// What a solve finds: a [`Route`] or just its [`Cost`], or why there is none.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Answer<T = Route> {
    /// The goal can be reached.
    Found(T),
    /// It cannot.
    NoRoute(NoRoute),
}

/// Why the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoRoute {
    /// The first reason that holds.
    pub reason: Reason,
    /// The cell in the way of a start or goal. `None` if the piece only overhangs the edge.
    pub cell: Option<Cell>,
    /// Whether there are cells in the way of the start and of every goal.
    pub both_ends: bool,
}

/// The reasons why a goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Reason {
    /// The piece does not fit at the start.
    StartBlocked,
    /// It fits at no goal.
    GoalBlocked,
    /// It fits at both, but no moves lead from one to the other. At any angle this is proved for
    /// every motion of the shape, however it steers.
    NoRoute,
    /// The search for a vehicle at any angle gave up. There may be a route all the same.
    NotFound,
    /// No route costs as little as the query allows. There may be a dearer one.
    TooFar,
}

/// A start and the moves from there. It prints as the moves' names, divided by spaces.
#[derive(Clone, PartialEq)]
pub struct Route {
    pub(crate) rules: Rules,
    pub(crate) start: Placement,
    /// Indices into the rules' moves.
    pub(crate) steps: Vec<u16>,
    /// Only where tiles act.
    pub(crate) played: Option<Arc<Played>>,
    pub(crate) cost: Cost,
    /// `None` unless the query allowed it to end short of the goal.
    pub(crate) arrived: Option<bool>,
    pub(crate) world: Option<World>,
    /// At any angle, the true legs. The steps then only name them.
    pub(crate) exact: Option<Arc<ExactRoute>>,
}

impl<T> Answer<T> {
    pub(crate) const UNREACHABLE: Self =
        Self::NoRoute(NoRoute { reason: Reason::NoRoute, cell: None, both_ends: false });
    pub(crate) const TOO_FAR: Self =
        Self::NoRoute(NoRoute { reason: Reason::TooFar, cell: None, both_ends: false });

    /// What was found, if anything.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(found) => Some(found),
            Self::NoRoute(_) => None,
        }
    }

    /// Borrows what was found.
    pub fn as_ref(&self) -> Answer<&T> {
        match self {
            Self::Found(found) => Answer::Found(found),
            Self::NoRoute(why) => Answer::NoRoute(*why),
        }
    }

    /// Converts what was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(found) => Answer::Found(convert(found)),
            Self::NoRoute(why) => Answer::NoRoute(why),
        }
    }
}

impl Reason {
    /// `start-blocked`, `goal-blocked`, `no-route`, `not-found` or `too-far`.
    pub fn name(self) -> &'static str {
        match self {
            Self::StartBlocked => "start-blocked",
            Self::GoalBlocked => "goal-blocked",
            Self::NoRoute => "no-route",
            Self::NotFound => "not-found",
            Self::TooFar => "too-far",
        }
    }
}

impl NoRoute {
    /// What to try, if the search gave up.
    pub fn advice(self) -> Option<Message> {
        let advice = || message!["a longer search may find a route: raise ", option("effort")];
        (self.reason == Reason::NotFound).then(advice)
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = match self.reason {
            Reason::StartBlocked => "start",
            Reason::GoalBlocked => "goal",
            Reason::NoRoute => return f.write_str("no moves lead from the start to the goal"),
            Reason::TooFar => return f.write_str("no route is within the given cost"),
            Reason::NotFound => {
                return f.write_str("the search gave up, which proves nothing");
            }
        };
        match self.cell {
            Some(cell) => {
                write!(f, "the piece does not fit at the {end}: cell {cell} is in the way")
            }
            None => write!(f, "the piece does not fit at the {end}: it overhangs the edge"),
        }
    }
}

impl Route {
    /// The sum of the moves' costs, each times the weight that it lands on.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// False if it only comes as near to the goal as can be, which [`Query::nearest`] allows.
    ///
    /// [`Query::nearest`]: crate::Query::nearest
    pub fn arrived(&self) -> bool {
        self.arrived.unwrap_or(true)
    }

    /// Where it begins.
    pub fn start(&self) -> Placement {
        self.start
    }

    /// The index of each move in [`Rules::moves`].
    pub fn steps(&self) -> &[u16] {
        &self.steps
    }

    /// The moves, in order. There are none if the start is a goal.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &Move> + Clone {
        self.steps.iter().map(|&step| &self.rules.moves()[usize::from(step)])
    }

    /// The placements from the start to the goal: one more than there are moves.
    ///
    /// At any angle, they are only the nearest to the true [locations](Self::locations).
    pub fn path(&self) -> impl Iterator<Item = Placement> + Clone {
        let after = self.moves().enumerate().scan(self.start, |at, (index, step)| {
            *at = match self.exact.as_ref().filter(|_| self.rules.is_vehicle()) {
                Some(exact) => self.rules.placement_near(exact.configs[index + 1]),
                None => self.played.as_ref().map_or(step.apply(*at), |played| played.rests[index]),
            };
            Some(*at)
        });
        std::iter::once(self.start).chain(after)
    }

    /// The rules that the moves and poses belong to.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where a cart's centre is in the world at a placement. `None` for any other piece. For
    /// a route at any angle, see [`Self::locations`].
    pub fn locate(&self, placement: Placement) -> Option<Location> {
        self.world?.locate(&self.rules, placement)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().enumerate().try_for_each(|(index, step)| {
            f.write_str(if index == 0 { "" } else { " " })?;
            f.write_str(step.name())
        })
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pose = self.rules.pose(self.start.pose).name();
        write!(f, "Route({},{pose}: {self})", self.start.cell())
    }
}
