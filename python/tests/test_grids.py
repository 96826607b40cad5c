"""Every way to give a grid, and every way to get it wrong."""

import array
import random
from collections import deque
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from helpers import EXAMPLE, run_python, snake_moves

import pivotpath as pp

RNG = np.random.default_rng(7)
WIDE = (RNG.random((9, 131)) < 0.3).astype(int)
TYPES = sorted({np.dtype(code).str for code in "?bBhHiIlLqQefdgFDG"} | {">i2", ">u8", ">f8"})


def test_minimum_moves_agrees_with_a_plain_search():
    rng = random.Random(1)
    answers = set()
    for _ in range(400):
        rows, cols, density = rng.randint(1, 12), rng.randint(1, 70), rng.choice([0, 0.03, 0.15])
        grid = [[int(rng.random() < density) for _ in range(cols)] for _ in range(rows)]
        answer = pp.minimum_moves(grid)
        assert (answer, type(answer)) == (snake_moves(grid), int), grid
        answers.add(answer)
    assert -1 in answers
    assert len(answers) > 50


@pytest.mark.parametrize("cell", [int, bool, float, complex, Decimal, Fraction, np.int8, np.bool_])
@pytest.mark.parametrize("sequence", [list, tuple, deque])
def test_any_sequences_of_any_numbers_are_a_grid(sequence, cell):
    grid = sequence(sequence(map(cell, row)) for row in EXAMPLE)
    assert pp.Grid(grid).tolist() == EXAMPLE


LETTERS = ["".join(".#"[cell] for cell in row) for row in EXAMPLE]


@pytest.mark.parametrize(
    "grid",
    [
        str(EXAMPLE),
        f"Input: grid = {EXAMPLE}",
        "\n".join(LETTERS),
        LETTERS,
        [row + "\r\n" for row in LETTERS],
        [list(row) for row in LETTERS],
        [[str(cell) for cell in row] for row in EXAMPLE],
        [bytes(row) for row in EXAMPLE],
        [array.array("d", row) for row in EXAMPLE],
        list(np.array(EXAMPLE)),
        np.array(EXAMPLE, object),
        np.array([list(row) for row in LETTERS]),
        np.ma.array(EXAMPLE),
        memoryview(np.array(EXAMPLE, np.uint8)),
        pd.DataFrame(EXAMPLE),
        pp.Grid(EXAMPLE),
        pp.Map(EXAMPLE),
    ],
    ids=lambda grid: type(grid).__name__,
)
def test_every_form_of_the_example_takes_eleven_moves(grid):
    assert pp.Grid(grid).tolist() == EXAMPLE
    assert pp.minimum_moves(grid) == pp.solve(grid).cost == 11


@pytest.mark.parametrize("dtype", TYPES)
def test_an_array_may_have_any_type_order_and_stride(dtype):
    cells = WIDE.astype(dtype)
    unaligned = np.frombuffer(b"\0" + cells.tobytes(), dtype, offset=1).reshape(cells.shape)
    repeated = np.broadcast_to(cells[0], (4, 131))
    for view in [cells, cells.T, cells[::-1, ::-2], cells[2:5, 3:99], unaligned, repeated]:
        assert pp.Grid(view).tolist() == (view == 1).astype(int).tolist()


def test_an_array_of_many_blocks_keeps_its_rows_in_order():
    cells = np.asfortranarray(RNG.random((700, 300)) < 0.5)
    assert np.array_equal(pp.Grid(cells), cells)
    faulty = cells.astype(np.int16)
    faulty[650, 7] = 256
    with pytest.raises(ValueError, match="row 650, column 7 holds 256,"):
        pp.Grid(faulty)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        ("i1", -1),
        ("u2", 257),
        ("i8", 1 << 32),
        ("f2", 0.5),
        ("f8", np.nan),
        ("f4", np.inf),
        ("D", 1j),
    ],
)
def test_another_value_in_an_array_is_named_with_its_place(dtype, value):
    cells = WIDE.astype(dtype)
    cells[4, 100] = value
    with pytest.raises(pp.Error) as caught:
        pp.minimum_moves(cells)
    assert f"row 4, column 100 holds {value}," in str(caught.value)


