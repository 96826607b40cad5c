//! One byte for each placement in the tiles that a search has come to.

use super::terrain::{TILE, Terrain};
use super::{Graph, State};
use crate::control::{filled, reserve};
use crate::{Control, Result};

/// The piece fits here, and no search has come by. This must be 0 and `BLOCKED` a single bit.
pub(super) const UNSEEN: u8 = 0;
/// As `UNSEEN`, but known to lead to a goal.
pub(super) const PROBED: u8 = 1;
pub(super) const BLOCKED: u8 = 2;
pub(super) const START: u8 = 3;
/// From here up, a tag says by which move the placement was reached.
pub(super) const FIRST_MOVE: u8 = 4;

#[derive(Default)]
pub(super) struct Tags {
    /// For each tile, 1 + its place in `used`, or 0.
    slots: Vec<u32>,
    used: Vec<usize>,
    /// The bytes of one tile, which are laid out by pose, row and column.
    tile_len: usize,
    pub(super) bytes: Vec<u8>,
    /// Whether some pose is reached by more moves than a byte can tell apart.
    wide: bool,
    /// If so, the whole tags.
    whole: Vec<u16>,
}

impl Tags {
    /// Forgets the last search, but keeps its memory.
    pub(super) fn reset(&mut self, terrain: &Terrain, graph: &Graph) -> Result<()> {
        if self.slots.len() == terrain.tile_count() {
            self.used.iter().for_each(|&tile| self.slots[tile] = 0);
        } else {
            self.slots = filled(0, terrain.tile_count())?;
        }
        self.used.clear();
        self.bytes.clear();
        self.whole.clear();
        self.tile_len = graph.leaving.len() * TILE * TILE;
        self.wide = graph.edges().any(|edge| edge.tag > u8::MAX.into());
        Ok(())
    }

    /// The memory of the tags and the terrain under them.
    pub(super) fn memory(&self, terrain: &Terrain) -> u64 {
        let tags = self.used.len() as u64 * self.tile_len as u64;
        terrain.bytes(self.used.len()) + tags * if self.wide { 3 } else { 1 }
    }

    /// Where in `bytes` the tag of a state is.
    #[inline]
    pub(super) fn index(
        &mut self,
        state: State,
        terrain: &Terrain,
        control: &Control,
    ) -> Result<usize> {
        let slot = match self.slots[terrain.tile(state)] {
            0 => self.add_tile(state, terrain, control)?,
            slot => slot as usize,
        };
        let (row, col) = (state.row() as usize % TILE, state.col() as usize % TILE);
        Ok((slot - 1) * self.tile_len + (state.pose() * TILE + row) * TILE + col)
    }

    #[inline]
    pub(super) fn is_open(&self, index: usize) -> bool {
        self.bytes[index] < BLOCKED
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, tag: u16) {
        self.bytes[index] = tag.min(u8::MAX.into()) as u8;
        if self.wide {
            self.whole[index] = tag;
        }
    }

    /// What [`set`](Self::set) was given.
    pub(super) fn get(&self, index: usize) -> u16 {
        if self.wide { self.whole[index] } else { self.bytes[index].into() }
    }

    #[cold]
    fn add_tile(&mut self, state: State, terrain: &Terrain, control: &Control) -> Result<usize> {
        /// The tags of eight placements, by their bits in a mask.
        const SPREAD: [[u8; 8]; 256] = {
            let mut table = [[UNSEEN; 8]; 256];
            let mut index = 0;
            while index < 256 * 8 {
                table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u8 * BLOCKED;
                index += 1;
            }
            table
        };
        let tile = terrain.tile(state);
        self.used.push(tile);
        control.afford("the search", self.memory(terrain))?;
        reserve(&mut self.bytes, self.tile_len)?;
        for word in &terrain.masks(state)?.as_flattened()[..self.tile_len / TILE] {
            let tags = word.to_le_bytes().map(|bits| SPREAD[usize::from(bits)]);
            self.bytes.extend_from_slice(tags.as_flattened());
        }
        if self.wide {
            reserve(&mut self.whole, self.tile_len)?;
            self.whole.resize(self.bytes.len(), 0);
        }
        self.slots[tile] = self.used.len() as u32;
        Ok(self.used.len())
    }
}
