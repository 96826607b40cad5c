// From arrays to the module's maps.

import { PivotpathError } from "./error.js";
import { allocate } from "./module.js";
import { type Fields, isList, shown, side, typeName } from "./values.js";
import { GridMap } from "./wasm/pivotpath.js";

/** Numbers, row by row. */
export interface Numbers {
  values: Float64Array;
  cols: number;
}

/**
 * Makes the map of an array of 0 and 1, as often as it is called. With `isKept`, it does not see what
 * the caller later does to the array. `help` is for other numbers.
 */
export function blockedCells(grid: unknown, isKept: boolean, help: string): () => GridMap {
  if (!Array.isArray(grid)) {
    const { rows, cols, cells } = flat(grid);
    const bytes = isKept ? allocate(Uint8Array, cells.length) : cells;
    if (isKept) bytes.set(cells);
    return () => GridMap.fromRows(bytes, allocate(Uint32Array, cols === 0 ? 0 : rows).fill(cols));
  }
  const rows = listed(grid);
  const lengths = Uint32Array.from(rows, (row) => row.length);
  const cells = allocate(Uint8Array, total(rows));
  let next = 0;
  rows.forEach((row, index) => {
    for (let col = 0; col < row.length; col++) {
      const value = row[col];
      if (value === 0 || value === 1 || typeof value === "boolean") cells[next++] = Number(value);
      else {
        const cause = `row ${index}, column ${col} holds ${shown(value)}, but a cell is 0 (free) or 1 (blocked)`;
        if (!Number.isFinite(value)) throw new PivotpathError(cause);
        throw new PivotpathError(`${cause}; ${help}`, { help });
      }
    }
  });
  return () => GridMap.fromRows(cells, lengths);
}

/** A copy of the numbers in rows, or in a flat grid. */
export function numbers(grid: unknown): Numbers {
  if (!Array.isArray(grid)) {
    const { cols, cells } = flat(grid);
    return { values: floats([cells]), cols };
  }
  const rows = listed(grid);
  const cols = rows[0]?.length ?? 0;
  rows.forEach(({ length }, index) => {
    if (length === cols) return;
    throw new PivotpathError(
      `row ${index} has ${length} cells, but the rows above it have ${cols}`,
    );
  });
  return { values: floats(rows), cols };
}

/** As `numbers`, for the weights of a map. One flat array of them takes that map's width. */
export function layer(weights: unknown): (map: GridMap) => Numbers {
  if (!isList(weights) || typeof weights[0] !== "number") {
    const all = numbers(weights);
    return () => all;
  }
  const values = floats([weights]);
  return (map) => {
    const count = map.rows() * map.cols();
    if (values.length === count) return { values, cols: map.cols() };
    throw new PivotpathError(`the grid has ${count} cells, but \`weights\` has ${values.length}`);
  };
}

function flat(grid: unknown): { rows: number; cols: number; cells: Uint8Array } {
  if (typeof grid !== "object" || grid === null || !("cells" in grid)) {
    throw new PivotpathError(
      `the grid is ${shown(grid)}; give an array of rows, a string, or { rows, cols, cells }`,
    );
  }
  const given: Fields = grid;
  const [rows, cols] = [side("rows", given.rows), side("cols", given.cols)];
  if (typeName(given.cells) !== "Uint8Array") {
    throw new PivotpathError(`\`cells\` is ${shown(given.cells)}, but must be a Uint8Array`);
  }
  const cells = given.cells as Uint8Array;
  if (cells.length === rows * cols) return { rows, cols, cells };
  throw new PivotpathError(
    `a grid of ${rows}x${cols} has ${rows * cols} cells, but \`cells\` has ${cells.length}`,
  );
}

function floats(rows: ArrayLike<unknown>[]): Float64Array {
  const values = allocate(Float64Array, total(rows));
  let next = 0;
  rows.forEach((row, index) => {
    for (let col = 0; col < row.length; col++) {
      const value = row[col];
      if (typeof value !== "number" && typeof value !== "boolean") {
        throw new PivotpathError(`row ${index}, column ${col} holds ${shown(value)}, not a number`);
      }
      values[next++] = Number(value);
    }
  });
  return values;
}

function listed(grid: unknown[]): ArrayLike<unknown>[] {
  return Array.from(grid, (row, index) => {
    if (isList(row)) return row;
    throw new PivotpathError(`row ${index} is ${shown(row)}, but must be an array of cells`);
  });
}

function total(rows: ArrayLike<unknown>[]): number {
  return rows.reduce((sum, row) => sum + row.length, 0);
}
