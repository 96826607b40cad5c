"""Many units and many stations."""

import math
import pickle

import numpy as np
import pytest

import pivotpath as pp

MUD = pp.Map(["....~...", ".##.~.#.", "....~...", "........"], weight={"~": 4})


def test_a_flow_field_has_the_cost_of_each_route_to_its_goal():
    planner = pp.Planner(MUD, "domino")
    field = planner.flow_field(cover=(0, 7))
    assert field.costs.shape == field.moves.shape == (4, 8, 2)
    for (row, col, pose), cost in np.ndenumerate(field.costs):
        at = row, col, planner.rules.poses[pose]
        assert (
            field.cost(at) == planner.cost(at, cover=(0, 7)) == (None if cost == math.inf else cost)
        )
        step, index = field.next(at), field.moves[row, col, pose]
        assert (step and step[0]) == (field.move_names[index] if index >= 0 else None)
    route = field.route_from((0, 0))
    assert route.path[1] == field.next((0, 0))[1]
    assert pp.check(MUD, route, "domino", cover=(0, 7)).verdict == "optimal"
    assert pickle.loads(pickle.dumps(route)).svg() == route.svg()
    assert field.cost((-1, 0)) is None
    with pytest.raises(pp.Error, match="flat"):
        field.next((0, 0, "flat"))


def test_the_cheapest_start_counts_and_nothing_past_the_bound():
    route = pp.solve(MUD, "point", start=[(0, 0), (3, 5), (1, 1)], goal=(0, 7))
    assert (route.path[0], route.cost) == ((3, 5, "point"), 5)
    assert pickle.loads(pickle.dumps(route)) == route
    assert pp.solve(MUD, "domino", start=(0, 0, "any"), goal=(1, 0, "vertical")).cost == 1
    planner = pp.Planner(MUD, "point")
    costs = [planner.cost((3, 5), (0, 7), within=most) for most in (4.9, 5, math.inf)]
    assert costs == [None, 5, 5]
    near = planner.solve((3, 5), (0, 7), within=2, nearest=True)
    assert near.cost == 2
    assert near.path[-1][:2] in [(1, 5), (2, 6)]
    assert len(planner.range((0, 0), within=math.inf)) == 29
    assert planner.flow_field((0, 7), within=1).cost((0, 5)) is None


def test_units_share_a_set_of_obstacles():
    planner = pp.Planner(["...", "..."], "point")
    for cells in [(0, 0), (0, 1)], np.array([[0, 0], [0, 1]]), {pp.Cell(0, 0), pp.Cell(0, 1)}:
        assert planner.cost((0, 0), (0, 2), obstacles=cells) is None
        assert planner.cost((0, 0), (0, 2), obstacles=cells, ignore_own=True) == 4
    planner.set_obstacles([(0, 0), (0, 1)])
    for kept in planner, pickle.loads(pickle.dumps(planner)):
        assert kept.cost((0, 0), (0, 2), ignore_own=True) == 4
    assert not planner.map.grid.is_blocked((0, 1))
    with pytest.raises(TypeError, match="argwhere"):
        planner.set_obstacles(np.eye(2, dtype=bool))
    planner.set_obstacles([])
    assert planner.cost((0, 0), (0, 2)) == 2


def test_a_matrix_is_by_position_or_by_name(tmp_path):
    planner, stations = pp.Planner(MUD, "point"), [(0, 0), (0, 4), (1, 1)]
    assert planner.cost_matrix(stations) == [[0, 7, None], [4, 0, None], [None] * 3]
    file = tmp_path / "stations.csv"
    file.write_text("name,row,col\ndock,0,0\nbog,0,4\n")
    expected = {"dock": {"dock": 0, "bog": None}, "bog": {"dock": 4, "bog": 0}}
    assert planner.cost_matrix(file, within=6) == expected
    assert planner.cost_matrix({"dock": (0, 0), "bog": (0, 4)}, within=6) == expected
