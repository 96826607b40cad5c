"""From keyword arguments to the library's request."""

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from . import _native
from ._arguments import bound, cost, real, shown, text, whole
from ._errors import Error, in_file
from ._options import PLAIN
from ._query import several, to_cells, to_end

Options: TypeAlias = dict[str, Any]
"""A request, ready to be written as JSON."""


@dataclass(frozen=True)
class Request:
    """Options, with the rules and the mask that a program holds as objects."""

    options: Options = field(default_factory=dict)
    rules: _native.Rules | None = None
    keep_out: _native.Map | None = None
    for_any_query: bool = False

    def adding(self, **options: object) -> "Request":
        """The same with more options, which have been converted."""
        return replace(self, options={**self.options, **options})

    def setup(self) -> _native.Setup:
        """Have the library check it."""
        setup = _native.Setup(json.dumps(self.options), self.rules, self.keep_out)
        return setup.for_any_query() if self.for_any_query else setup


def to_options(keywords: Mapping[str, Any], *, in_metres: bool = False) -> Options:
    """Check and convert those keywords that are options. None leaves the default.

    Other keywords are passed over, so a function may give its `locals()`. With `in_metres`, a start
    or a goal must say whether it is.
    """
    options: Options = {}
    for name, value in keywords.items():
        if value is None or value is False:
            continue
        if name == "start":
            for place in (to_end(name, each, in_metres) for each in several(name, value)):
                if "x" in place and "yaw" not in place:
                    raise TypeError("a start needs a heading: write Location(x, y, yaw)")
                options.setdefault("from" if "x" in place else name, []).append(place)
        elif name == "goal":
            for place in (to_end(name, each, in_metres) for each in several(name, value)):
                options.setdefault("to" if "x" in place else name, []).append(place)
        elif convert := _FORMS.get(name) or _PLAIN.get(PLAIN.get(name)):
            options[name] = convert(name, value)
    return options


def native_query(options: Options, amended: _native.Query | None = None) -> _native.Query:
    """The query that options ask, or another with what they say of every query."""
    return _native.Query(json.dumps(options), amended)


def cell_options(name: str, cells: Iterable[object]) -> list[dict[str, int]]:
    """Convert a list of cells."""
    return [{"row": row, "col": col} for row, col in to_cells(name, cells)]


def _finite(name: str, value: object) -> float:
    number = real(name, value)
    if not math.isfinite(number):
        raise Error(f"{name} is {number}, but must be a finite number")
    return number


def _pair(name: str, value: Any) -> list[float]:  # noqa: ANN401
    parts = list(value) if isinstance(value, Iterable) else []
    if len(parts) != 2:
        raise TypeError(f"{name} must be two numbers, not {shown(value)}")
    return [_finite(f"each part of {name}", part) for part in parts]


def _corners(name: str, value: object) -> str | list[list[float]]:
    if isinstance(value, str):
        return value
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of points, not {shown(value)}")
    return [_pair(f"a point of the {name}", point) for point in value]


def _lattice(_: str, path: Any) -> str:  # noqa: ANN401
    with in_file(os.fsdecode(path)):
        return _native.lattice_file(path)


def _legend(_: str, legend: Any) -> str | None:  # noqa: ANN401
    if isinstance(legend, str):
        return legend or None
    entries = [f"{key}={value}" for key, values in dict(legend).items() for value in _list(values)]
    if any("," in entry for entry in entries):
        raise Error("a value in the legend holds a comma", help="give several values as a list")
    return ",".join(entries) or None


def _list(values: object) -> Sequence[object]:
    return values if isinstance(values, Sequence) and not isinstance(values, str) else [values]


def _weights(name: str, weight: object) -> dict[str, float]:
    if not isinstance(weight, Mapping):
        example = "{'~': 3}"
        raise TypeError(
            f"{name} must map values to weights, such as {example}, not {shown(weight)}"
        )
    return {str(value): _finite("a weight", number) for value, number in weight.items()}


def _names(name: str, value: object) -> list[str]:
    return [text(name, each) for each in _list(value)]


def _tiles(name: str, tiles: object) -> dict[str, dict[str, object]]:
    if not isinstance(tiles, Mapping) or not all(isinstance(it, Mapping) for it in tiles.values()):
        example = "{'D': {'closed': True}}"
        raise TypeError(f"{name} must map letters to tiles, such as {example}, not {shown(tiles)}")
    return {text("a tile's letter", letter): dict(tile) for letter, tile in tiles.items()}


_Convert: TypeAlias = Callable[[str, Any], object]

_PLAIN: dict[type | None, _Convert] = {
    bool: lambda _, value: bool(value),
    int: whole,
    float: _finite,
    str: text,
}

_FORMS: dict[str, _Convert] = {
    "cover": lambda name, value: cell_options(name, several(name, value)),
    "obstacles": lambda _, value: to_cells("an obstacle", value),
    "within": lambda _, value: bound(value),
    "pivot": lambda name, value: dict(zip(["row", "col"], _pair(name, value), strict=True)),
    "cart": lambda name, value: dict(zip(["length", "width"], _pair(name, value), strict=True)),
    "footprint": _corners,
    "lattice": _lattice,
    "margin": lambda name, value: value if value == "max" else _finite(name, value),
    "turn_cost": cost,
    "reverse_cost": cost,
    "legend": _legend,
    "weight": _weights,
    "layer": _names,
    "after": _names,
    "tiles": _tiles,
    "max_memory": lambda name, value: whole(name, value, 1),
}
