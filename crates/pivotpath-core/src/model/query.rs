//! Where a piece starts and where it must end, as a person says it.

use std::str::FromStr;

use crate::model::{Cell, Cost, Location, Placement, PoseId};
use crate::support::{Error, Result};

/// A start and goals. What is left out comes from the map's marks, or else from its corners: the
/// start flush in the top left, the goal flush in the bottom right.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Goal, Query, Start};
///
/// let query = Query::new().start(Start::at(0, 2).pose("vertical")).goal(Goal::cover(4, 4));
/// assert_eq!(query, Query::new().start("0,2,vertical".parse::<Start>()?).goal(Goal::cover(4, 4)));
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Query {
    pub(crate) starts: Vec<Start>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) obstacles: Vec<Cell>,
    pub(crate) made: Vec<String>,
    pub(crate) ignores_own: bool,
    pub(crate) nearest: bool,
    pub(crate) within: Option<Cost>,
}

/// Where a piece starts. It parses from `ROW,COL`, `ROW,COL,POSE` or `ROW,COL,any`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Start(pub(crate) Target);

/// Where a piece may end. It parses from `ROW,COL`, `ROW,COL,POSE` or `ROW,COL,any`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Goal(pub(crate) Target);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) anchor: Anchor,
    pub(crate) poses: Poses,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    /// The top left of the bounding box is here.
    Corner(Cell),
    /// Some cell of the piece is here.
    Cover(Cell),
    /// The cart's centre is here, in metres.
    Centre(f64, f64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Poses {
    /// What the rules say.
    Default,
    Any,
    Named(String),
    Id(PoseId),
    /// The heading nearest to these degrees.
    Facing(f64),
}

impl Target {
    pub(crate) fn is_in_metres(&self) -> bool {
        matches!(self.anchor, Anchor::Centre(..))
    }
}

impl Query {
    /// The default start and goal.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it asks only for the cheapest route from one start, on the map as it is.
    pub(crate) fn is_plain(&self) -> bool {
        let has_one_start = matches!(self.starts[..], [] | [_])
            && self.starts.iter().all(|start| start.0.poses != Poses::Any);
        has_one_start
            && self.obstacles.is_empty()
            && self.made.is_empty()
            && !self.nearest
            && self.within.is_none()
    }

    /// Whether starts were given, and whether all of them are in metres.
    pub fn start_in_metres(&self) -> Option<bool> {
        (!self.starts.is_empty()).then(|| self.starts.iter().all(|start| start.0.is_in_metres()))
    }

    /// Whether goals were given, and whether all of them are in metres.
    pub fn goals_in_metres(&self) -> Option<bool> {
        (!self.goals.is_empty()).then(|| self.goals.iter().all(|goal| goal.0.is_in_metres()))
    }

    /// Sets the start.
    pub fn start(self, start: impl Into<Start>) -> Self {
        self.starts([start])
    }

    /// Sets several starts. The route begins at the cheapest.
    pub fn starts(mut self, starts: impl IntoIterator<Item = impl Into<Start>>) -> Self {
        self.starts = starts.into_iter().map(Into::into).collect();
        self
    }

    /// Adds a goal. With several, the route ends at the cheapest.
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.goals.push(goal.into());
        self
    }

    /// Blocks a cell for this query alone, as another unit does that stands there.
    pub fn obstacle(self, cell: impl Into<Cell>) -> Self {
        self.obstacles([cell])
    }

    /// Adds several [obstacles](Self::obstacle).
    pub fn obstacles(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.obstacles.extend(cells.into_iter().map(Into::into));
        self
    }

    /// Passes over the obstacles under the piece at its one start, so that all units can share one
    /// list of where they all stand.
    pub fn ignore_own(mut self) -> Self {
        self.ignores_own = true;
        self
    }

    /// Looks no further than this cost. Without a route that cheap, the reason is
    /// [`TooFar`](crate::Reason::TooFar).
    pub fn within(mut self, most: impl Into<Cost>) -> Self {
        self.within = Some(most.into());
        self
    }

    /// Adds a move that has been made from the start already, as in [`Puzzle::after`](crate::Puzzle::after).
    pub fn after(mut self, name: impl Into<String>) -> Self {
        self.made.push(name.into());
        self
    }

    /// If no route arrives, asks instead for one to the reachable placement whose centre is nearest
    /// to a goal; of equally near ones, the cheapest. [`Route::arrived`](crate::Route::arrived) tells
    /// which was found.
    pub fn nearest(mut self) -> Self {
        self.nearest = true;
        self
    }
}

