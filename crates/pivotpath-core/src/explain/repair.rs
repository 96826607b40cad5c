//! Blocked cells whose removal opens a route.

use super::passage::Passages;
use super::{forced_route, prune};
use crate::model::{Answer, Cell, Puzzle, Route};
use crate::space::Space;
use crate::support::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Repair {
    pub(super) cells: Vec<Cell>,
    pub(super) route: Route,
}

impl Puzzle {
    pub(super) fn repair(&self, space: &Space) -> Result<Option<Repair>> {
        // A vehicle's true ends come first. No move is held against them.
        if let (Some(_), Some(ends)) = (self.exact_blockage(), self.exact_ends()) {
            let under = self.rules.cells_at(ends[0]).union(&self.rules.cells_at(ends[1]));
            let mut cells: Vec<Cell> =
                under.cells().filter(|&it| self.grid().is_blocked(it)).collect();
            let mut opened = self.clone();
            if cells.iter().any(|&cell| opened.map.grid.set(cell, false).is_err()) {
                return Ok(None);
            }
            let rest = opened.repair(&Space::new(&opened.map, &self.rules, &self.control)?)?;
            return Ok(rest.map(|rest| {
                cells.extend(rest.cells);
                cells.sort_unstable();
                Repair { cells, ..rest }
            }));
        }
        let passages = Passages::new(self, space)?;
        let Some(forced) = forced_route::route(&passages)? else { return Ok(None) };
        let cells = prune::needed(&passages, &forced)?;
        let route = self.route_without(&cells)?;
        let route = route.ok_or_else(|| Error::internal("the repair opens no route"))?;
        Ok(Some(Repair { cells, route }))
    }

    /// The repair of the map without its tiles, if it opens a route with them too.
    pub(super) fn level_repair(&self) -> Result<Option<Repair>> {
        let mut bare = self.clone();
        bare.map.tiles = None;
        if bare.cost()?.found().is_some() {
            return Ok(None);
        }
        let space = Space::new(&bare.map, &self.rules, &self.control)?;
        let Some(Repair { mut cells, .. }) = bare.repair(&space)? else { return Ok(None) };
        let Some(mut route) = self.route_without(&cells)? else { return Ok(None) };
        // A portal may spare some of them.
        for index in (0..cells.len()).rev() {
            let spared = cells.remove(index);
            match self.route_without(&cells)? {
                Some(found) => route = found,
                None => cells.insert(index, spared),
            }
        }
        Ok(Some(Repair { cells, route }))
    }

    /// A cheapest route once these cells are free.
    fn route_without(&self, cells: &[Cell]) -> Result<Option<Route>> {
        let mut repaired = self.clone();
        cells.iter().try_for_each(|&cell| repaired.set_blocked(cell, false))?;
        repaired.solve().map(Answer::found)
    }
}
