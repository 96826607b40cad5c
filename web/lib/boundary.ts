// From JavaScript's values to the module's, and from its failures to errors.

import { PivotpathError } from "./error.js";
import type { GenerateOptions, Grid, Options } from "./types.js";
import { GridMap, Puzzle } from "./wasm/pivotpath.js";

type Fields = Record<string, unknown>;

/** Runs calls into the module, which throws its failures as JSON. */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const failure = JSON.parse(thrown) as Pick<
      PivotpathError,
      "message" | "kind" | "help" | "line" | "column"
    >;
    throw new PivotpathError(failure.message, failure);
  }
}

/** Uses a value that lives in the module's memory, and frees it. */
export function consume<Held extends { free(): void }, T>(held: Held, use: (held: Held) => T): T {
  try {
    return use(held);
  } finally {
    held.free();
  }
}

/** Sets a puzzle, and asks something of it. */
export function withPuzzle<T>(grid: Grid, options: Options, ask: (puzzle: Puzzle) => T): T {
  const { onNote, ...others } = fields(options);
  if (onNote !== undefined && typeof onNote !== "function") {
    throw new PivotpathError("option `onNote` must be a function");
  }
  const json = optionsJson(others);
  return guarded(() => {
    const puzzle = consume(toMap(grid, json), (map) => {
      if (options.onNote) for (const note of map.notes()) options.onNote(note);
      return new Puzzle(map, json);
    });
    return consume(puzzle, ask);
  });
}

export function optionsJson(options: Options): string {
  return stringify(withLists(fields(options)));
}

export function generateJson(options: GenerateOptions): string {
  const { seed, solvable = false, ...others } = fields(options);
  const puzzle = solvable === true ? {} : solvable;
  const json = stringify({
    ...others,
    solvable: puzzle === false ? null : withLists(fields(puzzle, "option `solvable`")),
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

/** Refuses a number of rows or columns that would wrap on its way into the module. */
export function side(name: string, value: unknown): number {
  if (typeof value === "number" && value === value >>> 0) return value;
  throw new PivotpathError(`\`${name}\` is ${shown(value)}, but must be a number of cells`);
}

function fields(value: unknown, what = "the options"): Fields {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Fields;
  throw new PivotpathError(`${what} must be an object, not ${shown(value)}`);
}

function withLists({ goal = [], cover = [], ...others }: Fields): Fields {
  const list = (value: unknown): unknown[] => [value ?? []].flat();
  return { ...others, goal: list(goal), cover: list(cover) };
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

function toMap(grid: unknown, options: string): GridMap {
  if (typeof grid === "string") return GridMap.read(new TextEncoder().encode(grid), options);
  if (Array.isArray(grid)) {
    if (grid.length === 0 || !grid.every((row) => typeof row === "string")) return fromRows(grid);
    // One row a line, so that the line in an error is the row's number.
    return toMap(`[${grid.map((row) => JSON.stringify(row)).join(",\n")}]`, options);
  }
  if (typeof grid === "object" && grid !== null && "cells" in grid) return fromFlat(grid);
  throw new PivotpathError(
    `the grid is ${shown(grid)}; give an array of rows, a string, or { rows, cols, cells }`,
  );
}

function fromFlat(grid: Fields): GridMap {
  const [rows, cols, cells] = [side("rows", grid.rows), side("cols", grid.cols), grid.cells];
  // Not `instanceof`, which fails for an array from another frame or test sandbox.
  if (typeName(cells) !== "Uint8Array") {
    throw new PivotpathError(`\`cells\` is ${shown(cells)}, but must be a Uint8Array`);
  }
  const bytes = cells as Uint8Array;
  if (bytes.length !== rows * cols) {
    throw new PivotpathError(
      `a grid of ${rows}x${cols} has ${rows * cols} cells, but \`cells\` has ${bytes.length}`,
    );
  }
  return GridMap.fromRows(bytes, new Uint32Array(cols === 0 ? 0 : rows).fill(cols));
}

function fromRows(grid: unknown[]): GridMap {
  const rows = Array.from(grid, (row, index) => {
    if (Array.isArray(row) || (ArrayBuffer.isView(row) && "length" in row)) {
      return row as ArrayLike<unknown>;
    }
    throw new PivotpathError(`row ${index} is ${shown(row)}, but must be an array of cells`);
  });
  const lengths = Uint32Array.from(rows, (row) => row.length);
  const cells = new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
  let next = 0;
  rows.forEach((row, index) => {
    for (let col = 0; col < row.length; col++) {
      const value = row[col];
      // The library judges whatever fits in a byte.
      if (typeof value === "number" && value === (value & 255)) cells[next++] = value;
      else if (typeof value === "boolean") cells[next++] = Number(value);
      else {
        throw new PivotpathError(
          `row ${index}, column ${col} holds ${shown(value)}, but a cell is 0 (free) or 1 (blocked)`,
        );
      }
    }
  });
  return GridMap.fromRows(cells, lengths);
}

function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${String(value)}n`;
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (value === null || value === undefined) return String(value);
  return `${/^[AEIO]/.test(typeName(value)) ? "an" : "a"} ${typeName(value)}`;
}
