//! The costs that a flood has found, in the tiles that it has come to.

use super::kernel::Lane;
use super::layout::{LANES, LINES, Layout, TileId};
use crate::support::control::{filled, reserve};
use crate::{Placement, Result};

/// In place of a slot: the flood has not come to this tile.
pub(super) const UNSEEN: u32 = u32::MAX;
/// In place of a slot: the piece fits nowhere in this tile.
pub(super) const BLOCKED: u32 = u32::MAX - 1;
const CACHE_LINE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Table<L> {
    pub(super) layout: Layout,
    /// The cost of a state that has not been reached. Only lower ones are found.
    pub(super) ceiling: L,
    /// By the number of a tile, its place in `tiles`.
    pub(super) slots: Vec<u32>,
    pub(super) tiles: Vec<TileId>,
    /// The length of a line.
    stride: usize,
    /// Where the first tile begins: on a cache line, with a vector to spare before it.
    first: usize,
    pub(super) costs: Vec<L>,
}

impl<L: Lane> Table<L> {
    /// Room for all tiles is reserved, but is not touched before the flood comes there.
    pub(super) fn new(layout: Layout, stride: usize, ceiling: L) -> Result<Self> {
        let (slots, mut costs) = (filled(UNSEEN, layout.tile_count())?, Vec::<L>::new());
        reserve(&mut costs, layout.tile_count() * LINES * stride + 3 * LANES)?;
        let first = LANES + costs.as_ptr().align_offset(CACHE_LINE) % LANES;
        costs.resize(first + LANES, ceiling);
        Ok(Self { layout, ceiling, slots, tiles: Vec::new(), stride, first, costs })
    }

    /// Where the costs of the tile in a slot begin.
    #[inline]
    pub(super) fn start(&self, slot: usize) -> usize {
        self.first + slot * LINES * self.stride
    }

    /// Gives a tile the next slot, with nothing reached.
    pub(super) fn add(&mut self, tile: TileId) -> usize {
        self.tiles.push(tile);
        self.costs.resize(self.start(self.tiles.len()) + LANES, self.ceiling);
        self.tiles.len() - 1
    }

    /// The index in `costs` of a placement in the grid, if its tile has any.
    #[inline]
    pub(super) fn index(&self, at: Placement) -> Option<usize> {
        let (tile, line, lane) = self.layout.locate(at);
        let slot = Some(self.slots[self.layout.number(tile)?]).filter(|&slot| slot < BLOCKED)?;
        Some(self.start(slot as usize) + line * self.stride + at.pose.index() * LANES + lane)
    }

    /// The cost of a placement in the grid, or the ceiling.
    #[inline]
    pub(super) fn at(&self, at: Placement) -> L {
        self.index(at).map_or(self.ceiling, |index| self.costs[index])
    }

    /// The costs in every line of every tile, without the prices.
    fn lines(&self) -> impl Iterator<Item = &[L]> {
        let lines = self.costs[self.first..self.start(self.tiles.len())].chunks_exact(self.stride);
        lines.map(|line| &line[..self.layout.poses() * LANES])
    }

    /// The cost of any placement, if it was reached.
    #[inline]
    pub(super) fn get(&self, placement: Placement) -> Option<u64> {
        let cost = self.layout.contains(placement).then(|| self.at(placement))?;
        (cost < self.ceiling).then(|| cost.get())
    }

    /// Shows `visit` each placement that was reached, with its cost, a tile at a time.
    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(Placement, u64)) {
        for (number, costs) in self.lines().enumerate() {
            for (pose, costs) in costs.chunks_exact(LANES).enumerate() {
                let corner = self.layout.corner(self.tiles[number / LINES], pose);
                for (lane, &cost) in costs.iter().enumerate().filter(|at| *at.1 < self.ceiling) {
                    visit(self.layout.beyond(corner, number % LINES, lane), cost.get());
                }
            }
        }
    }

    /// The highest cost that was reached.
    pub(super) fn highest(&self) -> u64 {
        let reached = |&cost: &L| if cost < self.ceiling { cost } else { L::default() };
        let highest = |line: &[L]| line.iter().map(reached).fold(L::default(), L::max);
        self.lines().map(highest).max().map_or(0, L::get)
    }
}
