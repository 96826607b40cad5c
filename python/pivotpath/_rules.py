"""Poses and moves: what a piece is and what it may do."""

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NoReturn, TypeAlias, final

from . import _native
from ._arguments import cost, real, shown, text, whole
from ._errors import Error, in_file
from ._places import Cell, Frame, frame_parts
from ._query import to_placement

Drive: TypeAlias = Literal["any", "axis", "forward", "free"]

_TURN, _PIECE_DRIVE, _TURN_COST = _native.Settings.of_a_piece()
_HEADINGS, _CART_DRIVE, _MARGIN = _native.Settings.of_a_cart()


@dataclass(frozen=True)
class Move:
    """A way from one pose to another, or to the same one elsewhere.

    Attributes:
        name: In a given pose, one name is one move.
        from_pose: The pose before.
        to_pose: The pose after.
        offset: The rows and columns by which the placement shifts.
        cost: What it costs.
    """

    name: str
    from_pose: str
    to_pose: str
    offset: tuple[int, int]
    cost: float


@final
class Rules:
    """Poses and moves, validated once.

    They come from a preset, a rule file, a `Piece`, a `Cart` or a `Vehicle`.

    >>> Rules.preset("snake").poses
    ('horizontal', 'vertical')
    """

    __slots__ = ("_inner",)
    _inner: _native.Rules

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("call Rules.preset(), Rules.read() or Rules.from_toml()")

    @classmethod
    def _of(cls, inner: _native.Rules) -> "Rules":
        rules = cls.__new__(cls)
        rules._inner = inner
        return rules

    @staticmethod
    def preset(name: str) -> "Rules":
        """The preset of this name."""
        return _preset(text("a preset's name", name))

    @staticmethod
    def preset_names() -> list[str]:
        """The names of the presets."""
        return _native.Rules.preset_names()

    @staticmethod
    def preset_toml(name: str) -> str:
        """The rule file of the preset of this name."""
        return _native.Rules.preset_toml(name)

    @staticmethod
    def from_toml(toml: str) -> "Rules":
        """The rules in the text of a rule file."""
        return Rules._of(_native.Rules.from_toml(toml))

    @staticmethod
    def read(path: str | os.PathLike[str]) -> "Rules":
        """The rules in a rule file."""
        with in_file(os.fsdecode(path)):
            return Rules._of(_native.Rules.read(path))

    @property
    def description(self) -> str | None:
        """What the rules are, in a line."""
        return self._inner.description()

    @property
    def poses(self) -> tuple[str, ...]:
        """The names of the poses, in the order of a cost field's last axis."""
        return tuple(self._inner.poses())

    @property
    def start_pose(self) -> str:
        """The pose that the piece starts in, unless a start or marks say otherwise."""
        return self._inner.end_poses()[0]

    @property
    def goal_pose(self) -> str | None:
        """The pose that the piece must end in, or None for any."""
        return self._inner.end_poses()[1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves. A move for every pose is here once for each."""
        return tuple(Move(*parts) for parts in self._inner.moves())

    def cells(self, placement: tuple[int, int, str]) -> list[Cell]:
        """The cells under the piece, in reading order."""
        return [Cell(*cell) for cell in self._inner.cells(to_placement(placement))]

    def needs(self, placement: tuple[int, int, str], move: str) -> list[Cell]:
        """The cells that must be free to make the named move: those landed on, then the others."""
        at = to_placement(placement)
        cells = self._inner.needs(at, move)
        if cells is None:
            raise Error(f"the pose {at[2]} has no move {shown(move)}")
        return [Cell(*cell) for cell in cells]

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.poses)

    def __repr__(self) -> str:
        return f"<Rules: {self.description or ', '.join(self.poses)}>"

    def __getstate__(self) -> bytes:
        return self._inner.store()

    def __setstate__(self, state: bytes) -> None:
        self._inner = _native.Rules.restore(state)


@dataclass(frozen=True)
class Piece:
    """A rigid piece that slides and makes quarter turns. It can stand wherever rules are wanted.

    Its poses are "east" (as drawn), "south", "west" and "north". It starts "east", and may end in
    any. Its moves are "right", "down", "left", "up", "cw" and "ccw".

    Attributes:
        shape: "2x3" (rows by columns), or a drawing such as "##./.##".
        pivot: The row and column that it turns about, where 0, 0 is the centre of the drawing's
            top-left cell: two whole numbers or two halves. The default is the centre.
        turn: What a turn needs free: every cell "swept", only its "ends", or "none" for no turns.
        drive: Whether it slides "any" way, along its "axis", or only "forward".
        turn_cost: The cost of a quarter turn, to nine decimal places. A slide costs 1.
    """

    shape: str
    _: KW_ONLY
    pivot: tuple[float, float] | None = None
    turn: Literal["swept", "ends", "none"] = _TURN
    drive: Drive = _PIECE_DRIVE
    turn_cost: float = _TURN_COST

    def rules(self) -> Rules:
        """The rules of this piece."""
        return Rules._of(self._settings().rules(None))

    def _settings(self) -> _native.Settings:
        pivot = None if self.pivot is None else [real("the pivot", part) for part in self.pivot]
        if pivot is not None and len(pivot) != 2:
            raise TypeError(f"the pivot must be (row, col), not {shown(self.pivot)}")
        return _native.Settings(
            piece=text("the shape", self.shape),
            pivot=pivot and tuple(pivot),
            turn=text("turn", self.turn),
            drive=text("drive", self.drive),
            turn_cost=cost("turn_cost", self.turn_cost),
        )


@dataclass(frozen=True)
class Cart:
    """A rectangle that drives along lattice directions, and turns on the spot about its centre.

    It can stand for rules on a map that has a frame. A route costs the metres driven plus the
    turns, and at no instant does the rectangle enter a blocked cell. For other shapes and ways of
    driving, see `Vehicle`.

    Attributes:
        length: Metres.
        width: Metres.
        headings: How many ways it can face.
        drive: Whether it drives along its "axis", only "forward", or "any" way.
        turn_cost: The cost of 90 degrees. The default is the distance that a corner travels.
        margin: Metres to keep clear on every side.
    """

    length: float
    width: float
    _: KW_ONLY
    headings: Literal[4, 8, 16] = _HEADINGS
    drive: Drive = _CART_DRIVE
    turn_cost: float | None = None
    margin: float = _MARGIN

    def rules(self, frame: Frame) -> Rules:
        """The rules of this cart on maps of the frame's resolution."""
        return Rules._of(self._settings().rules(frame_parts(frame)))

    def _settings(self, max_memory: int | None = None) -> _native.Settings:
        return Vehicle(
            cart=(self.length, self.width),
            headings=self.headings,
            drive=self.drive,
            turn_cost=self.turn_cost,
            margin=self.margin,
        )._settings(max_memory)


@dataclass(frozen=True, kw_only=True)
class Vehicle:
    """A shape in metres, which is one of `cart`, `footprint` and `radius`, and the way it moves.

    It can stand for rules on a map that has a frame. By default it moves as a `Cart` does. At no
    instant of a route, along arcs too, does the shape enter a blocked cell.

    Attributes:
        cart: The length and width of a rectangle that turns about its centre.
        footprint: The corners of a polygon, convex or not, or their text as Nav2 writes it: x is
            forward, y is left, and it turns about 0, 0.
        radius: That of a disc.
        turn_radius: It drives straight or along arcs no tighter than this, and cannot turn on the
            spot.
        lattice: The path of a Nav2 lattice file, whose moves it makes.
        drive: As for a cart; or "free" if it is carried, and slides any way whatever its heading.
        headings: 4, 8 or 16, or if it is carried any multiple of 4 up to 64. The default is 8, or
            16 if it is carried or has a turning radius.
        reverse_cost: Driving backwards costs this many times its length. The default is 1.
        turn_cost: The cost of 90 degrees on the spot. The default is the distance that its
            farthest point travels.
        margin: Metres to keep clear on every side, or "max" for the most whole centimetres that
            leave a route.
    """

    cart: tuple[float, float] | None = None
    footprint: Sequence[Sequence[float]] | str | None = None
    radius: float | None = None
    turn_radius: float | None = None
    lattice: str | os.PathLike[str] | None = None
    drive: Drive = _CART_DRIVE
    headings: int | None = None
    reverse_cost: float | None = None
    turn_cost: float | None = None
    margin: float | Literal["max"] = _MARGIN

    def rules(self, frame: Frame) -> Rules:
        """The rules of this vehicle on maps of the frame's resolution."""
        return Rules._of(self._settings().rules(frame_parts(frame)))

    def _settings(self, max_memory: int | None = None) -> _native.Settings:
        if self.cart is None and self.footprint is None and self.radius is None:
            raise TypeError("a Vehicle needs a `cart`, a `footprint` or a `radius`")
        checks: dict[str, Callable[[str, Any], object]] = {
            "cart": _pair,
            "footprint": _corners,
            "radius": real,
            "turn_radius": real,
            "headings": lambda name, value: whole(name, value, 4, 64),
            "reverse_cost": cost,
            "turn_cost": cost,
        }
        given = {name: getattr(self, name) for name in checks if getattr(self, name) is not None}
        settings = functools.partial(
            _native.Settings,
            **{name: checks[name](name, value) for name, value in given.items()},
            drive=text("drive", self.drive),
            margin="max" if self.margin == "max" else repr(real("the margin", self.margin)),
            max_memory=max_memory,
        )
        if self.lattice is None:
            return settings()
        # What is wrong with the other arguments must not be laid at the file's door.
        settings()
        with in_file(os.fsdecode(self.lattice)):
            return settings(lattice=self.lattice)


def _pair(name: str, value: Any) -> tuple[float, float]:  # noqa: ANN401
    parts = list(value) if isinstance(value, Iterable) else []
    if len(parts) != 2:
        raise TypeError(f"{name} must be two numbers, not {shown(value)}")
    return real(f"each part of {name}", parts[0]), real(f"each part of {name}", parts[1])


def _corners(name: str, value: Any) -> str | list[tuple[float, float]]:  # noqa: ANN401
    if isinstance(value, str):
        return value
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of points, not {shown(value)}")
    return [_pair(f"a point of the {name}", point) for point in value]


RulesLike: TypeAlias = Rules | Piece | Cart | Vehicle | str | os.PathLike[str]
"""Rules, a piece, a vehicle, the name of a preset, or the path of a rule file."""


@functools.cache
def _preset(name: str) -> Rules:
    return Rules.from_toml(Rules.preset_toml(name))


def to_rules(rules: RulesLike, frame: Frame | None = None) -> Rules:
    """Take anything that stands for rules. A string is a preset before it is a path."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Piece):
        return rules.rules()
    if isinstance(rules, Cart | Vehicle):
        if frame is None:
            raise Error(
                "a cart needs the size of a cell",
                "rules",
                "give a ROS map, a map with a `resolution` or a `frame`, or cart.rules(frame)",
            )
        return rules.rules(frame)
    if isinstance(rules, str) and not _native.Rules.is_file(rules):
        return _preset(rules)
    if isinstance(rules, str | os.PathLike):
        return Rules.read(rules)
    raise TypeError(
        f"rules must be a preset's name, a path, Rules, a Piece or a Cart, not {shown(rules)}"
    )
