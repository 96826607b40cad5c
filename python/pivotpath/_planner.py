"""Many queries of one map."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, final

from . import _native
from ._answers import Route
from ._arguments import memory, shown, whole
from ._cells import is_sequence
from ._errors import Error, in_file
from ._grid import GridLike, Map
from ._puzzle import Puzzle, setting
from ._query import Cells, Goals, Query, Start, native_query
from ._rules import Cart, Rules, RulesLike

Queries: TypeAlias = Iterable[Query | tuple[Start, Goals] | Sequence[int]] | str | os.PathLike[str]

_COLUMNS = ["start_row", "start_col", "goal_row", "goal_col"]


@final
class Planner:
    """A map and rules, ready for many queries from many threads. Its arguments are `solve`'s.

    >>> planner = Planner([[0] * 9] * 9, "king")
    >>> planner.cost(goal=(3, 4))
    4
    >>> planner.cost_each([((0, 0), (0, 8)), ((5, 5), (4, 4))])
    [8, 1]
    """

    __slots__ = ("_inner", "_is_cart", "_map", "_max_memory", "_rules")

    def __init__(
        self, grid: GridLike, rules: RulesLike = "snake", *, max_memory: int | None = None
    ) -> None:
        self.__setstate__((*setting(grid, rules), memory(max_memory), isinstance(rules, Cart)))

    @property
    def map(self) -> Map:
        """The map."""
        return self._map

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    def prepare(self) -> None:
        """Work out components and landmarks, once, after which queries are much faster.

        That takes about as long as flooding the map 20 times, and 40 bytes a placement. A batch
        does it by itself if it has queries enough to repay that. A pickle does not keep it.
        """
        self._inner.prepare()

    def solve(
        self, start: Start | None = None, goal: Goals | None = None, *, cover: Cells | None = None
    ) -> Route | None:
        """A cheapest route, or None if there is none."""
        query = native_query(Query(start, goal, cover), self._is_cart)
        route = self._inner.solve(query)
        return route and Route._of(route, self._puzzle(query))

    def cost(
        self, start: Start | None = None, goal: Goals | None = None, *, cover: Cells | None = None
    ) -> float | None:
        """The cost of a cheapest route, or None if there is none."""
        return self._inner.cost(native_query(Query(start, goal, cover), self._is_cart))

    def solve_each(self, queries: Queries, *, threads: int | None = None) -> list[Route | None]:
        """The route of each query, in order. A bad query is named before any is answered.

        Args:
            queries: Each is `(start, goal)`, a `Query`, or the four numbers `start_row, start_col,
                goal_row, goal_col`, as in an array or a table. Or a `.scen` or CSV file's path.
            threads: How many to answer at once. The default is one for each core.
        """
        checked = self._checked(queries)
        routes = self._inner.solve_each(checked, _threads(threads))
        return [
            route and Route._of(route, self._puzzle(query))
            for route, query in zip(routes, checked, strict=True)
        ]

    def cost_each(self, queries: Queries, *, threads: int | None = None) -> list[float | None]:
        """As `solve_each`, for the costs alone."""
        return self._inner.cost_each(self._checked(queries), _threads(threads))

    def _puzzle(self, query: _native.Query) -> Puzzle:
        return Puzzle._of(self._map, self._rules, query, self._max_memory)

    def _checked(self, queries: Queries) -> list[_native.Query]:
        if isinstance(queries, str | os.PathLike):
            with in_file(os.fsdecode(queries)):
                return self._inner.read_queries(queries)
        checked = []
        for index, query in enumerate(_rows(queries)):
            try:
                checked.append(native_query(_to_query(query), self._is_cart))
                self._puzzle(checked[-1])
            except Error as error:
                raise Error(f"query {index}: {error.message}", error.kind, error.help) from None
            except TypeError as error:
                raise TypeError(f"query {index}: {error}") from None
        return checked

    def __repr__(self) -> str:
        return f"<Planner {self._map.grid.rows}x{self._map.grid.cols}>"

    def __getstate__(self) -> tuple[Map, Rules, int, bool]:
        return self._map, self._rules, self._max_memory, self._is_cart

    def __setstate__(self, state: tuple[Map, Rules, int, bool]) -> None:
        self._map, self._rules, self._max_memory, self._is_cart = state
        self._inner = _native.Planner(self._map._inner, self._rules._inner, self._max_memory)


def _rows(queries: Any) -> Any:  # noqa: ANN401
    """The rows of an array or a table, or anything else as it is."""
    if set(getattr(queries, "columns", ())) == set(_COLUMNS):
        queries = queries[_COLUMNS]
    return queries.__array__().tolist() if hasattr(queries, "__array__") else queries


def _to_query(query: Any) -> Query:  # noqa: ANN401
    if isinstance(query, Query):
        return query
    match list(query) if is_sequence(query) else None:
        case [start, goal]:
            return Query(start, goal)
        case [start_row, start_col, goal_row, goal_col]:
            return Query((start_row, start_col), (goal_row, goal_col))
    raise TypeError(f"a query must be (start, goal), four numbers or a Query, not {shown(query)}")


def _threads(threads: int | None) -> int:
    return 0 if threads is None else whole("threads", threads, 1, 1024)
