import type { Switches } from "./level";
import { item } from "./numbers";
import { type Cell, type Move, moved, type Placement, type Rules, shifted } from "./rules";

/** A route as the library gives it: its moves by their index. */
export interface Way {
  cost: number;
  steps: number[];
  /** On a level, the motions of each move, with the state of the tiles where that changes. */
  hops: { step: number; to: Placement; tiles: Switches | null }[][] | null;
}

/** One motion: a player's move, or one that a tile makes follow. */
export interface Hop {
  move: Move;
  from: Placement;
  /** Where the move lands, or where a portal sends the piece from there. */
  to: Placement;
  /** Their state afterwards. */
  tiles?: Switches | undefined;
}

/** Moves, and the places of rest before and after each. */
export interface Route {
  moves: Move[];
  path: Placement[];
  hops: Hop[][] | null;
}

export interface Explanation {
  route: Way | null;
  breakdown: { name: string; count: number; cost: number }[];
  reason: string | null;
  /** The cell in the way of the start or the goal. */
  cell: Cell | null;
  /** The tiles, and the cells to avoid, that stand in the way of every route. */
  causes: { message: string; cells: Cell[] }[];
  placements: number | null;
  nearest: Placement | null;
  repair: Cell[] | null;
  repaired: Way | null;
  /** 1 for each cell that the piece can reach, unless there is a route. */
  reach: Uint8Array | undefined;
}

/** A move from some placement. */
export type Attempt = Made | Refused;

export interface Made {
  step: number;
  cost: number;
  to: Placement;
  tiles: Switches;
}

export interface Refused {
  step: number;
  /** The cell that is the cause, perhaps outside the grid. */
  obstacle: Cell;
  /** The end of a sentence about the move. */
  why: string;
}

export const isMade = (attempt: Attempt): attempt is Made => "to" in attempt;

/** How a game stands. */
export interface Standing {
  way: Way;
  solved: boolean;
  /** Each move of the pose that the piece is in. None, if it does not fit at the start. */
  next: Attempt[];
}

export function routeOf(rules: Rules, start: Placement, way: Omit<Way, "cost">): Route {
  const moves = way.steps.map((step) => item(rules.moves, step));
  const path = [start];
  let [at, tiles]: [Placement, Switches?] = [start];
  if (!way.hops) for (const move of moves) path.push((at = moved(at, move)));
  const hops = way.hops?.map((made) => {
    const own = made.map(({ step, to, tiles: changed }) => {
      const hop = { move: item(rules.moves, step), from: at, to, tiles: changed ?? tiles };
      [at, tiles] = [to, hop.tiles];
      return hop;
    });
    path.push(at);
    return own;
  });
  return { moves, path, hops: hops ?? null };
}

export const endOf = (route: Route): Placement => item(route.path, route.moves.length);

export interface Moment {
  from: Placement;
  /** The motion that is under way, if any, and how much of it is done. */
  move: Move | undefined;
  share: number;
  /** Whether it is one of several that follow one another. */
  isRide: boolean;
  /** Undefined while they are as at the start. */
  tiles: Switches | undefined;
}

/** How things stand after so many moves of a route, which may be a fraction. */
export function momentOf({ moves, path, hops }: Route, at: number): Moment {
  const index = Math.min(Math.floor(at), moves.length);
  const own = hops?.[index];
  const along = index < moves.length ? (at - index) * (own?.length ?? 1) : 0;
  const [hop, before] = [own?.[Math.floor(along)], own?.[Math.floor(along) - 1]];
  return {
    from: hop?.from ?? item(path, index),
    move: hop?.move ?? moves[index],
    share: along % 1,
    isRide: (own?.length ?? 1) > 1,
    tiles: (before ?? hops?.[index - 1]?.at(-1))?.tiles,
  };
}

export const needsOf = (move: Move, before: Placement): Cell[] =>
  move.needs.map((cell) => shifted(cell, before));
