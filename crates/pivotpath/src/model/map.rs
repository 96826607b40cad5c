//! A grid with what its file says besides.

use std::sync::Arc;

use crate::{Cell, Frame, Grid, Location, Placement, Result, Rules};

/// A grid, and perhaps marks for a start and a goal, cells that a pose must avoid, and a frame.
///
/// Any [`Grid`] converts into one.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) grid: Grid,
    pub(crate) marks: Arc<Marks>,
    /// By pose name, a grid in which the cells to avoid are blocked.
    pub(crate) avoided: Vec<(Arc<str>, Grid)>,
    pub(crate) frame: Option<Frame>,
}

/// The cells marked as the start and as the goal, in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marks {
    pub(crate) start: Vec<Cell>,
    pub(crate) goal: Vec<Cell>,
}

impl Map {
    /// The free and blocked cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the grid lies in the world, if that is known.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// Lays the grid in the world.
    #[must_use]
    pub fn with_frame(mut self, frame: Frame) -> Self {
        self.frame = Some(frame);
        self
    }

    /// Forbids the named pose to rest on `cell`. Moves may still pass over it.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn avoid(&mut self, pose: &str, cell: impl Into<Cell>) -> Result<()> {
        let cell = cell.into();
        self.grid.size().check("the cell", cell)?;
        let known = self.avoided.iter().position(|(name, _)| &**name == pose);
        let index = known.unwrap_or(self.avoided.len());
        if known.is_none() {
            self.avoided.push((pose.into(), Grid::new(self.grid.rows(), self.grid.cols())?));
        }
        self.avoided[index].1.set(cell, true)
    }

    /// Whether the named pose may not rest on `cell`, a cell of the grid.
    pub fn avoids(&self, pose: &str, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.avoided_by(pose).is_some_and(|cells| cells.contains(cell) && cells.is_blocked(cell))
    }

    pub(crate) fn avoided_by(&self, pose: &str) -> Option<&Grid> {
        self.avoided.iter().find(|(name, _)| &**name == pose).map(|(_, cells)| cells)
    }

    pub(crate) fn world(&self) -> Option<World> {
        self.frame.map(|frame| World { frame, rows: self.grid.rows() })
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { grid, marks: Arc::default(), avoided: Vec::new(), frame: None }
    }
}

/// All that it takes to say where a placement is in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct World {
    pub(crate) frame: Frame,
    pub(crate) rows: usize,
}

impl World {
    pub(crate) fn locate(&self, rules: &Rules, placement: Placement) -> Option<Location> {
        let body = rules.poses().get(placement.pose.index())?.body?;
        let centre = placement.cell().offset(body.centre.row, body.centre.col);
        Some(self.frame.locate(self.rows, centre, body.yaw))
    }
}
