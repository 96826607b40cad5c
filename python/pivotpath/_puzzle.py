"""A map, rules, a start and a goal."""

import json
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, final

from . import _forms as forms
from . import _native
from ._answers import Check, Explanation, Route
from ._arguments import bound, text
from ._drawn import _Drawn
from ._errors import warn
from ._fields import decoded_fields
from ._flow import FlowField, to_field
from ._grid import Grid, GridLike, Map, Weights, to_map
from ._places import Cell, Location, Placement
from ._query import to_placement
from ._range import Range
from ._request import Options, Request
from ._results import CheckFields, FindingsFields
from ._rules import Rules, RulesLike, to_request

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@final
class Puzzle(_Drawn):
    """What is solved, explained and drawn. It takes the arguments of `solve`.

    Its own picture shows no answer.

    >>> puzzle = Puzzle([[0, 0, 0], [0, 0, 1], [0, 1, 1]], cover=(2, 0))
    >>> puzzle.solve().moves
    ['cw', 'down']
    >>> list(puzzle.legal_moves(puzzle.start))
    ['right', 'down', 'cw']
    """

    __slots__ = ("_inner", "_map", "_rules", "_source")
    _inner: _native.Puzzle
    _map: Map
    _rules: Rules
    # Its request, and the map as it was given. Pickles of formats 1 and 2 have none.
    _source: tuple[Options, Map] | None

    def __init__(
        self,
        grid: GridLike,
        rules: RulesLike | None = None,
        *,
        # Generated keywords: ends query limits
        start: forms.Starts | None = None,
        goal: forms.Goals | None = None,
        cover: forms.Cells | None = None,
        obstacles: forms.Obstacles | None = None,
        ignore_own: bool = False,
        after: forms.Names | None = None,
        nearest: bool = False,
        within: float | None = None,
        max_memory: int | None = None,
        # End.
        weights: Weights | None = None,
        invert: bool = False,
    ) -> None:
        self._ask(locals())

    @classmethod
    def _asked(cls, arguments: dict[str, Any]) -> "Puzzle":
        """From the arguments of `solve` or its like."""
        puzzle = cls.__new__(cls)
        puzzle._ask(arguments)
        return puzzle

    def _ask(self, arguments: dict[str, Any]) -> None:
        rules = arguments["rules"]
        request = to_request(rules, {**arguments, "weights": None})
        map = to_map(arguments["grid"], request, arguments.get("weights"))
        inner = request.setup().puzzle(map._inner)
        own = rules if isinstance(rules, Rules) else Rules._of(inner.rules())
        self._set(inner, map, own, request.options)
        warn(self.notes)

    @classmethod
    def _of(
        cls, inner: _native.Puzzle, map: Map, rules: Rules, options: Options | None
    ) -> "Puzzle":
        puzzle = cls.__new__(cls)
        puzzle._set(inner, map, rules, options)
        return puzzle

    def _set(self, inner: _native.Puzzle, map: Map, rules: Rules, options: Options | None) -> None:
        changed = inner.changed_map(map._inner)
        self._map = map if changed is None else Map._of(changed)
        self._inner, self._rules = inner, rules
        self._source = None if options is None else (options, map)

    @property
    def map(self) -> Map:
        """The map, on which the obstacles are blocked."""
        return self._map

    @property
    def grid(self) -> Grid:
        """The map's grid."""
        return self._map.grid

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    @property
    def start(self) -> Placement:
        """Where the piece starts, or the first of several starts. It need not fit there."""
        return Placement(*self._inner.start())

    @property
    def goals(self) -> list[Placement]:
        """Every placement that counts as the goal. The piece need not fit there."""
        return [Placement(*goal) for goal in self._inner.goals()]

    @property
    def notes(self) -> list[str]:
        """How the start and the goal were taken, such as how far a cart's were snapped."""
        return self._inner.notes()

    def solve(self) -> Route | None:
        """A cheapest route, or None if there is none."""
        route = self._inner.solve()
        return route and Route._of(route, self)

    def cost(self) -> float | None:
        """The cost of a cheapest route, or None. For the snake this is quicker than `solve`."""
        return self._inner.cost()

    def count(self, *, all: bool = False) -> int:
        """The number of cheapest routes, or of all routes, as `pivotpath.count` gives it."""
        # By itself, `int` refuses a text of more than 4,300 digits.
        return int(Decimal(self._inner.count(bool(all))))

    def range(self, within: float) -> Range:
        """The placements that cost at most this much from the start, with the routes to them."""
        return Range._of(self._inner.range(bound(within)), self, within)

    def cost_field(
        self, within: float | None = None, *, by_centre: bool = False
    ) -> "NDArray[np.float64]":
        """The cost from the start to every placement, as `pivotpath.cost_field` gives it."""
        return to_field(self._inner.cost_field(bound(within), bool(by_centre)), "f8", self)

    def flow_field(self) -> FlowField:
        """For every placement, the cost to the goals and the next move."""
        return FlowField._of(self._inner.flow_field(), self)

    def explain(self) -> Explanation:
        """Solve it. If there is no route, find how far the piece gets and what is in its way."""
        route, fields, words, picture = self._inner.explain(self._native_source())
        found = json.loads(fields)
        return Explanation(
            **decoded_fields(FindingsFields, found),
            puzzle=self,
            route=route and Route._of(route, self),
            reason=found.get("reason"),
            cell=found.get("cell") and Cell(**found["cell"]),
            _text=words,
            _drawn=picture,
        )

    def _native_source(self) -> tuple[_native.Setup, _native.Map] | None:
        if self._source is None:
            return None
        (options, map), mask = self._source, None
        if map._origin is not None:
            map, cell, mask = map._origin
            options = {**options, "cell": cell}
        return Request(options, self._rules._inner, mask and mask._inner).setup(), map._inner

    def check(self, moves: str | Iterable[str] | Route) -> Check:
        """Make the moves from the start, as `pivotpath.check` does."""
        if isinstance(moves, Route):
            moves = moves.moves
        if not isinstance(moves, str):
            moves = [text(f"moves[{index}]", move) for index, move in enumerate(moves)]
        fields, words = self._inner.check(moves)
        return Check(**decoded_fields(CheckFields, json.loads(fields)), _text=words)

    def fits(self, placement: tuple[int, int, str]) -> bool:
        """Whether the piece may rest here."""
        return self._inner.fits(to_placement(placement))

    def legal_moves(self, placement: tuple[int, int, str]) -> dict[str, Placement]:
        """The moves that can be made from a placement, by name, each with where it leads."""
        moves = self._inner.legal_moves(to_placement(placement))
        return {name: Placement(*after) for name, after in moves}

    def after(self, moves: str | Iterable[str]) -> "Puzzle":
        """What is left after these moves, with a level's tiles as they leave them.

        Raises:
            Error: A move is illegal. The message says why.
        """
        names = moves.split() if isinstance(moves, str) else [text("a move", it) for it in moves]
        left = Puzzle._of(self._inner.after(names), self._map, self._rules, None)
        if self._source is not None:
            options, map = self._source
            left._source = {**options, "after": [*options.get("after", []), *names]}, map
        return left

    @property
    def solved(self) -> bool:
        """Whether the piece is at a goal already, with nothing left to collect."""
        return self._inner.is_solved()

    def _picture(self) -> _native.Picture:
        return self._inner.picture()

    def locate(self, placement: tuple[int, int, str]) -> Location | None:
        """Where a cart's centre is in the world at a placement. None for any other piece."""
        found = self._inner.locate(to_placement(placement))
        return found and Location(*found)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._map, self._rules, self.start))

    def __repr__(self) -> str:
        return f"<Puzzle {self.grid.rows}x{self.grid.cols} from {tuple(self.start)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._map, self._rules, self._inner.max_memory(), self._inner.store(), self._source

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._map, self._rules, max_memory, stored, *source = state
        self._source = source[0] if source else None
        self._inner = _native.Puzzle.restore(
            stored, self._map._inner, self._rules._inner, max_memory
        )
