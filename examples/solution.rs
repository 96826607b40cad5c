// Breadth-first search for the snake (LeetCode 1210), as LeetCode's editor holds it.
//
//     pivotpath judge examples/solution.rs

use std::collections::VecDeque;

impl Solution {
    pub fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {
        let n = grid.len();
        let free = |row: usize, col: usize| row < n && col < n && grid[row][col] == 0;

        // A state is the tail's cell and the pose: 1 for upright. The cell alone is not enough.
        let mut seen = vec![vec![[false; 2]; n]; n];
        seen[0][0][0] = true;
        let mut queue = VecDeque::from([(0, 0, 0, 0)]);
        while let Some((row, col, upright, moves)) = queue.pop_front() {
            if (row, col, upright) == (n - 1, n - 2, 0) {
                return moves;
            }
            let mut options = vec![(row, col + 1, upright), (row + 1, col, upright)];
            // A turn swings through the diagonal cell.
            if free(row + 1, col + 1) {
                options.push((row, col, 1 - upright));
            }
            for (r, c, up) in options {
                if free(r, c) && free(r + up, c + 1 - up) && !seen[r][c][up] {
                    seen[r][c][up] = true;
                    queue.push_back((r, c, up, moves + 1));
                }
            }
        }
        -1
    }
}
