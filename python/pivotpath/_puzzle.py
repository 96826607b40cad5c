"""A map, rules, a start and a goal."""

import json
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, final

from . import _native
from ._answers import Check, Explanation, Route, Tally
from ._arguments import cost, memory, text
from ._errors import Error
from ._grid import Grid, GridLike, Map, Weights, to_map
from ._places import Cell, Location, Placement
from ._query import Cells, Goals, Obstacles, Query, Start, native_query, to_placement
from ._range import Range
from ._rules import Cart, Piece, Rules, RulesLike, Vehicle, to_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def setting(
    grid: GridLike,
    rules: RulesLike,
    weights: Weights | None = None,
    invert: bool = False,
    max_memory: int | None = None,
    query: _native.Query | None = None,
) -> tuple[Map, Rules]:
    """Take a grid and rules. A cart's rules need the map; any others are needed to read it."""
    if isinstance(rules, Cart | Vehicle):
        found = to_map(grid, None, weights, max_memory, invert=bool(invert))
        if query is None or found.frame is None:
            return found, to_rules(rules, found.frame)
        settings = rules._settings(memory(max_memory))
        return found, Rules._of(settings.rules_for(found._inner, query))
    rules = to_rules(rules)
    return to_map(grid, rules._inner, weights, max_memory, invert=bool(invert)), rules


@final
class Puzzle:
    """What is solved, explained and drawn. It takes the arguments of `solve`.

    >>> puzzle = Puzzle([[0, 0, 0], [0, 0, 1], [0, 1, 1]], cover=(2, 0))
    >>> puzzle.solve().moves
    ['cw', 'down']
    >>> list(puzzle.legal_moves(puzzle.start))
    ['right', 'down', 'cw']
    """

    __slots__ = ("_asked", "_inner", "_map", "_max_memory", "_rules")
    _asked: tuple[RulesLike, _native.Query] | None
    _inner: _native.Puzzle
    _map: Map
    _max_memory: int
    _rules: Rules

    def __init__(
        self,
        grid: GridLike,
        rules: RulesLike = "snake",
        *,
        start: Start | None = None,
        goal: Goals | None = None,
        cover: Cells | None = None,
        weights: Weights | None = None,
        invert: bool = False,
        obstacles: Obstacles | None = None,
        nearest: bool = False,
        max_memory: int | None = None,
    ) -> None:
        query = native_query(
            Query(start, goal, cover), isinstance(rules, Cart | Vehicle), obstacles, nearest
        )
        map, made = setting(grid, rules, weights, invert, max_memory, query)
        most = memory(max_memory)
        self._set(_native.Puzzle(map._inner, made._inner, query, most), map, made, most)
        self._asked = rules, query

    @classmethod
    def _of(cls, map: Map, rules: Rules, query: _native.Query, max_memory: int) -> "Puzzle":
        inner = _native.Puzzle(map._inner, rules._inner, query, max_memory)
        return cls._around(inner, map, rules, max_memory)

    @classmethod
    def _around(cls, inner: _native.Puzzle, map: Map, rules: Rules, max_memory: int) -> "Puzzle":
        puzzle = cls.__new__(cls)
        puzzle._set(inner, map, rules, max_memory)
        return puzzle

    def _with(self, inner: _native.Puzzle) -> "Puzzle":
        """The puzzle with other ends."""
        return self._around(inner, self._map, self._rules, self._max_memory)

    def _set(self, inner: _native.Puzzle, map: Map, rules: Rules, max_memory: int) -> None:
        obstructed = inner.obstructed(map._inner)
        self._map = map if obstructed is None else Map._of(obstructed)
        self._inner, self._rules, self._max_memory = inner, rules, max_memory
        self._asked = None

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
        """Where the piece starts. It need not fit there."""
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
        most = cost("within", within)
        return Range._of(self._inner.range(most), self, most)

    def cost_field(
        self, within: float | None = None, *, by_centre: bool = False
    ) -> "NDArray[np.float64]":
        """The cost from the start to every placement, as `pivotpath.cost_field` gives it."""
        try:
            import numpy as np
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("a cost field needs numpy", name="numpy") from error

        shape = self.grid.rows, self.grid.cols, len(self._rules.poses)
        if 8 * shape[0] * shape[1] * shape[2] > self._max_memory:
            raise Error(
                f"the memory for the cost field is past the limit of {self._max_memory} bytes",
                "limit",
                "raise it with `max_memory`",
            )
        most = None if within in (None, float("inf")) else cost("within", within)
        return np.frombuffer(self._inner.cost_field(most, bool(by_centre)), np.float64).reshape(
            shape
        )

    def explain(self) -> Explanation:
        """Solve it. If there is no route, find how far the piece gets and what is in its way."""
        if self._asked is None:
            found = self._inner.explain()
        elif isinstance(self._asked[0], Piece | Cart | Vehicle):
            found = self._inner.explain(self._asked[0]._settings(), self._asked[1])
        else:
            found = self._inner.explain(_native.Settings(rules=self._rules._inner), self._asked[1])
        route, cell, nearest, repair = (
            found["route"],
            found["cell"],
            found["nearest"],
            found["repair"],
        )
        return Explanation(
            puzzle=self,
            route=route and Route._of(route, self),
            breakdown=[Tally(*tally) for tally in found["breakdown"]],
            unique=found["unique"],
            reason=found["reason"],
            cell=cell and Cell(*cell),
            reachable_placements=found["reachable_placements"],
            nearest=nearest and Placement(*nearest),
            repair=None if repair is None else [Cell(*each) for each in repair],
            repaired_cost=found["repaired_cost"],
            remedies=[
                (
                    {name: word or json.loads(number or "true") for name, word, number in options},
                    total,
                )
                for options, total in found["remedies"]
            ],
            _text=found["text"].rstrip("\n"),
            _drawn=found["picture"],
        )

    def check(self, moves: str | Iterable[str] | Route) -> Check:
        """Make the moves from the start, as `pivotpath.check` does."""
        if isinstance(moves, Route):
            moves = moves.moves
        if not isinstance(moves, str):
            moves = [text(f"moves[{index}]", move) for index, move in enumerate(moves)]
        found = self._inner.check(moves)
        return Check(
            verdict=found["verdict"],
            cost=found["cost"],
            optimum=found["optimum"],
            step=found["step"],
            cell=found["cell"] and Cell(*found["cell"]),
            _text=found["text"],
        )

    def fits(self, placement: tuple[int, int, str]) -> bool:
        """Whether the piece may rest here."""
        return self._inner.fits(to_placement(placement))

    def legal_moves(self, placement: tuple[int, int, str]) -> dict[str, Placement]:
        """The moves that can be made from a placement, by name, each with where it leads."""
        moves = self._inner.legal_moves(to_placement(placement))
        return {name: Placement(*after) for name, after in moves}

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

    def __getstate__(self) -> tuple[Map, Rules, int, bytes]:
        return self._map, self._rules, self._max_memory, self._inner.store()

    def __setstate__(self, state: tuple[Map, Rules, int, bytes]) -> None:
        self._map, self._rules, self._max_memory, stored = state
        self._asked = None
        self._inner = _native.Puzzle.restore(
            stored, self._map._inner, self._rules._inner, self._max_memory
        )
