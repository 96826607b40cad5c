"""Whatever stands for a grid, as a native map."""

import os
from collections.abc import Sequence
from typing import Any

from . import _cells, _native
from ._errors import Error, in_file, warn
from ._request import Request


def native_map(source: Any, request: Request, reads: bool) -> _native.Map | _native.Grid:  # noqa: ANN401
    """Convert or read `source`.

    Unless the request `reads` its values in some way, 0 and 1 take a quick way to a plain grid.
    """
    if not reads and (grid := _native.Grid.from_lists(source)):
        return grid
    if isinstance(source, str):
        return _from_text(source, request)
    if isinstance(source, os.PathLike):
        return read_file(os.fsdecode(source), request.setup())
    if isinstance(source, memoryview):
        source = source.tolist()
    elif hasattr(source, "__array__"):
        array = _cells.to_array(source)
        if array.dtype.kind not in "OU":
            return _from_numbers(array, request) if reads else _cells.from_array(array)
        source = array.tolist()
    if isinstance(source, bytes | bytearray):
        raise TypeError("a grid cannot be bytes: parse() reads the bytes of a file")
    if not isinstance(source, Sequence):
        raise TypeError(
            "a grid must be a list of rows, an array, text, a path, a Grid or a Map, "
            f"not {type(source).__name__}"
        )
    if source and all(map(_is_letters, source)):
        rows = [row if isinstance(row, str) else "".join(row) for row in source]
        return _only_map(_native.Reader.of_rows(rows, request.setup()))
    return _from_numbers(source, request) if reads else _cells.from_rows(source)


def read_file(path: str, setup: _native.Setup) -> _native.Map:
    """Read the one map in a file."""
    with in_file(path):
        found, notes = _native.Reader.open(path, setup).only_map()
    warn(notes, path)
    return found


def read_bytes(data: bytes, setup: _native.Setup) -> _native.Map:
    """Read the one map in the bytes of a file."""
    return _only_map(_native.Reader.of(data, setup))


def to_bytes(data: object) -> bytes:
    """Take text or bytes."""
    if isinstance(data, str):
        return data.encode(errors="backslashreplace")
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"only text or bytes can be parsed, not {type(data).__name__}")
    return bytes(data)


def _only_map(reader: _native.Reader) -> _native.Map:
    found, notes = reader.only_map()
    warn(notes)
    return found


def _from_numbers(rows: Any, request: Request) -> _native.Map:  # noqa: ANN401
    floats, cols = _cells.to_floats(rows, request.options.get("max_memory", _native.MEMORY))
    return _only_map(_native.Reader.of_numbers(floats, cols, request.setup()))


def _from_text(text: str, request: Request) -> _native.Map:
    try:
        return read_bytes(to_bytes(text), request.setup())
    except Error as error:
        if os.path.isfile(text):
            error.help = "a string is the grid's own text: give a pathlib.Path, or call read()"
        raise


def _is_letters(row: object) -> bool:
    if isinstance(row, list | tuple):
        return bool(row) and all(isinstance(cell, str) and len(cell) == 1 for cell in row)
    return isinstance(row, str)
