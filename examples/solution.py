"""Breadth-first search for the snake (LeetCode 1210).

    pivotpath judge -- python3 examples/solution.py
"""

import json
import sys

# LeetCode has these in scope, so a pasted solution may rely on them.
import collections, functools, heapq, itertools, math  # noqa: E401, F401, I001
from collections import Counter, defaultdict, deque  # noqa: F401
from functools import cache, lru_cache  # noqa: F401
from heapq import heappop, heappush  # noqa: F401
from math import inf  # noqa: F401
from typing import List, Optional, Set, Tuple  # noqa: F401, UP035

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
