// Breadth-first search for the snake (LeetCode 1210).
//
//     javac -d classes examples/Main.java
//     pivotpath judge -- java -cp classes Main

// LeetCode has this in scope, so a pasted solution may rely on it.
import java.util.*;

// ---- Paste your own class over this one. ----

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

// ---- The judge sends one grid as JSON, and reads the last line printed. ----

public class Main {
    public static void main(String[] args) throws java.io.IOException {
        String[] rows = new String(System.in.readAllBytes()).trim().split("],");
        int[][] grid = new int[rows.length][];
        for (int row = 0; row < rows.length; row++) {
            grid[row] = new int[rows[row].split(",").length];
            int col = 0;
            for (char letter : rows[row].toCharArray()) {
                if (letter == '0' || letter == '1') grid[row][col++] = letter - '0';
            }
        }
        System.out.println(new Solution().minimumMoves(grid));
    }
}
