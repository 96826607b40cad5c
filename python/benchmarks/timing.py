"""Timing contenders in turn, and printing tables."""

import time
from collections.abc import Callable, Sequence

ROUNDS = 7
# A quick contender is repeated for this many seconds in a round.
SLICE = 0.02
# A slow one sits out further rounds once it has had this many.
BUDGET = 1.5


def race(contenders: Sequence[Callable[[], int]]) -> tuple[list[float], int]:
    """The seconds that each takes at its best, and the answer, which all must agree on."""
    best, spent = [float("inf")] * len(contenders), [0.0] * len(contenders)
    answers = set()
    for _ in range(ROUNDS):
        for index, contender in enumerate(contenders):
            if spent[index] > BUDGET:
                continue
            began, runs, elapsed = time.perf_counter(), 0, 0.0
            while elapsed < SLICE:
                answers.add(contender())
                runs, elapsed = runs + 1, time.perf_counter() - began
            best[index] = min(best[index], elapsed / runs)
            spent[index] += elapsed
    if len(answers) != 1:
        raise SystemExit(f"the contenders disagree: {answers}")
    return best, answers.pop()


def heading(title: str, *columns: str) -> None:
    """Begin a table."""
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(*cells: object) -> None:
    """Print a row of a table."""
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(seconds: float) -> str:
    """Write a time in a unit that suits it."""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def against(seconds: float, ours: float) -> str:
    """Write a time, and how many times ours it is."""
    return f"{duration(seconds)} ({seconds / ours:.{int(seconds < 100 * ours)}f}x)"
