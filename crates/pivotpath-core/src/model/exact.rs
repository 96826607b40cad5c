//! A vehicle's ends and route as they truly are, of which placements are only the nearest cell and
//! heading.

use std::sync::Arc;

use crate::model::ends::{Ends, Setting};
use crate::model::frame::tidy;
use crate::model::query::{Anchor, Poses, Target};
use crate::model::rules::vehicle::any_angle::Destination;
use crate::model::rules::vehicle::footprint::Outline;
use crate::model::rules::vehicle::geometry::{Configuration, short_turn};
use crate::model::rules::vehicle::segment::Segment;
use crate::model::starts::Origin;
use crate::model::{
    Cell, Cost, Grid, NoRoute, Placement, Pose, Puzzle, Query, Reason, Route, Rules, Waypoint,
};
use crate::support::remedy::Messages;
use crate::support::{Error, Result};

/// Where a vehicle is asked to start and to end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExactEnds {
    pub(crate) start: Configuration,
    /// Empty only on a lattice, where the placements are the goals as they were asked.
    pub(crate) goals: Vec<Destination>,
}

/// The route of a vehicle at any angle.
#[derive(Debug, PartialEq)]
pub(crate) struct ExactRoute {
    pub(crate) legs: Vec<(Segment, Cost)>,
    /// From the start to the end: one more than there are legs.
    pub(crate) configs: Vec<Configuration>,
    /// Where it was meant to end. Without legs, the configurations have only the start.
    pub(crate) end: Configuration,
    /// What its clearance is measured against.
    pub(crate) grid: Grid,
}

impl Setting<'_> {
    /// The true ends of a query whose placements are known. On a lattice, only ends in metres have
    /// any.
    pub(super) fn exact(
        &self,
        query: &Query,
        origin: Origin,
        placed: &Ends,
    ) -> Result<Option<ExactEnds>> {
        let (rules, Some(start)) = (self.rules, origin.exact.or(self.rules.config(origin.at)))
        else {
            return Ok(None);
        };
        let from = query.starts.iter().any(|start| start.0.is_in_metres());
        let to = query.goals_in_metres() == Some(true);
        if !(rules.is_any_angle() || from || to) {
            return Ok(None);
        }
        self.world.ok_or_else(Error::no_resolution)?;
        let mut goals = Vec::new();
        if rules.is_any_angle() && !placed.covered.is_empty() {
            rules.need_lattice("covering a cell")?;
        } else if rules.is_any_angle() && query.goals.is_empty() {
            goals.extend(
                placed.goals.iter().filter_map(|&goal| rules.config(goal)).map(Destination::from),
            );
        } else if rules.is_any_angle() || to {
            for goal in &query.goals {
                goals.extend(self.destinations(&goal.0)?);
            }
        }
        Ok(Some(ExactEnds { start, goals }))
    }

    /// Where a vehicle truly stands at a target.
    pub(super) fn destinations(&self, target: &Target) -> Result<Vec<Destination>> {
        let (rules, world) = (self.rules, self.world.ok_or_else(Error::no_resolution)?);
        let default: Vec<&Pose> = rules.poses().iter().collect();
        let (poses, cell) = self.target("the goal", target, &default, &mut Messages::default())?;
        let configs = poses.iter().filter_map(|pose| rules.config(pose.at(cell.row, cell.col)));
        let Anchor::Centre(x, y) = target.anchor else {
            return Ok(configs.map(Into::into).collect());
        };
        let yaw = match target.poses {
            Poses::Facing(yaw) => {
                Some((yaw - world.frame.origin().yaw).rem_euclid(360.0).to_radians())
            }
            _ => configs.map(|config| config.yaw).next().filter(|_| poses.len() == 1),
        };
        Ok(vec![Destination { at: world.frame.point(world.rows, x, y), yaw }])
    }
}

impl ExactEnds {
    /// Why there can be no route, if the outline does not fit at the start or at any goal.
    pub(crate) fn blockage(&self, outline: &Outline, grid: &Grid) -> Option<NoRoute> {
        let on_grid = |cell: &Cell| grid.contains(*cell);
        let fits = self.goals.is_empty() || self.goals.iter().any(|goal| goal.fits(outline, grid));
        let at_goal = (!fits).then(|| {
            self.goals.iter().filter_map(|goal| outline.obstacle(goal.config(), grid)).find(on_grid)
        });
        let (reason, cell, both_ends) = match outline.obstacle(self.start, grid) {
            Some(cell) => {
                let cell = Some(cell).filter(on_grid);
                (Reason::StartBlocked, cell, cell.and(at_goal.flatten()).is_some())
            }
            None => (Reason::GoalBlocked, at_goal?, false),
        };
        Some(NoRoute { reason, cell, both_ends })
    }
}

