"""Breadth-first search for the snake (LeetCode 1210), as LeetCode's editor holds it.

Judge it with: pivotpath judge examples/solution.py
"""

# ruff: noqa: D101, D102, F821, N802


class Solution:
    def minimumMoves(self, grid: list[list[int]]) -> int:
        n = len(grid)

        def free(row: int, col: int) -> bool:
            return row < n and col < n and grid[row][col] == 0

        # A state is the tail's cell and the pose. The cell alone is not enough.
        start, goal = (0, 0, False), (n - 1, n - 2, False)
        moves = {start: 0}
        queue = deque([start])
        while queue:
            state = row, col, upright = queue.popleft()
            if state == goal:
                return moves[state]
            options = [(row, col + 1, upright), (row + 1, col, upright)]
            if free(row + 1, col + 1):  # A turn swings through the diagonal cell.
                options.append((row, col, not upright))
            for option in options:
                r, c, up = option
                if option not in moves and free(r, c) and free(r + up, c + (not up)):
                    moves[option] = moves[state] + 1
                    queue.append(option)
        return -1
