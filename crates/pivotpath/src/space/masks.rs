//! Where each pose fits and each move is clear, worked out a tile at a time when first asked.

use std::slice::{from_mut, from_ref};
use std::sync::OnceLock;

use super::erosion::{self, Extent};
use super::state::MARGIN;
use super::{Edge, Graph, State, StateIndex};
use crate::support::control::{filled, reserve};
use crate::{Cell, Control, Map, Result, Rules};

/// The side of a tile.
pub(crate) const TILE: usize = 64;

/// One bit for each cell of a tile: 1 where a footprint, placed there, is not free.
pub(crate) type Mask = [u64; TILE];

/// A map as one set of rules meets it. Threads can share it.
pub(crate) struct Space {
    pub(crate) graph: Graph,
    pub(crate) map: Map,
    pub(crate) rules: Rules,
    extent: Extent,
    across: usize,
    /// What the first tile's number would be if tiles went on to the states' margin.
    first: usize,
    /// For each tile, a mask for each of the graph's footprints.
    tiles: Vec<OnceLock<Box<[Mask]>>>,
}

impl Space {
    pub(crate) fn new(map: &Map, rules: &Rules, control: &Control) -> Result<Self> {
        let graph = Graph::new(rules);
        // Tiles lie around the grid too, so that no move leaves them all.
        let border = (graph.reach as usize).div_ceil(TILE);
        let span = |cells: usize| cells.div_ceil(TILE) + 2 * border;
        let (across, down) = (span(map.grid.cols()), span(map.grid.rows()));
        control.afford("the search", Self::bytes_for(map, across * down))?;
        Ok(Self {
            extent: Extent::of(&graph.footprints),
            graph,
            map: map.clone(),
            rules: rules.clone(),
            first: (MARGIN as usize / TILE - border) * (across + 1),
            across,
            tiles: filled(OnceLock::new(), across * down)?,
        })
    }

    fn bytes_for(map: &Map, tiles: usize) -> u64 {
        let per_tile = size_of::<OnceLock<Box<[Mask]>>>() + size_of::<usize>();
        map.grid.bytes() * (1 + map.avoided.len() as u64) + tiles as u64 * per_tile as u64
    }

    /// The memory of the map, the tables of tiles, and this many tiles' masks.
    pub(crate) fn bytes(&self, masked: usize) -> u64 {
        let masks = (self.graph.footprints.len() * size_of::<Mask>()) as u64;
        Self::bytes_for(&self.map, self.tiles.len()) + masked as u64 * masks
    }

    /// The memory once every tile has its masks.
    pub(crate) fn most_bytes(&self) -> u64 {
        self.bytes(self.tiles.len())
    }

    /// The number of placements, whether or not they fit.
    pub(crate) fn states(&self) -> u64 {
        self.map.grid.rows() as u64 * self.map.grid.cols() as u64 * self.graph.leaving.len() as u64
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
            if is_free(&masks[usize::from(edge.footprint)], from) && self.fits(to)? {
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
            if self.fits(from)? && self.is_free(edge.footprint.into(), from)? {
                each(edge, from);
            }
        }
        Ok(())
    }

    /// Whether the piece may rest at a state, which is at most one move outside the grid.
    #[inline]
    pub(crate) fn fits(&self, state: State) -> Result<bool> {
        self.is_free(state.pose(), state)
    }

    /// Whether a move is legal from a state that fits.
    #[inline]
    pub(crate) fn allows(&self, from: State, edge: &Edge) -> Result<bool> {
        Ok(self.fits(from.after(edge))? && self.is_free(edge.footprint.into(), from)?)
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// The number of the tile that holds a state, which is at most one move outside the grid.
    #[inline]
    pub(crate) fn tile(&self, state: State) -> usize {
        let (row, col) = state.tile();
        row * self.across + col - self.first
    }

    /// The masks of the tile that holds a state.
    #[inline(always)]
    pub(crate) fn masks(&self, state: State) -> Result<&[Mask]> {
        let tile = &self.tiles[self.tile(state)];
        tile.get().map_or_else(|| self.erode(state), |masks| Ok(masks))
    }

    /// Whether a footprint is free at a state's cell. The first footprints are the poses.
    #[inline]
    fn is_free(&self, footprint: usize, state: State) -> Result<bool> {
        Ok(is_free(&self.masks(state)?[footprint], state))
    }

    #[cold]
    fn erode(&self, state: State) -> Result<&[Mask]> {
        let corner = Cell::new(state.row() & !63, state.col() & !63);
        let mut masks = Vec::new();
        reserve(&mut masks, self.graph.footprints.len())?;
        masks.resize(self.graph.footprints.len(), [0; TILE]);
        erosion::mark(&self.map.grid, corner, self.extent, &self.graph.footprints, &mut masks);
        for (pose, mask) in self.rules.poses().iter().zip(&mut masks) {
            if let Some(avoided) = self.map.avoided_by(pose.name()) {
                erosion::mark(avoided, corner, self.extent, from_ref(&pose.shape), from_mut(mask));
            }
        }
        Ok(self.tiles[self.tile(state)].get_or_init(|| masks.into()))
    }
}

#[inline]
pub(crate) fn is_free(mask: &Mask, state: State) -> bool {
    let (row, col) = state.within_tile();
    mask[row] >> col & 1 == 0
}
