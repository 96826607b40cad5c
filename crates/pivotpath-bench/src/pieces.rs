//! What a person would write around the `pathfinding` crate: flat bytes, and cell-by-cell checks.

use pivotpath::{Grid, Placement, Rules};

/// Wide enough for any cell that the benchmarked moves look at.
const BORDER: usize = 64;

/// One byte a cell, 1 if blocked, inside a blocked border.
pub(crate) struct Flat {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) stride: usize,
    pub(crate) cells: Vec<u8>,
    border: usize,
}

impl Flat {
    pub(crate) fn new(grid: &Grid) -> Self {
        Self::with_border(grid, BORDER)
    }

    pub(crate) fn with_border(grid: &Grid, border: usize) -> Self {
        let span = |side: usize| -(border as i32)..(side + border) as i32;
        let row = |row| span(grid.cols()).map(move |col| u8::from(grid.is_blocked((row, col))));
        let cells = span(grid.rows()).flat_map(row).collect();
        Self {
            rows: grid.rows(),
            cols: grid.cols(),
            stride: grid.cols() + 2 * border,
            cells,
            border,
        }
    }

    pub(crate) fn index(&self, row: i32, col: i32) -> usize {
        (row + self.border as i32) as usize * self.stride + (col + self.border as i32) as usize
    }

    pub(crate) fn rows(&self) -> Vec<&[u8]> {
        (0..self.rows as i32).map(|row| &self.cells[self.index(row, 0)..][..self.cols]).collect()
    }
}

/// Which cells the peer looks at for a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checks {
    /// All that the move needs.
    All,
    /// Only those that the piece does not stand on already, from lists made beforehand.
    New,
}

struct Step {
    rows: i16,
    cols: i16,
    pose: u8,
    needs: Vec<isize>,
}

/// A* for rules whose moves all cost 1, with the bound that pivotpath derives for them.
pub(crate) struct Peer<'a> {
    flat: &'a Flat,
    rules: &'a Rules,
    steps: Vec<Vec<Step>>,
    /// For each pose, its centre in half cells.
    centres: Vec<(i32, i32)>,
}

impl<'a> Peer<'a> {
    pub(crate) fn new(flat: &'a Flat, rules: &'a Rules, checks: Checks) -> Self {
        let mut steps: Vec<Vec<Step>> = rules.poses().iter().map(|_| Vec::new()).collect();
        for step in rules.moves() {
            let before = rules.pose(step.from()).at(0, 0);
            let under: Vec<_> = rules.cells(before).collect();
            let needs = rules
                .needs(before, step)
                .filter(|cell| checks == Checks::All || !under.contains(cell));
            steps[step.from().index()].push(Step {
                rows: step.offset().0 as i16,
                cols: step.offset().1 as i16,
                pose: step.to().index() as u8,
                needs: needs
                    .map(|cell| cell.row as isize * flat.stride as isize + cell.col as isize)
                    .collect(),
            });
        }
        let centres =
            rules.poses().iter().map(|pose| (pose.rows() as i32, pose.cols() as i32)).collect();
        Self { flat, rules, steps, centres }
    }

    pub(crate) fn cost(&self, start: Placement, goals: &[Placement]) -> Option<u64> {
        type Node = (i16, i16, u8);
        let node = |at: Placement| (at.row as i16, at.col as i16, at.pose.index() as u8);
        let fits = |at: Placement| {
            self.rules
                .cells(at)
                .all(|cell| self.flat.cells[self.flat.index(cell.row, cell.col)] == 0)
        };
        if !fits(start) || !goals.iter().any(|&goal| fits(goal)) {
            return None;
        }
        let goals: Vec<Node> = goals.iter().map(|&goal| node(goal)).collect();
        let centre = |&(row, col, pose): &Node| {
            let (rows, cols) = self.centres[usize::from(pose)];
            (2 * i32::from(row) + rows, 2 * i32::from(col) + cols)
        };
        // The Manhattan distance between centres, as the nearest goal along each of four diagonals.
        let diagonals = |(row, col): (i32, i32)| [row + col, row - col, col - row, -row - col];
        let nearest: [i32; 4] = std::array::from_fn(|way| {
            goals.iter().map(|goal| diagonals(centre(goal))[way]).min().unwrap()
        });
        let bound = |node: &Node| {
            let here = diagonals(centre(node));
            ((0..4).fold(0, |most, way| most.max(nearest[way] - here[way])) as u32).div_ceil(2)
        };
        let next = |&(row, col, pose): &Node| {
            let here = self.flat.index(row.into(), col.into());
            let is_clear = move |step: &&Step| {
                step.needs.iter().all(|&cell| self.flat.cells[here.wrapping_add_signed(cell)] == 0)
            };
            self.steps[usize::from(pose)]
                .iter()
                .filter(is_clear)
                .map(move |step| ((row + step.rows, col + step.cols, step.pose), 1))
        };
        let found =
            pathfinding::prelude::astar(&node(start), next, bound, |node| goals.contains(node));
        found.map(|(_, cost)| cost.into())
    }
}