@pytest.mark.parametrize(
    ("grid", "kind", "message"),
    [
        ([], ValueError, "the grid is empty"),
        ([[]], ValueError, "the grid is empty"),
        ("", ValueError, "the input is empty"),
        (np.zeros((0, 3)), ValueError, "the grid is empty"),
        (np.zeros((3, 0)), ValueError, "the grid is empty"),
        ([[0, 0], [0]], ValueError, "row 1 has 1 cells, but the rows above it have 2"),
        ([[0], [0, 0]], ValueError, "row 1 has 2 cells"),
        (["..", "..."], ValueError, "^row 1 has 3 cells"),
        ([[0, 2]], ValueError, "row 0, column 1 holds 2,"),
        ([[0, 0], [-1, 0]], ValueError, "row 1, column 0 holds -1,"),
        ([[0, 10**5000]], ValueError, "row 0, column 1 holds"),
        ([[0, float("nan")]], ValueError, "row 0, column 1 holds nan,"),
        ([[0, Decimal("sNaN")]], ValueError, "row 0, column 1 holds sNaN,"),
        (["...", "..x"], ValueError, "^row 1, column 2: `x` is not a cell value"),
        ([list("..."), list("..x")], ValueError, "^row 1, column 2: `x` is not a cell value"),
        (["...", '.."'], ValueError, '^row 1, column 2: `"` is not a cell value'),
        (["2", "00", "00"], ValueError, "^row 0, column 0: `2`"),
        ("0 0\n0 7", ValueError, "^line 2, column 3: `7`.*legend='blocked=7'"),
        ([[0, None]], TypeError, "row 0, column 1 holds None,"),
        ([[0, "1"]], TypeError, "row 0, column 1 holds '1',"),
        ([[[0], [0]]], TypeError, r"row 0, column 0 holds \[0\],"),
        ([0, 0], TypeError, "row 0 is 0, but must be a list"),
        ([[0, 0], "00"], TypeError, "row 1 is '00'"),
        ([[0, 0], {0, 1}], TypeError, "row 1 is {0, 1}"),
        ({0: [0, 0]}, TypeError, "not dict"),
        (None, TypeError, "not NoneType"),
        (b"00\n00", TypeError, "parse"),
        (np.zeros(4), ValueError, r"shape \(4,\)"),
        (np.zeros((2, 2, 3)), ValueError, r"shape \(2, 2, 3\)"),
        (np.float64(0), ValueError, r"shape \(\)"),
        (np.zeros((2, 2), "m8[s]"), TypeError, "timedelta64"),
        (np.ma.masked_equal([[0, 0], [0, 1]], 1), ValueError, "row 1, column 1 is masked"),
        (np.broadcast_to(0, (1, 1 << 21)), ValueError, "past the limit"),
        (np.broadcast_to(0, (1 << 20, 1 << 20)), ValueError, "past the limit"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_grid_is_refused_with_its_place(grid, kind, message):
    for function in (pp.minimum_moves, pp.solve, pp.Grid):
        with pytest.raises(kind, match=message):
            function(grid)


def test_rows_of_one_letter_are_one_column():
    assert pp.Grid([".", "#", "."]).tolist() == [[0], [1], [0]]


def test_a_grid_is_a_value():
    rows = [[0, 1], [0, 0]]
    grid = pp.Grid(rows)
    rows[0][0] = 1
    assert {grid: "found"}[pp.Grid(".#\n..")] == "found"
    assert grid != pp.Grid(rows)
    assert [grid.is_blocked(cell) for cell in [(0, 0), (0, 1), (-1, 0)]] == [False, True, True]
    assert np.asarray(grid, np.float32).tolist() == [[0, 1], [0, 0]]


def test_a_map_keeps_marks_and_a_grid_does_not():
    level = ["SS..", ".GG."]
    assert pp.minimum_moves(level) == pp.minimum_moves(pp.Map(level)) == 2
    assert pp.minimum_moves(pp.Grid(level)) == 3


def test_a_pose_does_not_rest_on_cells_to_avoid():
    strip = [[0] * 4]
    assert pp.solve(pp.Map(strip, avoid={"standing": [(0, 1)]}), "bloxorz").cost == 2
    assert pp.solve(pp.Map(strip, avoid={"standing": [(0, 3)]}), "bloxorz") is None


def test_numpy_is_needed_only_for_a_cost_field():
    printed = run_python("""
        import sys
        sys.modules["numpy"] = None
        import pivotpath as pp
        report = pp.judge(pp.minimum_moves, count=3)
        print(pp.minimum_moves([[0.0, 0.0]]), pp.solve(["..", ".."]), bool(report))
        try:
            pp.cost_field([[0, 0]])
        except ImportError as error:
            print(error)
    """)
    assert printed == "0 down True\na field as an array needs numpy\n"
