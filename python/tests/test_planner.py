"""Many queries of one map."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import pivotpath as pp

GRID = pp.generate(24, density=0.15, seed=2)
ROWS = np.random.default_rng(1).integers(0, 23, (300, 4))
PAIRS = [((a, b), (c, d)) for a, b, c, d in ROWS.tolist()]
COSTS = [pp.Puzzle(GRID, "domino", start=start, goal=goal).cost() for start, goal in PAIRS]


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_a_batch_answers_in_order(threads):
    assert None in COSTS
    assert len(set(COSTS)) > 20
    planner = pp.Planner(GRID, "domino")
    assert planner.cost_each(PAIRS, threads=threads) == COSTS
    routes = planner.solve_each(PAIRS, threads=threads)
    assert [route and route.cost for route in routes] == COSTS
    assert all(route.puzzle.check(route) for route in routes if route)


def test_a_batch_comes_in_any_form(tmp_path):
    path = tmp_path / "queries.csv"
    np.savetxt(path, ROWS, "%d", ",")
    planner = pp.Planner(GRID, "domino")
    for queries in [ROWS, ROWS.reshape(-1, 2, 2), (pp.Query(*p) for p in PAIRS), path, str(path)]:
        assert planner.cost_each(queries) == COSTS
    assert planner.solve_each([]) == []


def test_a_tables_columns_are_taken_by_name():
    names = ["goal_row", "goal_col", "start_row", "start_col"]
    table = pd.DataFrame([[0, 2, 0, 0]], columns=names)
    assert pp.Planner(["...."]).cost_each(table) == [2]


def test_threads_share_a_prepared_planner():
    planner = pp.Planner(GRID, "domino")
    planner.prepare()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: planner.cost(*pair), PAIRS)) == COSTS


def test_a_query_may_cover_a_cell():
    planner = pp.Planner(["...", "..."])
    assert planner.solve(cover=(0, 2)) == planner.solve_each([pp.Query(cover=(0, 2))])[0]
    assert planner.cost(cover=(0, 2)) == 1


@pytest.mark.parametrize(
    ("query", "kind", "message"),
    [
        (((0, 0), (99, 0)), pp.Error, "query 1: the goal 99,0 is outside"),
        ((0, 0, 1), TypeError, "query 1: a query must be"),
        ((0, 0), TypeError, "query 1: start must be"),
    ],
)
def test_a_bad_query_is_named_by_its_index(query, kind, message):
    with pytest.raises(kind, match=message):
        pp.Planner(GRID).cost_each([PAIRS[0], query])


def test_a_bad_line_is_named_by_its_file(tmp_path):
    (tmp_path / "queries.csv").write_text("0,0,1,1\n0,0,1,x\n")
    with pytest.raises(pp.Error, match=r"queries\.csv: line 2"):
        pp.Planner(GRID).cost_each(tmp_path / "queries.csv")
