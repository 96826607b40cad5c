//! From a query, marks and defaults to the placements at the two ends of a route.

use std::sync::Arc;

use crate::model::exact::ExactEnds;
use crate::model::grid::Size;
use crate::model::map::{Marks, World};
use crate::model::query::{Anchor, Poses, Target};
use crate::model::rules::shape::Shape;
use crate::model::starts::Origin;
use crate::model::{Cell, Cost, Goal, NoRoute, Placement, Pose, Query, Reason, Rules};
use crate::support::remedy::{Messages, message, option};
use crate::support::{Control, Error, ErrorKind, Reservation, Reserved, Result, limits};

/// The start and every placement that counts as the goal. They need not fit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ends {
    pub(crate) start: Placement,
    /// Further starts, of which the cheapest counts.
    pub(crate) others: Arc<[Origin]>,
    /// Sorted, and never empty.
    pub(crate) goals: Arc<Reserved<Vec<Placement>>>,
    /// The cells to cover, which are the ones to name if they are blocked.
    pub(crate) covered: Vec<Cell>,
    /// Whether the goals only stand in for the cells to collect, so that a route may end anywhere.
    pub(crate) anywhere: bool,
    /// Whether a route that only comes near will do, where none arrives.
    pub(crate) nearest: bool,
    /// The most that a route may cost.
    pub(crate) within: Option<Cost>,
    pub(crate) notes: Messages,
    /// A vehicle's ends as they were asked, if it goes at any angle or is blocked at one of them.
    pub(crate) exact: Option<ExactEnds>,
}

/// What a query is resolved against.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) size: Size,
    pub(crate) marks: &'a Marks,
    pub(crate) world: Option<World>,
    pub(crate) control: &'a Control,
}

impl Ends {
    /// Goals that a caller holds already.
    pub(crate) fn listed(goals: Vec<Placement>) -> Arc<Reserved<Vec<Placement>>> {
        Arc::new(Control::new().reservation("the goals").keep_with(goals))
    }

    /// Whether it asks only for the cheapest route from one start.
    pub(crate) fn is_plain(&self) -> bool {
        !self.nearest && self.within.is_none() && self.others.is_empty()
    }

    /// Why there can be no route, if no start or no goal fits. `obstacle` says whether
    /// a pose may not rest on a cell of the grid, and `goal_fits` may spare the look at each goal.
    pub(crate) fn blockage(
        &self,
        rules: &Rules,
        size: Size,
        obstacle: impl Fn(&Pose, Cell) -> bool,
        goal_fits: Option<bool>,
    ) -> Option<NoRoute> {
        let in_the_way = |placement: Placement, cell: Cell| {
            size.contains(cell) && obstacle(rules.pose(placement.pose), cell)
        };
        let first = |at: Placement| rules.cells(at).find(|&cell| in_the_way(at, cell));
        let fits = |at: Placement| {
            let extent = rules.pose(at.pose).extent;
            size.contains(at.cell())
                && size.contains(at.cell().offset(extent.row - 1, extent.col - 1))
                && first(at).is_none()
        };
        if !fits(self.start) && !self.others.iter().any(|other| fits(other.at)) {
            let cell = first(self.start);
            let both_ends = cell.is_some()
                && goal_fits.map_or_else(
                    || self.goals.iter().all(|&goal| first(goal).is_some()),
                    |fits| !fits,
                );
            return Some(NoRoute { reason: Reason::StartBlocked, cell, both_ends });
        }
        if goal_fits.unwrap_or_else(|| self.goals.iter().any(|&goal| fits(goal))) {
            return None;
        }
        let covered = self.covered.iter().copied().find(|&cell| in_the_way(self.goals[0], cell));
        let cell = covered.or_else(|| self.goals.iter().find_map(|&goal| first(goal)));
        Some(NoRoute { reason: Reason::GoalBlocked, cell, both_ends: false })
    }
}

