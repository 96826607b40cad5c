//! The state graph under every search.
//!
//! Its nodes are [`State`]s: the placements at which the piece fits. Its edges are the moves of the
//! rules, compiled into a [`Graph`]. A [`Space`] lays that graph on a map, and gives a state's
//! successors and predecessors and what a move costs there. A search keeps what it learns in a table
//! under a [`StateIndex`], and its open list in a [`Queue`].

pub(crate) mod erosion;
mod graph;
mod index;
mod landing;
mod queue;
mod state;
mod tiling;

use std::slice::{from_mut, from_ref};
use std::sync::Arc;

use erosion::Extent;
pub(crate) use graph::{Edge, Graph};
pub(crate) use index::StateIndex;
pub(crate) use queue::{Entry, Queue};
pub(crate) use state::State;
pub(crate) use tiling::{Mask, TILE, Tiles, Tiling};

use crate::model::{Cell, Cost, Map, Move, Placement, Puzzle, Rules, Weight};
use crate::support::{Control, Error, Reservation, Result, limits};

/// A map as one set of rules meets it. Threads can share it.
pub(crate) struct Space {
    pub(crate) graph: Arc<Graph>,
    pub(crate) map: Map,
    pub(crate) rules: Rules,
    pub(crate) tiling: Tiling,
    extent: Extent,
    /// For each of the graph's footprints, 1 where it is not free.
    masks: Tiles<Mask>,
    /// For each placement, the greatest weight under the piece. `None` on a map without weights.
    weights: Option<Arc<Tiles<Weight>>>,
    map_memory: Vec<Arc<Reservation>>,
}

impl Space {
    pub(crate) fn new(map: &Map, rules: &Rules, control: &Control) -> Result<Self> {
        let (graph, tiling) = (Arc::new(Graph::new(rules, map)), Tiling::new(map.grid.size()));
        Ok(Self {
            map_memory: map.hold(control),
            extent: Extent::of(&graph.footprints),
            graph,
            map: map.clone(),
            rules: rules.clone(),
            tiling,
            masks: Tiles::new(tiling, control)?,
            weights: Self::unknown_weights(map, tiling, control)?,
        })
    }

    /// For a map that differs from its own only in which cells are blocked.
    pub(crate) fn with_walls_of(&self, map: &Map, control: &Control) -> Result<Self> {
        Ok(Self {
            map_memory: map.hold(control),
            graph: Arc::clone(&self.graph),
            map: map.clone(),
            rules: self.rules.clone(),
            masks: Tiles::new(self.tiling, control)?,
            weights: self.weights.clone(),
            ..*self
        })
    }

    fn unknown_weights(
        map: &Map,
        tiling: Tiling,
        control: &Control,
    ) -> Result<Option<Arc<Tiles<Weight>>>> {
        map.has_weights().then(|| Tiles::new(tiling, control).map(Arc::new)).transpose()
    }

    /// Only a query shares them, and none outlasts its borrow of the space.
    fn own_weights(&mut self) -> Option<&mut Tiles<Weight>> {
        self.weights.as_mut().map(|tiles| Arc::get_mut(tiles).expect("no query is running"))
    }

    /// Changes the map at one cell, and forgets what was known of the placements around it.
    pub(crate) fn edit(
        &mut self,
        cell: Cell,
        control: &Control,
        edit: impl FnOnce(&mut Map) -> Result<()>,
    ) -> Result<()> {
        let before = self.map.spread();
        let (was_blocked, weight) = (self.map.grid.is_blocked(cell), self.map.weight(cell));
        edit(&mut self.map)?;
        if self.map.spread() != before {
            self.graph = Arc::new(Graph::new(&self.rules, &self.map));
            self.weights = Self::unknown_weights(&self.map, self.tiling, control)?;
        }
        self.map_memory = self.map.hold(control);
        let (first, last) = self.extent.meeting(cell);
        if self.map.grid.is_blocked(cell) != was_blocked {
            self.masks.forget(first, last);
        }
        if self.map.weight(cell) != weight
            && let Some(weights) = self.own_weights()
        {
            weights.forget(first, last);
        }
        Ok(())
    }

    /// Counts its memory against another budget.
    pub(crate) fn move_to(&mut self, control: &Control) {
        self.map_memory = self.map.hold(control);
        self.masks.move_to(control);
        self.own_weights().into_iter().for_each(|tiles| tiles.move_to(control));
    }

    /// The memory that the tiles which are not known yet would take.
    pub(crate) fn bytes_to_come(&self) -> u64 {
        let weights = usize::from(self.weights.is_some()) * self.tile_len() * size_of::<Weight>();
        let tile = (self.graph.footprints.len() * size_of::<Mask>() + weights) as u64;
        let known = self.masks.bytes() + self.weights.as_deref().map_or(0, Tiles::bytes);
        (self.tiling.count() as u64 * tile).saturating_sub(known)
    }

    /// The most whole units of the graph that a bound allows.
    pub(crate) fn units(&self, most: Option<Cost>) -> u128 {
        most.map_or(u128::MAX, |most| most.billionths() / self.graph.unit)
    }

    /// So many units of the graph.
    pub(crate) fn to_cost(&self, units: impl Into<u128>) -> Cost {
        Cost::from_billionths(units.into() * self.graph.unit)
    }

