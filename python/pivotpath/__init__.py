"""The fewest moves for a rigid piece that slides and turns on a grid.

One call answers LeetCode 1210, in which a two-cell snake goes right, goes down and rotates from
the top-left corner to the bottom-right one. Another gives the route, for any piece.

>>> import pivotpath
>>> pivotpath.minimum_moves([[0, 0, 0], [1, 0, 0]])
2
>>> pivotpath.solve(["S#.", "..G"], "king").cost
2

Cells are always `row, col`, from 0 at the top left. That there is no route is an answer, and not
an error.
"""

from . import _native
from ._answers import Check, Clearance, Explanation, Leg, Route
from ._errors import Error, NoteWarning
from ._flow import FlowField
from ._forms import Tile
from ._functions import check, cost_field, count, explain, minimum_moves, solve
from ._generate import generate, generate_level
from ._grid import Grid, GridLike, Map
from ._judge import Fault, Report, judge
from ._places import Cell, Frame, Location, Placement, Point
from ._planner import Planner
from ._puzzle import Puzzle
from ._query import Query
from ._range import Range
from ._read import ReadOptions, parse, read, read_all
from ._results import Cause, Narrows, Tally
from ._rules import Cart, Move, Piece, Rules, RulesLike, Vehicle

__version__: str = _native.VERSION

__all__ = [
    "Cart",
    "Cause",
    "Cell",
    "Check",
    "Clearance",
    "Error",
    "Explanation",
    "Fault",
    "FlowField",
    "Frame",
    "Grid",
    "GridLike",
    "Leg",
    "Location",
    "Map",
    "Move",
    "Narrows",
    "NoteWarning",
    "Piece",
    "Placement",
    "Planner",
    "Point",
    "Puzzle",
    "Query",
    "Range",
    "ReadOptions",
    "Report",
    "Route",
    "Rules",
    "RulesLike",
    "Tally",
    "Tile",
    "Vehicle",
    "check",
    "cost_field",
    "count",
    "explain",
    "generate",
    "generate_level",
    "judge",
    "minimum_moves",
    "parse",
    "read",
    "read_all",
    "solve",
]

# A pickle names its classes by module, and must outlive the layout of the private ones.
for _name in __all__:
    if not _name.endswith("Like"):
        globals()[_name].__module__ = __name__