impl Start {
    /// The rules' start pose, with the top left of its bounding box at `row`, `col`.
    pub fn at(row: i32, col: i32) -> Self {
        Self(Target { anchor: Anchor::Corner(Cell::new(row, col)), poses: Poses::Default })
    }

    /// A cart on the cell centre and heading nearest to a location in the map's frame.
    pub fn near(Location { x, y, yaw }: Location) -> Self {
        Self(Target { anchor: Anchor::Centre(x, y), poses: Poses::Facing(yaw) })
    }

    /// In the pose of this name instead, or in the cheapest of all poses if the name is `any`.
    pub fn pose(self, name: impl Into<String>) -> Self {
        Self(Goal(self.0).pose(name).0)
    }
}

impl Goal {
    /// The rules' goal pose, with the top left of its bounding box at `row`, `col`.
    pub fn at(row: i32, col: i32) -> Self {
        Self(Target { anchor: Anchor::Corner(Cell::new(row, col)), poses: Poses::Default })
    }

    /// Any placement, in any pose, that covers the cell.
    pub fn cover(row: i32, col: i32) -> Self {
        Self(Target { anchor: Anchor::Cover(Cell::new(row, col)), poses: Poses::Any })
    }

    /// A cart on the cell centre nearest to a point in the map's frame, in any heading.
    pub fn near(x: f64, y: f64) -> Self {
        Self(Target { anchor: Anchor::Centre(x, y), poses: Poses::Any })
    }

    /// In the pose of this name instead, or in any pose if the name is `any`.
    pub fn pose(mut self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.0.poses = if name == "any" { Poses::Any } else { Poses::Named(name) };
        self
    }

    /// A cart in the heading nearest to `yaw` degrees instead.
    pub fn facing(mut self, yaw: f64) -> Self {
        self.0.poses = Poses::Facing(yaw);
        self
    }
}

impl From<Placement> for Start {
    fn from(placement: Placement) -> Self {
        Self(Target { anchor: Anchor::Corner(placement.cell()), poses: Poses::Id(placement.pose) })
    }
}

impl From<Placement> for Goal {
    fn from(placement: Placement) -> Self {
        Start::from(placement).into()
    }
}

/// The same place. Where it names no pose, the rules' goal poses count.
impl From<Start> for Goal {
    fn from(start: Start) -> Self {
        Self(start.0)
    }
}

impl FromStr for Start {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (Cell { row, col }, pose) = parse_placement(text)?;
        let end = Self::at(row, col);
        Ok(if let Some(pose) = pose { end.pose(pose) } else { end })
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (Cell { row, col }, pose) = parse_placement(text)?;
        let end = Self::at(row, col);
        Ok(if let Some(pose) = pose { end.pose(pose) } else { end })
    }
}

/// `ROW,COL`.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match parse_placement(text) {
            Ok((cell, None)) => Ok(cell),
            _ => Err(Error::query(format_args!("`{text}` is not a cell"))
                .with_help("write ROW,COL in whole numbers from 0, such as 3,4")),
        }
    }
}

/// The cell and the pose in `ROW,COL` or `ROW,COL,POSE`.
///
/// # Errors
/// If it is neither.
pub fn parse_placement(text: &str) -> Result<(Cell, Option<&str>)> {
    let mut parts = text.splitn(3, ',').map(str::trim);
    let mut number = || parts.next()?.parse().ok();
    match (number(), number()) {
        (Some(row), Some(col)) => Ok((Cell::new(row, col), parts.next())),
        _ => Err(Error::query(format_args!("`{text}` is not a placement"))
            .with_help("write ROW,COL or ROW,COL,POSE in whole numbers from 0, such as 3,4")),
    }
}
