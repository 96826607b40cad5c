//! The snake's rules, recognised by what they do, and the sweep of a whole puzzle.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::kernel::BAND_ROWS;
use super::small::{self, Reached};
use super::{HORIZONTAL, Sweep, TurnCounts, VERTICAL, flat, trace};
use crate::model::rules::shape::Shape;
use crate::model::{Answer, Cell, Cost, Placement, PoseId, Puzzle, Rules};
use crate::support::Result;

pub(super) const RIGHT: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const TURN: usize = 2;

/// Rules that the sweep can solve, under whatever names and in whatever order.
#[derive(Clone, Copy)]
pub struct Snake {
    vertical: PoseId,
    /// For each pose, the indices of its moves `RIGHT`, `DOWN` and `TURN`.
    pub(super) moves: [[u16; 3]; 2],
    /// Their costs, which are the same in both poses.
    costs: [Cost; 3],
}

/// A goal that the sweep came to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    pub(crate) cost: Cost,
    pub(crate) goal: Placement,
    pub(super) turns: u32,
}

impl Snake {
    /// `None` unless the rules do what the snake's do.
    pub fn recognise(rules: &Rules) -> Option<Self> {
        let ([first, second], 6) = (rules.poses(), rules.moves().len()) else { return None };
        let vertical = match [first, second].map(|pose| (pose.rows(), pose.cols())) {
            [(1, 2), (2, 1)] => second.id(),
            [(2, 1), (1, 2)] => first.id(),
            _ => return None,
        };
        let mut snake = Self { vertical, moves: [[u16::MAX; 3]; 2], costs: [Cost::ZERO; 3] };
        for (index, step) in rules.moves().iter().enumerate() {
            let (rows, cols) = step.offset();
            let kind = match (rows, cols, step.from() == step.to()) {
                (0, 1, true) => RIGHT,
                (1, 0, true) => DOWN,
                (0, 0, false) => TURN,
                _ => return None,
            };
            let (before, after): (&Shape, &Shape) =
                (&rules.pose(step.from()).shape, &rules.pose(step.to()).shape);
            let further = step.clear.cells().filter(|&cell| {
                !before.contains(cell) && !after.contains(cell.offset(-rows, -cols))
            });
            let cost = std::mem::replace(&mut snake.costs[kind], step.cost());
            if !further.eq((kind == TURN).then_some((1, 1).into()))
                || ![Cost::ZERO, step.cost()].contains(&cost)
            {
                return None;
            }
            snake.moves[snake.pose(step.from())][kind] = index as u16;
        }
        (!snake.moves.as_flattened().contains(&u16::MAX)).then_some(snake)
    }

    pub(crate) fn pose(&self, pose: PoseId) -> usize {
        if pose == self.vertical { VERTICAL } else { HORIZONTAL }
    }

    /// The cheapest of `goals` that lie in `row`, which is the last but one that `sweep` took.
    pub(crate) fn arrival(
        &self,
        sweep: &mut Sweep,
        start: Placement,
        goals: &[Placement],
        row: i32,
    ) -> Option<Arrival> {
        let arrivals = in_row(goals, row).filter_map(|&goal| {
            let turns = sweep.turns(goal.col, self.pose(goal.pose))?;
            Some(Arrival { cost: self.price(start, goal, turns), goal, turns })
        });
        arrivals.min()
    }

    /// The cost of any route between two placements that has this many turns.
    pub(super) fn price(&self, start: Placement, goal: Placement, turns: u32) -> Cost {
        let counts = [(goal.col - start.col) as u32, (goal.row - start.row) as u32, turns];
        let parts = self.costs.iter().zip(counts);
        Cost::from_billionths(
            parts.map(|(cost, count)| cost.billionths() * u128::from(count)).sum(),
        )
    }

    /// The cost, for a puzzle whose start fits.
    pub(crate) fn cost(&self, puzzle: &Puzzle, level: Level) -> Result<Answer<Cost>> {
        let (grid, start, goals) = (puzzle.grid(), puzzle.start(), puzzle.goals());
        let last = last_cell(start, goals);
        let (rows, cols) =
            ((last.row - start.row) as usize + 1, grid.cols().min(last.col as usize + 2));
        if rows.max(cols - start.col as usize) <= small::SIDE {
            let mut free = [0; small::SIDE + 1];
            for (row, free) in (start.row..).zip(&mut free[..=rows]) {
                let blocked = [0, 64].map(|skip| grid.window(row, start.col + skip));
                *free = small::free_cells(&blocked, cols - start.col as usize);
            }
            return Ok(self.small_cost(&free[..=rows], start.col, start, goals));
        }
        if let &[goal] = goals
            && ![start.pose, goal.pose].contains(&self.vertical)
            && flat::slides(level, grid, start.cell(), goal.cell())
        {
            return Ok(Answer::Found(self.price(start, goal, 0)));
        }
        let arrival = self.sweep(puzzle, level, |_| Ok(()))?;
        Ok(arrival.map_or(Answer::UNREACHABLE, |arrival| Answer::Found(arrival.cost)))
    }

