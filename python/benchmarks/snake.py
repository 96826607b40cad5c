"""`minimum_moves` beside plain Python, scipy and python-tcod. Each time includes all conversion."""

from collections import deque
from functools import partial

import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array
from timing import against, duration, heading, race, row

import pivotpath

GRIDS = {
    "open": {"family": "open"},
    "10% blocked": {"density": 0.1},
    "20% blocked": {"density": 0.2},
    "braid": {"family": "braid"},
}


def usual_search(grid: list[list[int]]) -> int:
    """Breadth-first search as it is usually written, on a queue and a set of tuples."""
    rows, cols = len(grid), len(grid[0])
    queue, seen = deque([((0, 0, False), 0)]), {(0, 0, False)}
    goal = rows - 1, cols - 2, False
    while queue:
        state, moves = queue.popleft()
        if state == goal:
            return moves
        r, c, vertical = state
        after = []
        if vertical:
            if r + 2 < rows and not grid[r + 2][c]:
                after.append((r + 1, c, True))
            if c + 1 < cols and not grid[r][c + 1] and not grid[r + 1][c + 1]:
                after += (r, c + 1, True), (r, c, False)
        else:
            if c + 2 < cols and not grid[r][c + 2]:
                after.append((r, c + 1, False))
            if r + 1 < rows and not grid[r + 1][c] and not grid[r + 1][c + 1]:
                after += (r + 1, c, False), (r, c, True)
        for state in after:
            if state not in seen:
                seen.add(state)
                queue.append((state, moves + 1))
    return -1


def tuned_search(grid: list[list[int]]) -> int:
    """Breadth-first search at its quickest: level by level, on flat lists with a blocked border."""
    width = len(grid[0]) + 1
    blocked = []
    for cells in grid:
        blocked += cells
        blocked.append(1)
    goal = len(blocked) - 3
    blocked += [1] * width
    seen_flat, seen_upright = [False] * len(blocked), [False] * len(blocked)
    flat, upright, moves = [0], [], 0
    seen_flat[0] = True
    while flat or upright:
        if seen_flat[goal]:
            return moves
        next_flat, next_upright = [], []
        poses = (
            (flat, 1, width, seen_flat, next_flat, seen_upright, next_upright),
            (upright, width, 1, seen_upright, next_upright, seen_flat, next_flat),
        )
        for level, along, across, seen, same, seen_turned, turned in poses:
            for at in level:
                ahead, beside = at + along, at + across
                if not seen[ahead] and not blocked[ahead + along]:
                    seen[ahead] = True
                    same.append(ahead)
                if not blocked[beside] and not blocked[beside + along]:
                    if not seen[beside]:
                        seen[beside] = True
                        same.append(beside)
                    if not seen_turned[at]:
                        seen_turned[at] = True
                        turned.append(at)
        flat, upright, moves = next_flat, next_upright, moves + 1
    return -1


def masks(grid: NDArray[np.generic]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Where each pose fits, and where the snake can turn, with a blocked row and column added."""
    free = np.pad(grid == 0, ((0, 2), (0, 2)))
    fits = np.stack([free[:-1, :-1] & free[:-1, 1:], free[:-1, :-1] & free[1:, :-1]])
    return fits, fits[0] & fits[1] & free[1:, 1:]


def with_scipy(grid: NDArray[np.generic]) -> int:
    """Write the sparse rows directly, three edges each, where an illegal move is a loop."""
    fits, turns = masks(grid)
    width, area, count = fits.shape[2], turns.size, fits.size
    fits, turns = fits.ravel(), turns.ravel()
    states = np.arange(count, dtype=np.int32)
    edges = np.empty((count, 3), np.int32)
    edges[:, 0] = states + np.roll(fits, -1)
    edges[:, 1] = states + np.roll(fits, -width) * np.int32(width)
    edges[:area, 2] = states[:area] + turns * np.int32(area)
    edges[area:, 2] = states[area:] - turns * np.int32(area)
    starts = np.arange(0, edges.size + 1, 3, dtype=np.int32)
    graph = csr_array((np.ones(edges.size), edges.ravel(), starts), shape=(count, count))
    _, before = csgraph.breadth_first_order(graph, 0)
    at, moves = area - width - 3, 0
    while at > 0:
        at, moves = before[at], moves + 1
    return moves if at == 0 else -1


def with_tcod(grid: NDArray[np.generic]) -> int:
    """A* on a graph of poses, rows and columns."""
    fits, turns = masks(grid)
    graph = tcod.path.CustomGraph(fits.shape)
    fits, turns = fits.view(np.int8), np.broadcast_to(turns.view(np.int8), fits.shape)
    graph.add_edge((0, 0, 1), cost=fits)
    graph.add_edge((0, 1, 0), cost=fits)
    graph.add_edge((1, 0, 0), cost=turns)
    graph.add_edge((-1, 0, 0), cost=turns)
    graph.set_heuristic(cardinal=1, z=1)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root((0, 0, 0))
    goal = 0, grid.shape[0] - 1, grid.shape[1] - 2
    finder.resolve(goal)
    moves = int(finder.distance[goal])
    return -1 if moves == np.iinfo(finder.distance.dtype).max else moves


def main() -> None:
    """Print both tables."""
    columns = "Grid", "Moves", "pivotpath"
    heading("A 100x100 list of lists", *columns, "Usual search", "Tuned search")
    for name, settings in GRIDS.items():
        grid = pivotpath.generate(100, solvable=True, **settings).tolist()
        solvers = pivotpath.minimum_moves, usual_search, tuned_search
        (ours, *peers), moves = race([partial(solver, grid) for solver in solvers])
        row(name, moves, duration(ours), *(against(peer, ours) for peer in peers))

    for dtype in "int64", "bool":
        heading(f"A 1000x1000 array of {dtype}", *columns, "scipy.sparse.csgraph", "python-tcod")
        for name, settings in GRIDS.items():
            array = np.array(pivotpath.generate(1000, solvable=True, **settings), dtype)
            solvers = pivotpath.minimum_moves, with_scipy, with_tcod
            (ours, *peers), moves = race([partial(solver, array) for solver in solvers])
            row(name, moves, duration(ours), *(against(peer, ours) for peer in peers))


if __name__ == "__main__":
    main()
