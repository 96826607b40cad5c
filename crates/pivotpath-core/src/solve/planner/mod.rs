//! Many queries of one map, which may change between them.

mod batch;
mod components;
mod landmarks;
mod search;
mod sharing;
mod threads;

use std::fmt;
use std::sync::{Arc, OnceLock};

use components::Components;
use landmarks::Landmarks;
use search::Pool;

use super::jump_points::Stops;
use super::{Engine, FlowField, Range};
use crate::model::{Answer, Cell, Cost, Map, Puzzle, Query, Rules, Weight};
use crate::space::Space;
use crate::support::{Control, Result};

/// What preparing takes at the least. It is quicker if there is room for the flood too.
const BYTES_PER_STATE: u64 = 42;
const PREPARING: &str = "preparing the map";

/// A map and rules, ready for many queries from many threads.
///
/// Queries share what is known of the map and use each other's memory again. After
/// [`prepare`](Self::prepare) they are also much faster, and most hopeless ones end at once. The map
/// can be edited between queries, at a cost that does not grow with its size.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Goal, Grid, Piece, Planner, Query};
///
/// let mut planner = Planner::new(Grid::new(50, 50)?, &"1x2".parse::<Piece>()?.rules()?)?;
/// planner.prepare()?;
/// let cost = planner.cost(&Query::new().goal(Goal::at(3, 4)))?;
/// assert_eq!(cost.found(), Some(7.into()));
///
/// planner.set_blocked((3, 4), true)?;
/// let route = planner.solve(&Query::new().goal(Goal::at(3, 4)).nearest())?.found().unwrap();
/// assert!(!route.arrived());
/// # Ok::<(), pivotpath::Error>(())
/// ```
pub struct Planner {
    space: Space,
    engine: Engine,
    /// Only for jump point search.
    stops: Option<Stops>,
    control: Control,
    prepared: OnceLock<Arc<Prepared>>,
    pool: Arc<Pool>,
    obstacles: Vec<Cell>,
}

/// It holds for any map on which no move is cheaper, or newly legal, than on `map`.
struct Prepared {
    map: Map,
    /// The graph's unit at that time.
    unit: u128,
    components: Components,
    landmarks: Landmarks,
}

impl Planner {
    /// A planner that has done no work yet.
    ///
    /// # Errors
    /// If the map is too large for the default memory limit.
    pub fn new(map: impl Into<Map>, rules: &Rules) -> Result<Self> {
        Self::under(&map.into(), rules, &Control::new())
    }

    /// As [`new`](Self::new), under a control from the start.
    ///
    /// # Errors
    /// If the map is too large for its memory limit.
    pub fn under(map: &Map, rules: &Rules, control: &Control) -> Result<Self> {
        map.check_tiles(rules)?;
        Self::on(Space::new(map, rules, control)?, Engine::choose(rules, !map.is_plain()), control)
    }

    pub(super) fn on(space: Space, engine: Engine, control: &Control) -> Result<Self> {
        let stops = matches!(engine, Engine::JumpPoints(_))
            .then(|| Stops::new(space.tiling, control))
            .transpose()?;
        Ok(Self {
            space,
            engine,
            stops,
            control: control.clone(),
            prepared: OnceLock::new(),
            pool: Arc::default(),
            obstacles: Vec::new(),
        })
    }

    /// Puts all work under a progress callback, and under one memory limit, which queries that run at
    /// the same time share.
    #[must_use]
    pub fn with_control(mut self, control: &Control) -> Self {
        self.space.move_to(control);
        self.stops.iter_mut().for_each(|stops| stops.tiles.move_to(control));
        (self.control, self.pool) = (control.clone(), Arc::default());
        self
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.space.map
    }

