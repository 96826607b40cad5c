"""Places on a grid and in the world."""

from dataclasses import dataclass
from typing import NamedTuple

from ._arguments import real


class Cell(NamedTuple):
    """A row and a column, from 0 at the top left."""

    row: int
    col: int


class Placement(NamedTuple):
    """The name of a pose, and the cell at the top left of its bounding box."""

    row: int
    col: int
    pose: str


class Point(NamedTuple):
    """A point of the world, in metres. y runs up."""

    x: float
    y: float


class Location(NamedTuple):
    """A point of the world in metres, and degrees anticlockwise from the x axis."""

    x: float
    y: float
    yaw: float


@dataclass(frozen=True)
class Frame:
    """Where a grid lies in the world.

    Attributes:
        resolution: Metres a cell.
        origin: The grid's lower-left corner, and the direction of its rows.
    """

    resolution: float
    origin: Location = Location(0.0, 0.0, 0.0)  # noqa: RUF009 (a tuple cannot change)


def frame_parts(frame: Frame) -> tuple[float, tuple[float, float, float]]:
    """Take a frame apart for the native module."""
    if not isinstance(frame, Frame):
        raise TypeError(f"a frame must be a Frame, not {type(frame).__name__}")
    x, y, yaw = (real("the origin", part) for part in Location(*frame.origin))
    return real("the resolution", frame.resolution), (x, y, yaw)
