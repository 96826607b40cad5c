"""The way to the goals from everywhere."""

from collections.abc import Sized
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, final

from . import _native
from ._answers import Route
from ._places import Placement
from ._query import to_placement

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._puzzle import Puzzle


def to_field(data: bytearray, dtype: str, puzzle: "Puzzle") -> "NDArray[Any]":
    """View a value for each placement as an array by row, column and pose."""
    try:
        import numpy as np
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("a field as an array needs numpy", name="numpy") from error
    return np.frombuffer(data, dtype).reshape(puzzle.grid.rows, puzzle.grid.cols, -1)


@final
class FlowField:
    """For every placement, the cost to the goals and the next move. Any number of units follow it.

    It comes from `Planner.flow_field` or `Puzzle.flow_field`. Later edits of a planner do not
    change it. A placement is `(row, col, pose)`, or `(row, col)` in the rules' start pose.

    >>> field = Planner(["..#.", "...."], "point").flow_field((0, 3))
    >>> field.cost((1, 0)), field.next((1, 0))
    (4, ('right', Placement(row=1, col=1, pose='point')))
    """

    _inner: _native.FlowField
    _puzzle: "Puzzle"

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a FlowField comes from Planner.flow_field() or Puzzle.flow_field()")

    @classmethod
    def _of(cls, inner: _native.FlowField, puzzle: "Puzzle") -> "FlowField":
        made = cls.__new__(cls)
        made._inner, made._puzzle = inner, puzzle
        return made

    def cost(self, placement: tuple[int, int] | tuple[int, int, str]) -> float | None:
        """The cost from a placement to the cheapest goal, or None if there is no route."""
        return self._inner.get(self._placed(placement))

    def next(
        self, placement: tuple[int, int] | tuple[int, int, str]
    ) -> tuple[str, Placement] | None:
        """The name of the next move, and where it leads. None at a goal, or without a route."""
        found = self._inner.next(self._placed(placement))
        return found and (found[0], Placement(*found[1]))

    def route_from(self, placement: tuple[int, int] | tuple[int, int, str]) -> Route | None:
        """The route that follows the field from a placement, or None."""
        found, own = self._inner.route_from(self._placed(placement)), self._puzzle
        return found and Route._of(found[0], own._of(found[1], own.map, own.rules, None))

    @property
    def costs(self) -> "NDArray[np.float64]":
        """The costs by row, column and pose, with infinity for no route. This needs numpy."""
        return self._arrays[0]

    @property
    def moves(self) -> "NDArray[np.int16]":
        """Likewise, the index of each next move in `move_names`, or -1."""
        return self._arrays[1]

    @property
    def move_names(self) -> list[str]:
        """The names of the moves. One that several poses have is there once for each."""
        return self._inner.move_names()

    @cached_property
    def _arrays(self) -> tuple["NDArray[np.float64]", "NDArray[np.int16]"]:
        costs, moves = self._inner.arrays()
        return to_field(costs, "f8", self._puzzle), to_field(moves, "i2", self._puzzle)

    def _placed(self, placement: tuple[int, int] | tuple[int, int, str]) -> tuple[int, int, str]:
        is_cell = isinstance(placement, Sized) and len(placement) == 2
        return to_placement((*placement, self._inner.start_pose()) if is_cell else placement)

    def __eq__(self, other: object) -> bool:
        return self._puzzle == other._puzzle if isinstance(other, FlowField) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._puzzle)

    def __repr__(self) -> str:
        return f"<FlowField {self._puzzle.grid.rows}x{self._puzzle.grid.cols}>"

    def __getstate__(self) -> tuple["Puzzle"]:
        return (self._puzzle,)

    def __setstate__(self, state: tuple["Puzzle"]) -> None:
        (self._puzzle,) = state
        self._inner = self._puzzle._inner.flow_field()