impl Rules {
    /// The placement whose cell and heading are nearest to a vehicle's configuration.
    pub(crate) fn placement_near(&self, config: Configuration) -> Placement {
        let bodies = self.poses().iter().filter_map(|pose| Some((pose, pose.body?)));
        let askew = |yaw: f64| tidy(short_turn(yaw.to_radians() - config.yaw).abs());
        let nearest = bodies.min_by(|a, b| askew(a.1.yaw).total_cmp(&askew(b.1.yaw)));
        let (pose, centre) =
            nearest.map_or((&self.poses()[0], Cell::new(0, 0)), |it| (it.0, it.1.centre));
        // As for a point in metres, a cell has its bottom and left sides.
        let cell =
            Cell::new(-1 - tidy(config.at.y).floor() as i32, tidy(config.at.x).floor() as i32);
        pose.at(cell.row - centre.row, cell.col - centre.col)
    }

    /// The outline that must be clear at the true ends. On a lattice, the margin is held against
    /// the placements instead.
    pub(crate) fn end_outline(&self) -> Option<Outline> {
        self.any_angle().map(|vehicle| vehicle.outline.clone()).or_else(|| self.true_outline())
    }
}

impl Puzzle {
    /// Where a vehicle stands at its start and at a goal, if that is not on placements: at any
    /// angle, or where an end is blocked as it was asked.
    pub fn exact_ends(&self) -> Option<[Waypoint; 2]> {
        let (ends, outline) = (self.ends.exact.as_ref()?, self.rules.end_outline()?);
        let fitting = ends.goals.iter().find_map(|goal| goal.fitting(&outline, self.grid()).next());
        let is_exact = self.rules.is_any_angle() || ends.blockage(&outline, self.grid()).is_some();
        let asked = ends.goals.first().map(|goal| goal.config());
        let goal = fitting.or(asked).or(self.rules.config(self.goals()[0]))?;
        is_exact.then(|| [ends.start, goal].map(Into::into))
    }

    /// Why there can be no route, if a vehicle does not fit at its true ends.
    pub(crate) fn exact_blockage(&self) -> Option<NoRoute> {
        self.ends.exact.as_ref()?.blockage(&self.rules.end_outline()?, self.grid())
    }

    /// On a lattice, the true ends are kept only if one of them leaves no route.
    pub(super) fn snap_ends(&mut self) {
        self.drop_blocked_starts();
        if !self.rules.is_any_angle() && self.exact_blockage().is_none() {
            self.drop_blocked_goals();
            self.ends.exact = None;
        }
    }

    /// Of several starts, drops those at which the vehicle does not fit, unless that is all.
    fn drop_blocked_starts(&mut self) -> Option<()> {
        let ends = self.ends.exact.as_ref().filter(|_| !self.ends.others.is_empty())?;
        let (outline, first) =
            (self.rules.end_outline()?, Origin { at: self.start(), exact: Some(ends.start) });
        let fits = |origin: &Origin| {
            let config = origin.exact.or(self.rules.config(origin.at));
            config.is_some_and(|config| outline.obstacle(config, self.grid()).is_none())
        };
        let mut open = [first].into_iter().chain(self.ends.others.iter().copied()).filter(fits);
        let (first, others) = (open.next().unwrap_or(first), open.collect());
        self.begin_at(first, others);
        Some(())
    }

    /// Of several goals, drops those at which the vehicle fits only once it has snapped.
    fn drop_blocked_goals(&mut self) -> Option<()> {
        let (ends, rules) = (self.ends.exact.as_ref()?, &self.rules);
        let outline = rules.end_outline().filter(|_| ends.goals.len() > 1)?;
        let open: Vec<_> =
            ends.goals.iter().filter(|goal| goal.fits(&outline, self.grid())).collect();
        let is_open = |&at: &Placement| {
            let yaw = rules.config(at).map_or(0.0, |config| config.yaw);
            let snapped =
                |goal: &&Destination| Configuration { at: goal.at, yaw: goal.yaw.unwrap_or(yaw) };
            open.iter().any(|goal| rules.placement_near(snapped(goal)) == at)
        };
        let kept: Vec<Placement> = self.goals().iter().copied().filter(is_open).collect();
        (!kept.is_empty()).then(|| self.ends.goals = Ends::listed(kept))
    }

    pub(crate) fn is_exact_goal(&self, end: Configuration) -> bool {
        let mut goals = self.ends.exact.iter().flat_map(|ends| &ends.goals);
        goals.any(|&goal| goal == end.into() || goal == Destination { at: end.at, yaw: None })
    }

    /// The route by these legs, which end at `end` but for the noise of floats. `None` unless it is
    /// a puzzle at any angle.
    pub(crate) fn exact_route(
        &self,
        legs: Vec<(Segment, Cost)>,
        end: Configuration,
    ) -> Option<Route> {
        let (ends, kinematics) = (self.ends.exact.as_ref()?, self.rules.any_angle()?.kinematics);
        let mut configs = vec![ends.start];
        for &(segment, _) in &legs[..legs.len().saturating_sub(1)] {
            configs.push(configs[configs.len() - 1].after(segment));
        }
        configs.extend(legs.last().map(|_| end));
        Some(Route {
            steps: legs.iter().map(|&(segment, _)| kinematics.step(segment)).collect(),
            cost: legs.iter().fold(Cost::ZERO, |sum, leg| sum + leg.1),
            arrived: self.ends.nearest.then(|| self.is_exact_goal(end)),
            exact: Some(Arc::new(ExactRoute { legs, configs, end, grid: self.grid().clone() })),
            ..self.route(Vec::new())
        })
    }
}