impl Setting<'_> {
    pub(crate) fn resolve(&self, query: &Query) -> Result<Ends> {
        let mut notes = Messages::default();
        let (start, others) = self.origins(query, &mut notes)?;
        let mut memory = self.control.reservation("the goals");
        let (goals, covered) = self.goals(query, &mut notes, &mut memory)?;
        let goals = Arc::new(memory.keep_with(goals));
        let mut ends = Ends {
            start: start.at,
            others,
            within: query.within,
            goals,
            covered,
            anywhere: false,
            nearest: query.nearest,
            notes,
            exact: None,
        };
        ends.exact = self.exact(query, start, &ends)?;
        if self.rules.is_any_angle() {
            // Nothing snaps.
            ends.notes = Messages::default();
        }
        Ok(ends)
    }

    /// The start of a query that names none.
    pub(super) fn default_start(&self) -> Result<Placement> {
        let default = self.rules.pose(self.rules.start_pose());
        let matching = self.matching(&self.marks.start);
        let preferred = matching.iter().find(|placement| placement.pose == default.id());
        match (preferred.or(matching.first()), &self.marks.start[..]) {
            (Some(&placement), _) => Ok(placement),
            (None, []) => Ok(default.at(0, 0)),
            (None, [lone]) => Ok(default.at(lone.row, lone.col)),
            (None, marks) => Err(shapeless(marks)),
        }
    }

    /// The placements that count as the goal, and the cells to cover.
    pub(crate) fn goals(
        &self,
        query: &Query,
        notes: &mut Messages,
        memory: &mut Reservation,
    ) -> Result<(Vec<Placement>, Vec<Cell>)> {
        let may_end_in = |pose| self.rules.may_end_in(pose);
        let default: Vec<&Pose> =
            self.rules.poses().iter().filter(|it| may_end_in(it.id())).collect();
        let mut asked = &query.goals[..];
        let cover: Vec<Goal>;
        if asked.is_empty() {
            let mut matching = self.matching(&self.marks.goal);
            if matching.iter().any(|goal| may_end_in(goal.pose)) {
                matching.retain(|goal| may_end_in(goal.pose));
            }
            match self.marks.goal[..] {
                [] => return Ok((self.flush(&default), Vec::new())),
                _ if !matching.is_empty() => return Ok((matching, Vec::new())),
                ref marks => {
                    // Each mark stands for every placement that covers it.
                    const MOST: usize = limits::MARKED_PLACEMENTS;
                    let each: usize =
                        self.rules.poses().iter().map(|pose| pose.cells().count()).sum();
                    if marks.len() > 1 && marks.len().saturating_mul(each) > MOST {
                        return Err(Error::limit("the number of placements on goal marks", MOST));
                    }
                    cover = marks.iter().map(|mark| Goal::cover(mark.row, mark.col)).collect();
                }
            }
            asked = &cover;
        }
        let (mut goals, mut covered) = (Vec::new(), Vec::new());
        for Goal(target) in asked {
            let (poses, cell) = self.target("the goal", target, &default, notes)?;
            if let Anchor::Cover(_) = target.anchor {
                covered.push(cell);
                memory
                    .make_room(&mut goals, poses.iter().map(|pose| pose.cells().count()).sum())?;
                goals.extend(poses.iter().flat_map(|pose| pose.covering(cell)));
            } else {
                goals.extend(poses.iter().map(|pose| anchored(pose, target.anchor, cell)));
            }
        }
        goals.sort_unstable();
        goals.dedup();
        Ok((goals, covered))
    }

    /// Each pose flush in the bottom-right corner.
    fn flush(&self, poses: &[&Pose]) -> Vec<Placement> {
        let (rows, cols) = (self.size.rows as i32, self.size.cols as i32);
        let mut goals: Vec<Placement> = poses
            .iter()
            .map(|pose| pose.at(rows - pose.extent.row, cols - pose.extent.col))
            .collect();
        goals.sort_unstable();
        goals
    }

    /// The placements whose cells are exactly `marks`.
    fn matching(&self, marks: &[Cell]) -> Vec<Placement> {
        let (shape, corner) = marks.iter().copied().collect::<Shape>().normalised();
        let poses = self.rules.poses().iter().filter(|pose| pose.shape == shape);
        poses.map(|pose| pose.at(corner.row, corner.col)).collect()
    }

    /// The poses that a target allows, and the cell of its anchor.
    pub(super) fn target<'a>(
        &'a self,
        what: &str,
        target: &Target,
        default: &[&'a Pose],
        notes: &mut Messages,
    ) -> Result<(Vec<&'a Pose>, Cell)> {
        let all = self.rules.poses();
        let poses = match &target.poses {
            Poses::Default => default.to_vec(),
            Poses::Any => all.iter().collect(),
            Poses::Named(name) => {
                vec![
                    self.rules
                        .pose_named(name)
                        .map_err(|error| error.with_kind(ErrorKind::Query))?,
                ]
            }
            Poses::Id(id) => vec![all.get(id.index()).ok_or_else(|| {
                Error::query(format_args!("the pose of {what} belongs to other rules"))
            })?],
            Poses::Facing(yaw) => vec![self.facing(what, *yaw, notes)?],
        };
        let cell = match target.anchor {
            Anchor::Corner(cell) => self.size.check(what, cell).map(|()| cell),
            Anchor::Cover(cell) => self.size.check("the cell to cover", cell).map(|()| cell),
            Anchor::Centre(x, y) if self.rules.is_vehicle() => self.snap(what, x, y, notes),
            Anchor::Centre(..) => Err(needs_a_cart(what)),
        };
        Ok((poses, cell?))
    }

    fn snap(&self, what: &str, x: f64, y: f64, notes: &mut Messages) -> Result<Cell> {
        let World { frame, rows } = self.world.ok_or_else(|| needs_a_cart(what))?;
        let cell = frame.cell_at(rows, x, y);
        if !(x.is_finite() && y.is_finite() && self.size.contains(cell)) {
            let first = frame.locate(rows, Cell::new(rows as i32 - 1, 0), 0.0);
            let last = frame.locate(rows, Cell::new(0, self.size.cols as i32 - 1), 0.0);
            return Err(Error::query(format_args!("{what} {x},{y} is outside the map")).with_help(
                format_args!(
                    "its corner cells are at {:.3},{:.3} and {:.3},{:.3} (x,y in metres)",
                    first.x, first.y, last.x, last.y
                ),
            ));
        }
        let at = frame.locate(rows, cell, 0.0);
        let distance = libm::hypot(at.x - x, at.y - y);
        if distance >= 0.0005 {
            let (x, y) = (at.x, at.y);
            notes.push(format!("{what} snaps {distance:.3} m to the cell centre {x:.3},{y:.3}"));
        }
        Ok(cell)
    }

    fn facing(&self, what: &str, yaw: f64, notes: &mut Messages) -> Result<&Pose> {
        let world = self.world.ok_or_else(|| needs_a_cart(what))?;
        if !yaw.is_finite() {
            return Err(Error::query(format_args!("the heading of {what} is {yaw}")));
        }
        let headings = self.rules.poses().iter().filter_map(|pose| {
            let heading = world.locate(self.rules, pose.at(0, 0))?.yaw;
            Some((((heading - yaw + 180.0).rem_euclid(360.0) - 180.0).abs(), heading, pose))
        });
        let (off, heading, pose) =
            headings.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or_else(|| needs_a_cart(what))?;
        if off >= 0.005 {
            notes.push(format!("{what} snaps {off:.2} degrees to the heading {heading:.2}"));
        }
        Ok(pose)
    }
}

