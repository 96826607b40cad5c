"""What a game asks each frame, and weighted grids beside python-tcod and pyastar2d."""

import itertools
from collections.abc import Callable

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from timing import against, duration, heading, race, row

import pivotpath as pp

SIDE = 1024


def muddy(side: int) -> pp.Planner:
    """A planner for weights of 1 to 3, which are the same around the middle at any size."""
    rows, cols = np.indices((side, side)) - side // 2
    return pp.Planner(1 + (abs(rows * cols) % 7 == 3) * 2, "domino", weights=True)


def ranges() -> None:
    """A range of 6, with every placement of it listed."""

    def ask(side: int) -> Callable[[], int]:
        planner = muddy(side)
        return lambda: len(planner.range((side // 2, side // 2), within=6))

    heading("A range of 6 under `domino`", "Placements", "256 a side", "2,048 a side")
    (small, large), count = race([ask(256), ask(2048)])
    row(count, duration(small), against(large, small))


def edits() -> None:
    """A door beside a short route opens and shuts, between queries."""
    planner, flips = muddy(2048), itertools.cycle([True, False])
    start, goal, door = (1024, 1024), (1030, 1034), (1020, 1030)
    kept: list[pp.Route | None] = [None]

    def query() -> int:
        return int(planner.solve(start, goal).cost)

    def block() -> int:
        planner.set_blocked(door, next(flips))
        return query()

    def reweigh() -> int:
        planner.set_weight(door, 2 + next(flips))
        return query()

    def block_and_keep() -> int:
        """A route holds its map, which the next edit must then copy."""
        planner.set_blocked(door, next(flips))
        kept[0] = planner.solve(start, goal)
        return int(kept[0].cost)

    columns = "The query", "After blocking", "After reweighing", "After blocking, last route kept"
    heading("An edit and a short query on 2,048x2,048", "Cost", *columns)
    (alone, *edited), cost = race([query, block, reweigh, block_and_keep])
    row(cost, duration(alone), *(against(seconds, alone) for seconds in edited))


def corner_to_corner(name: str, weights: NDArray[np.int32]) -> None:
    """Each is handed its own kind of array, in which 0 or infinity is a wall, and gives a route."""
    last = SIDE - 1
    weights[:2, :2] = weights[-2:, -2:] = 1
    floats = np.where(weights > 0, weights, np.inf).astype(np.float32)
    planner = pp.Planner(floats, "point", weights=True)

    def cost(path: NDArray[np.int32]) -> int:
        return int(weights[path[1:, 0], path[1:, 1]].sum())

    def with_tcod() -> int:
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=weights, cardinal=1, diagonal=0))
        finder.add_root((0, 0))
        return cost(finder.path_to((last, last)))

    (ours, kept, *peers), answer = race(
        [
            lambda: int(pp.solve(floats, "point", weights=True).cost),
            lambda: int(planner.solve().cost),
            with_tcod,
            lambda: cost(pyastar2d.astar_path(floats, (0, 0), (last, last))),
        ]
    )
    row(name, answer, duration(ours), duration(kept), *(against(peer, ours) for peer in peers))


def main() -> None:
    """Print the tables."""
    ranges()
    edits()
    columns = "`solve`", "With a `Planner`", "python-tcod", "pyastar2d"
    heading("`point` from corner to corner of 1,024x1,024", "Weights", "Cost", *columns)
    chance, shape = np.random.default_rng(1), (SIDE, SIDE)
    digits = chance.integers(1, 10, shape, np.int32)
    patches = chance.choice(np.int32([1, 1, 2, 5]), (SIDE // 32, SIDE // 32))
    corner_to_corner("1 to 9 at random", digits.copy())
    corner_to_corner("the same, 20% walls", digits * (chance.random(shape) >= 0.2))
    corner_to_corner("patches of 1, 2 and 5", patches.repeat(32, 0).repeat(32, 1))


if __name__ == "__main__":
    main()
