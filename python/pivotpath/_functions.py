"""One call for each thing that is asked of a puzzle."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _forms as forms
from . import _native
from ._answers import Check, Explanation, Route
from ._errors import Error
from ._grid import Grid, GridLike, Map, Weights
from ._puzzle import Puzzle
from ._request import Request
from ._rules import RulesLike
from ._sources import native_map

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def minimum_moves(grid: GridLike) -> int:
    """The snake's fewest moves, or -1: LeetCode's `minimumMoves`, on a grid of any size.

    >>> minimum_moves([[0, 0, 0], [1, 0, 0]]), minimum_moves([[0, 0], [1, 0]])
    (2, -1)
    """
    found = grid._inner if isinstance(grid, Grid | Map) else native_map(grid, Request(), False)
    if isinstance(found, _native.Grid):
        moves: float | None = _native.minimum_moves(found)
    else:
        moves = Puzzle(Map._of(found)).cost()
    if moves is not None and not isinstance(moves, int):
        raise Error(
            f"the least cost on this weighted map is {moves}, which is no number of moves",
            help="call solve(), whose route has a `cost` and `moves`",
        )
    return -1 if moves is None else moves


def solve(
    grid: GridLike,
    rules: RulesLike | None = None,
    *,
    # Generated keywords: ends query limits
    start: forms.Starts | None = None,
    goal: forms.Goals | None = None,
    cover: forms.Cells | None = None,
    obstacles: forms.Obstacles | None = None,
    ignore_own: bool = False,
    after: forms.Names | None = None,
    nearest: bool = False,
    within: float | None = None,
    max_memory: int | None = None,
    # End.
    weights: Weights | None = None,
    invert: bool = False,
) -> Route | None:
    """A cheapest route, or None if there is none. `explain` says why not.

    >>> route = solve([[0, 0, 0], [1, 0, 0]])
    >>> route.cost, route.moves, route.path[-1]
    (2, ['right', 'down'], Placement(row=1, col=1, pose='horizontal'))

    A start or a goal is `(row, col)` or `(row, col, pose)`. A vehicle's is a `Location`, or for a
    goal in any heading a `Point`. `goal` and `cover` also take a list.

    Args:
        grid: Rows of 0 (free) and 1 (blocked), rows of letters, an array, text in any form, the
            `pathlib.Path` of a file, a `Grid` or a `Map`.
        rules: The name of a preset, the path of a rule file, a `Piece`, a `Cart`, a `Vehicle` or
            `Rules`. The default is the rules of a level, else the snake.
        weights: True if the grid's numbers are weights, or a second grid of them. A move costs its
            own cost times the greatest weight that it lands on. Negative and infinite ones block.
        invert: Swap free and blocked.

    Keyword Args:
        start: Where the top left of the piece starts, and perhaps its pose, which may be `any`. The
            default is the grid's marks, else the top-left corner. Of several starts, the cheapest
            counts.
        goal: Where it ends, and perhaps its pose, which may be `any`. The default is the grid's
            marks, else the bottom-right corner. Of several goals, the cheapest counts.
        cover: End anywhere that covers this cell.
        obstacles: Cells that are blocked for this query alone, such as those of other units.
        ignore_own: Pass over the obstacles under the piece at its start, so that all units can
            share one list.
        after: Moves that have been made already. The puzzle is what is left after them, with a
            level's tiles as they leave them.
        nearest: Without a route, go as near to the goal as can be. The route says whether it
            arrived.
        within: Look no further than this cost. Without a route that cheap, the reason is `too-far`.
        max_memory: Refuse work that needs more bytes of memory than this. The default is 4 GiB.

    Raises:
        Error: The grid or the rules are broken, a place is outside the grid, or a limit is passed.
        TypeError: An argument or a cell is of the wrong type.
    """
    return Puzzle._asked(locals()).solve()


def explain(
    grid: GridLike,
    rules: RulesLike | None = None,
    *,
    # Generated keywords: ends query limits -nearest -within
    start: forms.Starts | None = None,
    goal: forms.Goals | None = None,
    cover: forms.Cells | None = None,
    obstacles: forms.Obstacles | None = None,
    ignore_own: bool = False,
    after: forms.Names | None = None,
    max_memory: int | None = None,
    # End.
    weights: Weights | None = None,
    invert: bool = False,
) -> Explanation:
    """As `solve`, with what the cost is made of, or why there is no route and what would open one.

    >>> explain([[0, 0, 1, 0, 0]]).repair
    [Cell(row=0, col=2)]
    """
    return Puzzle._asked(locals()).explain()


def count(
    grid: GridLike,
    rules: RulesLike | None = None,
    *,
    all: bool = False,
    # Generated keywords: ends query limits -nearest -within
    start: forms.Starts | None = None,
    goal: forms.Goals | None = None,
    cover: forms.Cells | None = None,
    obstacles: forms.Obstacles | None = None,
    ignore_own: bool = False,
    after: forms.Names | None = None,
    max_memory: int | None = None,
    # End.
    weights: Weights | None = None,
    invert: bool = False,
) -> int:
    """The number of cheapest routes, or with `all` of routes of any cost. It is 0 without a route.

    Routes differ if their lists of moves do. If a cycle makes the number infinite, that is an
    `Error` of the kind "query". The other arguments are `solve`'s.

    >>> count([[0, 0, 0], [0, 0, 0]])
    2
    """
    return Puzzle._asked(locals()).count(all=all)


def check(
    grid: GridLike,
    moves: str | Iterable[str] | Route,
    rules: RulesLike | None = None,
    *,
    # Generated keywords: ends query limits -nearest -within
    start: forms.Starts | None = None,
    goal: forms.Goals | None = None,
    cover: forms.Cells | None = None,
    obstacles: forms.Obstacles | None = None,
    ignore_own: bool = False,
    after: forms.Names | None = None,
    max_memory: int | None = None,
    # End.
    weights: Weights | None = None,
    invert: bool = False,
) -> Check:
    """Make the moves from the start, and compare them with a cheapest route.

    `moves` are names, or one text of them as it was pasted. The other arguments are `solve`'s.

    >>> check([[0, 0, 0], [1, 0, 0]], "down right")
    Check(verdict='illegal', cost=0, optimum=2, step=0, cell=Cell(row=1, col=0), tile=None)
    """
    return Puzzle._asked(locals()).check(moves)


def cost_field(
    grid: GridLike,
    rules: RulesLike | None = None,
    *,
    # Generated keywords: ends query limits -goal -cover -nearest
    start: forms.Starts | None = None,
    obstacles: forms.Obstacles | None = None,
    ignore_own: bool = False,
    after: forms.Names | None = None,
    within: float | None = None,
    max_memory: int | None = None,
    # End.
    by_centre: bool = False,
    weights: Weights | None = None,
    invert: bool = False,
) -> "NDArray[np.float64]":
    """The cost from the start to every placement. This needs numpy.

    The array's axes are the row, the column, and the pose in the order of `Rules.poses`. It is
    infinite where the piece cannot get to, or not `within` that cost. The row and column are those
    of the top left of the piece, or with `by_centre` those of a cart's centre. The other arguments
    are `solve`'s.

    >>> cost_field([[0, 0, 1, 0]], "king")[:, :, 0]
    array([[ 0.,  1., inf, inf]])
    """
    return Puzzle._asked(locals()).cost_field(by_centre=by_centre)
