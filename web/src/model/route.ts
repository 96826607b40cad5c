import { item } from "./numbers";
import { type Cell, type Move, type Placement, type Rules, shifted } from "./rules";

/** A route as the library gives it: its moves by their index. */
export interface Way {
  cost: number;
  steps: number[];
}

/** Moves, and the placements before and after each. */
export interface Route {
  moves: Move[];
  path: Placement[];
}

export interface Explanation {
  route: Way | null;
  breakdown: { name: string; count: number; cost: number }[];
  reason: string | null;
  /** The cell in the way of the start or the goal. */
  cell: Cell | null;
  placements: number | null;
  nearest: Placement | null;
  repair: Cell[] | null;
  repaired: Way | null;
  /** 1 for each cell that the piece can reach, unless there is a route. */
  reach: Uint8Array | undefined;
}

/** The cost field as a breadth-first search finds it: a wave is the placements of one cost. */
export interface Waves {
  /** By pose, row and column, the wave that gets there, or -1. */
  arrivals: Int32Array;
  costs: Float64Array;
  /** The placements in each wave and all before it. */
  totals: Uint32Array;
}

export function routeOf(rules: Rules, start: Placement, steps: number[]): Route {
  const moves = steps.map((step) => item(rules.moves, step));
  const path = [start];
  let at = start;
  for (const { offset, to } of moves) {
    at = { row: at.row + offset.row, col: at.col + offset.col, pose: to };
    path.push(at);
  }
  return { moves, path };
}

export const endOf = (route: Route): Placement => item(route.path, route.moves.length);

export const costOf = (moves: Move[]): number => moves.reduce((sum, move) => sum + move.cost, 0);

export const needsOf = (move: Move, before: Placement): Cell[] =>
  move.needs.map((cell) => shifted(cell, before));
