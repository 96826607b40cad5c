//! The jump points that searches have come to, and the jumps between them.

use super::Stops;
use super::scan::{EVERYWHERE, Scan, legs};
use crate::model::Cell;
use crate::space::{Space, TILE, Tiling};
use crate::support::{Control, Error, Reservation, Result};

/// A node, and the direction in which a search arrives there, which decides where it goes on to.
#[derive(Clone, Copy)]
pub(super) struct Vertex(u32);

impl Vertex {
    fn new(node: usize, direction: usize) -> Self {
        Self((node << 4 | direction) as u32)
    }

    /// That of a start, from which a search goes every way.
    pub(super) fn everywhere(node: usize) -> Self {
        Self::new(node, EVERYWHERE)
    }

    #[inline]
    pub(super) fn node(self) -> usize {
        self.0 as usize >> 4
    }

    fn direction(self) -> usize {
        self.0 as usize % 16
    }
}

/// A jump point. It fills one line of the cache.
#[repr(align(64))]
pub(super) struct Node {
    pub(super) cell: Cell,
    /// By the direction of arrival, where its scan begins in the list of jumps, or 0.
    scans: [u32; 8],
    /// The search that the rest belongs to.
    search: u32,
    pub(super) parent: u32,
    pub(super) cost: u64,
    /// The heuristic there.
    pub(super) estimate: u64,
}

impl Node {
    /// Gives it an infinite cost, if this search has not been here.
    #[inline(always)]
    pub(super) fn enter(&mut self, search: u32, estimate: impl Fn(Cell) -> u64) -> &mut Self {
        if self.search != search {
            (self.search, self.cost, self.estimate) = (search, u64::MAX, estimate(self.cell));
        }
        self
    }
}

/// Diagonal steps and then straight ones, to the next jump point.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) to: Vertex,
    pub(super) straight: u16,
    pub(super) diagonal: u16,
}

impl Jump {
    /// For cells that one scan spans.
    pub(super) fn between(from: Cell, at: Cell, to: Vertex) -> Self {
        let [diagonal, straight] = legs(from, at).map(|(_, count)| count as u16);
        Self { to, straight, diagonal }
    }
}

/// The jumps of a scan follow two entries that are none. The first has their number in place of its
/// vertex, and in place of their steps the two have how far the scan looked right, down, left and up.
const HEADER: usize = 2;

pub(super) struct JumpGraph {
    /// The [version](Stops::version) of the map that it holds for.
    version: Option<u64>,
    search: u32,
    pub(super) nodes: Vec<Node>,
    jumps: Vec<Jump>,
    /// For each tile, its cells' slots, or none. A slot holds the index of a node, which counts only
    /// if that node names the cell. So nothing has to be wiped.
    slots: Vec<Vec<u32>>,
    memory: Reservation,
}

impl JumpGraph {
    pub(super) fn new(control: &Control) -> Self {
        let (nodes, jumps, slots) = Default::default();
        Self {
            version: None,
            search: 0,
            nodes,
            jumps,
            slots,
            memory: control.reservation("the search"),
        }
    }

    /// The number of a new search. What is kept is forgotten if the map has changed, or if it takes
    /// so much memory that this search might have too little.
    pub(super) fn begin(&mut self, stops: &Stops, tiling: Tiling) -> u32 {
        let used = size_of_val(&*self.nodes) + size_of_val(&*self.jumps);
        let is_full = used as u64 > self.memory.available().min(1 << 30) || self.search == u32::MAX;
        if self.version.replace(stops.version()) != self.version || is_full {
            self.nodes.clear();
            self.jumps.clear();
            self.search = 0;
        }
        self.slots.resize(tiling.count(), Vec::new());
        self.search += 1;
        self.search
    }

    /// The index of the node at a cell of the grid.
    #[inline]
    pub(super) fn node(&mut self, tiling: Tiling, cell: Cell) -> Result<usize> {
        let slots = &mut self.slots[tiling.number(cell)];
        if slots.is_empty() {
            *slots = self.memory.filled(0, tiling.tile.rows * tiling.tile.cols)?;
        }
        let slot =
            &mut slots[cell.row as usize % TILE * tiling.tile.cols + cell.col as usize % TILE];
        if self.nodes.get(*slot as usize).is_none_or(|node| node.cell != cell) {
            *slot = self.nodes.len() as u32;
            self.memory.make_room(&mut self.nodes, 1)?;
            self.nodes.push(Node {
                cell,
                scans: [0; 8],
                search: 0,
                parent: 0,
                cost: 0,
                estimate: 0,
            });
        }
        Ok(*slot as usize)
    }

    /// All nodes, the jumps from a vertex, and whether its scan may have passed over `goal`.
    #[inline(always)]
    pub(super) fn jumps(
        &mut self,
        from: Vertex,
        map: (&Space, &Stops),
        goal: Cell,
    ) -> Result<(&mut [Node], &[Jump], bool)> {
        let Node { cell, ref scans, .. } = self.nodes[from.node()];
        let first = match scans.get(from.direction()) {
            Some(&first) if first != 0 => first as usize,
            _ => self.scan(from, map)?,
        };
        let (ahead, behind) = (self.jumps[first - HEADER], self.jumps[first - 1]);
        let is_within = |offset: i32, least: u16, most: u16| {
            (offset >= -i32::from(least)) & (offset <= i32::from(most))
        };
        let may_meet_goal = is_within(goal.col - cell.col, behind.straight, ahead.straight)
            & is_within(goal.row - cell.row, behind.diagonal, ahead.diagonal);
        Ok((&mut self.nodes, &self.jumps[first..][..ahead.to.0 as usize], may_meet_goal))
    }

    /// Adds the jumps from a vertex, and gives the index of the first.
    #[inline(never)]
    fn scan(&mut self, from: Vertex, (space, stops): (&Space, &Stops)) -> Result<usize> {
        const MOST: usize = 1 << 27;
        if self.nodes.len().max(self.jumps.len() / 16) > MOST {
            return Err(Error::limit("the number of jump points in a search", MOST));
        }
        let (cell, first) = (self.nodes[from.node()].cell, self.jumps.len() + HEADER);
        self.memory.make_room(&mut self.jumps, HEADER)?;
        self.jumps.extend([Jump { to: from, straight: 0, diagonal: 0 }; HEADER]);
        let found = |at: Cell, direction: usize, diagonal: i32, straight: i32| {
            let to = Vertex::new(self.node(space.tiling, at)?, direction);
            self.memory.make_room(&mut self.jumps, 1)?;
            self.jumps.push(Jump { to, straight: straight as u16, diagonal: diagonal as u16 });
            Ok(())
        };
        let [right, down, left, up] = Scan::run((space, stops), cell, from.direction(), found)?;
        let count = Vertex((self.jumps.len() - first) as u32);
        self.jumps[first - HEADER] = Jump { to: count, straight: right, diagonal: down };
        self.jumps[first - 1] = Jump { to: count, straight: left, diagonal: up };
        if let Some(scan) = self.nodes[from.node()].scans.get_mut(from.direction()) {
            *scan = first as u32;
        }
        Ok(first)
    }
}