    /// The cost among the cells of `free`, which begin in the start's row and in `first_col`, and
    /// are as [`small::reach`] takes them.
    pub(crate) fn small_cost(
        &self,
        free: &[u128],
        first_col: i32,
        start: Placement,
        goals: &[Placement],
    ) -> Answer<Cost> {
        let mut best = None;
        let visit = |Reached { row, is_vertical, turns, cols }| {
            let row = start.row + row as i32;
            if row < goals[0].row {
                return ControlFlow::Continue(());
            }
            let is_reached = |goal: &&Placement| {
                (goal.pose == self.vertical) == is_vertical
                    && cols.unbounded_shr((goal.col - first_col) as u32) & 1 != 0
            };
            let prices = in_row(goals, row).filter(is_reached);
            best = prices.map(|&goal| self.price(start, goal, turns)).chain(best).min();
            // Among several goals, one that takes more turns may be nearer.
            if best.is_some() && goals.len() == 1 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let (col, is_vertical) = ((start.col - first_col) as usize, start.pose == self.vertical);
        small::reach::<{ small::SIDE }, _>(free, col, is_vertical, visit);
        best.map_or(Answer::UNREACHABLE, Answer::Found)
    }

    /// The route, for a puzzle whose start fits.
    pub(crate) fn route(&self, puzzle: &Puzzle, level: Level) -> Result<Answer> {
        let mut edges: Vec<TurnCounts> = Vec::new();
        let (_grid, mut memory) =
            (puzzle.grid().hold(&puzzle.control), puzzle.control.reservation("the route"));
        let arrival = self.sweep(puzzle, level, |edge| {
            let mut saved = TurnCounts::default();
            for (saved, counts) in saved.iter_mut().zip(edge) {
                memory.make_room(saved, counts.len())?;
                saved.extend(counts);
            }
            edges.push(saved);
            Ok(())
        })?;
        let Some(arrival) = arrival else { return Ok(Answer::UNREACHABLE) };
        Ok(Answer::Found(puzzle.route(trace::steps(self, puzzle, &edges, arrival)?)))
    }

    /// Sweeps from the start to the last goal, and shows `each_band` the edge above every band.
    fn sweep(
        &self,
        puzzle: &Puzzle,
        level: Level,
        mut each_band: impl FnMut(&TurnCounts) -> Result<()>,
    ) -> Result<Option<Arrival>> {
        let (grid, start, goals) = (puzzle.grid(), puzzle.start(), puzzle.goals());
        let Cell { row: last_row, col: last_col } = last_cell(start, goals);
        let (rows, cols) =
            ((last_row - start.row) as usize + 1, grid.cols().min(last_col as usize + 2));
        let _grid = grid.hold(&puzzle.control);
        let _memory = puzzle.control.reserve("the sweep", Sweep::bytes(rows, cols))?;

        let mut sweep = Sweep::new(level, cols, start.col as usize, self.pose(start.pose));
        sweep.push(grid.row(start.row as usize));
        let mut best = None;
        for (done, row) in (start.row..=last_row).enumerate() {
            if done % BAND_ROWS == 0 {
                sweep.settle();
                if !sweep.alive {
                    break;
                }
                if done > 0 {
                    puzzle.control.report("sweeping", done as u64, Some(rows as u64))?;
                }
                each_band(&sweep.edge)?;
            }
            let below = row as usize + 1;
            sweep.push(if below < grid.rows() { grid.row(below) } else { &[] });
            if row >= goals[0].row {
                best = best.into_iter().chain(self.arrival(&mut sweep, start, goals, row)).min();
            }
        }
        Ok(best)
    }
}

/// Those of the sorted `goals` that lie in `row`.
fn in_row(goals: &[Placement], row: i32) -> impl Iterator<Item = &Placement> {
    let from_row = &goals[goals.partition_point(|goal| goal.row < row)..];
    from_row.iter().take_while(move |goal| goal.row == row)
}

/// The last row and the last column that a route can come to.
fn last_cell(start: Placement, goals: &[Placement]) -> Cell {
    let further =
        |last: Cell, goal: &Placement| Cell::new(last.row.max(goal.row), last.col.max(goal.col));
    goals.iter().fold(start.cell(), further)
}