    /// The budget and the callback that its work is under.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.space.rules
    }

    /// Blocks or frees a cell. Freeing one that was blocked when the planner was prepared undoes
    /// the preparation, so prepare with the doors open.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_blocked(&mut self, cell: impl Into<Cell>, blocked: bool) -> Result<()> {
        let cell = cell.into();
        self.edit(cell, |map| map.set_blocked(cell, blocked))
    }

    /// Gives a cell a weight. One below what it had when the planner was prepared undoes the
    /// preparation, and one with finer decimals than any other may.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_weight(&mut self, cell: impl Into<Cell>, weight: Weight) -> Result<()> {
        let cell = cell.into();
        self.edit(cell, |map| map.set_weight(cell, weight))
    }

    /// Blocks these cells for every query, in place of the last such set. Unlike edits, they leave the
    /// map as it is, and a query can [ignore its own](Query::ignore_own) among them.
    ///
    /// # Errors
    /// If a cell is outside the grid. The last set then stays.
    pub fn set_obstacles(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<()> {
        let (size, cells) = (self.map().grid().size(), cells.into_iter().map(Into::into));
        let checked = cells.map(|cell| size.check("the obstacle", cell).map(|()| cell));
        self.obstacles = checked.collect::<Result<_>>()?;
        Ok(())
    }

    /// The cells of the last [`set_obstacles`](Self::set_obstacles).
    pub fn obstacles(&self) -> &[Cell] {
        &self.obstacles
    }

    fn edit(&mut self, cell: Cell, edit: impl FnOnce(&mut Map) -> Result<()>) -> Result<()> {
        let was_plain = self.map().is_plain();
        self.space.edit(cell, &self.control, edit)?;
        if let Some(stops) = &mut self.stops {
            stops.forget(cell);
        }
        let map = &self.space.map;
        let holds = |old: &Arc<Prepared>| {
            let no_cheaper =
                !old.map.grid.is_blocked(cell) && map.weight(cell) >= old.map.weight(cell);
            old.unit == self.space.graph.unit && (map.grid.is_blocked(cell) || no_cheaper)
        };
        if !self.prepared.get().is_none_or(holds) {
            self.prepared.take();
        }
        if map.is_plain() != was_plain {
            self.engine = Engine::choose(&self.space.rules, was_plain);
            let jumps = matches!(self.engine, Engine::JumpPoints(_));
            self.stops = jumps.then(|| Stops::new(self.space.tiling, &self.control)).transpose()?;
        }
        Ok(())
    }

    /// Works out components and landmarks, once. That takes about as long as 40 whole cost
    /// fields, and about 40 bytes a placement. It changes no cost, but may change which of several
    /// cheapest routes is found.
    ///
    /// # Errors
    /// If it would pass the memory limit, or is cancelled. The planner still works then.
    pub fn prepare(&self) -> Result<()> {
        let needs_none = matches!(self.engine, Engine::Sweep(_)) || self.rules().is_any_angle();
        if self.prepared.get().is_some() || needs_none {
            return Ok(());
        }
        if self.map().acting_tiles().is_some() {
            return Ok(());
        }
        self.pool.clear();
        // So that it is refused before any work is done.
        drop(self.control.reserve(PREPARING, self.bytes_to_prepare())?);
        let components = Components::new(&self.space, &self.control)?;
        let landmarks = Landmarks::new(&self.space, &components, &self.control)?;
        let (map, unit) = (self.map().clone(), self.space.graph.unit);
        self.prepared.get_or_init(|| Arc::new(Prepared { map, unit, components, landmarks }));
        Ok(())
    }

    /// A cheapest route.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::solve`].
    pub fn solve(&self, query: &Query) -> Result<Answer> {
        self.route(&self.puzzle(query)?)
    }

    /// The cost of a cheapest route.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::cost`].
    pub fn cost(&self, query: &Query) -> Result<Answer<Cost>> {
        self.route_cost(&self.puzzle(query)?)
    }

    /// A movement range: as [`Puzzle::cost_field_within`], from the query's start and around its
    /// obstacles.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::cost_field_within`].
    pub fn range(&self, query: &Query, most: impl Into<Cost>) -> Result<Range> {
        self.cost_field(&query.clone().within(most))
    }

    /// As [`Puzzle::cost_field`]: the range up to the query's own bound, if it has one.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::cost_field`].
    pub fn cost_field(&self, query: &Query) -> Result<Range> {
        self.rules().need_lattice("a range")?;
        let puzzle = self.puzzle(query)?;
        puzzle.need_graph("a range")?;
        self.on_map_of(&puzzle, |planner| {
            planner.pool.lend(&self.control, |scratch| {
                Range::new(&puzzle, &planner.space, &mut scratch.astar, puzzle.ends.within)
            })
        })
    }

    /// As [`Puzzle::flow_field`]: for every placement, the way to the query's goals.
    ///
    /// # Errors
    /// As [`Puzzle::new`] and [`Puzzle::flow_field`].
    pub fn flow_field(&self, query: &Query) -> Result<FlowField> {
        let puzzle = self.puzzle(query)?;
        puzzle.need_graph("a flow field")?;
        self.on_map_of(&puzzle, |planner| FlowField::new(&puzzle, &planner.space))
    }

    /// The puzzle that a query asks on the map as it is now: to draw or explain, or for its legal
    /// moves. Later edits do not change it.
    ///
    /// # Errors
    /// As [`Puzzle::new`].
    pub fn puzzle(&self, query: &Query) -> Result<Puzzle> {
        Puzzle::among(&self.obstacles, self.map().clone(), self.rules(), query, &self.control)
    }

    fn bytes_to_prepare(&self) -> u64 {
        // A component is named by the number of one of its placements.
        let states = self.space.index().len();
        let bytes = if states < u32::MAX.into() { BYTES_PER_STATE * states } else { u64::MAX / 2 };
        self.space.bytes_to_come() + bytes
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prepared = self.prepared.get().is_some();
        f.debug_struct("Planner")
            .field("map", self.map())
            .field("prepared", &prepared)
            .finish_non_exhaustive()
    }
}
