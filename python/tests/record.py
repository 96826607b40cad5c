"""What must stay compatible: the public API, and a pickle of every type.

Run this file to record what is new. It never drops or rewrites anything.
"""

import dataclasses
import inspect
import pickle
from pathlib import Path

import pivotpath as pp

API = Path(__file__).with_name("api.txt")
STORED = Path(__file__).with_name("stored")
SPECIAL = {"__array__", "__bool__", "__str__", "_repr_svg_"}
# Programs are given these, and do not make them.
NEVER_MADE = {
    pp.Clearance,
    pp.Leg,
    pp.Range,
    pp.Check,
    pp.Explanation,
    pp.Fault,
    pp.NoteWarning,
    pp.Report,
    pp.Route,
    pp.Rules,
}


def api():
    """One line for each thing that a program may rely on."""
    lines = set()
    for name in pp.__all__:
        item = getattr(pp, name)
        lines.add(name)
        if inspect.isfunction(item):
            lines.update(_parameters(name, item))
        elif inspect.isclass(item):
            lines.update(_members(name, item))
    return lines


def _members(name, kind):
    if kind is pp.ReadOptions:
        yield from (f"{name}[{key!r}]" for key in kind.__annotations__)
        return
    yield from (
        f"{name} is {base.__name__}"
        for base in kind.__mro__
        if base.__module__ == "builtins" and base is not object
    )
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else []
    yield from (f"{name}.{field.name}" for field in fields if not field.name.startswith("_"))
    own = [base for base in kind.__mro__ if base.__module__.startswith("pivotpath")]
    for member in {member for base in own for member in vars(base)}:
        if member in SPECIAL or not member.startswith("_"):
            yield f"{name}.{member}"
            if member not in SPECIAL and inspect.isfunction(getattr(kind, member)):
                yield from _parameters(f"{name}.{member}", getattr(kind, member))
    if kind is pp.Error:
        yield from (f"{name}.{member}" for member in vars(kind("")))
    elif kind not in NEVER_MADE:
        yield from _parameters(name, kind)


def _parameters(name, function):
    """The required parameters share a line, so that to add one is a break."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    yield f"{name}({', '.join(p.name for p in required)})"
    for position, p in enumerate(parameters):
        if p.kind == p.VAR_KEYWORD:
            yield f"{name}(**{p.name})"
        elif p not in required:
            yield f"{name}({'*' if p.kind == p.KEYWORD_ONLY else position}, {p.name}={p.default!r})"


def samples():
    """A value of every type, by the name of its pickle."""
    level = pp.parse("X..E..O\n......#", rules="bloxorz", resolution=0.5)
    cart = pp.Cart(1.2, 0.4, headings=4, drive="any", turn_cost=0.75, margin=0.01)
    frame = pp.Frame(0.5, pp.Location(-1, 2, 0))
    hall = pp.Map([[0] * 9] * 7, frame=frame)
    trip = pp.solve(hall, cart, start=pp.Location(0.3, 3.7, 80), goal=pp.Point(2, 3.7))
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
    return {type(value).__name__: value for value in values} | _second_format() | _vehicles()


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
    vehicle = pp.Vehicle(footprint=wedge, turn_radius=1, headings=4, reverse_cost=2, margin="max")
    route = pp.solve(room, vehicle, start=pp.Location(1.2, 1.2, 0), goal=pp.Location(2.7, 2.2, 90))
    return {
        "Vehicle": vehicle,
        "Route-vehicle": route,
        "Leg": route.legs[-1],
        "Clearance": route.clearance,
    }


if __name__ == "__main__":
    recorded = API.read_text().splitlines() if API.exists() else []
    API.write_text("".join(f"{line}\n" for line in sorted(api().union(recorded))))
    for name, value in samples().items():
        if not (path := STORED / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(value, protocol=4))
