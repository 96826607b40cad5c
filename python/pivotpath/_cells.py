"""Nested sequences and arrays: of 0 and 1 as native grids, and of other numbers as floats."""

import array as arrays
from collections.abc import Iterator, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import real, shown
from ._errors import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Equal numbers hash alike, so this knows 0 and 1 of every type.
_CELLS: dict[object, int] = {0: 0, 1: 1}
# An array is converted this many cells at a time, which stay in the cache.
_BLOCK = 1 << 16


def is_sequence(value: object) -> bool:
    """Whether this is a list or its like, or an array that has a length."""
    return isinstance(value, Sequence) or (
        hasattr(value, "__array__") and getattr(value, "ndim", 0) > 0
    )


def from_rows(rows: Sequence[Any]) -> _native.Grid:
    """Convert rows of numbers of any type."""
    cols = _length(rows[0], 0) if rows else 0
    cells = (_row(row, index, cols) for index, row in enumerate(rows))
    return _native.Grid.from_blocks(len(rows), cols, cells)


def _length(row: Any, index: int) -> int:  # noqa: ANN401
    if isinstance(row, str) or not is_sequence(row):
        raise TypeError(f"row {index} is {shown(row)}, but must be a list of cells")
    return len(row)


def _check_length(row: Any, index: int, cols: int) -> None:  # noqa: ANN401
    if _length(row, index) != cols:
        raise Error(f"row {index} has {len(row)} cells, but the rows above it have {cols}")


def _row(row: Any, index: int, cols: int) -> bytes:  # noqa: ANN401
    _check_length(row, index, cols)
    try:
        return bytes(map(_CELLS.__getitem__, row))
    except (KeyError, TypeError):
        return bytes(_cell(value, index, col) for col, value in enumerate(row))


def _cell(value: object, row: int, col: int) -> int:
    try:
        return _CELLS[value]
    except (KeyError, TypeError):
        raise _not_a_cell(value, row, col) from None


def _not_a_cell(value: object, row: int, col: int) -> Exception:
    is_number = isinstance(value, Number)
    what = value if is_number and not isinstance(value, int) else shown(value)
    message = f"row {row}, column {col} holds {what}, but a cell is 0 (free) or 1 (blocked)"
    if not is_number:
        return TypeError(message)
    advice = "if the numbers are weights, give weights=True; for tiles, give Map() a `legend`"
    return Error(message, help=None if "nan" in str(what).lower() else advice)


def to_array(value: object) -> "NDArray[Any]":
    """View anything that has `__array__` as a plain array with two dimensions."""
    import numpy as np

    array = np.asarray(value)
    if array.ndim != 2:
        raise Error(f"a grid has two dimensions, but the array has the shape {array.shape}")
    if array is not value and isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        row, col = np.argwhere(np.ma.getmaskarray(value))[0]
        raise Error(f"row {row}, column {col} is masked", help="call the array's filled()")
    return array


def from_array(array: "NDArray[Any]") -> _native.Grid:
    """Convert an array of numbers or booleans, of any order and stride."""
    dtype = array.dtype
    if dtype.kind not in "biufc":
        raise TypeError(f"a grid's cells are numbers or booleans, but the array's are {dtype}")
    # 0 and 1 have the same bits with a sign or without.
    plain = array.view(f"u{dtype.itemsize}") if dtype.kind in "bi" and dtype.isnative else array
    return _native.Grid.from_array(plain) or _native.Grid.from_blocks(
        array.shape[0], array.shape[1], _blocks(array)
    )


def _blocks(array: "NDArray[Any]") -> Iterator[bytes]:
    step = max(1, _BLOCK // array.shape[1])
    for top in range(0, len(array), step):
        block = array[top : top + step]
        blocked = block == 1
        is_cell = blocked | (block == 0)
        if not is_cell.all():
            row, col = divmod(int(is_cell.argmin()), array.shape[1])
            raise _not_a_cell(block[row, col].item(), top + row, col)
        yield blocked.tobytes()


def to_floats(rows: Any, max_memory: int) -> tuple[bytes, int]:  # noqa: ANN401
    """The numbers of an array or of rows as 64-bit floats, and how many are in a row."""
    cols = _length(rows[0], 0) if len(rows) else 0
    if 8 * len(rows) * cols > max_memory:
        message = f"the memory for the grid's numbers is past the limit of {max_memory} bytes"
        raise Error(message, "limit", "raise it with `max_memory`")
    if (dtype := getattr(rows, "dtype", None)) is not None:
        if dtype.kind not in "biuf":
            raise TypeError(f"a grid's cells are real numbers, but the array's are {dtype}")
        return rows.astype("f8", copy=False).tobytes(), cols
    floats = arrays.array("d")
    for index, row in enumerate(rows):
        _check_length(row, index, cols)
        try:
            floats.fromlist(list(row))
        except (TypeError, OverflowError):
            floats.extend(real(f"row {index}, column {col}", it) for col, it in enumerate(row))
    return floats.tobytes(), cols
