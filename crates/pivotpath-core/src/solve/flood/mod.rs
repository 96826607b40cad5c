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
use plan::{Direction, Plan, Scale};
pub(super) use table::Costs;

use super::astar::Heuristic;
use crate::model::Placement;
use crate::space::{Edge, Space, State};
use crate::support::{Control, ErrorKind, Result};

/// The bytes of a lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Short = 2,
    Narrow = 4,
    Wide = 8,
}

impl Width {
    fn ceiling(self) -> u64 {
        match self {
            Self::Short => <u16 as Lane>::MAX,
            Self::Narrow => <i32 as Lane>::MAX,
            Self::Wide => <i64 as Lane>::MAX,
        }
    }
}

/// Floods of one space. Each gives `None` if it would pass the memory limit, or if the costs do not
/// fit the widest lane.
pub(super) struct Flood<'a> {
    space: &'a Space,
    control: &'a Control,
    level: Level,
    layout: Layout,
}

impl<'a> Flood<'a> {
    pub(super) fn new(space: &'a Space, control: &'a Control, level: Level) -> Self {
        Self { space, control, level, layout: Layout::new(space) }
    }

    /// The states in all tiles, those that overhang the grid included.
    pub(super) fn states(&self) -> u64 {
        self.layout.tile_count() as u64 * (self.layout.poses() * LINES * LANES) as u64
    }

    /// The memory of a flood of the whole grid, without the space under it.
    pub(super) fn bytes(&self, width: Width) -> u64 {
        let scale = Scale { quantum: 1, ceiling: 0, shift: 0 };
        let plan = Plan::new(self.space, &self.layout, Direction::Backward, scale);
        self.layout.tile_count() as u64 * plan.tile_bytes(width as usize)
    }

    /// Whether a flood of the whole grid would keep the memory limit. No other is begun.
    pub(super) fn fits(&self, width: Width) -> bool {
        self.space.bytes_to_come() + self.bytes(width) <= self.control.available()
    }

    /// The costs from `starts` up to `most`, in `quantum`s of the graph's units. Each move's cost is
    /// rounded down to those.
    pub(super) fn costs(
        &self,
        starts: &[Placement],
        quantum: u64,
        most: u128,
    ) -> Result<Option<Costs>> {
        self.up_to(most, Direction::Forward, Scale { quantum, ceiling: 0, shift: 0 }, starts)
    }

    /// The costs to `goals` up to `most`, each over a [tag](Scale::shift) of `shift` bits.
    pub(super) fn flow(
        &self,
        goals: &[Placement],
        shift: u32,
        most: u128,
    ) -> Result<Option<Costs>> {
        self.up_to(most, Direction::Backward, Scale { quantum: 1, ceiling: 0, shift }, goals)
    }

    /// A flood in the narrowest lanes that hold its costs.
    fn up_to(
        &self,
        most: u128,
        direction: Direction,
        scale: Scale,
        sources: &[Placement],
    ) -> Result<Option<Costs>> {
        // Lanes are tried if they hold a route that goes round the grid.
        let (grid, dearest) = (&self.space.map.grid, u128::from(self.dearest() / scale.quantum));
        let likely = most.min(dearest * 3 * (grid.rows() + grid.cols()) as u128);
        for width in [Width::Short, Width::Narrow, Width::Wide] {
            let ceiling = u128::from(width.ceiling() >> scale.shift);
            if likely > ceiling && width != Width::Wide {
                continue;
            }
            let scale = Scale { ceiling: most.saturating_add(1).min(ceiling) as u64, ..scale };
            let Some((costs, _)) = self.run(width, direction, scale, sources, &[])? else { break };
            if most < ceiling || self.is_exhausted(&costs, scale) {
                return Ok(Some(costs));
            }
        }
        Ok(None)
    }

