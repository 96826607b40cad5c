// Rules as the library describes them. Poses and moves go by their index.

import type { Cell, PuzzleOptions } from "../../lib/types";
import { item } from "./numbers";

export type { Cell };

/** Where rules come from: a preset, a rule file or a piece. */
export type Source = Pick<
  PuzzleOptions,
  "rules" | "ruleFile" | "piece" | "pivot" | "turnCost" | "turn" | "drive"
>;

export interface Rules {
  description: string | null;
  poses: Pose[];
  moves: Move[];
}

export interface Pose {
  name: string;
  rows: number;
  cols: number;
  cells: Cell[];
  /** The letter of the cells that it may not rest on. */
  avoids: string | null;
  /** Whether a goal that names no pose allows this one. */
  ends: boolean;
}

export interface Move {
  name: string;
  from: number;
  to: number;
  offset: Cell;
  cost: number;
  /** The cells that must be free, from the placement before the move. */
  needs: Cell[];
  motion: { kind: "slide" | "morph" } | ({ kind: "swing"; degrees: number } & Cell);
}

export interface Placement extends Cell {
  pose: number;
}

export const poseOf = (rules: Rules, at: Placement): Pose => item(rules.poses, at.pose);

export const shifted = (cell: Cell, by: Cell): Cell => ({
  row: cell.row + by.row,
  col: cell.col + by.col,
});

export const between = (from: Cell, to: Cell, share: number): Cell => ({
  row: from.row + (to.row - from.row) * share,
  col: from.col + (to.col - from.col) * share,
});

export const sameCell = (a: Cell, b: Cell): boolean => a.row === b.row && a.col === b.col;

export const samePlacement = (a: Placement, b: Placement): boolean =>
  sameCell(a, b) && a.pose === b.pose;

export const cellsOf = (rules: Rules, at: Placement): Cell[] =>
  poseOf(rules, at).cells.map((cell) => shifted(cell, at));

/** The middle of the bounding box, where the middle of cell 0,0 is 0.5, 0.5. */
export function centreOf(rules: Rules, at: Placement): Cell {
  const { rows, cols } = poseOf(rules, at);
  return { row: at.row + rows / 2, col: at.col + cols / 2 };
}

/** Where a move leads. */
export const moved = (before: Placement, { offset, to }: Move): Placement => ({
  row: before.row + offset.row,
  col: before.col + offset.col,
  pose: to,
});
