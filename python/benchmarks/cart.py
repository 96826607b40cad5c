"""A cart across a ROS map: the command beside python-tcod on the same moves, as whole processes."""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from timing import against, duration, heading, row

import pivotpath
from pivotpath import Location, Map, Placement, Puzzle, Rules

LENGTH, WIDTH = 1.2, 0.6
ROUNDS = 3
# A child's peak memory counts its parent's, so each is started by a parent that is small.
LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


class Run(NamedTuple):
    """What a process printed, and what it took."""

    seconds: float
    mebibytes: float
    cost: float


def run(command: list[str], given: str = "") -> Run:
    """Run a command that prints a cost."""
    launch = [sys.executable, "-IS", "-c", LAUNCHER, *command]
    done = subprocess.run(launch, input=given, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    cost, seconds, mebibytes = map(float, done.stdout.split())
    return Run(seconds, mebibytes, cost)


def trips(plan: Map, rules: Rules) -> dict[str, tuple[Placement, Placement]]:
    """Both diagonals of the area that the cart can reach from the middle, and its longest trip."""
    rows, cols = plan.grid.rows, plan.grid.cols
    empty = Puzzle(plan, rules)
    spots = [(r, c, rules.start_pose) for r in range(0, rows, 16) for c in range(0, cols, 16)]
    spots.sort(key=lambda spot: math.hypot(spot[0] - rows / 2, spot[1] - cols / 2))
    middle = next(spot for spot in spots if "cw" in empty.legal_moves(spot))

    def best(scores: np.ndarray) -> Placement:
        r, c, pose = np.unravel_index(np.where(reached, scores, -np.inf).argmax(), reached.shape)
        return Placement(int(r), int(c), rules.poses[pose])

    costs = pivotpath.cost_field(plan, rules, start=middle)
    reached, (down, right, _) = np.isfinite(costs), np.ogrid[:rows, :cols, :1]
    far = best(costs)
    return {
        "top left to bottom right": (best(-down - right), best(down + right)),
        "bottom left to top right": (best(down - right), best(right - down)),
        "the longest found": (far, best(pivotpath.cost_field(plan, rules, start=far))),
    }


def for_tcod(rules: Rules, resolution: float, start: Placement, goal: Placement) -> str:
    """The trip as `cart_tcod.py` takes it: by the cart's centre, with costs in cells."""

    def state(at: Placement) -> np.ndarray:
        centre = np.mean(rules.cells(at), axis=0).round().astype(int)
        return np.array([rules.poses.index(at.pose), *centre])

    moves = []
    for move in rules.moves:
        before, after = Placement(0, 0, move.from_pose), Placement(*move.offset, move.to_pose)
        moves.append(
            {
                "edge": (state(after) - state(before)).tolist(),
                "pose": rules.poses.index(move.to_pose),
                "needs": (np.array(rules.needs(before, move.name)) - state(after)[1:]).tolist(),
                "cost": round(move.cost / resolution),
            }
        )
    return json.dumps(
        {"moves": moves, "start": state(start).tolist(), "goal": state(goal).tolist()}
    )


def flag(location: Location) -> str:
    """Write a location as `--from` and `--to` take it."""
    return ",".join(f"{part:g}" for part in location)


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", help="the YAML file of a ROS map")
    parser.add_argument("--command", default="target/release/pivotpath", help="the command to time")
    args = parser.parse_args()
    plan = pivotpath.read(args.map)
    resolution = plan.frame.resolution
    # tcod's costs are integers, so the default cost of a turn is rounded to whole cells.
    turn_cost = round(round(math.hypot(LENGTH, WIDTH) * math.pi / 4 / resolution) * resolution, 9)
    rules = pivotpath.Cart(LENGTH, WIDTH, headings=4, turn_cost=turn_cost).rules(plan.frame)
    solve = [
        args.command,
        "solve",
        args.map,
        f"--cart={LENGTH}x{WIDTH}",
        f"--turn-cost={turn_cost}",
    ]
    peer = [sys.executable, str(Path(__file__).with_name("cart_tcod.py")), args.map]

    title = f"{' '.join(solve)}, on {plan.grid.rows}x{plan.grid.cols} cells"
    heading(title, "Trip", "Cost with 4, 16", "4 headings", "python-tcod, 4", "16 headings")
    for name, (start, goal) in trips(plan, rules).items():
        locate = Puzzle(plan, rules).locate
        trip = [f"--from={flag(locate(start))}", f"--to={flag(locate(goal))}"]
        contenders = [
            ([*solve, *trip, "--headings=4"], ""),
            (peer, for_tcod(rules, resolution, start, goal)),
            ([*solve, *trip, "--headings=16"], ""),
        ]
        rounds = [[run(*contender) for contender in contenders] for _ in range(ROUNDS)]
        four, tcod, sixteen = map(min, zip(*rounds, strict=True))
        if not math.isclose(four.cost, tcod.cost) or sixteen.cost < 0:
            raise SystemExit(f"the contenders disagree: {four}, {tcod}, {sixteen}")
        row(
            f"{name}, `{' '.join(trip)}`",
            f"{four.cost:.2f}, {sixteen.cost:.2f}",
            f"{duration(four.seconds)}, {four.mebibytes:.0f} MiB",
            *(
                f"{against(r.seconds, four.seconds)}, {r.mebibytes:.0f} MiB"
                for r in (tcod, sixteen)
            ),
        )


if __name__ == "__main__":
    main()
