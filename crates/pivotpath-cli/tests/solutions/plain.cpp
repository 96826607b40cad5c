// A plain function with its own includes, macros and main, and a name that `std` has too.
#include <algorithm>
#include <iostream>
#include <vector>
#define int long long

int count[102][102][2];

int fewest(const std::vector<std::vector<int>>& grid) {
    const int n = grid.size(), far = 1e9;
    auto free = [&](int row, int col) { return row < n && col < n && !grid[row][col]; };
    for (int row = n; row >= 0; row--) {
        for (int col = n; col >= 0; col--) {
            int* here = count[row][col];
            for (int up : {0, 1}) {
                bool fits = free(row, col) && free(row + up, col + 1 - up);
                here[up] = fits ? 1 + std::min(count[row + 1][col][up], count[row][col + 1][up]) : far;
            }
            if (row == n - 1 && col == n - 2 && free(row, col) && free(row, col + 1)) here[0] = 0;
            if (free(row + 1, col) && free(row, col + 1) && free(row + 1, col + 1))
                for (int up : {0, 1}) here[up] = std::min(here[up], here[1 - up] + 1);
        }
    }
    return count[0][0][0] < far ? count[0][0][0] : -1;
}

signed main() { std::cout << fewest({{0, 0}, {0, 0}}) << '\n'; }
