"""The peer of `cart.py`: A* by python-tcod on a ROS map, with the moves from standard input."""

import functools
import itertools
import json
import sys
from pathlib import Path

import numpy as np
import tcod.path
import yaml
from numpy.typing import NDArray
from PIL import Image


def main() -> None:
    """Print the cost in metres."""
    path, trip = Path(sys.argv[1]), json.load(sys.stdin)
    plan = yaml.safe_load(path.read_text())
    shades = np.arange(256) / 255
    is_free = (shades if plan["negate"] else 1 - shades) <= plan["free_thresh"]
    free = is_free[np.asarray(Image.open(path.parent / plan["image"]).convert("L"))]
    rows, cols = free.shape
    pad = max(abs(part) for move in trip["moves"] for cell in move["needs"] for part in cell)

    @functools.cache
    def free_runs(length: int) -> NDArray[np.bool_]:
        """Where so many free cells begin, each in the next column."""
        if length == 1:
            return np.pad(free, pad)
        half = 1 << (length - 1).bit_length() - 1
        return free_runs(half)[:, : half - length] & free_runs(half)[:, length - half :]

    graph = tcod.path.CustomGraph((4, rows, cols))
    legal: dict[tuple[tuple[int, ...], int], NDArray[np.bool_]] = {}
    for move in trip["moves"]:
        edge = tuple(move["edge"]), move["cost"]
        arrives = legal.setdefault(edge, np.zeros(graph.shape, bool))[move["pose"]]
        arrives[:] = True
        cells = enumerate(sorted(move["needs"]))
        for _, run in itertools.groupby(cells, lambda cell: (cell[1][0], cell[1][1] - cell[0])):
            (_, (row, col)), *rest = run
            arrives &= free_runs(1 + len(rest))[pad + row :, pad + col :][:rows, :cols]
    free_runs.cache_clear()
    for (direction, cost), arrives in legal.items():
        graph.add_edge(direction, cost, cost=arrives.view(np.int8))
    graph.set_heuristic(cardinal=1)

    finder = tcod.path.Pathfinder(graph)
    finder.add_root(tuple(trip["start"]))
    finder.resolve(tuple(trip["goal"]))
    print(finder.distance[tuple(trip["goal"])] * plan["resolution"])


if __name__ == "__main__":
    main()
