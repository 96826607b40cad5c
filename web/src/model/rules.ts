// Rules as the library describes them. Poses and moves go by their index.

import type { Cell, PuzzleOptions } from "../../lib/types";
import { item } from "./numbers";

export type { Cell };

/** Where rules come from: a preset, a rule file or a piece. */
export type Source = Omit<PuzzleOptions, "start" | "goal" | "cover" | "maxMemory">;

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

/** Whether the cost of a route is just the number of its moves. */
export const countsMoves = (rules: Rules): boolean => rules.moves.every((move) => move.cost === 1);
