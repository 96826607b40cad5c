// Breadth-first search for the snake (LeetCode 1210).
//
//     c++ -std=c++17 -O2 -o solution examples/solution.cpp
//     pivotpath judge -- ./solution

// LeetCode has these in scope, so a pasted solution may rely on them.
#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

// ---- Paste your own class over this one. ----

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

// ---- The judge sends one grid as JSON, and reads the last line printed. ----

int main() {
    vector<vector<int>> grid;
    vector<int> row;
    for (char letter; cin >> letter;) {
        if (letter == '0' || letter == '1') row.push_back(letter - '0');
        if (letter == ']' && !row.empty()) {
            grid.push_back(row);
            row.clear();
        }
    }
    static Solution solution;  // Static, since solutions often hold large arrays.
    cout << solution.minimumMoves(grid) << '\n';
}
