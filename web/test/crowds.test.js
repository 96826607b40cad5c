// Many units and many stations, in the full package and in `pivotpath/core`.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as core from "../pkg/core/node.js";
import * as full from "../pkg/node.js";

/** @type {(row: number, col: number) => import("../pkg/node.js").Cell} */
const at = (row, col) => ({ row, col });

/** What the types forbid. @type {(value: unknown) => never} */
const bad = (value) => /** @type {never} */ (value);

const GRID = full.generate(12, 14, { density: 0.12, seed: 5, solvable: true });
const CELLS = GRID.flatMap((cells, row) => cells.map((_, col) => at(row, col)));
const MUD = GRID.map((cells, row) => cells.map((_, col) => 1 + ((row * col) % 4) / 2));

test("the small package answers as the full one does", () => {
  const presets = ["snake", "domino", "point", "king", "octile", "rod", "bloxorz"];
  /** @type {import("../pkg/node.js").CoreOptions[]} */
  const kinds = [
    ...presets.map((rules) => ({ rules: bad(rules) })),
    { piece: "##/#.", turnCost: 0.5 },
    { piece: "###", pivot: at(0, 1), drive: "forward" },
  ];
  for (const kind of kinds) {
    for (const options of [kind, { ...kind, weights: MUD }, { ...kind, within: 9 }]) {
      assert.deepEqual(core.solve(GRID, options), full.solve(GRID, options));
    }
  }
  const weights = [
    [1, 2.5, 1],
    [-1, Infinity, 3],
  ];
  assert.equal(core.solve(weights, { rules: "point", weights: true }).cost, 6.5);
  assert.equal(core.minimumMoves(GRID), full.minimumMoves(GRID));
});

test("the small package says what it lacks", () => {
  assert.throws(() => core.solve(bad(["..", ".."])), /reads no text/);
  assert.throws(() => core.solve(GRID, bad({ legend: "free=4" })), /unknown option `legend`/);
  assert.throws(() => core.solve(GRID, bad({ rules: "queen" })), /choose from snake, /);
  assert.throws(() => core.solve([[0, 5]]), /give `weights: true`/);
});

for (const [name, { Planner }] of Object.entries({ full, core })) {
  test(`${name}: every unit that follows a field pays the least cost`, () => {
    for (const rules of /** @type {const} */ (["snake", "domino", "octile"])) {
      const planner = new Planner(GRID, { rules, weights: MUD });
      const goal = { cover: at(11, 13) };
      const field = planner.flowField(goal);
      for (const start of field.poses.flatMap((pose) => CELLS.map((it) => ({ ...it, pose })))) {
        const least = planner.fits(start) ? planner.cost({ start, ...goal }) : null;
        assert.equal(field.cost(start), least ?? Infinity);
        const next = field.next(start);
        assert.equal(next === null, !least);
        if (!next) continue;
        const step = planner.legalMoves(start).find((it) => it.move === next.move);
        assert.ok(Math.abs((step?.cost ?? NaN) + field.cost(next) - field.cost(start)) < 1e-8);
      }
    }
  });

  test(`${name}: a kept set of obstacles holds until the next, but not under the mover`, () => {
    const planner = new Planner(
      [
        [0, 0, 0],
        [0, 0, 0],
      ],
      { rules: "point" },
    );
    const query = { start: at(0, 0), goal: at(0, 2) };
    planner.setObstacles(Int32Array.of(0, 0, 0, 1));
    assert.equal(planner.cost(query), null);
    assert.equal(planner.cost({ ...query, ignoreOwn: true }), 4);
    assert.equal(planner.cost({ ...query, ignoreOwn: true, obstacles: Int32Array.of(1, 1) }), null);
    planner.setObstacles([]);
    assert.equal(planner.cost(query), 2);
    assert.throws(() => planner.setObstacles(Int32Array.of(1)), /a row and a column for each/);
  });

  test(`${name}: the cells of other units keep a piece from turning through them`, () => {
    const planner = new Planner(
      [
        [0, 0],
        [0, 0],
        [0, 0],
      ],
      { rules: "domino" },
    );
    const units = [
      { ...at(0, 0), pose: "horizontal" },
      { ...at(1, 1), pose: "vertical" },
    ];
    assert.throws(() => planner.setObstacles(units), /cells\(placement\)/);
    const cells = units.flatMap((unit) => planner.cells(unit));
    assert.deepEqual(cells, [at(0, 0), at(0, 1), at(1, 1), at(2, 1)]);
    planner.setObstacles(cells);
    assert.deepEqual(planner.legalMoves(at(0, 0), { ignoreOwn: true }), []);
  });

  test(`${name}: several starts, a cap, and a matrix`, () => {
    const planner = new Planner([[0, 0, 0, 0, 0]], { rules: "snake" });
    const route = planner.solve({ start: [at(0, 0), at(0, 2)], within: Infinity });
    assert.deepEqual(route.reachable && [route.cost, route.path[0]?.col], [1, 2]);
    const capped = planner.solve({ within: 2 });
    assert.equal(!capped.reachable && capped.reason, "too-far");
    assert.deepEqual(planner.costMatrix([at(0, 0), at(0, 3)]), [
      [0, 3],
      [null, 0],
    ]);
    assert.equal(planner.costField({ start: at(0, 1) })[2 * 3], 2);
  });
}
