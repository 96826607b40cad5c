"""Where a piece can get to within a cost."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn, final

from . import _native
from ._answers import Route
from ._arguments import bound
from ._errors import Error
from ._forms import Cells, Goals
from ._places import Placement
from ._request import to_options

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
    _within: float

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a Range comes from Planner.range() or Puzzle.range()")

    @classmethod
    def _of(cls, inner: _native.Range, puzzle: "Puzzle", within: float) -> "Range":
        made = cls.__new__(cls)
        made._inner, made._puzzle, made._within = inner, puzzle, float(within)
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
        if found is None:
            return None
        own = self._puzzle
        return Route._of(found[0], own._of(found[1], own.map, own.rules, None))

    def _cheapest(
        self, goal: Goals | None, cover: Cells | None
    ) -> tuple[tuple[int, int, str], float] | None:
        if goal is None and cover is None:
            raise Error("no goal is given", "query", "give `goal` or `cover`")
        in_metres = self._puzzle.locate(self._puzzle.start) is not None
        goals = to_options({"goal": goal, "cover": cover}, in_metres=in_metres)
        return self._inner.cheapest(json.dumps(goals))

    @cached_property
    def _count(self) -> int:
        return self._inner.count()

    def __getitem__(self, placement: tuple[int, int, str]) -> float:
        try:
            found = self._inner.get(placement)
        except (TypeError, ValueError, OverflowError):
            found = None
        if found is None:
            raise KeyError(placement)
        return found

    def __iter__(self) -> Iterator[Placement]:
        poses = self._puzzle.rules.poses
        for row in range(*self._inner.rows()):
            yield from [Placement(row, col, poses[pose]) for col, pose in self._inner.in_row(row)]

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<Range of {self._within:.15g} from {tuple(self._puzzle.start)}>"

    def __getstate__(self) -> tuple["Puzzle", float]:
        return self._puzzle, self._within

    def __setstate__(self, state: tuple["Puzzle", float]) -> None:
        # Formats 1 and 2 have the cost as text.
        self._puzzle, self._within = state[0], float(state[1])
        self._inner = self._puzzle._inner.range(bound(self._within))
