"""Maps from files and pasted text."""

import os
from collections.abc import Iterator, Mapping
from typing import IO, TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _native
from ._arguments import memory, real, shown, text
from ._errors import Error, in_file, warn
from ._grid import Map, overlay
from ._legend import Legend, to_legend, to_weights
from ._rules import Cart, RulesLike, Vehicle, to_rules
from ._sources import read_bytes, read_file, to_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]


class ReadOptions(TypedDict, total=False):
    """The keyword arguments of `read`, `read_all` and `parse`.

    Attributes:
        rules: Know the letters to which these rules give a meaning.
        legend: Values for "free", "blocked", "start" and "goal", such as
            `{"start": "s", "blocked": ["H", 2]}` or `"start=s,blocked=H,blocked=2"`. The key
            "rest" makes every other value "free" or "blocked".
        weights: Numbers are weights. Negative ones, `inf` and `#` are blocked.
        weight: Values that are free and have a weight, such as `{"~": 2.5, 7: 4}`.
        invert: Swap free and blocked, after the legend.
        format: Read this format, instead of telling it from the content.
        threshold: In an image, what is darker than this, from 0 to 1, is blocked. The default
            is 0.5.
        unknown: What a ROS map's unknown cells are. The default is "blocked".
        resolution: Metres a cell, for a map that does not say. Its lower-left corner is then 0, 0.
        layer: The tile layer of a Tiled map that has several.
        cell: As for `Map`.
        keep_out: As for `Map`.
        max_memory: Refuse a grid that needs more bytes. The default is 4 GiB.
    """

    rules: RulesLike | None
    legend: Legend | None
    weights: bool
    weight: Mapping[str, float] | Mapping[int, float] | Mapping[str | int, float] | None
    invert: bool
    format: Literal["literal", "rows", "image", "npy", "movingai", "ros", "tiled"] | None
    threshold: float | None
    unknown: Literal["blocked", "free"]
    resolution: float | None
    layer: str | None
    cell: float | None
    keep_out: Map | str | os.PathLike[str] | None
    max_memory: int | None


def read(source: Source, **options: "Unpack[ReadOptions]") -> Map:
    """Read the one grid in a file: text, an image, an array, or a Tiled, Moving AI or ROS map.

    What is passed over or assumed gives a `NoteWarning`.

    Args:
        source: A path, or an open file. A ROS map needs its path, to find its image.
        **options: See `ReadOptions`.

    Raises:
        Error: The file is broken or ambiguous, or holds several grids.
        OSError: It cannot be read.
    """
    if isinstance(source, str | os.PathLike):
        return Map._of(_overlay(options).map(read_file(os.fsdecode(source), _settings(options))))
    return parse(_contents(source), **options)


def parse(text: str | bytes, **options: "Unpack[ReadOptions]") -> Map:
    """As `read`, for pasted text or the bytes of a file.

    >>> parse("grid = [[5, 0], [0, 0]]", legend={"blocked": 5}).grid.tolist()
    [[1, 0], [0, 0]]
    """
    return Map._of(_overlay(options).map(read_bytes(to_bytes(text), _settings(options))))


def read_all(source: Source, **options: "Unpack[ReadOptions]") -> Iterator[Map]:
    """As `read`, for each grid of a file that holds several. Each is read when it is asked for.

    >>> import io
    >>> list(read_all(io.StringIO("[[0, 0]] [[0], [1]]")))
    [<Map 1x2>, <Map 2x1>]
    """
    laid = _overlay(options)
    if isinstance(source, str | os.PathLike):
        path, native = os.fsdecode(source), _settings(options)
        with in_file(path):
            return _maps(_native.Reader.open(path, native), path, laid)
    return _maps(_native.Reader.of(_contents(source), _settings(options)), None, laid)


def _maps(reader: _native.Reader, path: str | None, laid: _native.Settings) -> Iterator[Map]:
    while True:
        with in_file(path):
            found, notes = reader.next_map()
        warn(notes, path)
        if found is None:
            return
        yield Map._of(laid.map(found))


def _contents(file: IO[str] | IO[bytes]) -> bytes:
    if not hasattr(file, "read"):
        raise TypeError(f"only a path or an open file can be read, not {type(file).__name__}")
    return to_bytes(file.read())


def _overlay(options: ReadOptions) -> _native.Settings:
    return overlay(options.get("cell"), options.get("keep_out"), options.get("max_memory"))


def _settings(options: ReadOptions) -> _native.Settings:
    for name in options.keys() - ReadOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    rules, legend = options.get("rules"), options.get("legend")
    threshold, resolution = options.get("threshold"), options.get("resolution")
    format, layer = options.get("format"), options.get("layer")
    if "unknown" in options and options["unknown"] not in ("blocked", "free"):
        raise Error(f"unknown is {shown(options['unknown'])}, but must be 'blocked' or 'free'")
    return _native.Settings(
        rules=None
        if rules is None or isinstance(rules, Cart | Vehicle)
        else to_rules(rules)._inner,
        legend=to_legend(legend),
        weights=_switch("weights", options.get("weights")),
        weight=to_weights(options.get("weight")),
        invert=bool(options.get("invert")),
        format=None if format is None else text("format", format),
        layer=None if layer is None else text("layer", layer),
        threshold=None if threshold is None else real("threshold", threshold),
        unknown_free=options.get("unknown") == "free",
        resolution=None if resolution is None else real("resolution", resolution),
        max_memory=memory(options.get("max_memory")),
    )


def _switch(name: str, value: object) -> bool:
    if value is None or isinstance(value, int):
        return bool(value)
    raise TypeError(f"{name} must be True or False here: Map() takes a second grid")