impl Pose {
    /// Its placements that cover `cell`.
    pub(crate) fn covering(&self, cell: Cell) -> impl Iterator<Item = Placement> {
        self.cells().map(move |own| self.at(cell.row - own.row, cell.col - own.col))
    }
}

/// The placement of a pose whose corner or centre is at `cell`.
pub(super) fn anchored(pose: &Pose, anchor: Anchor, cell: Cell) -> Placement {
    let centre = pose.centre().filter(|_| matches!(anchor, Anchor::Centre(..)));
    let Cell { row, col } = centre.unwrap_or(Cell::new(0, 0));
    pose.at(cell.row - row, cell.col - col)
}

fn needs_a_cart(what: &str) -> Error {
    Error::query(format_args!(
        "{what} is in metres, which takes a cart and a map with a resolution"
    ))
    .with_help(message![
        "give a vehicle with ",
        option("cart"),
        ", ",
        option("footprint"),
        " or ",
        option("radius")
    ])
}

fn shapeless(marks: &[Cell]) -> Error {
    let (count, first, last) = (marks.len(), marks[0], marks[marks.len() - 1]);
    Error::query(format_args!(
        "the {count} start marks, from cell {first} to cell {last}, have the shape of no pose"
    ))
    .with_help("mark one cell, or the cells of one pose")
}
