"""Where a piece starts and ends, as a caller writes it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from ._arguments import real, shown, text, whole
from ._errors import Error
from ._forms import Cells, Goals, Starts
from ._places import Cell, Location, Placement, Point

_IN_METRES = "in metres, write Location(x, y, yaw), or for a goal also Point(x, y)"


class Query(NamedTuple):
    """A start and goals. What is left out comes from the map's marks, or else from its corners.

    Attributes:
        start: `(row, col)`, `(row, col, pose)`, or for a cart a `Location`; or a list of such.
        goal: The same, where the pose may be "any", or for a cart a `Point`; or a list of such.
        cover: A cell for the piece to cover, or a list of cells. Of all goals, the cheapest counts.
    """

    start: Starts | None = None
    goal: Goals | None = None
    cover: Cells | None = None


def to_cell(name: str, value: object) -> tuple[int, int]:
    """Take `(row, col)`."""
    row, col = _parts(name, value, "(row, col)", 2)
    return _coordinates(name, row, col)


def to_cells(name: str, values: Iterable[Any]) -> list[tuple[int, int]]:
    """Take a list of cells."""
    _refuse_index_arrays(values)
    listed = values.tolist() if hasattr(values, "tolist") else values
    # A game gives hundreds in every frame, so plain pairs are passed at once.
    return [
        (cell[0], cell[1])
        if type(cell) in (tuple, list, Cell)
        and len(cell) == 2
        and type(cell[0]) is type(cell[1]) is int
        and 0 <= cell[0] | cell[1] < 2**31
        else to_cell(name, cell)
        for cell in listed
    ]


def _refuse_index_arrays(value: object) -> None:
    """`np.where` gives the rows and the columns apart, which for two cells would pass for cells."""
    if isinstance(value, tuple) and value and all(getattr(part, "ndim", 0) for part in value):
        raise TypeError(
            "a tuple of arrays may be rows and columns, as np.where gives them, or cells: "
            "give np.argwhere(mask), or a list of cells"
        )


def to_placement(value: object) -> tuple[int, int, str]:
    """Take `(row, col, pose)`."""
    row, col, pose = _parts("a placement", value, "(row, col, pose)", 3)
    return *_coordinates("a placement", row, col), text("a pose", pose)


def to_end(name: str, value: object, in_metres: bool) -> dict[str, object]:
    """Take a start or a goal, with the keys that the request has for it."""
    if isinstance(value, Point | Location):
        parts = [real(f"each part of {name}", part) for part in value]
        if not all(map(math.isfinite, parts)):
            raise Error(f"{name} is {value}, but must be finite", "query")
        return dict(zip(["x", "y", "yaw"], parts, strict=False))
    # Whole metres would pass for a row and a column.
    if in_metres and not isinstance(value, Cell | Placement):
        raise TypeError(
            f"a cart's {name} must say what it means, which {shown(value)} does not: "
            f"{_IN_METRES}; in cells, write Cell(row, col) or Placement(row, col, pose)"
        )
    row, col, *pose = _parts(name, value, "(row, col) or (row, col, pose)", 2, 3)
    row, col = _coordinates(name, row, col)
    return {"row": row, "col": col, "pose": text(f"the pose of {name}", pose[0]) if pose else None}


def _is_list(value: object) -> bool:
    unordered = isinstance(value, str | bytes | set | frozenset | dict)
    return isinstance(value, Iterable) and not unordered


def _parts(name: str, value: Any, form: str, *lengths: int) -> list[object]:  # noqa: ANN401
    parts = list(value) if _is_list(value) and not isinstance(value, Point | Location) else []
    if len(parts) not in lengths:
        raise TypeError(f"{name} must be {form}, not {shown(value)}")
    return parts


def _coordinates(name: str, row: object, col: object) -> tuple[int, int]:
    if isinstance(row, bool) or isinstance(col, bool):
        raise TypeError(f"{name} must be a row and a column: for a mask, give np.argwhere(mask)")
    most = 2**31 - 1
    return (
        whole(f"the row of {name}", row, -most, most),
        whole(f"the column of {name}", col, -most, most),
    )


def several(name: str, value: Any) -> list[object]:  # noqa: ANN401
    """Tell one place from a list of places."""
    if value is None:
        return []
    if isinstance(value, Point | Location | Cell | Placement):
        return [value]
    _refuse_index_arrays(value)
    items = list(value) if _is_list(value) or isinstance(value, set | frozenset) else None
    if items is None:
        return [value]
    if not items:
        raise Error(f"{name} is an empty list", "query", "give at least one place, or None")
    return items if _is_list(items[0]) else [value]
