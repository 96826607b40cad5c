"""What a puzzle answers: a route, an explanation, or a check of somebody's moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NoReturn, final

from . import _native
from ._drawn import _Drawn
from ._places import Cell, Location, Placement, Point

if TYPE_CHECKING:
    from ._puzzle import Puzzle


@dataclass(frozen=True)
class Leg:
    """A stretch of a vehicle's route. It prints as a direction, such as "forward 3.2 m".

    Attributes:
        way: Which way it goes, as its driver sees it.
        distance: The metres that it travels.
        turn: The degrees that its heading changes by, anticlockwise.
        end: Where it is afterwards.
    """

    way: Literal["forward", "back", "left", "right", "carry", "turn"]
    distance: float
    turn: float
    end: Location
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Clearance:
    """The tightest spot of a vehicle's route.

    Attributes:
        distance: The least distance in metres between the vehicle and a blocked cell.
        location: Where the vehicle is then.
        obstacle: The blocked point that it is nearest to.
    """

    distance: float
    location: Location
    obstacle: Point


@final
class Route(_Drawn):
    """A cheapest route. It prints as the names of its moves."""

    _inner: _native.Route
    _puzzle: "Puzzle"

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a Route comes from solve()")

    @classmethod
    def _of(cls, inner: _native.Route, puzzle: "Puzzle") -> "Route":
        route = cls.__new__(cls)
        route._inner, route._puzzle = inner, puzzle
        return route

    @property
    def puzzle(self) -> "Puzzle":
        """The puzzle that it solves."""
        return self._puzzle

    @property
    def cost(self) -> float:
        """The sum of the moves' costs: an `int` where it is whole."""
        return self._inner.cost()

    @property
    def arrived(self) -> bool:
        """Whether it ends at a goal. Only with `nearest` may it end elsewhere."""
        return self._inner.arrived()

    @cached_property
    def moves(self) -> list[str]:
        """The names of the moves, in order. There are none if the start is a goal."""
        return self._inner.moves()

    @cached_property
    def path(self) -> list[Placement]:
        """The placements from the start to the goal: one more than there are moves."""
        poses = self._puzzle.rules.poses
        return [Placement(row, col, poses[pose]) for row, col, pose in self._inner.path()]

    @cached_property
    def locations(self) -> list[Location] | None:
        """Where a cart's centre is at each placement of the path. None for any other piece."""
        found = self._inner.locations()
        return None if found is None else [Location(*parts) for parts in found]

    @cached_property
    def trace(self) -> list[Location] | None:
        """A vehicle's true motion, in steps of at most a cell. None for any other piece."""
        found = self._inner.trace()
        return None if found is None else [Location(*parts) for parts in found]

    @cached_property
    def legs(self) -> list[Leg] | None:
        """A vehicle's route as directions. None for any other piece."""
        found = self._inner.legs()
        if found is None:
            return None
        return [Leg(way, far, turn, Location(*end), words) for way, far, turn, end, words in found]

    @cached_property
    def clearance(self) -> Clearance | None:
        """Where a vehicle comes nearest to a blocked cell. None for any other piece."""
        found = self._inner.clearance(self._puzzle._inner)
        return found and Clearance(found[0], Location(*found[1]), Point(*found[2]))

    @property
    def margin(self) -> float | None:
        """The margin that `margin="max"` found, or None if it was not asked for."""
        return self._inner.margin()

    def _picture(self) -> _native.Picture:
        return self._inner.picture(self._puzzle._inner)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return (self._inner, self._puzzle) == (other._inner, other._puzzle)

    def __hash__(self) -> int:
        return hash(self._inner.store())

    def __str__(self) -> str:
        return " ".join(self._inner.moves())

    def __repr__(self) -> str:
        moves = self._inner.moves()
        shown = moves if len(moves) <= 12 else [*moves[:6], "...", *moves[-3:]]
        return f"<Route of cost {self.cost}: {' '.join(shown) or 'no moves'}>"

    def __getstate__(self) -> tuple["Puzzle", bytes]:
        return self._puzzle, self._inner.store()

    def __setstate__(self, state: tuple["Puzzle", bytes]) -> None:
        self._puzzle, stored = state
        self._inner = _native.Route.restore(stored, self._puzzle._inner)


@dataclass(frozen=True)
class Tally:
    """What the moves of one name add to a route."""

    name: str
    count: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class Explanation(_Drawn):
    """An answer, and what a person needs in order to believe it. It prints as a few lines.

    Attributes:
        puzzle: The puzzle that is explained.
        route: A cheapest route, or None.
        breakdown: The route's cost by the names of its moves, dearest first.
        unique: Whether the route is the only cheapest one. None without one, and on a large grid.
        reason: Why there is no route. This and all below are None if there is one.
        cell: The cell in the way of the start or the goal, if there is one to name.
        reachable_placements: How many placements the piece can reach.
        nearest: The one of them that is nearest to a goal.
        repair: Blocked cells whose removal opens a route, or None if none helps. None of them can
            be spared, though a smaller set may exist elsewhere.
        repaired_cost: The cost once they are free.
        remedies: Changes that find a route with every wall left standing, each with its cost, such
            as `({"turn": "ends"}, 7)`.
    """

    puzzle: "Puzzle" = field(repr=False)
    route: Route | None
    breakdown: list[Tally]
    unique: bool | None = field(default=None, compare=False)
    reason: Literal["start-blocked", "goal-blocked", "no-route"] | None
    cell: Cell | None
    reachable_placements: int | None
    nearest: Placement | None
    repair: list[Cell] | None
    repaired_cost: float | None
    remedies: Sequence[tuple[dict[str, str | float], float]] = field(default=(), compare=False)
    _text: str = field(repr=False, compare=False)
    _drawn: _native.Picture | None = field(repr=False, compare=False)

    def _picture(self) -> _native.Picture:
        return self._drawn or self.puzzle._inner.explain()["picture"]

    def __str__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, object]:
        """Leave out the picture, which is worked out again if it is asked for."""
        return {**vars(self), "_drawn": None}


@dataclass(frozen=True, kw_only=True)
class Check:
    """What became of a list of moves. It is true if they are optimal, and prints as one line.

    Attributes:
        verdict: Whether they are "optimal", "longer" than need be, "unfinished" or "illegal".
        cost: The cost of the moves, up to the first illegal one.
        optimum: The cost of a cheapest route, or None if there is no route.
        step: The index of the first illegal move, or None.
        cell: The cell in the way of that move, if there is one to name.
    """

    verdict: Literal["optimal", "longer", "unfinished", "illegal"]
    cost: float
    optimum: float | None
    step: int | None
    cell: Cell | None
    _text: str = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "optimal"

    def __str__(self) -> str:
        return self._text
