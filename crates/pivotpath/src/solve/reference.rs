//! The plain solver that every engine is tested against. It reads like the rules, and shares no
//! code with the engines.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::{Cost, Move, Placement, Puzzle, Route};

fn fits(puzzle: &Puzzle, at: Placement) -> bool {
    let pose = puzzle.rules().pose(at.pose);
    pose.cells().all(|own| {
        let cell = (at.row + own.row, at.col + own.col);
        !puzzle.grid().is_blocked(cell) && !puzzle.map().avoids(pose.name(), cell)
    })
}

fn make(puzzle: &Puzzle, at: Placement, step: &Move) -> Option<Placement> {
    let (rows, cols) = step.offset();
    let next = Placement { row: at.row + rows, col: at.col + cols, pose: step.to() };
    let is_clear = || {
        step.clear
            .cells()
            .all(|own| !puzzle.grid().is_blocked((at.row + own.row, at.col + own.col)))
    };
    (step.from() == at.pose && fits(puzzle, next) && is_clear()).then_some(next)
}

/// The cost to every placement that can be reached, by Dijkstra's algorithm.
pub(crate) fn costs(puzzle: &Puzzle) -> BTreeMap<Placement, Cost> {
    let mut costs = BTreeMap::new();
    let mut queue = BinaryHeap::new();
    if fits(puzzle, puzzle.start()) {
        queue.push(Reverse((Cost::ZERO, puzzle.start())));
    }
    while let Some(Reverse((cost, at))) = queue.pop() {
        if costs.contains_key(&at) {
            continue;
        }
        costs.insert(at, cost);
        for step in puzzle.rules().moves() {
            if let Some(next) = make(puzzle, at, step) {
                queue.push(Reverse((cost + step.cost(), next)));
            }
        }
    }
    costs
}

pub(crate) fn cost(puzzle: &Puzzle) -> Option<Cost> {
    let costs = costs(puzzle);
    puzzle.goals().iter().filter_map(|goal| costs.get(goal).copied()).min()
}

/// The cost of a route, after checking that it is legal and leads from the start to a goal.
pub(crate) fn replay(puzzle: &Puzzle, route: &Route) -> Cost {
    let mut at = puzzle.start();
    assert!(fits(puzzle, at), "the start does not fit");
    let mut cost = Cost::ZERO;
    for (index, (step, listed)) in route.moves().zip(route.path().skip(1)).enumerate() {
        at = make(puzzle, at, step)
            .unwrap_or_else(|| panic!("move {index} of {route:?} is illegal"));
        assert_eq!(at, listed);
        cost = cost + step.cost();
    }
    assert!(puzzle.goals().contains(&at), "{route:?} ends at no goal");
    assert_eq!(cost, route.cost());
    cost
}
