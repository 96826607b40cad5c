// `pivotpath/core`: the solvers on arrays, without readers, vehicles, levels or pictures.

import { BasePlanner, withoutQuery } from "./base.js";
import { blockedCells, layer, type Numbers, numbers } from "./cells.js";
import { PivotpathError } from "./error.js";
import { consume, guarded } from "./module.js";
import type { Answer, CoreGrid, CoreOptions, CorePlannerOptions } from "./types.js";
import { type Fields, fields, isText, number, only, optional, shown, text } from "./values.js";
import * as wasm from "./wasm/pivotpath.js";

export { PivotpathError };
export type { FlowField } from "./flow.js";
export type * from "./types.js";

const QUERY = ["start", "goal", "cover", "obstacles", "ignoreOwn", "nearest", "within"] as const;
const OF_A_PIECE = ["pivot", "turn", "drive", "turnCost"];
const OPTIONS = ["rules", "piece", ...OF_A_PIECE, "weights", "maxMemory"];

/** The snake's fewest moves, or -1: LeetCode 1210, on a grid of any size. */
export function minimumMoves(grid: CoreGrid): number {
  const map = cells(grid, false);
  return guarded(() => consume(map(), (it) => it.minimumMoves())) ?? -1;
}

/** A cheapest route, or the reason why there is none. */
export function solve(grid: CoreGrid, options: CoreOptions = {}): Answer {
  only([...OPTIONS, ...QUERY], fields(options));
  const those = (names: readonly string[]): Fields =>
    Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
  const planner = new Planner(grid, those(OPTIONS));
  try {
    return planner.solve(those(QUERY));
  } finally {
    planner.free();
  }
}

/** A map and rules, ready for many queries. The map can be edited between them. */
export class Planner extends BasePlanner {
  constructor(grid: CoreGrid, options: CorePlannerOptions = {}) {
    withoutQuery(QUERY, options);
    only(OPTIONS, fields(options));
    const [map, rules] = [mapOf(grid, options.weights), rulesOf(fields(options))];
    const maxMemory = optional(number, "`maxMemory`", options.maxMemory);
    if (maxMemory !== undefined && !(maxMemory >= 0)) {
      throw new PivotpathError(
        `\`maxMemory\` is ${shown(maxMemory)}, but must be a number of bytes`,
      );
    }
    const build = (): wasm.Planner =>
      consume(map(), (it) => wasm.Planner.under(it, rules(), maxMemory));
    super({ build, options: QUERY, onNote: undefined });
  }
}

function cells(grid: unknown, isKept: boolean): () => wasm.GridMap {
  return blockedCells(
    array(grid),
    isKept,
    "if the numbers are weights, give `weights: true` and make walls negative",
  );
}

function array(grid: unknown): unknown {
  if (!isText(grid)) return grid;
  const help = 'give rows of numbers, or import from "pivotpath"';
  throw new PivotpathError(`pivotpath/core reads no text; ${help}`, { help });
}

function mapOf(grid: unknown, weights: unknown): () => wasm.GridMap {
  const weighted = ({ values, cols }: Numbers): wasm.GridMap =>
    wasm.GridMap.fromWeights(values, cols);
  if (weights === true) {
    const all = numbers(array(grid));
    return () => weighted(all);
  }
  const plain = cells(grid, true);
  if (weights === false || weights === undefined || weights === null) return plain;
  const own = layer(array(weights));
  return () => consume(plain(), (map) => consume(weighted(own(map)), (it) => map.weighed(it)));
}

function rulesOf(options: Fields): () => wasm.Rules {
  const [name, piece, turn, drive] = ["rules", "piece", "turn", "drive"].map((key) =>
    optional(text, `\`${key}\``, options[key]),
  );
  if (piece === undefined) {
    const stray = OF_A_PIECE.find((key) => (options[key] ?? null) !== null);
    if (stray) throw new PivotpathError(`\`${stray}\` needs \`piece\``);
    return () => wasm.Rules.preset(name ?? "snake");
  }
  if (name !== undefined) throw new PivotpathError("give only one of `rules` and `piece`");
  const at = optional((what, value) => fields(value, what), "`pivot`", options.pivot);
  const pivot = Float64Array.from(at ? [at.row, at.col] : [], (it) =>
    number("each part of `pivot`", it),
  );
  const turnCost = optional(number, "`turnCost`", options.turnCost);
  return () => wasm.Rules.piece(piece, pivot, turn, drive, turnCost);
}
