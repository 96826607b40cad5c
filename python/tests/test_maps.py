"""Tiled maps, other cells, keep-out masks, stations and milder remedies."""

import json
from pathlib import Path

import pytest
from helpers import WORKSHOP

import pivotpath as pp


def test_a_layer_of_a_tiled_map_is_chosen_by_name() -> None:
    layers = [
        {"type": "tilelayer", "name": name, "width": 2, "height": 1, "data": data}
        for name, data in [("ground", [1, 1]), ("walls", [0, 9])]
    ]
    level = json.dumps({"width": 2, "height": 1, "layers": layers})
    assert pp.parse(level, layer="walls").grid.tolist() == [[0, 1]]
    with pytest.raises(pp.Error, match="layer='walls'"):
        pp.parse(level)


def test_a_map_is_resampled_and_a_mask_laid_over_it() -> None:
    mask = pp.Map([[1]], frame=pp.Frame(0.5, pp.Location(0, 0.5, 0)))
    plan = pp.Map([[0, 1]], frame=pp.Frame(1), cell=0.5, keep_out=mask)
    assert plan.grid.tolist() == [[1, 0, 1, 1], [0, 0, 1, 1]]
    assert plan == pp.parse("[[0, 1]]", resolution=1, cell=0.5, keep_out=mask)
    walls = pp.read(WORKSHOP)
    empty = [[0] * walls.grid.cols] * walls.grid.rows
    assert pp.Map(empty, frame=walls.frame, keep_out=WORKSHOP).grid == walls.grid


def test_stations_are_answered_with_their_names(tmp_path: Path) -> None:
    path = tmp_path / "stations.csv"
    path.write_text(
        "name,from_x,from_y,from_yaw,to_x,to_y\ndock,0.5,0.5,0,1.5,0.5\n,0.5,0.5,0,3.5,0.5"
    )
    planner = pp.Planner(pp.Map([[0, 0, 1, 0]], frame=pp.Frame(1)), pp.Cart(1, 1))
    assert planner.cost_each(path) == [1, None]
    named = [(name, route and route.cost) for name, route in planner.solve_named(path)]
    assert named == [("dock", 1), (None, None)]


def test_an_explanation_names_a_milder_remedy_and_the_likely_cause() -> None:
    corridor = pp.explain("#..G\n#.##\nS.##", pp.Piece("#", drive="forward"))
    assert corridor.remedies == [({"turn": "ends"}, 7), ({"drive": "any"}, 5)]
    assert "With turn='ends' there is a route" in str(corridor)
    assert "rules='point'" in str(pp.explain("S..\n##.\nG.."))
