//! The vector flood: the cost of every state, for any rules, 32 states at a time.
//!
//! It is a label-correcting search like Bellman-Ford, and ends when no move lowers any cost. Within
//! a tile, passes in two directions relax every move for a whole line of states at once. Between
//! tiles it goes in Dijkstra's order, so most tiles are settled only once or twice.
//!
//! All arithmetic is in integers and tiles have one shape, so every vector level does the same.

mod kernel;
mod layout;
mod masks;
mod plan;
mod prices;
mod run;
mod table;

use fearless_simd::Level;
use kernel::Lane;
use layout::{LANES, LINES, Layout};
use plan::Direction;
use run::Run;
use table::Table;

use super::astar::Heuristic;
use crate::space::{Edge, Space, State, StateIndex};
use crate::{Control, ErrorKind, Placement, Result};

/// Floods of one space. Each gives `None` if it would pass the memory limit, or if the costs do not
/// fit the widest lane.
pub(super) struct Flood<'a> {
    space: &'a Space,
    control: &'a Control,
    level: Level,
    layout: Layout,
    /// The memory that the caller holds besides.
    held: u64,
}

impl<'a> Flood<'a> {
    pub(super) fn new(space: &'a Space, control: &'a Control, level: Level, held: u64) -> Self {
        Self { space, control, level, layout: Layout::new(space), held }
    }

    /// The states in all tiles, those that overhang the grid included.
    pub(super) fn states(&self) -> u64 {
        self.layout.tile_count() as u64 * (self.layout.poses() * LINES * LANES) as u64
    }

    /// The costs from `start` up to `most`, in `quantum`s of the graph's units. Each move's cost is
    /// rounded down to those.
    pub(super) fn costs(
        &self,
        start: Placement,
        quantum: u64,
        most: u128,
    ) -> Result<Option<Costs>> {
        // Narrow lanes are tried if they hold a route that goes round the grid a few times.
        let (grid, dearest) = (&self.space.map.grid, u128::from(self.dearest() / quantum));
        let likely = most.min(dearest * 4 * (grid.rows() + grid.cols()) as u128);
        if likely < <i32 as Lane>::MAX.into()
            && let Some(table) = self.costs_in(start, quantum, most)?
        {
            return Ok(Some(Costs::Narrow(table)));
        }
        Ok(self.costs_in(start, quantum, most)?.map(Costs::Wide))
    }

    fn costs_in<L: Lane>(
        &self,
        start: Placement,
        quantum: u64,
        most: u128,
    ) -> Result<Option<Table<L>>> {
        let ceiling = most.min((L::MAX - 1).into()) as u64 + 1;
        let flooded = self.run(Direction::Forward, quantum, ceiling, &[start], None)?;
        let is_whole =
            |table: &Table<L>| most < ceiling.into() || self.is_exhausted(table, quantum);
        Ok(flooded.map(|(table, _)| table).filter(is_whole))
    }

    /// The cost from each state to the nearest goal, as far back as `start`. `guess` is a rough
    /// idea of the start's.
    pub(super) fn heuristic(
        &self,
        start: Placement,
        goals: &[Placement],
        mut guess: u128,
    ) -> Result<Option<CostToGoal>> {
        const HEADROOM: u128 = 32;
        let ceiling = <i32 as Lane>::MAX;
        loop {
            // A greater quantum could make an estimate wrap.
            let Ok(quantum) = u32::try_from(guess * HEADROOM / u128::from(ceiling) + 1) else {
                return Ok(None);
            };
            let quantum = quantum.into();
            let flooded =
                self.run::<i32>(Direction::Backward, quantum, ceiling, goals, Some(start))?;
            let Some((table, horizon)) = flooded else { return Ok(None) };
            if table.get(start).is_some() || self.is_exhausted(&table, quantum) {
                return Ok(Some(CostToGoal { table, horizon, quantum }));
            }
            guess = u128::from(ceiling) * u128::from(quantum);
        }
    }

    fn run<L: Lane>(
        &self,
        direction: Direction,
        quantum: u64,
        ceiling: u64,
        sources: &[Placement],
        target: Option<Placement>,
    ) -> Result<Option<(Table<L>, u64)>> {
        match Run::new(self, direction, quantum, ceiling).and_then(|run| run.flood(sources, target))
        {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            flooded => flooded.map(Some),
        }
    }

    /// Whether a finished flood has reached all that it can: no move has run into the ceiling.
    fn is_exhausted<L: Lane>(&self, table: &Table<L>, quantum: u64) -> bool {
        let (dearest, ceiling) = (self.dearest() / quantum, table.ceiling.get());
        dearest.saturating_mul(self.space.states()) < ceiling || table.highest() + dearest < ceiling
    }

    /// The most that a move costs anywhere.
    fn dearest(&self) -> u64 {
        let (graph, spread) = (&self.space.graph, self.space.map.spread());
        let cost =
            |edge: &Edge| spread.map_or(edge.cost, |spread| graph.cost(edge, spread.greatest));
        graph.edges().map(cost).max().unwrap_or(0)
    }
}

/// The costs from a start, in lanes as wide as they need.
#[derive(Clone, Debug)]
pub(super) enum Costs {
    Narrow(Table<i32>),
    Wide(Table<i64>),
}

impl Costs {
    /// The cost of any placement, if it was reached.
    #[inline]
    pub(super) fn get(&self, at: Placement) -> Option<u64> {
        match self {
            Self::Narrow(table) => table.get(at),
            Self::Wide(table) => table.get(at),
        }
    }

    /// Shows `visit` each placement that was reached, with its cost, in no useful order.
    pub(super) fn for_each(&self, visit: impl FnMut(Placement, u64)) {
        match self {
            Self::Narrow(table) => table.for_each(visit),
            Self::Wide(table) => table.for_each(visit),
        }
    }

    /// A part of the grid that holds all that was reached.
    pub(super) fn bounds(&self) -> StateIndex {
        match self {
            Self::Narrow(table) => table.layout.bounds(&table.tiles),
            Self::Wide(table) => table.layout.bounds(&table.tiles),
        }
    }
}

/// A heuristic that is perfect but for rounding.
///
/// It is consistent: it is the exact cost to a goal where every move is as cheap or cheaper, and
/// capping an exact cost keeps it consistent.
pub(super) struct CostToGoal {
    table: Table<i32>,
    /// Costs from here up may not be final.
    horizon: u64,
    quantum: u64,
}

impl CostToGoal {
    /// Whether there is a route from the start that it was made for.
    pub(super) fn reaches(&self, start: Placement) -> bool {
        self.table.get(start).is_some()
    }
}

impl Heuristic for CostToGoal {
    #[inline]
    fn estimate(&self, state: State) -> u64 {
        self.table.at(state.into()).get().min(self.horizon) * self.quantum
    }
}
