"""What several tests share."""

import subprocess
import sys
import textwrap
from collections import deque
from pathlib import Path

ROOT = Path(__file__).parents[2]
WORKSHOP = ROOT / "examples" / "workshop.yaml"
EXAMPLE = [
    [0, 0, 0, 0, 0, 1],
    [1, 1, 0, 0, 1, 0],
    [0, 0, 0, 0, 1, 1],
    [0, 0, 1, 0, 1, 0],
    [0, 1, 1, 0, 0, 0],
    [0, 1, 1, 0, 0, 0],
]


def snake_costs(grid):
    """The fewest moves to each (row, col, is_vertical), by breadth-first search."""

    def free(*cells):
        return all(r < len(grid) and c < len(grid[0]) and not grid[r][c] for r, c in cells)

    costs = {(0, 0, 0): 0} if free((0, 0), (0, 1)) else {}
    queue = deque(costs)
    while queue:
        r, c, v = here = queue.popleft()
        turns = [(r, c, 1 - v)] if free((r + 1, c + 1)) else []
        for after in [(r, c + 1, v), (r + 1, c, v), *turns]:
            row, col, vertical = after
            if after not in costs and free((row, col), (row + vertical, col + 1 - vertical)):
                costs[after] = costs[here] + 1
                queue.append(after)
    return costs


def snake_moves(grid):
    """An answer to LeetCode 1210 that shares nothing with the package."""
    return snake_costs(grid).get((len(grid) - 1, len(grid[0]) - 2, 0), -1)


def run_python(script):
    """Run a script in an interpreter of its own, and give what it prints."""
    command = [sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout
