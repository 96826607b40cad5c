//! The costs that a flood has found, in the tiles that it has come to.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::kernel::Lane;
use super::layout::{LANES, LINES, Layout, TileId};
use crate::model::Placement;
use crate::space::StateIndex;
use crate::support::{Control, Reservation, Result};

/// In place of a slot: the flood has not come to this tile.
pub(super) const UNSEEN: u32 = u32::MAX;
/// In place of a slot: the piece fits nowhere in this tile.
pub(super) const BLOCKED: u32 = u32::MAX - 1;
const CACHE_LINE: usize = 64;

/// A table with lanes of any width.
#[derive(Debug)]
pub(crate) enum Costs {
    Short(Table<u16>),
    Narrow(Table<i32>),
    Wide(Table<i64>),
}

macro_rules! either {
    ($costs:expr, $table:ident => $work:expr) => {
        match $costs {
            Costs::Short($table) => $work,
            Costs::Narrow($table) => $work,
            Costs::Wide($table) => $work,
        }
    };
}

impl Costs {
    /// The cost of any placement, if it was reached.
    #[inline]
    pub(crate) fn get(&self, at: Placement) -> Option<u64> {
        either!(self, table => table.get(at))
    }

    /// Shows `visit` each placement that was reached, with its cost, a tile at a time.
    pub(crate) fn for_each(
        &self,
        control: &Control,
        visit: impl FnMut(Placement, u64),
    ) -> Result<()> {
        either!(self, table => table.for_each(control, visit))
    }

    /// A part of the grid that holds all that was reached.
    pub(crate) fn bounds(&self) -> StateIndex {
        either!(self, table => table.layout.bounds(&table.tiles))
    }

    /// The highest cost that was reached.
    pub(super) fn highest(&self) -> u64 {
        either!(self, table => table.highest())
    }
}

#[derive(Debug)]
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
    memory: Reservation,
}

impl<L: Lane> Table<L> {
    /// Room for all tiles is reserved, but is not touched before the flood comes there.
    pub(super) fn new(
        layout: Layout,
        stride: usize,
        ceiling: L,
        control: &Control,
    ) -> Result<Self> {
        let mut memory = control.reservation("the flood");
        let (slots, mut costs) = (memory.filled(UNSEEN, layout.tile_count())?, Vec::<L>::new());
        memory.make_room(&mut costs, layout.tile_count() * LINES * stride + 3 * LANES)?;
        let first = LANES + costs.as_ptr().align_offset(CACHE_LINE) % LANES;
        costs.resize(first + LANES, ceiling);
        Ok(Self { layout, ceiling, slots, tiles: Vec::new(), stride, first, costs, memory })
    }

    /// Gives back the room of the tiles that the flood has not come to.
    pub(super) fn shrink(&mut self) {
        self.memory.shrink(((self.costs.capacity() - self.costs.len()) * size_of::<L>()) as u64);
        self.costs.shrink_to_fit();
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
        let (tile, along, lane) = self.layout.locate(at);
        let slot = Some(self.slots[self.layout.number(tile)?]).filter(|&slot| slot < BLOCKED)?;
        Some(self.start(slot as usize) + along * self.stride + at.pose.index() * LANES + lane)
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

    #[inline]
    fn get(&self, placement: Placement) -> Option<u64> {
        let cost = self.layout.contains(placement).then(|| self.at(placement))?;
        (cost < self.ceiling).then(|| cost.get())
    }

    /// It goes along the rows of each tile, which is kind to a visitor that writes by row.
    fn for_each(&self, control: &Control, mut visit: impl FnMut(Placement, u64)) -> Result<()> {
        let (shear, lanes) = (self.layout.shear, LANES as i32);
        for (slot, &tile) in self.tiles.iter().enumerate() {
            if slot % 64 == 63 {
                control.report("collecting", slot as u64, Some(self.tiles.len() as u64))?;
            }
            for pose in 0..self.layout.poses() {
                let corner = self.layout.corner(tile, pose);
                let costs = &self.costs[self.start(slot) + pose * LANES..];
                for row in -shear * (lanes - 1)..LINES as i32 {
                    // The first lane in which this row lies on or past a line.
                    let from = |line: i32| {
                        ((line - row).max(0) as u32).div_ceil(shear.max(1) as u32).min(LANES as u32)
                    };
                    let end = if shear == 0 { lanes } else { from(LINES as i32) as i32 };
                    let first = from(0) as i32;
                    let mut index = (row + shear * first) as usize * self.stride + first as usize;
                    for col in corner.col + first..corner.col + end {
                        let cost = costs[index];
                        if cost < self.ceiling {
                            visit(Placement { row: corner.row + row, col, ..corner }, cost.get());
                        }
                        index += shear as usize * self.stride + 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn highest(&self) -> u64 {
        dispatch!(Level::new(), simd => self.highest_with(simd))
    }

    #[inline(always)]
    fn highest_with<S: Simd>(&self, simd: S) -> u64 {
        let ceiling = L::Native::<S>::splat(simd, self.ceiling);
        let mut most = L::Native::<S>::splat(simd, L::default());
        for line in self.lines() {
            for lanes in line.chunks_exact(L::Native::<S>::LEN) {
                let costs = L::Native::<S>::from_slice(simd, lanes);
                most = costs.simd_lt(ceiling).select(costs.max(most), most);
            }
        }
        most.reduce_max().get()
    }
}
