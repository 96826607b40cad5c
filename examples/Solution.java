// Breadth-first search for the snake (LeetCode 1210), as LeetCode's editor holds it.
//
//     pivotpath judge examples/Solution.java

class Solution {
    public int minimumMoves(int[][] grid) {
        int n = grid.length;
        // A state is the tail's cell and the pose: 1 for upright. The cell alone is not enough.
        boolean[][][] seen = new boolean[n][n][2];
        seen[0][0][0] = true;
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0, 0});
        while (!queue.isEmpty()) {
            int[] state = queue.remove();
            int row = state[0], col = state[1], upright = state[2], moves = state[3];
            if (row == n - 1 && col == n - 2 && upright == 0) return moves;
            int[][] options = {{row, col + 1, upright}, {row + 1, col, upright}, {row, col, 1 - upright}};
            for (int[] option : options) {
                int r = option[0], c = option[1], up = option[2];
                // A turn swings through the diagonal cell.
                if (up != upright && !free(grid, row + 1, col + 1)) continue;
                if (free(grid, r, c) && free(grid, r + up, c + 1 - up) && !seen[r][c][up]) {
                    seen[r][c][up] = true;
                    queue.add(new int[] {r, c, up, moves + 1});
                }
            }
        }
        return -1;
    }

    private boolean free(int[][] grid, int row, int col) {
        return row < grid.length && col < grid.length && grid[row][col] == 0;
    }
}
