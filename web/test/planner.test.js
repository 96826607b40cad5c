import assert from "node:assert/strict";
import { test } from "node:test";

import { check, generate, Planner, solve } from "../pkg/node.js";

const ROOM = ["S.#..", "..#..", "....G"];

/** @type {(row: number, col: number) => import("../pkg/node.js").Cell} */
const at = (row, col) => ({ row, col });

/** What the types forbid. @type {(value: unknown) => never} */
const bad = (value) => /** @type {never} */ (value);

test("rows of numbers take a legend, and can be inverted", () => {
  const rows = [Uint8Array.of(1, 1, 1), Uint8Array.of(0, 1, 1)];
  assert.equal(solve(rows, { invert: true }).cost, 2);
  const tiles = { rows: 2, cols: 3, cells: Uint8Array.of(4, 4, 4, 9, 4, 4) };
  assert.equal(solve(tiles, { legend: "free=4,blocked=9" }).cost, 2);
});

test("an edited planner answers as a fresh solve does", () => {
  for (const rules of ["snake", "domino", "octile"]) {
    const grid = generate(9, 9, { density: 0.1, seed: 3 });
    const planner = new Planner(grid, { rules });
    const costs = new Set();
    for (let edit = 0; edit < 60; edit++) {
      if (edit % 7 === 0) planner.prepare();
      const [row, col, blocked] = [1 + ((edit * 5) % 7), (edit * 4) % 9, edit % 4 > 1];
      planner.setBlocked(at(row, col), blocked);
      grid[row]?.fill(Number(blocked), col, col + 1);
      costs.add(planner.cost());
      assert.equal(planner.solve().cost, solve(grid, { rules }).cost);
    }
    assert.ok(costs.size > 1);
  }
});

test("obstacles last for one query, and nearest goes as far as it can", () => {
  const planner = new Planner(ROOM, { rules: "point" });
  const obstacles = [at(2, 2)];
  assert.equal(planner.cost({ obstacles }), null);
  const route = planner.solve({ obstacles, nearest: true });
  assert.ok(route.reachable);
  assert.deepEqual([route.arrived, route.path.at(-1)], [false, { ...at(2, 1), pose: "point" }]);
  assert.equal(planner.cost(), 6);
  assert.equal(solve(ROOM, { rules: "point", obstacles, nearest: true }).cost, 3);
});

test("a range has a route to each of its placements, and to no other", () => {
  const hall = generate(5, 5, { family: "open" });
  const range = new Planner(hall, { rules: "domino" }).range({ start: at(0, 0), within: 2 });
  assert.ok(range.placements.length > 5);
  for (const goal of range.placements) {
    const moves = range.routeTo(goal)?.moves ?? ["none"];
    const { verdict, cost } = check(hall, moves, { rules: "domino", goal });
    assert.deepEqual([verdict, cost], ["optimal", goal.cost]);
  }
  assert.equal(range.routeTo(at(4, 3)), null);
  assert.equal(range.routeTo({ cover: at(0, 3) })?.cost, 2);
});

test("fits and legal moves see edits, weights and obstacles", () => {
  const planner = new Planner(ROOM, { rules: "point" });
  planner.setWeight(at(0, 1), 2.5);
  assert.deepEqual(planner.legalMoves(at(0, 0), { obstacles: [at(1, 0)] }), [
    { ...at(0, 1), pose: "point", cost: 2.5, move: "right" },
  ]);
  const fit = () => [at(0, 1), at(0, 2), at(-1, 0)].map((cell) => planner.fits(cell));
  assert.deepEqual(fit(), [true, false, false]);
  planner.setBlocked(at(0, 2), false);
  assert.deepEqual(fit(), [true, true, false]);
  assert.deepEqual([planner.isBlocked(at(1, 2)), planner.weight(at(0, 1))], [true, 2.5]);
});