    /// The cost from each state to the nearest goal, as far back as the cheapest start or as `most`.
    /// `guess` is a rough idea of that start's.
    pub(super) fn heuristic(
        &self,
        widest: Width,
        (starts, goals): (&[Placement], &[Placement]),
        mut guess: u128,
        most: u128,
    ) -> Result<Option<CostToGoal>> {
        const HEADROOM: u128 = 32;
        loop {
            let is_short = guess * HEADROOM / 4 < Width::Short.ceiling().into();
            let width = if is_short { Width::Short } else { widest };
            let ceiling = u128::from(width.ceiling());
            let quantum = if is_short { 1 } else { guess * HEADROOM / ceiling + 1 };
            // An estimate must stay far from wrapping.
            if quantum * ceiling > Width::Wide.ceiling().into() {
                return Ok(None);
            }
            let bound = (most / quantum).saturating_add(1);
            let scale =
                Scale { quantum: quantum as u64, ceiling: bound.min(ceiling) as u64, shift: 0 };
            let flooded = self.run(width, Direction::Backward, scale, goals, starts)?;
            let Some((costs, horizon)) = flooded else { return Ok(None) };
            let found = CostToGoal { costs, horizon, quantum: scale.quantum };
            if found.reaches(starts) || bound <= ceiling || self.is_exhausted(&found.costs, scale) {
                return Ok(Some(found));
            }
            guess = quantum * ceiling;
        }
    }

    fn run(
        &self,
        width: Width,
        direction: Direction,
        scale: Scale,
        sources: &[Placement],
        targets: &[Placement],
    ) -> Result<Option<(Costs, u64)>> {
        if !self.fits(width) {
            return Ok(None);
        }
        let plan = &Plan::new(self.space, &self.layout, direction, scale);
        let flooded = match width {
            Width::Short => run::flood(self, plan, sources, targets)
                .map(|(table, horizon)| (Costs::Short(table), horizon)),
            Width::Narrow => run::flood(self, plan, sources, targets)
                .map(|(table, horizon)| (Costs::Narrow(table), horizon)),
            Width::Wide => run::flood(self, plan, sources, targets)
                .map(|(table, horizon)| (Costs::Wide(table), horizon)),
        };
        match flooded {
            // The system may have less memory than the limit allows.
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            flooded => flooded.map(Some),
        }
    }

    /// Whether a finished flood has reached all that it can: no move has run into the ceiling.
    fn is_exhausted(&self, costs: &Costs, Scale { quantum, ceiling, shift }: Scale) -> bool {
        let dearest = self.dearest() / quantum;
        dearest.saturating_mul(self.space.states()) < ceiling
            || (costs.highest() >> shift) + dearest < ceiling
    }

    /// The most that a move costs anywhere.
    fn dearest(&self) -> u64 {
        let (graph, spread) = (&self.space.graph, self.space.map.spread());
        let cost =
            |edge: &Edge| spread.map_or(edge.cost, |spread| graph.cost(edge, spread.greatest));
        graph.edges().map(cost).max().unwrap_or(0)
    }
}

/// A heuristic that is perfect but for rounding.
///
/// It is consistent: it is the exact cost to a goal where every move is as cheap or cheaper, and
/// capping an exact cost keeps it consistent.
pub(super) struct CostToGoal {
    costs: Costs,
    /// Costs from here up may not be final.
    horizon: u64,
    quantum: u64,
}

impl CostToGoal {
    /// Whether there is a route from one of the starts that it was made for.
    pub(super) fn reaches(&self, starts: &[Placement]) -> bool {
        starts.iter().any(|&start| self.costs.get(start).is_some())
    }

    pub(super) fn is_rounded(&self) -> bool {
        self.quantum > 1
    }
}

impl Heuristic for CostToGoal {
    #[inline]
    fn estimate(&self, state: State) -> u64 {
        self.costs.get(state.into()).map_or(self.horizon, |cost| cost.min(self.horizon))
            * self.quantum
    }
}
