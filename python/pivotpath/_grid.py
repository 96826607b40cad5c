"""Grids and maps."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fsdecode
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, final

from . import _native
from ._arguments import memory, real, text
from ._drawn import _Drawn
from ._errors import Error, in_file
from ._legend import Legend, to_legend, to_weights
from ._places import Frame, Location, frame_parts
from ._query import to_cell
from ._sources import native_map

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class _Array(Protocol):
    def __array__(self) -> Any: ...  # noqa: ANN401


@final
class Grid:
    """A rectangle of free and blocked cells, one bit each. It cannot be changed.

    Every function takes rows and arrays as they are. Make a `Grid` to convert them only once. It
    holds the cells alone: a `Map` keeps the marks too.

    >>> grid = Grid([[0, 0, 1], [0, 0, 0]])
    >>> grid.rows, grid.cols, grid.is_blocked((0, 2))
    (2, 3, True)
    >>> print(grid)
    ..#
    ...
    """

    __slots__ = ("_inner",)
    _inner: _native.Grid

    def __init__(self, cells: "GridLike") -> None:
        self._inner = Map(cells).grid._inner

    @classmethod
    def _of(cls, inner: _native.Grid) -> "Grid":
        grid = cls.__new__(cls)
        grid._inner = inner
        return grid

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._inner.size()[0]

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._inner.size()[1]

    def is_blocked(self, cell: tuple[int, int]) -> bool:
        """Whether the cell is blocked or outside the grid."""
        return self._inner.is_blocked(to_cell("a cell", cell))

    def tolist(self) -> list[list[int]]:
        """The cells as new lists of 0 (free) and 1 (blocked)."""
        return [list(self._inner.row(row)) for row in range(self.rows)]

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        """The cells as a new array, in which True is blocked."""
        import numpy as np

        if copy is False:
            raise ValueError("a Grid holds bits, so an array of it is always a copy")
        cells = np.empty((self.rows, self.cols), bool)
        for row in range(self.rows):
            cells[row] = np.frombuffer(self._inner.row(row), bool)
        return np.asarray(cells, dtype)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        return self._inner.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Grid {self.rows}x{self.cols}>"

    def __getstate__(self) -> bytes:
        return self._inner.store()

    def __setstate__(self, state: bytes) -> None:
        self._inner = _native.Grid.restore(state)


@final
class Map(_Drawn):
    """A grid, and perhaps weights, marks for a start and a goal, cells to avoid, and a frame.

    `read` and `parse` give one, with what the file says. It cannot be changed.

    Args:
        grid: The cells. What a file, a text or another map says besides is kept.
        frame: Where the grid lies in the world, which a `Cart` must know.
        avoid: By the name of a pose, free cells that it may not rest on.
        weights: True if the grid's numbers are weights, or a second grid of them, in which
            negative and infinite ones block.
        weight: The weights of some of the grid's values, such as `{"~": 2.5}` or `{7: 3}`.
        legend: What other values mean, as in `ReadOptions`.
        invert: Swap free and blocked.
        cell: Resample to cells of this many metres, each blocked if any blocked area overlaps it.
        keep_out: A second map with a frame, or the path of a ROS map, whose occupied cells are
            blocked too.

    >>> Map([[0, 7], [9, 0]], weight={7: 2.5}, legend={"blocked": 9}).weight((0, 1))
    2.5
    """

    __slots__ = ("_grid", "_inner")
    _grid: Grid
    _inner: _native.Map

    def __init__(
        self,
        grid: "GridLike",
        *,
        frame: Frame | None = None,
        avoid: Mapping[str, Iterable[tuple[int, int]]] | None = None,
        weights: "Weights | None" = None,
        weight: Mapping[Any, float] | None = None,
        legend: Legend | None = None,
        invert: bool = False,
        cell: float | None = None,
        keep_out: "Map | str | PathLike[str] | None" = None,
    ) -> None:
        meanings = {"weight": to_weights(weight), "legend": to_legend(legend)}
        plain = to_map(grid, None, weights, None, invert=bool(invert), **meanings)
        self._grid, self._inner = plain._grid, plain._inner
        if frame is not None:
            self._inner = self._inner.with_frame(frame_parts(frame))
        avoided = [
            (text("a pose", pose), [to_cell("a cell to avoid", each) for each in cells])
            for pose, cells in dict(avoid or {}).items()
        ]
        if avoided:
            self._inner = _native.Settings(avoid=avoided).map(self._inner)
        if cell is not None or keep_out is not None:
            self._inner = overlay(cell, keep_out, None).map(self._inner)
            self._grid = Grid._of(self._inner.grid())

    @classmethod
    def _of(cls, inner: _native.Map, grid: Grid | None = None) -> "Map":
        made = cls.__new__(cls)
        made._grid, made._inner = grid or Grid._of(inner.grid()), inner
        return made

    @property
    def grid(self) -> Grid:
        """The free and blocked cells."""
        return self._grid

    @property
    def frame(self) -> Frame | None:
        """Where the grid lies in the world, if that is known."""
        parts = self._inner.frame()
        return parts and Frame(parts[0], Location(*parts[1]))

    def weight(self, cell: tuple[int, int]) -> float:
        """The weight of a cell, which is 1 unless one was given."""
        return self._inner.weight(to_cell("a cell", cell))

    def _picture(self) -> _native.Picture:
        return self._inner.picture()

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Map) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._grid)

    def __repr__(self) -> str:
        scale = f", {frame.resolution} m a cell" if (frame := self.frame) else ""
        return f"<Map {self._grid.rows}x{self._grid.cols}{scale}>"

    def __getstate__(self) -> tuple[Grid, bytes]:
        return self._grid, self._inner.store()

    def __setstate__(self, state: tuple[Grid, bytes]) -> None:
        self._grid, stored = state
        self._inner = _native.Map.restore(stored, self._grid._inner)


def overlay(
    cell: float | None, keep_out: Map | str | PathLike[str] | None, max_memory: int | None
) -> _native.Settings:
    """The settings whose `map` resamples a map and lays a keep-out mask over it."""
    most = memory(max_memory)
    if keep_out is None or isinstance(keep_out, Map):
        mask = keep_out and keep_out._inner
    else:
        with in_file(fsdecode(keep_out)):
            mask = _native.Reader.keep_out(keep_out, _native.Settings(max_memory=most))
    metres = None if cell is None else real("cell", cell)
    return _native.Settings(cell=metres, keep_out=mask, max_memory=most)


GridLike: TypeAlias = (
    Grid | Map | Sequence[Sequence[float] | Sequence[str] | _Array] | _Array | str | PathLike[str]
)
"""Rows of 0 and 1, rows of letters, an array, text in any form, or the path of a file."""


Weights: TypeAlias = bool | GridLike
"""True if a grid's own numbers are weights, or a second grid of them."""


def to_map(
    grid: GridLike,
    rules: _native.Rules | None,
    weights: Weights | None = None,
    max_memory: int | None = None,
    **reading: object,
) -> Map:
    """Take anything that stands for a grid. `rules` name the letters of a text.

    `reading` holds native settings for what the values mean. Those that are false are left out.
    """
    if weights is not None and not isinstance(weights, bool):
        layer = to_map(weights, None, not isinstance(weights, Map), max_memory)
        return Map._of(
            to_map(grid, rules, None, max_memory, **reading)._inner.weighed(layer._inner)
        )
    reading = {name: value for name, value in {**reading, "weights": weights}.items() if value}
    if isinstance(grid, Map):
        if reading:
            raise Error(
                f"`{next(iter(reading))}` says how to read a grid, but a Map has been read already",
                help="give it to read(), parse() or Map() along with the cells",
            )
        return grid
    if isinstance(grid, Grid):
        if not reading:
            return Map._of(_native.Map.of(grid._inner), grid)
        grid = grid.tolist()
    found = native_map(grid, rules, reading, max_memory)
    return Map._of(_native.Map.of(found) if isinstance(found, _native.Grid) else found)