test("a cost is rounded to nine places", () => {
  const goal = { ...at(0, 1), pose: "south" };
  const options = { piece: "1x3", start: at(1, 0), goal, turnCost: Math.SQRT2 };
  assert.equal(solve(["...", "...", "..."], { ...options, turn: "ends" }).cost, 1.414213562);
});

test("a planner refuses what it would have to ignore", () => {
  const planner = new Planner(ROOM, { rules: "point" });
  /** @type {[() => unknown, RegExp][]} */
  const calls = [
    [() => solve(ROOM, { rules: "point", goal: [] }), /`goal` is an empty list/],
    [() => planner.solve({ cover: [] }), /`cover` is an empty list/],
    [() => planner.solve(bad({ rules: "king" })), /unknown option `rules`/],
    [() => new Planner(ROOM, bad({ goal: at(0, 0) })), /belongs to a query/],
    [() => planner.setBlocked(at(0.5, 0)), /whole numbers/],
    [() => planner.setBlocked(at(3, 0)), /outside the grid/],
    [() => planner.setWeight(at(0, 0), NaN), /not a weight/],
    [() => planner.range(bad({})), /`within` is undefined/],
    [() => planner.range({ within: -1 }), /not a cost/],
    [() => planner.range({ within: 1 }).routeTo({}), /no goal/],
    [() => planner.fits({ ...at(0, 0), pose: "flat" }), /flat/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "PivotpathError", message });
  assert.equal(planner.cost({ goal: [], cover: at(0, 1) }), 1);
  planner.free();
  assert.throws(() => planner.cost(), /freed/);
});

test("weights mean the same in every form", () => {
  const mud = [
    [1, 3, 1],
    [1, Infinity, 1],
    [4, 2.5, 1],
  ];
  const [rules, open] = ["point", ["...", "...", "..."]];
  /** @type {[import("../pkg/node.js").Grid, import("../pkg/node.js").Options][]} */
  const forms = [
    [mud, { weights: true }],
    [mud.map((row) => Float32Array.from(row)), { weights: true }],
    ["1 3 1\n1 -1 1\n4 2.5 1", { weights: true }],
    [open, { weights: mud }],
    [open, { weights: Float32Array.from(mud.flat()) }],
    [[".~.", ".#.", "ab."], { weight: { "~": 3, a: 4, b: 2.5 } }],
  ];
  for (const [grid, options] of forms) {
    assert.equal(new Planner(grid, { rules, ...options }).cost(), 6);
    assert.equal(check(grid, "down down right right", { rules, ...options }).cost, 8.5);
  }
  assert.throws(() => solve(open, { weights: [1, 2] }), /has 9 cells, but `weights` has 2/);
  assert.throws(() => solve(open, { weights: [[1, 2]] }), /the weights are 1x2/);
  assert.throws(() => solve([[1, NaN]], { weights: true }), /row 0, column 1/);
  assert.throws(() => solve(mud), /give `weights: true`/);
});

test("a cart's range is read by its centre", () => {
  const cart = { length: 2.4, width: 0.4 };
  const hall = generate(9, 12, { family: "open" });
  const planner = new Planner(hall, { cart, headings: 4, resolution: 0.5 });
  const range = planner.range({ from: { x: 1.75, y: 2.25, yaw: 0 }, within: 2 });
  const ahead = range.placements.find(({ x, y, yaw }) => x === 3.75 && y === 2.25 && yaw === 0);
  assert.ok(ahead?.cost === 2);
  assert.deepEqual(range.routeTo({ to: { x: 3.75, y: 2.25 } }), range.routeTo(ahead));
  assert.equal(range.routeTo({ to: { x: 4.25, y: 2.25 } }), null);
});

test("a Tiled map is read from its text", () => {
  /** @type {(name: string, data: number[]) => object} */
  const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 1, data });
  const layers = [layer("ground", [1, 1, 1]), layer("things", [0, 17, 0])];
  const level = JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: 3,
    height: 1,
    layers,
  });
  assert.equal(solve(level, { rules: "point", layer: "things", weight: { 17: 4 } }).cost, 5);
  assert.throws(() => solve(level), /`layer/);
});
