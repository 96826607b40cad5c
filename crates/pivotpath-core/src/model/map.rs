//! A grid with what its file says besides.

use std::sync::Arc;

use crate::model::weights::{Spread, Weights};
use crate::model::{Cell, Frame, Grid, Location, Placement, Rules, Tile, TileLayer, Weight};
use crate::support::{Control, Error, HAS_VEHICLES_AND_LEVELS, Reservation, Result};

/// A grid, and perhaps weights, marks for the ends, cells that a pose must avoid, a frame, and the
/// tiles of a [`Level`](crate::Level).
///
/// Any [`Grid`] converts into one.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) grid: Grid,
    /// `None` if every cell weighs 1.
    pub(crate) weights: Option<Weights>,
    pub(crate) marks: Arc<Marks>,
    /// By pose name, a grid in which the cells to avoid are blocked.
    pub(crate) avoided: Vec<(Arc<str>, Grid)>,
    pub(crate) frame: Option<Frame>,
    pub(crate) unknown: Unknown,
    pub(crate) tiles: Option<TileLayer>,
}

/// The cells that are blocked only because a ROS map does not know them. They serve to explain an
/// answer and change none, so they are not compared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unknown(pub(crate) Option<Grid>);

/// What a map says that may explain an answer of -1. It is known even of a grid that was never held.
#[derive(Clone, Debug, Default)]
pub struct MapSummary {
    /// How many cells are marked as the start.
    pub start_marks: usize,
    /// How many are marked as the goal.
    pub goal_marks: usize,
    /// Whether it is a level that names its rules.
    pub has_rules: bool,
    /// As [`Map::unknown`].
    pub unknown: Option<Grid>,
}

impl Map {
    /// What it says that may explain an answer of -1.
    pub fn summary(&self) -> MapSummary {
        let (start_marks, goal_marks) = (self.marks.start.len(), self.marks.goal.len());
        MapSummary {
            start_marks,
            goal_marks,
            has_rules: self.rules().is_some(),
            unknown: self.unknown.0.clone(),
        }
    }

    /// A grid in which those cells are blocked that the map blocks only because it does not know them.
    pub fn unknown(&self) -> Option<&Grid> {
        self.unknown.0.as_ref()
    }

    /// The same map with its [unknown](Self::unknown) cells free.
    #[must_use]
    pub fn with_unknown_free(&self) -> Self {
        let grid = self.unknown().map_or(self.grid.clone(), |cells| self.grid.without(cells));
        Self { grid, unknown: Unknown(None), ..self.clone() }
    }

    /// The same map with the weights of `layer`, and blocked wherever either is.
    ///
    /// # Errors
    /// If the two differ in size.
    pub fn with_weights_of(&self, layer: &Self) -> Result<Self> {
        let (own, other) = (self.grid(), layer.grid());
        if own.size() != other.size() {
            let (own, other) = (own.size(), other.size());
            return Err(Error::input(format_args!(
                "the weights are {other}, but the grid is {own}"
            )));
        }
        let pairs = (0..own.rows()).flat_map(|row| own.row(row).iter().zip(other.row(row)));
        let grid = Grid::from_words(own.cols(), pairs.map(|(own, other)| own | other).collect());
        Ok(Self { grid, weights: layer.weights.clone(), ..self.clone() })
    }

    /// Says which of the blocked cells are [unknown](Self::unknown).
    #[must_use]
    pub fn with_unknown(mut self, cells: Option<Grid>) -> Self {
        self.unknown = Unknown(cells);
        self
    }
}

impl PartialEq for Unknown {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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