    /// The starts of a puzzle at which the piece fits, sorted.
    pub(crate) fn starts(&self, puzzle: &Puzzle) -> Result<Vec<Placement>> {
        let mut fitting = Vec::new();
        for start in puzzle.starts() {
            fitting.extend(self.fits(start.into())?.then_some(start));
        }
        fitting.sort_unstable();
        Ok(fitting)
    }

    /// The number of placements, whether or not they fit.
    pub(crate) fn states(&self) -> u64 {
        self.map.grid.rows() as u64 * self.map.grid.cols() as u64 * self.graph.leaving.len() as u64
    }

    /// The number of placements in a tile's table.
    pub(crate) fn tile_len(&self) -> usize {
        self.graph.leaving.len() * self.tiling.tile.rows * self.tiling.tile.cols
    }

    /// The dense index of the whole grid.
    pub(crate) fn index(&self) -> StateIndex {
        StateIndex::new(Cell::new(0, 0), self.map.grid.size(), self.graph.leaving.len())
    }

    /// Shows `each` every legal move from a state that fits, with the state that it leads to.
    #[inline]
    pub(crate) fn successors(&self, from: State, mut each: impl FnMut(&Edge, State)) -> Result<()> {
        let masks = self.masks(from)?;
        for edge in &self.graph.leaving[from.pose()] {
            let to = from.after(edge);
            if from.is_clear(&masks[usize::from(edge.footprint)]) && self.fits(to)? {
                each(edge, to);
            }
        }
        Ok(())
    }

    /// Shows `each` every legal move to a state that fits, with the state that it comes from.
    #[inline]
    pub(crate) fn predecessors(&self, to: State, mut each: impl FnMut(&Edge, State)) -> Result<()> {
        for edge in &self.graph.arriving[to.pose()] {
            let from = to.before(edge);
            if self.fits(from)? && from.is_clear(&self.masks(from)?[usize::from(edge.footprint)]) {
                each(edge, from);
            }
        }
        Ok(())
    }

    /// Whether the piece may rest at a state, which may lie outside the grid.
    #[inline]
    pub(crate) fn fits(&self, state: State) -> Result<bool> {
        Ok(self.tiling.contains(state.cell()) && state.is_clear(&self.masks(state)?[state.pose()]))
    }

    /// Whether a move is legal from a state that fits.
    #[inline]
    pub(crate) fn allows(&self, from: State, edge: &Edge) -> Result<bool> {
        Ok(self.fits(from.after(edge))?
            && from.is_clear(&self.masks(from)?[usize::from(edge.footprint)]))
    }

    /// What a move costs, in the graph's units, where it lands on a state that fits.
    #[inline]
    pub(crate) fn cost(&self, edge: &Edge, landed: State) -> Result<u64> {
        Ok(match self.weights(landed)? {
            [] => edge.cost,
            weights => self.graph.cost(edge, weights[self.tiling.local(landed)]),
        })
    }

    /// The masks of the tile that holds a state in the grid, by footprint: 1 where that is not free.
    #[inline(always)]
    pub(crate) fn masks(&self, state: State) -> Result<&[Mask]> {
        self.masks.get(state.cell(), |corner, memory| self.erode(corner, memory))
    }

    /// The greatest weights under the piece in the tile that holds a state in the grid, by
    /// [`Tiling::local`]. Empty on a map without weights.
    #[inline]
    pub(crate) fn weights(&self, state: State) -> Result<&[Weight]> {
        let Some((tiles, cells)) = self.weights.as_ref().zip(self.map.weights.as_ref()) else {
            return Ok(&[]);
        };
        let size = self.map.grid.size();
        tiles.get(state.cell(), |corner, memory| {
            let table = landing::greatest(cells, size, &self.rules, self.tiling, corner, memory)?;
            self.check_costs(&table).map(|()| table)
        })
    }

    /// Refuses weights on which a move would cost more than a search can hold.
    fn check_costs(&self, weights: &[Weight]) -> Result<()> {
        let limit = Cost::from(limits::WEIGHTED_MOVE_COST);
        let dearest = self.rules.moves().iter().map(Move::cost).max().unwrap_or_default();
        let heaviest = weights.iter().copied().fold(Weight::ZERO, Ord::max);
        if heaviest.exactly_times(dearest.billionths()) <= limit.billionths() {
            return Ok(());
        }
        let what = format_args!("the cost {dearest} of a move times the weight {heaviest}");
        Err(Error::limit(what, limit).with_help("divide all costs, or all weights, by one number"))
    }

    fn erode(&self, corner: Cell, memory: &mut Reservation) -> Result<Vec<Mask>> {
        let mut masks = memory.filled([0; TILE], self.graph.footprints.len())?;
        erosion::mark(&self.map.grid, corner, self.extent, &self.graph.footprints, &mut masks);
        for (pose, mask) in self.rules.poses().iter().zip(&mut masks) {
            if let Some(avoided) = self.map.avoided_by(pose.name()) {
                erosion::mark(avoided, corner, self.extent, from_ref(&pose.shape), from_mut(mask));
            }
        }
        Ok(masks)
    }
}
