//! The snake against the usual ways to solve it. The peers are given flat bytes with a blocked
//! border, made outside their time.

use pivotpath::generate::{Family, Generator};
use pivotpath::{Cost, Grid, Puzzle, Query, Rules};

use crate::pieces::Flat;
use crate::timing::{heading, race, row, time, times};

const FAMILIES: [(&str, Family, f64); 5] = [
    ("open", Family::Open, 0.0),
    ("10%", Family::Random, 0.1),
    ("20%", Family::Random, 0.2),
    ("30%", Family::Random, 0.3),
    ("braid", Family::Braid, 0.0),
];

pub(crate) fn against_peers() {
    heading(
        "The snake. Each peer's time is a multiple of pivotpath's from rows of bytes.",
        &[
            "side",
            "grid",
            "answer",
            "pivotpath",
            "scalar recurrence",
            "breadth-first",
            "`pathfinding` A*",
        ],
    );
    for side in [100, 1000, 8192] {
        for (name, family, density) in FAMILIES {
            let flat = Flat::new(&grid(side, family, density));
            let rows = flat.rows();
            let (seconds, answer) = race([
                &|| pivotpath::minimum_moves(&rows).unwrap(),
                &|| recurrence(&flat),
                &|| breadth_first(&flat),
                &|| a_star(&flat),
            ]);
            let answer = answer.map_or("-1".into(), |moves| moves.to_string());
            let mut cells = vec![side.to_string(), name.into(), answer, time(seconds[0])];
            cells.extend(seconds[1..].iter().map(|peer| times(peer / seconds[0])));
            row(&cells);
        }
    }
}

/// Many grids in turn, so that no contender's branches are learnt by heart.
pub(crate) fn small() {
    const GRIDS: usize = 200;
    heading(
        "`minimum_moves` on 200 solvable grids that are 20% blocked. The time is for one.",
        &["side", "pivotpath", "breadth-first"],
    );
    for side in [6, 20, 50, 100] {
        let generator = Generator::new(side, side).unwrap().density(0.2);
        let grids = (0..).map(|index| generator.grid(index).unwrap());
        let solvable = grids.filter(|grid| cost(grid, &Rules::snake()).is_some());
        let flats: Vec<Flat> =
            solvable.take(GRIDS).map(|grid| Flat::with_border(&grid, 1)).collect();
        let rows: Vec<Vec<&[u8]>> = flats.iter().map(Flat::rows).collect();
        let ours = || rows.iter().map(|rows| pivotpath::minimum_moves(rows).unwrap()).collect();
        let ([ours, peer], _) =
            race::<Vec<Option<u64>>, 2>([&ours, &|| flats.iter().map(breadth_first).collect()]);
        row(&[side.to_string(), time(ours / GRIDS as f64), times(peer / ours)]);
    }
}

pub(crate) fn against_the_recurrence() {
    const SIDE: usize = 8192;
    heading(
        "The sweep alone, on a `Grid` of 8,192 a side.",
        &["grid", "turns", "sweep, ns a cell", "scalar recurrence, ns a cell", "ratio"],
    );
    for (name, family, density) in FAMILIES {
        let grid = grid(SIDE, family, density);
        let flat = Flat::new(&grid);
        let puzzle = Puzzle::new(grid, &Rules::snake(), &Query::new()).unwrap();
        let ours = || puzzle.cost().unwrap().found().and_then(Cost::to_whole);
        let ([ours, scalar], answer) = race([&ours, &|| recurrence(&flat)]);
        let turns =
            answer.map_or("no route".into(), |moves| (moves + 3 - 2 * SIDE as u64).to_string());
        let per_cell = |seconds: f64| format!("{:.3}", seconds * 1e9 / (SIDE * SIDE) as f64);
        row(&[name.into(), turns, per_cell(ours), per_cell(scalar), times(scalar / ours)]);
    }
}

pub(crate) fn cost(grid: &Grid, rules: &Rules) -> Option<u64> {
    let puzzle = Puzzle::new(grid.clone(), rules, &Query::new()).unwrap();
    puzzle.cost().unwrap().found().and_then(Cost::to_whole)
}