    /// Blocks or frees a cell. It keeps its weight.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_blocked(&mut self, cell: impl Into<Cell>, blocked: bool) -> Result<()> {
        self.grid.set(cell, blocked)
    }

    /// Whether any cell has another weight than 1.
    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// The weight of a cell, which is 1 unless it was given another.
    pub fn weight(&self, cell: impl Into<Cell>) -> Weight {
        let cell = cell.into();
        let weights = self.weights.as_ref().filter(|_| self.grid.contains(cell));
        weights.map_or(Weight::ONE, |weights| weights.row(cell.row as usize)[cell.col as usize])
    }

    /// Gives a cell a weight, which counts while the cell is free.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_weight(&mut self, cell: impl Into<Cell>, weight: Weight) -> Result<()> {
        let (cell, size) = (cell.into(), self.grid.size());
        size.check("the cell", cell)?;
        if self.weight(cell) != weight {
            self.weights.get_or_insert_with(|| Weights::ones(size)).set(cell, weight);
            self.weights.take_if(|weights| weights.weighted == 0);
        }
        Ok(())
    }

    /// Gives every cell a weight, row by row.
    ///
    /// # Errors
    /// If there is not one weight for each cell.
    pub fn set_weights(&mut self, weights: &[Weight]) -> Result<()> {
        let size = self.grid.size();
        if size.rows.checked_mul(size.cols) != Some(weights.len()) {
            let count = weights.len();
            return Err(Error::input(format_args!(
                "there are {count} weights for a grid of {size}"
            )));
        }
        self.weights = Weights::from_rows(weights.chunks(size.cols).map(Arc::from).collect());
        Ok(())
    }

    /// A plain map, which may have a frame.
    pub fn in_frame(grid: Grid, frame: Option<Frame>) -> Self {
        Self { frame, ..grid.into() }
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

    /// For each pose that avoids any cells, its name and a grid in which those are blocked.
    pub fn avoided(&self) -> impl Iterator<Item = (&str, &Grid)> + Clone {
        self.avoided.iter().map(|(name, cells)| (&**name, cells))
    }

    /// The same map, on which no pose avoids any cell.
    #[must_use]
    pub fn without_avoided(&self) -> Self {
        Self { avoided: Vec::new(), ..self.clone() }
    }

    /// The same map, with tiles that name no pose and no move, and so go with any piece.
    #[must_use]
    pub fn with_unnamed_tiles(&self) -> Self {
        let unnamed = self.tiles().and_then(|layer| {
            let mut level = layer.level().clone();
            for tile in level.tiles.values_mut() {
                (tile.avoid, tile.enter, tile.leave, tile.when) = (None, None, None, None);
                tile.then.take_if(|name| name != Tile::SAME);
            }
            layer.with_level(&level).ok()
        });
        Self { tiles: unnamed, ..self.without_avoided() }
    }

    /// The cells marked as the start, in reading order.
    pub fn start_marks(&self) -> &[Cell] {
        &self.marks.start
    }

    /// The cells marked as the goal, in reading order.
    pub fn goal_marks(&self) -> &[Cell] {
        &self.marks.goal
    }

    pub(crate) fn avoided_by(&self, pose: &str) -> Option<&Grid> {
        self.avoided.iter().find(|(name, _)| &**name == pose).map(|(_, cells)| cells)
    }

    /// Its tiles, if it came from a level. Their cells are free in the grid, even while closed.
    pub fn tiles(&self) -> Option<&TileLayer> {
        self.tiles.as_ref().filter(|_| HAS_VEHICLES_AND_LEVELS)
    }

    /// The rules that it names, if it came from a level that does.
    pub fn rules(&self) -> Option<&Rules> {
        self.tiles()?.level().rules()
    }

    /// Its tiles, if they do more than weights and cells to avoid can.
    pub(crate) fn acting_tiles(&self) -> Option<&TileLayer> {
        self.tiles().filter(|layer| !layer.is_plain())
    }

    /// Guards work that knows nothing of tiles, which `what` names.
    ///
    /// # Errors
    /// If the map has tiles that do more than weights and cells to avoid can.
    pub fn refuse_tiles(&self, what: &str) -> Result<()> {
        let mut tiles = self.acting_tiles().into_iter().flat_map(TileLayer::tiles);
        tiles.find(|(_, tile)| !tile.is_plain()).map_or(Ok(()), |(letter, _)| {
            Err(Error::query(format_args!(
                "{what} cannot take the level's tile `{letter}` into account"
            ))
            .with_help("only tiles with nothing but `weight` and `avoid` go with it"))
        })
    }

    /// Whether cells are only free or blocked: none has a weight or acts, and no pose avoids any.
    pub(crate) fn is_plain(&self) -> bool {
        self.weights.is_none() && self.avoided.is_empty() && self.acting_tiles().is_none()
    }

    pub(crate) fn spread(&self) -> Option<Spread> {
        self.weights.as_ref().map(|weights| weights.spread)
    }

    /// Counts its layers against a budget, for as long as the result is kept.
    pub fn hold(&self, control: &Control) -> Vec<Arc<Reservation>> {
        let grids = self.avoided.iter().map(|(_, cells)| cells).chain(self.unknown());
        let weights = self.weights.as_ref().map(|weights| weights.hold(control));
        let tiles = self.tiles().map(|layer| layer.hold(control));
        grids
            .chain([&self.grid])
            .map(|grid| grid.hold(control))
            .chain(weights)
            .chain(tiles)
            .collect()
    }

    pub(crate) fn world(&self) -> Option<World> {
        self.frame
            .filter(|_| HAS_VEHICLES_AND_LEVELS)
            .map(|frame| World { frame, rows: self.grid.rows() })
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        let (marks, avoided, unknown) = (Arc::default(), Vec::new(), Unknown::default());
        Self { grid, weights: None, marks, avoided, frame: None, unknown, tiles: None }
    }
}

/// All that it takes to say where a placement is in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct World {
    pub(crate) frame: Frame,
    pub(crate) rows: usize,
}

impl World {
    pub(crate) fn locate_waypoint(&self, at: crate::model::Waypoint) -> Location {
        self.frame.locate_waypoint(self.rows, at)
    }

    pub(crate) fn locate(&self, rules: &Rules, placement: Placement) -> Option<Location> {
        let body = rules.poses().get(placement.pose.index())?.body?;
        let centre = placement.cell().offset(body.centre.row, body.centre.col);
        Some(self.frame.locate(self.rows, centre, body.yaw))
    }
}
