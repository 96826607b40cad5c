// From JavaScript's values to the module's.

import { PivotpathError } from "./error.js";
import { type Source, source, weighed } from "./grids.js";
import { consume, guarded } from "./module.js";
import { pairs } from "./query.js";
import type { GenerateOptions, Grid, Options } from "./types.js";
import { type Fields, fields, shown } from "./values.js";
import { Puzzle } from "./wasm/pivotpath.js";

export { consume, guarded };

/** A grid and its options, checked and ready for the module. */
export interface Prepared {
  map: Source;
  json: string;
  onNote: Options["onNote"];
}

/** For a planner, the result does not depend on the caller's arrays, and the ends come later. */
export function prepared(grid: Grid, options: Options, forPlanner: boolean): Prepared {
  const { onNote, weights, ...others } = fields(options);
  if (onNote !== undefined && typeof onNote !== "function") {
    throw new PivotpathError("option `onNote` must be a function");
  }
  const isLayer = typeof weights === "object" ? weights !== null : typeof weights === "string";
  const all: Fields = { ...others, weights: isLayer ? undefined : weights };
  const legend = [all.legend, all.invert, all.weights, all.weight, all.tiles].some(Boolean);
  const [json, cells] = [optionsJson(all), source(grid, { legend, forPlanner })];
  const map = isLayer ? weighed(cells, weights, all.maxMemory) : cells;
  return { map, json, onNote: options.onNote };
}

/** Sets a puzzle, and asks something of it. */
export function withPuzzle<T>(grid: Grid, options: Options, ask: (puzzle: Puzzle) => T): T {
  const { map, json, onNote } = prepared(grid, options, false);
  return guarded(() => {
    const puzzle = consume(map(json), (it) => {
      if (onNote) for (const note of it.notes()) onNote(note);
      return new Puzzle(it, json);
    });
    return consume(puzzle, (it) => {
      if (onNote) for (const note of it.notes()) onNote(note);
      return ask(it);
    });
  });
}

export function optionsJson(options: Options): string {
  return stringify(withPlaces(fields(options)));
}

export function generateJson(options: GenerateOptions): string {
  const { seed, solvable = false, ...others } = fields(options);
  const puzzle = solvable === true ? {} : solvable;
  const json = stringify({
    ...others,
    solvable: puzzle === false ? null : withPlaces(fields(puzzle, "option `solvable`")),
  });
  if (seed === undefined) return json;
  // JSON.stringify would lose digits, so the seed is written by hand.
  const whole = typeof seed === "number" && Number.isSafeInteger(seed) ? BigInt(seed) : seed;
  if (typeof whole !== "bigint" || BigInt.asUintN(64, whole) !== whole) {
    throw new PivotpathError(
      `the seed is ${shown(seed)}, but must be a whole number from 0 to 2^64 - 1 (a bigint from 2^53)`,
    );
  }
  return `{"seed":${String(whole)},${json.slice(1)}`;
}

function withPlaces(options: Fields): Fields {
  const { obstacles, within } = options;
  if (ArrayBuffer.isView(obstacles)) {
    const all = pairs(obstacles);
    const cell = (_: unknown, index: number): unknown => [all[2 * index], all[2 * index + 1]];
    return withPlaces({ ...options, obstacles: Array.from({ length: all.length / 2 }, cell) });
  }
  if (within === Infinity) return withPlaces({ ...options, within: undefined });
  const places = ["start", "goal", "cover", "obstacles"].filter((name) => name in options);
  const bare = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(place) : place(value);
  return { ...options, ...Object.fromEntries(places.map((name) => [name, bare(options[name])])) };
}

/** A placement from a result, without what the result says besides. */
function place(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("pose" in value)) return value;
  return { ...value, cost: undefined, move: undefined, x: undefined, y: undefined, yaw: undefined };
}

/** Refuses what JSON would drop or make null, and so turn into a default. */
function stringify(options: Fields): string {
  return JSON.stringify(options, (key, value: unknown) => {
    const lost = typeof value === "number" ? !Number.isFinite(value) : isOpaque(value);
    if (lost) throw new PivotpathError(`option \`${key}\` cannot be ${shown(value)}`);
    return value;
  });
}

function isOpaque(value: unknown): boolean {
  const opaque = ["function", "symbol", "bigint"].includes(typeof value);
  return opaque || value instanceof Map || value instanceof Set;
}
