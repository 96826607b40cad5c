"""Breadth-first search for the snake (LeetCode 1210).

Judge it with: pivotpath judge -- python3 examples/solution.py
"""

# LeetCode has these names in scope, so a pasted solution may rely on them.
# ruff: noqa: D101, D102, F401, N802, UP035
import collections
import functools
import heapq
import itertools
import json
import math
import sys
from collections import Counter, defaultdict, deque
from functools import cache, lru_cache
from heapq import heappop, heappush
from math import inf
from typing import List, Optional, Set, Tuple

# ---- Paste your own class over this one. ----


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


# ---- The judge sends one grid as JSON, and reads the last line printed. ----

if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    print(Solution().minimumMoves(json.load(sys.stdin)))
