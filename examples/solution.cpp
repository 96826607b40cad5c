// Breadth-first search for the snake (LeetCode 1210), as LeetCode's editor holds it.
//
//     pivotpath judge examples/solution.cpp

class Solution {
public:
    int minimumMoves(vector<vector<int>>& grid) {
        int n = grid.size();
        auto isFree = [&](int row, int col) { return row < n && col < n && grid[row][col] == 0; };

        // A state is the tail's cell and the pose: 1 for upright. The cell alone is not enough.
        vector<bool> seen(n * n * 2);
        queue<array<int, 4>> waiting;
        auto visit = [&](int row, int col, int upright, int moves) {
            int state = (row * n + col) * 2 + upright;
            if (isFree(row, col) && isFree(row + upright, col + 1 - upright) && !seen[state]) {
                seen[state] = true;
                waiting.push({row, col, upright, moves});
            }
        };
        for (visit(0, 0, 0, 0); !waiting.empty(); waiting.pop()) {
            auto [row, col, upright, moves] = waiting.front();
            if (row == n - 1 && col == n - 2 && !upright) return moves;
            visit(row, col + 1, upright, moves + 1);
            visit(row + 1, col, upright, moves + 1);
            // A turn swings through the diagonal cell.
            if (isFree(row + 1, col + 1)) visit(row, col, 1 - upright, moves + 1);
        }
        return -1;
    }
};
