//! The landmark heuristic (ALT), from the costs between a few landmarks and every state.
//!
//! A goal that is further from a landmark than the piece is must be at least that much away. If
//! every move can be undone, so must a goal that is nearer.

use std::ops::ControlFlow;

use super::PREPARING;
use super::components::Components;
use crate::model::Placement;
use crate::solve::astar::{self, Heuristic, Scratch};
use crate::solve::engine;
use crate::space::{Graph, Space, State, StateIndex};
use crate::support::{Control, Reserved, Result};

const COUNT: usize = 16;
/// Out of reach, or further than can be held. Capping a cost keeps it consistent.
const FAR: i16 = i16::MAX;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Costs([i16; COUNT]);

pub(super) struct Landmarks {
    index: StateIndex,
    /// For each placement, the cost from each landmark, in quanta.
    costs: Reserved<Vec<Costs>>,
    /// In the graph's units.
    quantum: u64,
    symmetric: bool,
}

impl Landmarks {
    /// Spreads landmarks over the largest component, each as far as can be from those before it.
    pub(super) fn new(space: &Space, components: &Components, control: &Control) -> Result<Self> {
        let (index, seed) = (space.index(), components.largest(control)?);
        let costs = index.table(control, PREPARING, Costs([FAR; COUNT]))?;
        let mut landmarks =
            Self { index, costs, quantum: 1, symmetric: space.graph.is_symmetric() };
        let Some(seed) = seed else { return Ok(landmarks) };

        let stage = |done: usize| control.within("preparing", done as u64, Some(COUNT as u64 + 1));
        let (mut landmark, mut range) = (index.placement(seed), 0);
        each_cost(space, &stage(0), (landmark, 1, u128::MAX), |at, cost| {
            if cost >= range {
                (range, landmark) = (range, landmark).max((cost, at));
            }
        })?;
        if !landmarks.symmetric {
            // What comes last from the seed may well lead nowhere.
            landmark = index.placement(seed);
        }

        // Rounding each move down, and not each sum, is what keeps the heuristic consistent.
        landmarks.quantum = quantum(&space.graph, 2 * range);

        let member = |first: &u32| if *first as usize == seed { FAR } else { -1 };
        let mut nearest = index.table(control, PREPARING, 0)?;
        nearest.iter_mut().zip(&*components.firsts).for_each(|(cost, first)| *cost = member(first));
        let mut plane = index.table(control, PREPARING, FAR)?;
        for which in 0..COUNT {
            let flood = (landmark, landmarks.quantum, FAR as u128 - 1);
            each_cost(space, &stage(which + 1), flood, |at, cost| {
                plane[index.of(at)] = cost as i16;
            })?;
            for ((costs, nearest), cost) in
                landmarks.costs.iter_mut().zip(&mut *nearest).zip(&mut *plane)
            {
                costs.0[which] = std::mem::replace(cost, FAR);
                *nearest = costs.0[which].min(*nearest);
            }
            let furthest = nearest.iter().copied().fold(0, i16::max);
            landmark =
                index.placement(nearest.iter().position(|&cost| cost == furthest).unwrap_or(seed));
        }
        Ok(landmarks)
    }

    /// The landmarks' heuristic, for goals in the grid.
    pub(super) fn heuristic(&self, goals: &[Placement]) -> TriangleInequality<'_> {
        let (mut nearest, mut furthest) =
            ([FAR; COUNT], [if self.symmetric { 0 } else { FAR }; COUNT]);
        for &goal in goals {
            for (which, &cost) in self.costs[self.index.of(goal)].0.iter().enumerate() {
                nearest[which] = nearest[which].min(cost);
                furthest[which] = furthest[which].max(cost);
            }
        }
        TriangleInequality { landmarks: self, nearest, furthest }
    }
}

/// Shows `visit` each placement up to a cost from a start that fits, with its cost in quanta.
fn each_cost(
    space: &Space,
    control: &Control,
    (start, quantum, most): (Placement, u64, u128),
    mut visit: impl FnMut(Placement, u128),
) -> Result<()> {
    if let Some(costs) = engine::flooded(space, control, (&[start], quantum, most))? {
        return costs.for_each(control, |at, cost| visit(at, cost.into()));
    }
    let coarse = space.graph.coarsened(quantum);
    astar::dijkstra(
        (space, &coarse),
        &mut Scratch::new(control),
        control,
        &[start],
        &mut |at, cost| {
            if cost > most {
                return ControlFlow::Break(());
            }
            visit(at, cost);
            ControlFlow::Continue(())
        },
    )
}

pub(super) struct TriangleInequality<'a> {
    landmarks: &'a Landmarks,
    /// From each landmark, the least and the greatest cost to a goal.
    nearest: [i16; COUNT],
    furthest: [i16; COUNT],
}

impl Heuristic for TriangleInequality<'_> {
    #[inline]
    fn estimate(&self, state: State) -> u64 {
        let Costs(costs) = &self.landmarks.costs[self.landmarks.index.of(state)];
        let gaps = (0..COUNT).map(|which| {
            (self.nearest[which] - costs[which]).max(costs[which] - self.furthest[which])
        });
        gaps.fold(0, i16::max) as u64 * self.landmarks.quantum
    }
}

/// The unit in which costs up to `range` fit the table and moves lose the least by rounding down.
/// It is never more than the cheapest move, nor so large that an estimate could wrap.
fn quantum(graph: &Graph, range: u128) -> u64 {
    let mut costs: Vec<u64> = graph.edges().map(|edge| edge.cost.max(1)).collect();
    costs.sort_unstable();
    costs.dedup();
    let most = costs.first().map_or(1, |&cheapest| cheapest.min(1 << 45));
    let least = (range / FAR as u128).clamp(1, most.into()) as u64;
    let loss = |quantum: u64| {
        costs.iter().map(|&cost| (u128::from(cost % quantum) << 32) / u128::from(cost)).max()
    };
    let candidates =
        costs.iter().take(8).flat_map(|&cost| (1..=256).map(move |parts| cost / parts));
    let fitting = candidates.filter(|quantum| (least..=most).contains(quantum));
    fitting.chain([least]).min_by_key(|&quantum| loss(quantum)).unwrap_or(least)
}
