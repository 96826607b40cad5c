"""The forms in which Python writes those options that are more than a plain value."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, TypedDict

from ._places import Location, Point

Start: TypeAlias = tuple[int, int] | tuple[int, int, str] | Location
Starts: TypeAlias = Start | Sequence[Start]
Goal: TypeAlias = Start | Point
Goals: TypeAlias = Goal | Sequence[Goal]
Cells: TypeAlias = tuple[int, int] | Sequence[tuple[int, int]]
Obstacles: TypeAlias = Iterable[tuple[int, int]]
Corners: TypeAlias = Sequence[Sequence[float]] | str
FilePath: TypeAlias = str | os.PathLike[str]
Legend: TypeAlias = str | Mapping[str, str | float | Sequence[str | float]]
ValueWeights: TypeAlias = Mapping[str, float] | Mapping[int, float] | Mapping[str | int, float]
Names: TypeAlias = str | Sequence[str]


class Tile(TypedDict, total=False):
    """What the cells of one letter do. The keys are those of a level file."""

    closed: bool
    weight: float
    avoid: Names
    enter: Names
    leave: Names
    open: str
    close: str
    toggle: str
    collect: bool
    goto: str
    then: str
    when: Names


Tiles: TypeAlias = Mapping[str, Tile]
