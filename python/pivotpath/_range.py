"""Where a piece can get to within a cost."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn, cast, final

from . import _native
from ._answers import Route
from ._errors import Error
from ._places import Placement
from ._query import Cells, Goals, Query, query_settings

if TYPE_CHECKING:
    from ._puzzle import Puzzle


@final
class Range(Mapping[Placement, float]):
    """The placements within a cost of a start, each with the cost of getting there.

    It comes from `Planner.range` or `Puzzle.range`, and takes time and memory only for what is in
    range. Later edits of a planner do not change it.

    >>> moves = Planner(["..#.", "...."], "point").range((0, 0), within=2)
    >>> len(moves), moves[1, 1, "point"], moves.route_to((1, 3))
    (4, 2, None)
    >>> moves.route_to((1, 0)).moves
    ['down']
    """

    _inner: _native.Range
    _puzzle: "Puzzle"
    _within: str

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a Range comes from Planner.range() or Puzzle.range()")

    @classmethod
    def _of(cls, inner: _native.Range, puzzle: "Puzzle", within: str) -> "Range":
        made = cls.__new__(cls)
        made._inner, made._puzzle, made._within = inner, puzzle, within
        return made

    def cost_to(self, goal: Goals | None = None, *, cover: Cells | None = None) -> float | None:
        """The cost of the cheapest goal in range, or None. The arguments are `solve`'s.

        A cart's `Point` or `Location` is where its centre is.
        """
        found = self._cheapest(goal, cover)
        return None if found is None else found[1]

    def route_to(self, goal: Goals | None = None, *, cover: Cells | None = None) -> Route | None:
        """As `cost_to`, for the route."""
        cheapest = self._cheapest(goal, cover)
        found = cheapest and self._inner.route_to(cheapest[0])
        return found and Route._of(found[0], self._puzzle._with(found[1]))

    def _cheapest(
        self, goal: Goals | None, cover: Cells | None
    ) -> tuple[tuple[int, int, str], float] | None:
        if goal is None and cover is None:
            raise Error("no goal is given", "query", "give `goal` or `cover`")
        is_cart = self._puzzle.locate(self._puzzle.start) is not None
        return self._inner.cheapest(query_settings(Query(None, goal, cover), is_cart))

    @cached_property
    def _costs(self) -> dict[Placement, float]:
        poses, items = self._puzzle.rules.poses, self._inner.items()
        return {Placement(row, col, poses[pose]): cost for row, col, pose, cost in items}

    def __getitem__(self, placement: tuple[int, int, str]) -> float:
        return self._costs[cast("Placement", placement)]

    def __iter__(self) -> Iterator[Placement]:
        return iter(self._costs)

    def __len__(self) -> int:
        return len(self._costs)

    def __repr__(self) -> str:
        return f"<Range of {self._within} from {tuple(self._puzzle.start)}>"

    def __getstate__(self) -> tuple["Puzzle", str]:
        return self._puzzle, self._within

    def __setstate__(self, state: tuple["Puzzle", str]) -> None:
        self._puzzle, self._within = state
        self._inner = self._puzzle._inner.range(self._within)
