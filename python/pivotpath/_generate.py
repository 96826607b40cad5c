"""Grids from a seed."""

from typing import Literal

from . import _native
from ._arguments import memory, real, text, whole
from ._errors import warn
from ._grid import Grid
from ._places import Frame, frame_parts
from ._query import Cells, Goals, Query, Start, native_query
from ._rules import Cart, Rules, RulesLike, Vehicle, to_rules


def without_map(
    rules: RulesLike, query: Query, resolution: float | None
) -> "tuple[Rules, _native.Query, _native._Frame | None]":
    """Take rules and a query for grids that are yet to be made, with cells of this size."""
    frame = None if resolution is None else Frame(resolution)
    asked = native_query(query, isinstance(rules, Cart | Vehicle))
    return to_rules(rules, frame), asked, None if frame is None else frame_parts(frame)


def generate(
    rows: int,
    cols: int | None = None,
    *,
    family: Literal["open", "random", "braid", "rooms", "maze", "hardest"] = "random",
    density: float | None = None,
    seed: int = 0,
    index: int = 0,
    solvable: bool = False,
    rules: RulesLike = "snake",
    start: Start | None = None,
    goal: Goals | None = None,
    cover: Cells | None = None,
    resolution: float | None = None,
    max_memory: int | None = None,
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
        rules: With `solvable`, as for `solve`.
        start: Likewise.
        goal: Likewise.
        cover: Likewise.
        resolution: The side of a cell in metres, for a cart.
        max_memory: Refuse work that needs more bytes than this. The default is 4 GiB.
    """
    query = Query(start, goal, cover)
    if not solvable and (rules != "snake" or any(part is not None for part in query)):
        warn(["the rules, the start and the goal only matter with solvable=True"])
    solved = None
    if solvable:
        built, asked, frame = without_map(rules, query, resolution)
        solved = built._inner, asked, frame
    inner = _native.generate(
        (whole("rows", rows), whole("cols", rows if cols is None else cols)),
        text("family", family),
        None if density is None else real("density", density),
        (whole("seed", seed), whole("index", index)),
        solved,
        memory(max_memory),
    )
    return Grid._of(inner)