/// The first grid that reaches the goal, except at 30%, where hardly any does.
pub(crate) fn grid(side: usize, family: Family, density: f64) -> Grid {
    let generator = Generator::new(side, side).unwrap().family(family).density(density);
    let mut grids = (0..).map(|seed| generator.clone().seed(seed).grid(0).unwrap());
    grids.find(|grid| density >= 0.3 || cost(grid, &Rules::snake()).is_some()).unwrap()
}

/// The fewest turns to each placement, one cell at a time and without a branch.
pub(crate) fn recurrence(flat: &Flat) -> Option<u64> {
    const NEVER: u32 = u32::MAX / 2;
    let mut counts = vec![[NEVER; 2]; flat.cols];
    counts[0][0] = 0;
    let barrier = |cell: &u8| u32::from(*cell).wrapping_neg() >> 1;
    for row in 0..flat.rows {
        let cells = |row: usize| flat.cells[flat.index(row as i32, 0)..].iter().map(barrier);
        let mut columns = cells(row).zip(cells(row + 1));
        let (mut here, mut below) = columns.next()?;
        let mut left = [NEVER; 2];
        for (above, (right, diagonal)) in counts.iter_mut().zip(columns) {
            let horizontal = above[0].min(left[0]) | here | right;
            let vertical = above[1].min(left[1]) | here | below;
            let turn = 1 | right | below | diagonal;
            left = [horizontal.min(vertical + turn), vertical.min(horizontal + turn)];
            *above = left;
            (here, below) = (right, diagonal);
        }
    }
    let turns = counts[flat.cols - 2][0];
    (turns < NEVER).then(|| u64::from(turns) + (flat.rows + flat.cols - 3) as u64)
}

/// A state is twice the index of its cell, plus 1 if vertical.
#[inline]
fn successors(flat: &Flat, state: u32, mut visit: impl FnMut(u32)) {
    let (cell, stride) = (state as usize / 2, flat.stride);
    let free = |offset: usize| flat.cells[cell + offset] == 0;
    let (right, down) = (state + 2, state + 2 * stride as u32);
    let (along, ahead, across, beside) = if state.is_multiple_of(2) {
        (right, 2, down, stride)
    } else {
        (down, 2 * stride, right, 1)
    };
    if free(ahead) {
        visit(along);
    }
    if free(beside) && free(stride + 1) {
        visit(across);
        visit(state ^ 1);
    }
}

fn ends(flat: &Flat) -> (u32, u32) {
    (2 * flat.index(0, 0) as u32, 2 * flat.index(flat.rows as i32 - 1, flat.cols as i32 - 2) as u32)
}

fn breadth_first(flat: &Flat) -> Option<u64> {
    let (start, goal) = ends(flat);
    let mut seen = vec![false; 2 * flat.cells.len()];
    let (mut level, mut next, mut moves) = (vec![start], Vec::new(), 0);
    seen[start as usize] = true;
    while !seen[goal as usize] {
        for state in level.drain(..) {
            successors(flat, state, |state| {
                if !std::mem::replace(&mut seen[state as usize], true) {
                    next.push(state);
                }
            });
        }
        if next.is_empty() {
            return None;
        }
        std::mem::swap(&mut level, &mut next);
        moves += 1;
    }
    Some(moves)
}

/// With the slides that are left, and the turn that a vertical snake still owes, as its bound.
fn a_star(flat: &Flat) -> Option<u64> {
    let (start, goal) = ends(flat);
    let diagonal = |state: u32| state / 2 / flat.stride as u32 + state / 2 % flat.stride as u32;
    let end = diagonal(goal);
    let next = |&state: &u32| {
        let (mut states, mut count) = ([(0, 1u32); 3], 0);
        successors(flat, state, |state| {
            states[count].0 = state;
            count += 1;
        });
        states.into_iter().take(count)
    };
    let bound = |&state: &u32| end.saturating_sub(diagonal(state)) + state % 2;
    pathfinding::prelude::astar(&start, next, bound, |&state| state == goal)
        .map(|(_, moves)| moves.into())
}
