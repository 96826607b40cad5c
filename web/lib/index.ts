import { consume, generateJson, guarded, prepared, withPuzzle } from "./boundary.js";
import { PivotpathError } from "./error.js";
import { withGoals } from "./query.js";
import type {
  Answer,
  Check,
  CountOptions,
  Explanation,
  GenerateOptions,
  Grid,
  LevelOptions,
  Options,
} from "./types.js";
import { fields, side } from "./values.js";
import * as wasm from "./wasm/pivotpath.js";

export { PivotpathError };
export type { FlowField } from "./flow.js";
export { Planner } from "./planner.js";
export type * from "./types.js";

/** Arrays of many more numbers would exhaust the heap, which cannot be caught. */
const MOST_GENERATED = 2 ** 26;

/** The snake's fewest moves, or -1: LeetCode 1210, on a grid of any size. */
export function minimumMoves(grid: Grid): number {
  return withPuzzle(grid, {}, (puzzle) => puzzle.cost() ?? -1);
}

/** A cheapest route, or the reason why there is none. */
export function solve(grid: Grid, options: Options = {}): Answer {
  return JSON.parse(withPuzzle(grid, withGoals(options), (puzzle) => puzzle.solve())) as Answer;
}

/**
 * The route of `solve` as CSV, or null: a vehicle's trace as `x,y,yaw,direction`, or the path as
 * `move,row,col,pose`.
 */
export function solveCsv(grid: Grid, options: Options = {}): string | null {
  return withPuzzle(grid, withGoals(options), (puzzle) => puzzle.csv() ?? null);
}

/** As `solve`; and without a route, how far the piece gets and which cells stand in its way. */
export function explain(grid: Grid, options: Options = {}): Explanation {
  return JSON.parse(
    withPuzzle(grid, withGoals(options), (puzzle) => puzzle.explain()),
  ) as Explanation;
}

/** The number of cheapest routes, or 0. If a cycle makes it infinite, that is an error. */
export function count(grid: Grid, options: CountOptions = {}): bigint {
  const { all = null, ...others } = fields(options);
  if (all !== null && typeof all !== "boolean") {
    throw new PivotpathError("option `all` must be true or false", { kind: "input" });
  }
  return BigInt(withPuzzle(grid, withGoals(others), (puzzle) => puzzle.count(all === true)));
}

/** Makes the named moves from the start, and compares them with a cheapest route. */
export function check(grid: Grid, moves: string | readonly string[], options: Options = {}): Check {
  const json = withPuzzle(grid, withGoals(options), (puzzle) =>
    typeof moves === "string"
      ? puzzle.checkText(moves)
      : puzzle.check(Array.isArray(moves) ? JSON.stringify(moves) : ""),
  );
  return JSON.parse(json) as Check;
}

/** A grid from a seed, as rows of 0 (free) and 1 (blocked). */
export function generate(rows: number, cols: number, options: GenerateOptions = {}): number[][] {
  if (side("rows", rows) * side("cols", cols) > MOST_GENERATED) {
    const message = `a grid of ${rows}x${cols} is past the limit of ${MOST_GENERATED} cells`;
    throw new PivotpathError(message, { kind: "limit" });
  }
  const cells = guarded(() =>
    consume(wasm.generate(rows, cols, generateJson(options)), (map) => map.cells()),
  );
  return Array.from({ length: rows }, (_, row) =>
    Array.from(cells.subarray(row * cols, (row + 1) * cols)),
  );
}

/** The text of a level with the rules and the tiles of `model`, placed anew with the ends. */
export function generateLevel(model: string, options: LevelOptions = {}): string {
  const { rows, cols, ...others } = fields(options);
  const [{ map, json }, settings] = [prepared(model, {}, false), generateJson(others)];
  return guarded(() =>
    consume(map(json), (it) => {
      const size = [side("rows", rows ?? it.rows()), side("cols", cols ?? it.cols())] as const;
      return wasm.generateLevel(it, ...size, settings);
    }),
  );
}
