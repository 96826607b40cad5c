// Checks of plain values, so that a wrong one is named and no number wraps.

import { PivotpathError } from "./error.js";

export type Fields = Record<string, unknown>;

export function fields(value: unknown, what = "the options"): Fields {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Fields;
  throw new PivotpathError(`${what} must be an object, not ${shown(value)}`);
}

/** Refuses a number of rows or columns that would wrap on its way into the module. */
export function side(name: string, value: unknown): number {
  if (typeof value === "number" && value === value >>> 0) return value;
  throw new PivotpathError(`\`${name}\` is ${shown(value)}, but must be a number of cells`);
}

/** As `side`, for a cell. */
export function coordinates(cell: unknown): [row: number, col: number] {
  const { row, col } = fields(cell, "a cell");
  const isWhole = (value: unknown): value is number =>
    typeof value === "number" && value === (value | 0);
  if (isWhole(row) && isWhole(col)) return [row, col];
  throw new PivotpathError(
    `a cell's row and col are whole numbers, not ${shown(row)} and ${shown(col)}`,
  );
}

export function number(name: string, value: unknown): number {
  if (typeof value === "number") return value;
  throw new PivotpathError(`${name} is ${shown(value)}, but must be a number`);
}

/** Not `instanceof`, which fails for an array from another frame or test sandbox. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${String(value)}n`;
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (value === null || value === undefined) return String(value);
  return `${/^[AEIO]/.test(typeName(value)) ? "an" : "a"} ${typeName(value)}`;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Whether a grid is text, or rows of it. */
export function isText(grid: unknown): grid is string | string[] {
  const isRows =
    Array.isArray(grid) && grid.length > 0 && grid.every((it) => typeof it === "string");
  return isRows || typeof grid === "string";
}

/** Refuses a key that is not among `names`. */
export function only(names: readonly string[], given: Fields, what = "option"): void {
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray === undefined) return;
  throw new PivotpathError(`unknown ${what} \`${stray}\`, expected one of ${names.join(", ")}`);
}

export function text(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw new PivotpathError(`${name} is ${shown(value)}, but must be a string`);
}

/** As `check`, for a value that may be left out. */
export function optional<T>(
  check: (name: string, value: unknown) => T,
  name: string,
  value: unknown,
): T | undefined {
  return value === undefined || value === null ? undefined : check(name, value);
}
