// Rectangles of cells, held row by row. Grids and floor plans are both made of them.

import { clamp } from "./numbers";
import type { Cell } from "./rules";

export interface Size {
  rows: number;
  cols: number;
}

export type Raster = Uint8Array | Uint32Array;

export const indexOf = (size: Size, cell: Cell): number => cell.row * size.cols + cell.col;

export const contains = (size: Size, { row, col }: Cell): boolean =>
  row >= 0 && col >= 0 && row < size.rows && col < size.cols;

export const sameSize = (a: Size, b: Size): boolean => a.rows === b.rows && a.cols === b.cols;

export function nearest(size: Size, { row, col }: Cell): Cell {
  return { row: clamp(row, 0, size.rows - 1), col: clamp(col, 0, size.cols - 1) };
}

export function checkSize({ rows, cols }: Size, most: number): void {
  if ([rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= most)) return;
  throw new Error(
    `the grid is ${rows}x${cols}, but the playground takes 1 to ${most} cells a side`,
  );
}

/** A copy with a value at these indices, or the very same raster if it has that already. */
export function filled<T extends Raster>(old: T, indices: number[], value: number): T {
  if (indices.every((index) => old[index] === value)) return old;
  const next = old.slice() as T;
  for (const index of indices) next[index] = value;
  return next;
}

/** Copies what fits of `old` into the top left of `next`. */
export function overlaid<T extends Raster>(next: T, size: Size, old: T, oldSize: Size): T {
  for (let row = 0; row < Math.min(size.rows, oldSize.rows); row++) {
    const from = row * oldSize.cols;
    next.set(old.subarray(from, from + Math.min(size.cols, oldSize.cols)), row * size.cols);
  }
  return next;
}

/** The indices of the cells that a round brush passes over, however fast the pointer went. */
export function stroke(size: Size, from: Cell, to: Cell, radius = 0): number[] {
  const distance = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  const dabs = Math.ceil(distance / Math.max(1, radius / 3));
  const reach = Math.floor(radius);
  const indices: number[] = [];
  for (let dab = 0; dab <= dabs; dab++) {
    const along = (axis: keyof Cell): number =>
      Math.round(from[axis] + ((to[axis] - from[axis]) * dab) / dabs);
    const centre = { row: along("row"), col: along("col") };
    for (let down = -reach; down <= reach; down++) {
      const [row, half] = [centre.row + down, Math.floor(Math.sqrt(radius ** 2 - down ** 2))];
      if (row < 0 || row >= size.rows) continue;
      const last = Math.min(centre.col + half, size.cols - 1);
      for (let col = Math.max(centre.col - half, 0); col <= last; col++) {
        indices.push(row * size.cols + col);
      }
    }
  }
  return indices;
}
