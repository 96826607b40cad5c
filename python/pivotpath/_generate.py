"""Grids and levels from a seed."""

from typing import Literal

from . import _forms as forms
from . import _native
from ._arguments import cost as to_cost
from ._arguments import real, text, whole
from ._errors import warn
from ._grid import Grid, GridLike, to_map
from ._rules import RulesLike, to_request


def generate(
    rows: int,
    cols: int | None = None,
    *,
    family: Literal["open", "random", "braid", "rooms", "maze", "hardest"] = "random",
    density: float | None = None,
    seed: int = 0,
    index: int = 0,
    solvable: bool = False,
    cost: tuple[float, float] | None = None,
    unique: bool = False,
    rules: RulesLike = "snake",
    # Generated keywords: ends scale limits
    start: forms.Starts | None = None,
    goal: forms.Goals | None = None,
    cover: forms.Cells | None = None,
    resolution: float | None = None,
    max_memory: int | None = None,
    # End.
) -> Grid:
    """Make a grid. The same arguments give the same grid everywhere, and in every version.

    >>> generate(2, 3, family="open").tolist()
    [[0, 0, 0], [0, 0, 0]]

    Args:
        rows: The number of rows.
        cols: The number of columns. The default is a square.
        family: The kind of grid. "hardest" is a square on which the snake needs the most moves.
        density: The chance that a cell is blocked, besides any walls. The default is 0.2 for
            "random", and 0 for the others.
        seed: Chooses an endless series of grids.
        index: Which grid of the series, from 0.
        solvable: Give only a grid on which the piece has a route.
        cost: Give only a puzzle whose least cost is from the first number to the second.
        unique: Give only a puzzle with exactly one cheapest route.
        rules: With any of those three, as for `solve`.
        start: Likewise.
        goal: Likewise.
        cover: Likewise.
        resolution: The side of a cell in metres, for a cart.
        max_memory: Refuse work that needs more bytes than this. The default is 4 GiB.
    """
    setup = to_request(rules, locals()).setup()
    solvable = solvable or unique or cost is not None
    if not solvable and (rules != "snake" or any(end is not None for end in (start, goal, cover))):
        warn(["the rules, the start and the goal only matter with solvable=True"])
    size = whole("rows", rows), whole("cols", rows if cols is None else cols)
    generator = _generator(size, text("family", family), density, seed, cost, unique)
    return Grid._of(generator.grid(whole("index", index), bool(solvable), setup))


def generate_level(
    level: GridLike,
    size: tuple[int, int] | None = None,
    *,
    cost: tuple[float, float] | None = None,
    unique: bool = False,
    density: float | None = None,
    seed: int = 0,
    index: int = 0,
    rules: RulesLike | None = None,
    # Generated keywords: limits
    max_memory: int | None = None,
    # End.
) -> str:
    """Make a level with the rules and the tiles of another, placed anew with the ends.

    It is solvable, and its tiles make a difference. The result is the text of a level file, which
    `solve` takes as it is. `size` is its rows and columns, by default those of `level`. The other
    arguments are those of `generate`.
    """
    request = to_request(rules, locals())
    model = to_map(level, request)
    rows, cols = size or (model.grid.rows, model.grid.cols)
    sides = whole("rows", rows), whole("cols", cols)
    generator = _generator(sides, "random", density, seed, cost, unique)
    return generator.level(model._inner, whole("index", index), request.setup())


def _generator(
    size: tuple[int, int],
    family: str,
    density: float | None,
    seed: int,
    costs: tuple[float, float] | None,
    unique: bool,
) -> _native.Generator:
    if costs is not None:
        if not isinstance(costs, tuple | list) or len(costs) != 2:
            raise TypeError("cost must be two numbers, such as (25, 40)")
        costs = to_cost("the least cost", costs[0]), to_cost("the greatest cost", costs[1])
    density = None if density is None else real("density", density)
    return _native.Generator(size, family, density, whole("seed", seed), costs, bool(unique))
