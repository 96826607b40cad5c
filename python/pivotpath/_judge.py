"""Testing somebody's solution."""

import functools
import numbers
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from . import _forms as forms
from . import _native
from ._answers import Route
from ._arguments import real, shown, whole
from ._errors import Error, warn
from ._grid import Grid, Map
from ._puzzle import Puzzle
from ._rules import Rules, RulesLike, to_request

Solution = Callable[[list[list[int]]], float]


@dataclass(frozen=True, kw_only=True)
class Fault:
    """A grid on which a solution fails, as small and as empty as it could be made.

    Attributes:
        grid: That grid, as the solution was given it.
        puzzle: The puzzle on it.
        reply: The number that the solution gave, or a text on how it failed to give one.
        route: A cheapest route, or None if the right answer is -1.
        mistake: The likely cause in words, if one was found: a usual mistake that explains all of
            its answers, state kept between calls, or how its time grows.
        earlier_grid: Where a file keeps state between calls, the grid after which it fails.
        times: After a time-out, the sides of some smaller grids, each with its seconds.
    """

    grid: list[list[int]]
    puzzle: Puzzle = field(repr=False)
    reply: float | str
    route: Route | None
    mistake: str | None = field(default=None, compare=False)
    earlier_grid: list[list[int]] | None = None
    times: tuple[tuple[int, float], ...] = field(default=(), compare=False)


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
    function: Solution | str | os.PathLike[str],
    rules: RulesLike = "snake",
    *,
    # Generated keywords: ends scale limits
    start: forms.Starts | None = None,
    goal: forms.Goals | None = None,
    cover: forms.Cells | None = None,
    resolution: float | None = None,
    max_memory: int | None = None,
    # End.
    seed: int = 0,
    count: int = 100,
    size: int | str | None = None,
    solvable: bool = False,
    save: str | os.PathLike[str] | None = None,
    cases: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
) -> Report:
    """Try a solution on generated grids, shrink the first that it gets wrong, and name its mistake.

    >>> judge(lambda grid: 2 * len(grid) - 3).fault.mistake.split(": ")[1][:28]
    'it ignores the blocked cells'

    Args:
        function: It is given a grid as lists of 0 and 1, and returns the cost or -1. To raise an
            exception is a fault. It runs in this process, with no time limit. Or the path of a
            source file, as the command `pivotpath judge` takes it.
        rules: As for `solve`.
        start: Likewise.
        goal: Likewise.
        cover: Likewise.
        seed: The same seed gives the same grids, within one version.
        count: How many grids.
        size: The greatest side, or sides such as "3..16" or "1..9x1..9". The default is 100.
        solvable: Try only grids that have a route.
        save: A folder to write the grids and their answers into, as 001.in, 001.out and so on.
        cases: Such a folder, whose grids are tried instead of generated ones.
        timeout: The seconds that a source file may take on one grid. The default is 5.
        resolution: The side of a cell in metres, for a cart.
        max_memory: Refuse work of our own that needs more bytes than this. The default is 4 GiB.
    """
    is_file = isinstance(function, str | os.PathLike)
    if isinstance(function, type) or not (is_file or callable(function)):
        raise TypeError(
            f"judge() takes a function, such as Solution().minimumMoves, not {shown(function)}"
        )
    if cases is not None and (seed, count, size, solvable) != (0, 100, None, False):
        warn(["the seed, the count, the size and solvable do not matter with `cases`"])
    if timeout is not None and not real("timeout", timeout) > 0:
        raise Error(f"timeout is {shown(timeout)}, but must be above 0")
    if timeout is not None and not is_file:
        warn(["a function is not stopped, so the timeout matters only for a source file"])
    request = to_request(rules, locals())
    setup = request.setup()
    choices = {
        "seed": whole("seed", seed),
        "count": whole("count", count, 1),
        "size": size if size is None or isinstance(size, str) else str(whole("size", size, 1)),
        "solvable": bool(solvable),
        "cases": None if cases is None else os.fspath(cases),
    }
    native = _native.Judge(setup, choices)
    if save is not None:
        native.save(os.fspath(save))
    if isinstance(function, str | os.PathLike):
        found = native.run_file(os.fspath(function), None if timeout is None else float(timeout))
    else:
        found = native.run(functools.partial(_attempt, function))
    if found["fault"] is None:
        return Report(passed=found["passed"], fault=None, _text=found["text"])
    map, reply, mistake, earlier, times = found["fault"]
    if isinstance(reply, float) and reply.is_integer():
        reply = int(reply)
    inner = setup.puzzle(map)
    puzzle = Puzzle._of(inner, Map._of(map), Rules._of(inner.rules()), request.options)
    fault = Fault(
        grid=puzzle.grid.tolist(),
        puzzle=puzzle,
        reply=reply,
        route=puzzle.solve(),
        mistake=mistake,
        earlier_grid=None if earlier is None else Grid._of(earlier).tolist(),
        times=tuple(times),
    )
    return Report(passed=found["passed"], fault=fault, _text=found["text"])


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
