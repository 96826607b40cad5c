//! The plain solver that every engine is tested against. It reads like the rules, and shares no
//! code with the engines. The judge runs it with mistakes put in.

#[cfg(test)]
pub(crate) mod levels;

use std::cmp::Reverse;
#[cfg(test)]
use std::collections::BTreeMap;
use std::collections::{BTreeSet, BinaryHeap};

#[cfg(test)]
use crate::model::{Cost, Route};
use crate::model::{Move, Placement, Puzzle};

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

/// Dijkstra's algorithm over any labels that grow along a route: placements in the order of their
/// least labels. `extend` labels the route that goes on by a move, which is given with its index and
/// the placement before it. Of placements with the same `key`, only the first is visited.
pub fn search<Label: Ord + Default, Key: Ord>(
    puzzle: &Puzzle,
    key: impl Fn(Placement) -> Key,
    extend: impl Fn(&Label, Placement, &Move, u16) -> Label,
) -> impl Iterator<Item = (Placement, Label)> {
    let (mut closed, mut open) = (BTreeSet::new(), BinaryHeap::new());
    let starts = puzzle.starts().filter(|&start| fits(puzzle, start));
    open.extend(starts.map(|start| Reverse((Label::default(), start))));
    std::iter::from_fn(move || {
        let Reverse((label, at)) =
            std::iter::from_fn(|| open.pop()).find(|Reverse((_, at))| closed.insert(key(*at)))?;
        for (step, index) in puzzle.rules().moves().iter().zip(0..) {
            if let Some(next) = make(puzzle, at, step) {
                open.push(Reverse((extend(&label, at, step, index), next)));
            }
        }
        Some((at, label))
    })
}

/// The cost to every placement that can be reached.
#[cfg(test)]
pub(crate) fn costs(puzzle: &Puzzle) -> BTreeMap<Placement, Cost> {
    search(puzzle, |at| at, |&cost, at, step, _| cost + price(puzzle, at, step)).collect()
}

/// The cost to a goal from every placement that has a route, by Dijkstra's algorithm over the list of
/// all legal moves, reversed.
#[cfg(test)]
pub(crate) fn costs_to_goal(puzzle: &Puzzle) -> BTreeMap<Placement, Cost> {
    let (grid, rules) = (puzzle.grid(), puzzle.rules());
    let cells =
        (0..grid.rows() as i32).flat_map(|row| (0..grid.cols() as i32).map(move |col| (row, col)));
    let placements =
        cells.flat_map(|(row, col)| rules.poses().iter().map(move |it| it.at(row, col)));
    let mut arriving = BTreeMap::<_, Vec<_>>::new();
    for at in placements.filter(|&at| fits(puzzle, at)) {
        for (step, next) in rules.moves().iter().filter_map(|it| Some((it, make(puzzle, at, it)?)))
        {
            arriving.entry(next).or_default().push((at, price(puzzle, at, step)));
        }
    }
    let goals = puzzle.goals().iter().filter(|&&goal| fits(puzzle, goal));
    let mut open: BinaryHeap<_> = goals.map(|&goal| Reverse((Cost::ZERO, goal))).collect();
    let mut costs = BTreeMap::new();
    while let Some(Reverse((cost, at))) = open.pop() {
        costs.entry(at).or_insert(cost);
        let before = arriving.remove(&at).into_iter().flatten();
        open.extend(before.map(|(before, price)| Reverse((cost + price, before))));
    }
    costs
}

/// The move's cost times the greatest weight that it lands on, rounded half up, and at most 10^9.
#[cfg(test)]
fn price(puzzle: &Puzzle, at: Placement, step: &Move) -> Cost {
    let landed = puzzle.rules().cells(step.apply(at));
    let weight = landed.map(|cell| puzzle.map().weight(cell).thousandths()).max().unwrap();
    let product = (step.cost().billionths() * u128::from(weight) + 500) / 1000;
    Cost::from_billionths(product).min(1_000_000_000.into())
}

#[cfg(test)]
pub(crate) fn cost(puzzle: &Puzzle) -> Option<Cost> {
    let costs = costs(puzzle);
    puzzle.goals().iter().filter_map(|goal| costs.get(goal).copied()).min()
}

/// The cost of a route, after checking that it is legal and leads from the start to a goal.
#[cfg(test)]
pub(crate) fn replay(puzzle: &Puzzle, route: &Route) -> Cost {
    let mut at = route.start();
    assert!(puzzle.starts().any(|start| start == at), "{route:?} begins at no start");
    assert!(fits(puzzle, at), "the start does not fit");
    let mut cost = Cost::ZERO;
    for (index, (step, listed)) in route.moves().zip(route.path().skip(1)).enumerate() {
        cost = cost + price(puzzle, at, step);
        at = make(puzzle, at, step)
            .unwrap_or_else(|| panic!("move {index} of {route:?} is illegal"));
        assert_eq!(at, listed);
    }
    assert!(puzzle.goals().contains(&at), "{route:?} ends at no goal");
    assert_eq!(cost, route.cost());
    cost
}
