"""Testing somebody's solution."""

import functools
import numbers
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from . import _native
from ._answers import Route
from ._arguments import shown, whole
from ._grid import Grid, to_map
from ._puzzle import Puzzle
from ._query import Cells, Goals, Query, Start, native_query
from ._rules import RulesLike, to_rules

Solution = Callable[[list[list[int]]], float]


@dataclass(frozen=True, kw_only=True)
class Fault:
    """A grid on which a solution fails, as small and as empty as it could be made.

    Attributes:
        grid: That grid, as the solution was given it.
        puzzle: The puzzle on it.
        reply: The number that the solution gave, or a text on how it failed to give one.
        route: A cheapest route, or None if the right answer is -1.
    """

    grid: list[list[int]]
    puzzle: Puzzle = field(repr=False)
    reply: float | str
    route: Route | None


@dataclass(frozen=True, kw_only=True)
class Report:
    """How a solution fared. It is true if there is no fault, and prints as all there is to know.

    Attributes:
        passed: The number of grids that were answered rightly, before any fault.
        fault: The first fault, or None.
    """

    passed: int
    fault: Fault | None
    _text: str = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.fault is None

    def __str__(self) -> str:
        return self._text


def judge(
    function: Solution,
    rules: RulesLike = "snake",
    *,
    start: Start | None = None,
    goal: Goals | None = None,
    cover: Cells | None = None,
    seed: int = 0,
    count: int = 100,
) -> Report:
    """Try a solution on `count` generated grids, and shrink the first that it gets wrong.

    The function is given a square grid as lists of 0 and 1, and returns the cost or -1. To raise
    an exception is a fault. It runs in this process with no time limit: only the command
    `pivotpath judge` can stop a solution that hangs. The other arguments are `solve`'s.

    >>> judge(lambda grid: 2 * len(grid) - 3).fault.route is None
    True
    """
    if isinstance(function, type) or not callable(function):
        raise TypeError(
            f"judge() takes a function, such as Solution().minimumMoves, not {shown(function)}"
        )
    judged, query = to_rules(rules), native_query(Query(start, goal, cover))
    attempt = functools.partial(_attempt, function)
    passed, failed, text = _native.judge(
        attempt, judged._inner, query, whole("seed", seed), whole("count", count, 1)
    )
    if failed is None:
        return Report(passed=passed, fault=None, _text=text)
    grid, reply = Grid._of(failed[0]), failed[1]
    if isinstance(reply, float) and reply.is_integer():
        reply = int(reply)
    puzzle = Puzzle._of(to_map(grid, None), judged, query, _native.MEMORY)
    fault = Fault(grid=grid.tolist(), puzzle=puzzle, reply=reply, route=puzzle.solve())
    return Report(passed=passed, fault=fault, _text=text)


def _attempt(function: Solution, grid: _native.Grid) -> float | str:
    """The function's number, or how it failed to give one."""
    cells = Grid._of(grid).tolist()
    try:
        reply: object = function(cells)
        if isinstance(reply, numbers.Real | Decimal) and not isinstance(reply, bool):
            return float(reply)
        how = f"it returned {shown(reply)}, which is not a number"
    except Exception as error:
        how = _raised(error)
    return how.encode(errors="backslashreplace").decode()


def _raised(error: Exception) -> str:
    import traceback

    lines = ["it raised " + traceback.format_exception_only(error)[-1].strip()]
    for frame in traceback.extract_tb(error.__traceback__)[1:][-3:]:
        place = f"| {os.path.basename(frame.filename)}, line {frame.lineno}, in {frame.name}"
        lines.append(f"{place}: {frame.line}" if frame.line else place)
    return "\n".join(lines)
