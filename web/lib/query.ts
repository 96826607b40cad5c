// From a planner's query to the module's.

import { PivotpathError } from "./error.js";
import type { Query } from "./types.js";
import { coordinates, fields, number, only, optional, shown, text, typeName } from "./values.js";
import * as wasm from "./wasm/pivotpath.js";

export type QueryOption = keyof Query;

/** What a result says of a placement besides. */
const PLACEMENT = ["row", "col", "pose", "cost", "move", "x", "y", "yaw"];

/** What is done to the module's query. It keeps nothing that the caller can change. */
type Part = (query: wasm.Query) => void;

/** Each checks the value of an option. */
const PARTS: Record<QueryOption, (value: unknown, name: string) => Part[]> = {
  start: each(position, (query, at) => query.start(...at)),
  goal: each(position, (query, at) => query.goal(...at)),
  cover: each(cell, (query, at) => query.cover(...at)),
  from: each(location, (query, [x, y, yaw]) => query.from(x, y, number("a start's `yaw`", yaw))),
  to: each(location, (query, at) => query.to(...at)),
  after: each(
    (moves) => text("a move", moves),
    (query, moves) => query.after(moves),
  ),
  obstacles: (value) => {
    const all = pairs(value);
    return [(query) => query.obstacles(all)];
  },
  ignoreOwn: (value, name) => (isOn(name, value) ? [(query) => query.ignoreOwn()] : []),
  nearest: (value, name) => (isOn(name, value) ? [(query) => query.nearest()] : []),
  within: (value) => {
    const most = number("`within`", value);
    return most === Infinity ? [] : [(query) => query.within(most)];
  },
};

/** Checks a query that may have these options. The result makes it anew for each call. */
export function encoded(names: readonly QueryOption[], query: unknown): () => wasm.Query {
  const given = withGoals(fields(query, "a query"));
  only(names, given);
  if (given.start && given.from) {
    throw new PivotpathError("give only one of `start` and `from`");
  }
  const parts = names.flatMap(
    (name) => optional((_, value) => PARTS[name](value, name), name, given[name]) ?? [],
  );
  return () => {
    const made = new wasm.Query();
    for (const part of parts) part(made);
    return made;
  };
}

/** Refuses lists of starts, or of goals, that are all empty, which would mean the default. */
export function withGoals<T extends object>(options: T): T {
  const given = fields(options);
  for (const names of [
    ["start", "from"],
    ["goal", "cover", "to"],
  ]) {
    const lists = names.filter((name) => (given[name] ?? null) !== null);
    const isEmpty = (name: string): boolean => Array.isArray(given[name]) && !given[name].length;
    if (lists.length === 0 || !lists.every(isEmpty)) continue;
    const help = "give at least one place, or leave it out";
    throw new PivotpathError(`\`${lists[0]}\` is an empty list; ${help}`, { kind: "query", help });
  }
  return options;
}

/** The rows and columns of obstacles, in turn. */
export function pairs(cells: unknown): Int32Array {
  if (typeName(cells) === "Int32Array" && (cells as Int32Array).length % 2 === 0) {
    return (cells as Int32Array).slice();
  }
  if (ArrayBuffer.isView(cells)) {
    throw new PivotpathError(
      `the obstacles are ${shown(cells)}; give cells, or an Int32Array with a row and a column for each`,
    );
  }
  const list: unknown[] = Array.isArray(cells)
    ? cells
    : typeName(cells) === "Set"
      ? [...(cells as Set<unknown>)]
      : [cells];
  const all = new Int32Array(2 * list.length);
  for (let index = 0; index < list.length; index++) {
    const { row, col, pose } = fields(list[index], "a cell");
    [all[2 * index], all[2 * index + 1]] = [row as number, col as number];
    if (all[2 * index] !== row || all[2 * index + 1] !== col || pose !== undefined)
      cell(list[index]);
  }
  return all;
}

export function position(value: unknown): [row: number, col: number, pose: string | undefined] {
  const given = fields(value, "a placement");
  only("pose" in given ? PLACEMENT : PLACEMENT.slice(0, 3), given, "field");
  return [...coordinates(given), optional(text, "a pose", given.pose)];
}

function cell(value: unknown): [row: number, col: number] {
  const at = coordinates(value);
  if (fields(value).pose !== undefined) {
    const help = "for those under a piece, give the planner's `cells(placement)`";
    throw new PivotpathError(`a cell has no \`pose\`; ${help}`, { help });
  }
  only(["row", "col"], fields(value), "field");
  return at;
}

function location(value: unknown): [x: number, y: number, yaw: number | undefined] {
  const given = fields(value, "a location");
  only(["x", "y", "yaw"], given, "field");
  return [number("`x`", given.x), number("`y`", given.y), optional(number, "`yaw`", given.yaw)];
}

function isOn(name: string, value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw new PivotpathError(`\`${name}\` is ${shown(value)}, but must be true or false`);
}

/** For an option that takes one value or a list. */
function each<T>(
  check: (value: unknown) => T,
  add: (query: wasm.Query, checked: T) => void,
): (value: unknown) => Part[] {
  return (value) =>
    Array.from(Array.isArray(value) ? value : [value], check).map(
      (it) => (query) => add(query, it),
    );
}
