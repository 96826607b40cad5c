"""Many queries of one map, which may change between them."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, final, overload

from . import _forms as forms
from . import _native
from ._answers import Route
from ._arguments import real, shown, whole
from ._cells import is_sequence
from ._errors import Error, in_file, warn
from ._flow import FlowField
from ._forms import Goals, Start, Starts
from ._grid import GridLike, Map, Weights, to_map
from ._puzzle import Puzzle
from ._query import Query, to_cell, to_cells
from ._range import Range
from ._request import Options, Request, native_query, to_options
from ._rules import Rules, RulesLike, is_vehicle, to_request

Queries: TypeAlias = Iterable[Query | tuple[Start, Goals] | Sequence[int]] | str | os.PathLike[str]

_COLUMNS = ["start_row", "start_col", "goal_row", "goal_col"]


@final
class Planner:
    """A map and rules, ready for many queries from many threads. Its arguments are `solve`'s.

    Its map can be edited. An edit waits for the queries that are running.

    >>> planner = Planner([[0] * 9] * 9, "king")
    >>> planner.cost(goal=(3, 4))
    4
    >>> planner.cost_each([((0, 0), (0, 8)), ((5, 5), (4, 4))])
    [8, 1]
    """

    __slots__ = ("_in_metres", "_inner", "_known", "_obstacles", "_options", "_rules")
    # The map after so many edits, which the routes that were found on it share.
    _known: tuple[int, Map] | None
    _obstacles: list[tuple[int, int]]

    def __init__(
        self,
        grid: GridLike,
        rules: RulesLike | None = None,
        *,
        weights: Weights | None = None,
        invert: bool = False,
        # Generated keywords: limits
        max_memory: int | None = None,
        # End.
    ) -> None:
        request = replace(to_request(rules, {**locals(), "weights": None}), for_any_query=True)
        self._build(to_map(grid, request, weights), request.setup(), is_vehicle(rules))
        self._options = request.options

    def _build(self, map: Map, setup: _native.Setup, in_metres: bool) -> None:
        self._inner, self._known = _native.Planner(map._inner, setup), (0, map)
        self._rules, self._in_metres = Rules._of(self._inner.rules()), in_metres
        self._obstacles = []

    @property
    def map(self) -> Map:
        """The map as it is now. Later edits do not change it."""
        return self._map(self._inner.snapshot())

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    def prepare(self) -> None:
        """Work out components and landmarks, once, after which queries are much faster.

        That takes about as long as 40 whole cost fields, and 40 bytes a placement. A batch
        does it by itself if it has queries enough to repay that. A pickle does not keep it.
        """
        self._inner.prepare()

    def set_blocked(self, cell: tuple[int, int], blocked: bool = True) -> None:
        """Block or free a cell. Answers stay exact, also after `prepare`.

        Freeing a cell that was blocked at that time undoes the preparation.
        """
        self._known = None
        self._inner.set_blocked(to_cell("the cell", cell), bool(blocked))

    def set_weight(self, cell: tuple[int, int], weight: float) -> None:
        """Give a cell a weight from 0 to 1,000,000. It counts whenever the cell is free."""
        self._known, exact = None, real("the weight", weight)
        rounded = self._inner.set_weight(to_cell("the cell", cell), exact)
        if not math.isclose(rounded, exact):
            warn(["a weight was rounded to three decimal places"])

    def set_obstacles(self, cells: forms.Obstacles) -> None:
        """Block these cells for every query, in place of the last such set.

        A query with `ignore_own=True` passes over those under its start.
        """
        obstacles = to_cells("an obstacle", cells)
        self._inner.set_obstacles(obstacles)
        self._obstacles = obstacles

    def puzzle(
        self,
        start: Starts | None = None,
        goal: Goals | None = None,
        *,
        # Generated keywords: ends query -start -goal -nearest
        cover: forms.Cells | None = None,
        obstacles: forms.Obstacles | None = None,
        ignore_own: bool = False,
        after: forms.Names | None = None,
        within: float | None = None,
        # End.
    ) -> Puzzle:
        """A query on the map as it is now, to `explain` it or ask for `fits` and `legal_moves`."""
        options = self._query(locals())
        inner, snapshot = self._inner.puzzle(native_query(options))
        warn(inner.notes())
        return self._puzzle(inner, snapshot, options)

    def solve(
        self,
        start: Starts | None = None,
        goal: Goals | None = None,
        *,
        # Generated keywords: ends query -start -goal
        cover: forms.Cells | None = None,
        obstacles: forms.Obstacles | None = None,
        ignore_own: bool = False,
        after: forms.Names | None = None,
        nearest: bool = False,
        within: float | None = None,
        # End.
    ) -> Route | None:
        """A cheapest route, or None if there is none."""
        options = self._query(locals())
        (inner, route), snapshot = self._inner.solve(native_query(options))
        warn(inner.notes())
        return route and Route._of(route, self._puzzle(inner, snapshot, options))

    def cost(
        self,
        start: Starts | None = None,
        goal: Goals | None = None,
        *,
        # Generated keywords: ends query -start -goal
        cover: forms.Cells | None = None,
        obstacles: forms.Obstacles | None = None,
        ignore_own: bool = False,
        after: forms.Names | None = None,
        nearest: bool = False,
        within: float | None = None,
        # End.
    ) -> float | None:
        """The cost of a cheapest route, or None if there is none."""
        options = self._query(locals())
        query = native_query(options)
        if "from" in options or "to" in options:
            warn(self._inner.puzzle(query)[0].notes())
        return self._inner.cost(query)

    def range(
        self,
        start: Starts | None = None,
        *,
        within: float,
        # Generated keywords: query -nearest -within
        obstacles: forms.Obstacles | None = None,
        ignore_own: bool = False,
        after: forms.Names | None = None,
        # End.
    ) -> Range:
        """The placements that cost at most `within` from the start, with the routes to them."""
        options = self._query({**locals(), "within": real("within", within)})
        found, snapshot = self._inner.range(native_query(options))
        puzzle = self._puzzle(found.puzzle(), snapshot, options)
        warn(puzzle.notes)
        return Range._of(found, puzzle, within)

    def flow_field(
        self,
        goal: Goals | None = None,
        *,
        # Generated keywords: ends query -start -goal -nearest -after -ignore_own
        cover: forms.Cells | None = None,
        obstacles: forms.Obstacles | None = None,
        within: float | None = None,
        # End.
    ) -> FlowField:
        """For every placement, the cost to the goals and the next move."""
        options = self._query(locals())
        (inner, field), snapshot = self._inner.flow_field(native_query(options))
        warn(inner.notes())
        return FlowField._of(field, self._puzzle(inner, snapshot, options))

    @overload
    def cost_matrix(
        self,
        stations: Mapping[str, Start] | forms.FilePath,
        *,
        within: float | None = ...,
        threads: int | None = ...,
    ) -> dict[str, dict[str, float | None]]: ...

    @overload
    def cost_matrix(
        self, stations: Sequence[Start], *, within: float | None = ..., threads: int | None = ...
    ) -> list[list[float | None]]: ...

    def cost_matrix(
        self,
        stations: Sequence[Start] | Mapping[str, Start] | forms.FilePath,
        *,
        within: float | None = None,
        threads: int | None = None,
    ) -> list[list[float | None]] | dict[str, dict[str, float | None]]:
        """For each station, the cost to each, or None.

        Args:
            stations: Places, each written as a start. For a result by name, give a dictionary, or
                the path of a CSV file with the columns `name,row,col` or `name,x,y,yaw`.
            within: Look no further than this cost.
            threads: How many to answer at once. The default is one for each core.
        """
        if isinstance(stations, str | os.PathLike):
            with in_file(os.fsdecode(stations)):
                query, names = self._inner.read_stations(stations)
            query = native_query(self._query({"within": within}), query)
        elif isinstance(stations, Mapping):
            query = native_query(self._query({"start": [*stations.values()], "within": within}))
            names = [*stations]
        else:
            query = native_query(self._query({"start": stations, "within": within}))
            return self._inner.cost_matrix(query, _threads(threads))
        rows = zip(names, self._inner.cost_matrix(query, _threads(threads)), strict=True)
        return {name: dict(zip(names, row, strict=True)) for name, row in rows}

    def solve_each(
        self, queries: Queries, *, nearest: bool = False, threads: int | None = None
    ) -> list[Route | None]:
        """The route of each query, in order. A bad query is named before any is answered.

        Args:
            queries: Each is `(start, goal)`, a `Query`, or the four numbers `start_row, start_col,
                goal_row, goal_col`, as in an array or a table. Or a `.scen` or CSV file's path.
            nearest: As for `solve`, in every query.
            threads: How many to answer at once. The default is one for each core.
        """
        return self._routes(self._checked(queries, nearest), threads)

    def solve_named(
        self, path: str | os.PathLike[str], *, nearest: bool = False, threads: int | None = None
    ) -> list[tuple[str | None, Route | None]]:
        """As `solve_each` for a CSV file, with the `name` that it gives each query, if any."""
        queries, names = self._read(path, nearest)
        return list(zip(names, self._routes(queries, threads), strict=True))

    def _read(
        self, path: str | os.PathLike[str], nearest: bool
    ) -> tuple[list[_native.Query], list[str | None]]:
        with in_file(os.fsdecode(path)):
            queries, names, notes = self._inner.read_queries(path)
        warn(notes, os.fsdecode(path))
        return [native_query({"nearest": bool(nearest)}, query) for query in queries], names

    def _routes(self, checked: list[_native.Query], threads: int | None) -> list[Route | None]:
        solved, snapshot = self._inner.solve_each(checked, _threads(threads))
        # A route that arrives needs no request to be explained.
        return [
            route and Route._of(route, self._puzzle(inner, snapshot, None))
            for inner, route in solved
        ]

    def cost_each(
        self, queries: Queries, *, nearest: bool = False, threads: int | None = None
    ) -> list[float | None]:
        """As `solve_each`, for the costs alone."""
        return self._inner.cost_each(self._checked(queries, nearest), _threads(threads))

    def _map(self, snapshot: tuple[int, _native.Map]) -> Map:
        (edits, inner), known = snapshot, self._known
        if known is None or known[0] != edits:
            known = self._known = edits, Map._of(inner)
        return known[1]

    def _query(self, keywords: dict[str, Any]) -> Options:
        return to_options(keywords, in_metres=self._in_metres)

    def _puzzle(
        self, inner: _native.Puzzle, snapshot: tuple[int, _native.Map], query: Options | None
    ) -> Puzzle:
        options = None if query is None else {**self._options, **query}
        if options is not None and self._obstacles:
            options["obstacles"] = [*self._obstacles, *options.get("obstacles", ())]
        return Puzzle._of(inner, self._map(snapshot), self._rules, options)

    def _checked(self, queries: Queries, nearest: bool) -> list[_native.Query]:
        if isinstance(queries, str | os.PathLike):
            return self._read(queries, nearest)[0]
        checked: list[_native.Query] = []
        notes: list[str] = []
        for index, query in enumerate(_rows(queries)):
            try:
                checked.append(
                    native_query(self._query({**_to_query(query)._asdict(), "nearest": nearest}))
                )
                own = self._inner.puzzle(checked[-1])[0].notes()
                notes = notes or [f"query {index}: {note}" for note in own]
            except Error as error:
                raise Error(f"query {index}: {error.message}", error.kind, error.help) from None
            except TypeError as error:
                raise TypeError(f"query {index}: {error}") from None
        # Only those of the first query that has any, which stand for the rest.
        warn(notes)
        return checked

    def __repr__(self) -> str:
        return f"<Planner {self.map.grid.rows}x{self.map.grid.cols}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self.map, self._rules, self._options, self._in_metres, self._obstacles

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        map, rules, options, in_metres, *obstacles = state
        # Formats 1 and 2 have only the memory limit.
        self._options = {"max_memory": options} if isinstance(options, int) else options
        self._build(map, Request(self._options, rules._inner).setup(), in_metres)
        self.set_obstacles(obstacles[0] if obstacles else ())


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
