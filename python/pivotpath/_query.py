"""Where a piece starts and ends, as a caller writes it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._arguments import real, shown, text, whole
from ._errors import Error
from ._places import Cell, Location, Placement, Point

Start: TypeAlias = tuple[int, int] | tuple[int, int, str] | Location
Goal: TypeAlias = Start | Point
Goals: TypeAlias = Goal | Sequence[Goal]
Cells: TypeAlias = tuple[int, int] | Sequence[tuple[int, int]]
Obstacles: TypeAlias = Iterable[tuple[int, int]]
_End: TypeAlias = tuple[int, int, str | None] | tuple[tuple[float, float], float | None]

_IN_METRES = "in metres, write Location(x, y, yaw), or for a goal also Point(x, y)"


class Query(NamedTuple):
    """A start and goals. What is left out comes from the map's marks, or else from its corners.

    Attributes:
        start: `(row, col)`, `(row, col, pose)`, or for a cart a `Location`.
        goal: The same, where the pose may be "any", or for a cart a `Point`; or a list of such.
        cover: A cell for the piece to cover, or a list of cells. Of all goals, the cheapest counts.
    """

    start: Start | None = None
    goal: Goals | None = None
    cover: Cells | None = None


def native_query(
    query: Query, is_cart: bool = False, obstacles: Obstacles | None = None, nearest: bool = False
) -> _native.Query:
    """Check a query's types, and convert it."""
    return query_settings(query, is_cart, obstacles, nearest).query()


def query_settings(
    query: Query, is_cart: bool, obstacles: Obstacles | None = None, nearest: bool = False
) -> _native.Settings:
    """As `native_query`, short of the last step."""
    start, goal, cover = query
    if isinstance(start, Point):
        raise TypeError("a start needs a heading: write Location(x, y, yaw)")
    return _native.Settings(
        start=None if start is None else _end("start", start, is_cart),
        goals=[_end("goal", each, is_cart) for each in _several("goal", goal)],
        cover=[to_cell("cover", each) for each in _several("cover", cover)],
        obstacles=None if obstacles is None else [to_cell("an obstacle", at) for at in obstacles],
        nearest=bool(nearest),
    )


def to_cell(name: str, value: object) -> tuple[int, int]:
    """Take `(row, col)`."""
    row, col = _parts(name, value, "(row, col)", 2)
    return _coordinates(name, row, col)


def to_placement(value: object) -> tuple[int, int, str]:
    """Take `(row, col, pose)`."""
    row, col, pose = _parts("a placement", value, "(row, col, pose)", 3)
    return *_coordinates("a placement", row, col), text("a pose", pose)


def _end(name: str, value: object, is_cart: bool) -> _End:
    if isinstance(value, Point | Location):
        x, y, *yaw = (real(f"each part of {name}", part) for part in value)
        return (x, y), yaw[0] if yaw else None
    # Whole metres would pass for a row and a column.
    if is_cart and not isinstance(value, Cell | Placement):
        raise TypeError(
            f"a cart's {name} must say what it means, which {shown(value)} does not: "
            f"{_IN_METRES}; in cells, write Cell(row, col) or Placement(row, col, pose)"
        )
    row, col, *pose = _parts(name, value, "(row, col) or (row, col, pose)", 2, 3)
    return *_coordinates(name, row, col), text(f"the pose of {name}", pose[0]) if pose else None


def _is_list(value: object) -> bool:
    unordered = isinstance(value, str | bytes | set | frozenset | dict)
    return isinstance(value, Iterable) and not unordered


def _parts(name: str, value: Any, form: str, *lengths: int) -> list[object]:  # noqa: ANN401
    parts = list(value) if _is_list(value) and not isinstance(value, Point | Location) else []
    if len(parts) not in lengths:
        raise TypeError(f"{name} must be {form}, not {shown(value)}")
    return parts


def _coordinates(name: str, row: object, col: object) -> tuple[int, int]:
    most = 2**31 - 1
    return (
        whole(f"the row of {name}", row, -most, most),
        whole(f"the column of {name}", col, -most, most),
    )


def _several(name: str, value: Any) -> list[object]:  # noqa: ANN401
    """Tell one place from a list of places."""
    if value is None:
        return []
    if isinstance(value, Point | Location | Cell | Placement):
        return [value]
    items = list(value) if _is_list(value) or isinstance(value, set | frozenset) else None
    if items is None:
        return [value]
    if not items:
        raise Error(f"{name} is an empty list", "query", "give at least one place, or None")
    return items if _is_list(items[0]) else [value]
