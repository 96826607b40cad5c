// The puzzle on the page. It is never changed in place, so undoing is going back to an older one.

import type { Position } from "../../lib/types";
import type { Cell, Placement, Rules, Source } from "./rules";

/** The most cells a side that the page takes. */
export const SIDE = 1024;

export interface Size {
  rows: number;
  cols: number;
}

/** What is left out is in its corner, and stays there when the grid or the rules change. */
export interface Query {
  start?: Position | undefined;
  goal?: Position[] | undefined;
  cover?: Cell | undefined;
}

/** All that a puzzle says, and all that a link holds. */
export interface Draft extends Size {
  /** Row by row, 1 where blocked. */
  cells: Uint8Array;
  /** Row by row, 1 where the pose may not rest. */
  avoid: { pose: string; cells: Uint8Array }[];
  source: Source;
  query: Query;
}

/** Where the query puts the start and the goals. */
export interface Ends {
  start: Placement;
  goals: Placement[];
  /** The cell, if the goals are just the ways to cover one. */
  cover: Cell | null;
}

/** A draft that the library has accepted. */
export interface Puzzle extends Draft {
  rules: Rules;
  ends: Ends;
}

export function draftOf({ rows, cols, cells, avoid, source, query }: Draft): Draft {
  return { rows, cols, cells, avoid, source, query };
}

export const indexOf = (size: Size, cell: Cell): number => cell.row * size.cols + cell.col;

export const contains = (size: Size, { row, col }: Cell): boolean =>
  row >= 0 && col >= 0 && row < size.rows && col < size.cols;

export const sameSize = (a: Size, b: Size): boolean => a.rows === b.rows && a.cols === b.cols;

export const isBlocked = (draft: Draft, cell: Cell): boolean =>
  !contains(draft, cell) || draft.cells[indexOf(draft, cell)] === 1;

export function checkSize({ rows, cols }: Size): void {
  if ([rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= SIDE)) return;
  throw new Error(
    `the grid is ${rows}x${cols}, but the playground takes 1 to ${SIDE} cells a side`,
  );
}
