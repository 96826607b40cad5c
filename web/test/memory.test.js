// Running out of memory, in a Node whose WebAssembly memories cannot grow past 32 MiB.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Planner, solve } from "../pkg/node.js";

const LIMIT = { name: "PivotpathError", kind: "limit" };

/**
 * Runs a function there, which is given the package and may use `assert` and `LIMIT`.
 * @param {(pivotpath: typeof import("../pkg/node.js")) => void} body
 */
function inLittleMemory(body) {
  const entry = JSON.stringify(new URL("../pkg/node.js", import.meta.url));
  const script = `
    import assert from "node:assert/strict";
    import * as pivotpath from ${entry};
    const LIMIT = ${JSON.stringify(LIMIT)};
    (${String(body)})(pivotpath);
    console.log("done");`;
  const flags = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", script];
  assert.equal(execFileSync(process.execPath, flags, { encoding: "utf8" }), "done\n");
}

test("running out of memory is a limit, however often, and leaks nothing", () => {
  inLittleMemory(({ Planner, solve }) => {
    /** @type {(side: number) => import("../pkg/node.js").FlatGrid} */
    const open = (side) => ({ rows: side, cols: side, cells: new Uint8Array(side * side) });
    const [tooLarge, twoThirds, row] = [open(6000), open(4400), ".".repeat(900_000)];
    for (let round = 0; round < 2; round++) {
      assert.throws(() => solve(tooLarge), LIMIT);
      assert.throws(() => solve([row]), LIMIT);
      assert.throws(() => new Planner(open(1200), { rules: "domino" }).prepare(), LIMIT);
      assert.equal(solve(twoThirds, { rules: "point", goal: { row: 0, col: 5 } }).cost, 5);
    }
  });
});

test("a planner outlives a call that runs out of memory, with its edits", () => {
  inLittleMemory(({ Planner, solve }) => {
    const grid = { rows: 2, cols: 3, cells: new Uint8Array(6) };
    const [planner, idle] = [new Planner(grid, { rules: "point" }), new Planner(grid)];
    planner.setBlocked({ row: 0, col: 1 });
    planner.setWeight({ row: 1, col: 1 }, 5);
    grid.cells.fill(1);
    assert.throws(() => solve({ rows: 6000, cols: 6000, cells: new Uint8Array(36e6) }), LIMIT);
    assert.equal(planner.cost(), 7);
    idle.free();
  });
});

test("a result is kept within the memory limit", () => {
  const [row, maxMemory] = [[".".repeat(100_000)], 2 << 20];
  assert.throws(() => solve(row, { maxMemory }), { ...LIMIT, message: /the result is past/ });
  assert.equal(new Planner(row, { maxMemory }).cost(), 99_998);
});
