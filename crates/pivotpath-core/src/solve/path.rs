//! What an engine finds.

use super::straighten::straighten;
use crate::model::{Cost, Placement, Puzzle, Route};
use crate::space::Space;
use crate::support::Result;

/// A route on a map whose cells do not act, before it is given its rules and its world.
#[derive(Debug, PartialEq)]
pub(crate) struct Path {
    pub(crate) start: Placement,
    /// An engine may leave them out where only the cost is wanted.
    pub(crate) steps: Vec<u16>,
    pub(crate) cost: Cost,
}

impl Path {
    pub(super) fn straightened(self, space: &Space) -> Result<Self> {
        Ok(Self { steps: straighten(space, self.start.into(), self.steps)?, ..self })
    }

    pub(crate) fn into_route(self, puzzle: &Puzzle) -> Route {
        let Self { start, steps, cost } = self;
        let mut route = Route { start, steps, cost, ..puzzle.route(Vec::new()) };
        let arrives = |_| route.path().last().is_some_and(|end| puzzle.is_goal(end));
        route.arrived = route.arrived.map(arrives);
        route
    }
}

impl From<Route> for Path {
    fn from(Route { start, steps, cost, .. }: Route) -> Self {
        Self { start, steps, cost }
    }
}
