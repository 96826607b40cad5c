// The puzzle on the page. It is never changed in place, so undoing is going back to an older one.

import type { Position } from "../../lib/types";
import { type Level, type Switches, tileAt } from "./level";
import { contains, indexOf, type Size } from "./raster";
import type { Cell, Placement, Rules, Source } from "./rules";

/** The most cells a side that a grid may have. */
export const SIDE = 1024;
/** A weight of 1. Weights are held in thousandths, as in the library. */
export const UNIT_WEIGHT = 1000;
export const MOST_WEIGHT = 1_000_000;

/**
 * The ends as the person said them, and as the library's options of these names take them. What is
 * left out is in its corner, and stays there when the grid or the rules change.
 */
export interface Query {
  start?: Position | undefined;
  goal?: Position[] | undefined;
  cover?: Cell[] | undefined;
}

/** Cells to avoid: row by row, 1 for each. */
export interface Layer {
  /** The pose that may not rest there; or, while no pose minds, the cells' letter. */
  name: string;
  cells: Uint8Array;
}

/** All that depends on the rules. */
export interface Setup {
  source: Source;
  query: Query;
  avoid: Layer[];
}

const NO_SETUP: Setup = { source: {}, query: {}, avoid: [] };

/** All that a puzzle says. */
export interface Draft extends Size, Setup {
  /** Row by row, 1 where blocked. */
  cells: Uint8Array;
  /** Row by row, or null where all are 1. */
  weights: Uint32Array | null;
  /** A cell that has a tile is no wall, and has no other weight and nothing else to avoid. */
  level: Level | null;
  /** What the person made that these rules have no use for. It comes back with rules that do. */
  kept: Setup;
}

/** Where the query puts the start and the goals. */
export interface Ends {
  start: Placement;
  goals: Placement[];
  /** The cells, if the goals are the ways to cover one of them. */
  cover: Cell[];
  /** Whether the goals only stand for cells to collect, so that the last of those ends a route. */
  anywhere: boolean;
  /** The state of the tiles at the start. */
  tiles: Switches;
}

/** A draft that the library has accepted. */
export interface Puzzle extends Draft {
  rules: Rules;
  ends: Ends;
  /** It is the same after an edit, and another when a new puzzle takes this one's place. */
  lineage: object;
}

export function draftOf(draft: Draft): Draft {
  const { rows, cols, cells, weights, level, avoid, source, query, kept } = draft;
  return { rows, cols, cells, weights, level, avoid, source, query, kept };
}

/** Only walls, with the ends in the corners. */
export function plainDraft({ rows, cols }: Size, cells: Uint8Array, source: Source): Draft {
  return { ...NO_SETUP, rows, cols, cells, weights: null, level: null, source, kept: NO_SETUP };
}

export const isBlocked = (draft: Draft, cell: Cell): boolean =>
  !contains(draft, cell) || draft.cells[indexOf(draft, cell)] === 1;

export const weightAt = ({ weights, level }: Draft, index: number): number =>
  tileAt(level, index)?.[1].weight ?? (weights?.[index] ?? UNIT_WEIGHT) / UNIT_WEIGHT;

export const hasWeights = ({ weights, level }: Draft): boolean =>
  weights !== null ||
  (level?.tiles ?? []).some(
    ([, { weight = 1 }], at) => weight !== 1 && level?.numbers.includes(at + 1),
  );

/** Whether the cost of a route is just the number of its moves. */
export const countsMoves = (puzzle: Puzzle): boolean =>
  !hasWeights(puzzle) && puzzle.rules.moves.every((move) => move.cost === 1);
