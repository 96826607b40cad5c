//! The flood's main loop: settle the tile that the least cost has entered, and carry costs out of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::kernel::{Kernel, Lane, LaneMasks};
use super::layout::{LINES, TileId};
use super::plan::{Plan, shifted};
use super::table::{BLOCKED, Table, UNSEEN};
use super::{Flood, masks, prices};
use crate::model::Placement;
use crate::support::{Reservation, Result};

/// The tiles that are settled between calls of the progress callback, times the number of moves.
const REPORT_EVERY: usize = 1 << 11;

/// What the flood keeps for a tile beside its costs.
struct Tile {
    masks: Vec<LaneMasks>,
    /// The lines in which some pose fits.
    fitting: u64,
    /// The lines that were lowered from outside since the tile was settled.
    entered: u64,
    /// Its key in the open list, or [`Lane::MAX`].
    key: u64,
}

struct Run<'a, L> {
    flood: &'a Flood<'a>,
    plan: &'a Plan,
    table: Table<L>,
    /// By slot.
    tiles: Vec<Tile>,
    /// Slots, by the least cost that has entered them.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    tile_memory: Reservation,
}

/// Floods from those of `sources` that fit, until the least cost among `targets` is final. Returns the costs,
/// and a cost below which they are all final.
pub(super) fn flood<L: Lane>(
    flood: &Flood<'_>,
    plan: &Plan,
    sources: &[Placement],
    targets: &[Placement],
) -> Result<(Table<L>, u64)> {
    let ceiling = L::of(plan.scale.ceiling << plan.scale.shift);
    let table = Table::new(flood.layout.clone(), plan.stride, ceiling, flood.control)?;
    let tile_memory = flood.control.reservation("the flood");
    let mut run =
        Run { flood, plan, table, tiles: Vec::new(), open: BinaryHeap::new(), tile_memory };
    let horizon = run.until(sources, targets)?;
    run.table.shrink();
    Ok((run.table, horizon))
}

impl<L: Lane> Run<'_, L> {
    fn until(&mut self, sources: &[Placement], targets: &[Placement]) -> Result<u64> {
        for &source in sources {
            self.add_source(source)?;
        }
        let mut work = 0;
        while let Some(Reverse((key, slot))) = self.open.pop() {
            if key != self.tiles[slot].key {
                continue;
            }
            if targets.iter().any(|&target| self.table.at(target).get() <= key) {
                return Ok(key);
            }
            let changed = self.settle(slot);
            self.carry(slot, changed)?;
            work += self.plan.steps.len();
            if work >= REPORT_EVERY {
                work = 0;
                let (done, total) = (self.tiles.len(), self.table.slots.len());
                self.flood.control.report("flooding", done as u64, Some(total as u64))?;
            }
        }
        Ok(self.table.ceiling.get())
    }

    fn add_source(&mut self, source: Placement) -> Result<()> {
        if !self.table.layout.contains(source) || !self.flood.space.fits(source.into())? {
            return Ok(());
        }
        let (tile, line, _) = self.table.layout.locate(source);
        if let (Some(slot), Some(index)) = (self.slot(tile)?, self.table.index(source)) {
            self.table.costs[index] = L::default();
            self.enter(slot, 1 << line, 0);
        }
        Ok(())
    }

    /// Notes that costs from `least` up have come into some lines of a tile.
    fn enter(&mut self, slot: usize, lines: u64, least: u64) {
        let tile = &mut self.tiles[slot];
        tile.entered |= lines;
        if least < tile.key {
            tile.key = least;
            self.open.push(Reverse((least, slot)));
        }
    }

    /// Runs the two passes in turn until no move within the tile lowers a cost. Returns the lines
    /// that are lower than when the tile was last settled.
    fn settle(&mut self, slot: usize) -> u64 {
        let (plan, tile, start) = (self.plan, &mut self.tiles[slot], self.table.start(slot));
        let mut kernel = Kernel { level: self.flood.level, plan, costs: &mut self.table.costs };
        let mut changed = std::mem::take(&mut tile.entered);
        tile.key = L::MAX;
        // For each pass, the lines that have changed since it last ran. It follows its own changes.
        let mut unseen = [changed; 2];
        let mut turn = 0;
        while unseen != [0; 2] {
            let pass = &plan.passes[turn];
            let dirty = pass.after(std::mem::take(&mut unseen[turn])) & tile.fitting;
            let lowered = kernel.pass(pass, (start, &tile.masks), dirty);
            turn = 1 - turn;
            unseen[turn] |= lowered;
            changed |= lowered;
        }
        changed
    }

    /// Relaxes the moves that lead out of a tile from its `changed` lines.
    fn carry(&mut self, slot: usize, changed: u64) -> Result<()> {
        let (plan, TileId { band, block }) = (self.plan, self.table.tiles[slot]);
        for (offset, crossings) in &plan.crossings {
            if crossings.iter().all(|crossing| shifted(changed, crossing.shift) == 0) {
                continue;
            }
            let neighbour = TileId { band: band + offset.band, block: block + offset.block };
            let Some(other) = self.slot(neighbour)? else { continue };
            let [from, to] = [slot, other].map(|slot| self.table.start(slot));
            for crossing in crossings {
                let tile = &self.tiles[other];
                let lines = shifted(changed, crossing.shift) & tile.fitting;
                let mut kernel =
                    Kernel { level: self.flood.level, plan, costs: &mut self.table.costs };
                let (lowered, least) = kernel.cross(crossing, from, (to, &tile.masks), lines);
                self.enter(other, lowered, least.get());
            }
        }
        Ok(())
    }

    /// The slot of a tile, which is added if it is new. `None` if the piece fits nowhere in it.
    fn slot(&mut self, tile: TileId) -> Result<Option<usize>> {
        let Some(number) = self.table.layout.number(tile) else { return Ok(None) };
        if self.table.slots[number] == UNSEEN {
            self.table.slots[number] = self.add_tile(tile)?;
        }
        Ok(Some(self.table.slots[number]).filter(|&slot| slot != BLOCKED).map(|slot| slot as usize))
    }

    fn add_tile(&mut self, tile: TileId) -> Result<u32> {
        let fits = masks::fitting(self.flood.space, &self.table.layout, tile)?;
        let is_used = |line: &usize| fits.iter().any(|lanes| lanes[*line] != 0);
        let fitting = (0..LINES).filter(is_used).fold(0, |lines, line| lines | 1 << line);
        if fitting == 0 {
            return Ok(BLOCKED);
        }
        let masks = masks::legal(
            self.flood.space,
            &self.table.layout,
            self.plan,
            tile,
            &fits,
            &mut self.tile_memory,
        )?;
        let slot = self.table.add(tile);
        let lines = self.table.start(slot)..self.table.start(slot + 1);
        let Flood { space, layout, .. } = self.flood;
        prices::write(space, (layout, self.plan), tile, &fits, &mut self.table.costs[lines])?;
        self.tiles.push(Tile { masks, fitting, entered: 0, key: L::MAX });
        Ok(slot as u32)
    }
}
