import { item } from "./numbers";
import { type Cell, type Move, moved, type Placement, type Rules, shifted } from "./rules";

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

/** A move from some placement, legal or not. */
export interface Attempt {
  step: number;
  cost: number;
  /** The first cell in its way, perhaps outside the grid. */
  obstacle: Cell | null;
}

export function routeOf(rules: Rules, start: Placement, steps: number[]): Route {
  const moves = steps.map((step) => item(rules.moves, step));
  const path = [start];
  let at = start;
  for (const move of moves) path.push((at = moved(at, move)));
  return { moves, path };
}

export const endOf = (route: Route): Placement => item(route.path, route.moves.length);

export const needsOf = (move: Move, before: Placement): Cell[] =>
  move.needs.map((cell) => shifted(cell, before));
