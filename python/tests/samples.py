"""A pickle of every type, which must open in every later version.

Run this file to store those that are new. It never drops or rewrites one.
"""

import pickle
from pathlib import Path

import pytest

import pivotpath as pp

STORED = Path(__file__).with_name("stored")


def _snapped(map, vehicle, start, goal):
    with pytest.warns(pp.NoteWarning, match="snaps"):
        return pp.solve(map, vehicle, start=start, goal=goal)


def samples():
    """A value of every type, by the name of its pickle."""
    level = pp.parse("X..E..O\n......#", rules="bloxorz", resolution=0.5)
    cart = pp.Cart(1.2, 0.4, headings=4, drive="any", turn_cost=0.75, margin=0.01)
    frame = pp.Frame(0.5, pp.Location(-1, 2, 0))
    hall = pp.Map([[0] * 9] * 7, frame=frame)
    trip = _snapped(hall, cart, pp.Location(0.3, 3.7, 80), pp.Point(2, 3.7))
    report = pp.judge(lambda grid: -2)
    error = pp.Error("a cause", "rules", "a remedy")
    error.file, error.line, error.column = "mine.toml", 2, 3
    values = [
        cart,
        error,
        frame,
        level,
        report,
        report.fault,
        trip,
        pp.Cell(1, 2),
        pp.Grid([[0, 1] * 35, [1, 0] * 35]),
        pp.Location(1.5, -2, 90),
        pp.Move("cw", "east", "south", (0, 1), 1.5),
        pp.Piece("##/#.", pivot=(0, 0), turn="ends", drive="axis", turn_cost=2),
        pp.Placement(1, 2, "east"),
        pp.Planner(["...", ".#.", "..."], "king"),
        pp.Point(1.5, -2),
        pp.Puzzle(level, "bloxorz", cover=(1, 4)),
        pp.Query((0, 0), [(1, 1, "any")], (2, 2)),
        pp.Puzzle(level, "bloxorz").range(2),
        pp.Rules.preset("bloxorz"),
        pp.Tally("down", 2, 2),
        pp.check(["...", "#.."], "down"),
        pp.explain("..#.."),
    ]
    return (
        {type(value).__name__: value for value in values}
        | _second_format()
        | _vehicles()
        | _third_format()
        | _levels()
        | _fourth_format()
    )


def _second_format():
    """Weights, obstacles and `nearest`, which the first format cannot hold."""
    planner = pp.Planner(["S..#.", "...#G"], "point")
    planner.set_weight((0, 1), 2.5)
    planner.set_weight((1, 2), 0)
    route = planner.solve(obstacles=[(1, 0)], nearest=True)
    values = [planner, planner.map, route, route.puzzle]
    return {f"{type(value).__name__}-2": value for value in values}


def _vehicles() -> dict[str, object]:
    """An outline, curved moves and a greatest margin, which the first format cannot hold."""
    room = pp.Map([[0] * 9] * 9, frame=pp.Frame(0.5))
    wedge = ((0.6, 0), (-0.2, 0.3), (-0.2, -0.3))
    vehicle = pp.Vehicle(
        footprint=wedge, turn_radius=1, headings=4, reverse_cost=2, margin="max", drive="axis"
    )
    route = _snapped(room, vehicle, pp.Location(1.2, 1.2, 0), pp.Location(2.7, 2.2, 90))
    return {
        "Vehicle": vehicle,
        "Route-vehicle": route,
        "Leg": route.legs[-1],
        "Clearance": route.clearance,
    }


def _third_format():
    """A puzzle's request, the map that coarser cells were made of, and a route at any angle."""
    row = [1] * 12 + [0] * 15 + [1] * 13
    hall = pp.Map([[0] * 40] * 30 + [row] + [[0] * 40] * 29, frame=pp.Frame(0.05), cell=0.1)
    cart = pp.Cart(1.2, 0.74, headings=4)
    puzzle = pp.Puzzle(hall, cart, start=pp.Location(0.95, 0.75, 90), goal=pp.Point(0.95, 2.25))
    ends = pp.Location(0.9, 0.7, 80), pp.Point(0.95, 2.25)
    route = pp.solve(hall, pp.Cart(0.6, 0.4, prefer_margin=0), start=ends[0], goal=ends[1])
    wide = pp.explain(hall, pp.Cart(1.2, 1.1), start=ends[0], goal=ends[1])
    return {
        "Map-3": hall,
        "Puzzle-3": puzzle,
        "Planner-3": pp.Planner(hall, cart),
        "Route-3": route,
        "Narrows": wide.narrows,
    }


def _levels() -> dict[str, object]:
    """Tiles, in another state than their first."""
    tiles: dict[str, pp.Tile] = {"D": {"closed": True}, "k": {"open": "D", "collect": True}}
    game = pp.Puzzle(pp.Map(["k.S.Dk"], tiles=tiles), "point").after("left left")
    cause = pp.explain(pp.Map(["SDkG"], tiles=tiles), "point").causes[0]
    return {"Route-level-3": game.solve(), "Cause": cause}


def _fourth_format():
    """Several starts, a cap, and obstacles that a planner keeps."""
    planner = pp.Planner(["S..#.", "....G"], "domino")
    planner.set_obstacles([(0, 0), (0, 2)])
    return {
        "Planner-4": planner,
        "Route-4": planner.solve(start=[(0, 0), (1, 0, "any")], within=9),
        "Route-own-4": planner.solve(ignore_own=True),
        "FlowField": planner.flow_field(),
    }


if __name__ == "__main__":
    for name, value in samples().items():
        if not (path := STORED / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(value, protocol=4))
