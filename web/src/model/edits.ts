// Each edit gives a new draft, or the very same puzzle if it changes nothing.

import type { Position } from "../../lib/types";
import {
  type Draft,
  type Layer,
  type Puzzle,
  type Query,
  SIDE,
  UNIT_WEIGHT,
  weightAt,
} from "./puzzle";
import { checkSize, filled, nearest, overlaid, type Size } from "./raster";
import { type Cell, type Placement, poseOf, sameCell, samePlacement, shifted } from "./rules";

/** What a cell is made of. It is one of these at a time, so that text can show it. */
export type Ground =
  | { kind: "floor" | "wall" }
  | { kind: "weight"; weight: number }
  | { kind: "avoid"; letter: string };

export const FLOOR: Ground = { kind: "floor" };

export function groundAt(puzzle: Puzzle, index: number): Ground {
  if (puzzle.cells[index]) return { kind: "wall" };
  const layer = puzzle.avoid.find(({ cells }) => cells[index]);
  if (layer) return { kind: "avoid", letter: letterOf(puzzle, layer) ?? "" };
  const weight = weightAt(puzzle, index);
  return weight === 1 ? FLOOR : { kind: "weight", weight };
}

export const sameGround = (a: Ground, b: Ground): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

export const letterOf = ({ rules }: Puzzle, { name }: Layer): string | null =>
  rules.poses.find((pose) => pose.name === name)?.avoids ?? null;

export function painted(puzzle: Puzzle, indices: number[], ground: Ground): Draft {
  if (indices.every((index) => sameGround(groundAt(puzzle, index), ground))) return puzzle;
  const { length } = puzzle.cells;
  const weight = ground.kind === "weight" ? Math.round(ground.weight * UNIT_WEIGHT) : UNIT_WEIGHT;
  const weights =
    puzzle.weights ?? (weight === UNIT_WEIGHT ? null : new Uint32Array(length).fill(UNIT_WEIGHT));
  const avoid = puzzle.rules.poses.flatMap(({ name, avoids }) => {
    const isSet = ground.kind === "avoid" && ground.letter === avoids;
    const old = puzzle.avoid.find((layer) => layer.name === name)?.cells;
    if (!old && !isSet) return [];
    const cells = filled(old ?? new Uint8Array(length), indices, Number(isSet));
    return cells.includes(1) ? [{ name, cells }] : [];
  });
  const kept = puzzle.kept.avoid.map((it) => ({ ...it, cells: filled(it.cells, indices, 0) }));
  return {
    ...puzzle,
    cells: filled(puzzle.cells, indices, Number(ground.kind === "wall")),
    weights: weights && unlessPlain(filled(weights, indices, weight)),
    avoid,
    kept: { ...puzzle.kept, avoid: kept },
  };
}

/** The same rules and ends on other walls, with no weights and nothing to avoid. */
export function withWalls(draft: Draft, cells: Uint8Array): Draft {
  return { ...draft, cells, weights: null, avoid: [], kept: { ...draft.kept, avoid: [] } };
}

export function cleared(puzzle: Puzzle): Draft {
  if (!puzzle.cells.includes(1) && !puzzle.weights && puzzle.avoid.length === 0) return puzzle;
  return withWalls(puzzle, new Uint8Array(puzzle.cells.length));
}

/** Cut or grown at the right and the bottom. An end that would be cut off is pushed in. */
export function resized(puzzle: Puzzle, size: Size): Draft {
  checkSize(size, SIDE);
  const length = size.rows * size.cols;
  const fit = (old: Uint8Array): Uint8Array => overlaid(new Uint8Array(length), size, old, puzzle);
  const fitAll = (layers: Layer[]): Layer[] =>
    layers.map((it) => ({ ...it, cells: fit(it.cells) }));
  const next = { ...puzzle, ...size };
  const { start, goal, cover } = puzzle.query;
  return {
    ...next,
    cells: fit(puzzle.cells),
    weights:
      puzzle.weights &&
      unlessPlain(
        overlaid(new Uint32Array(length).fill(UNIT_WEIGHT), size, puzzle.weights, puzzle),
      ),
    avoid: fitAll(puzzle.avoid),
    kept: { ...puzzle.kept, avoid: fitAll(puzzle.kept.avoid) },
    query: {
      start: start && inside(next, puzzle.ends.start),
      goal: goal && puzzle.ends.goals.map((at) => inside(next, at)),
      cover: cover?.map((cell) => nearest(size, cell)),
    },
  };
}

export function withStart(puzzle: Puzzle, at: Placement): Draft {
  const start = inside(puzzle, at);
  if (samePlacement({ ...start, pose: at.pose }, puzzle.ends.start)) return puzzle;
  return withEnds(puzzle, { start });
}

/** The goal's own cell: the top left of the cells to cover, or else of its placements. */
export function goalCell({ ends: { cover, goals } }: Puzzle): Cell {
  const least = (axis: keyof Cell): number =>
    (cover.length > 0 ? cover : goals).reduce((it, at) => Math.min(it, at[axis]), Infinity);
  return { row: least("row"), col: least("col") };
}

/** The same kind of goal at another cell. */
export function withGoalAt(puzzle: Puzzle, cell: Cell): Draft {
  const [from, { cover, goals }] = [goalCell(puzzle), puzzle.ends];
  if (sameCell(from, cell)) return puzzle;
  const by = { row: cell.row - from.row, col: cell.col - from.col };
  const move = <T extends Cell>(at: T): T => ({ ...at, ...shifted(at, by) });
  return cover.length > 0 ? withCover(puzzle, cover.map(move)) : withGoals(puzzle, goals.map(move));
}

export function withGoals(puzzle: Puzzle, goals: Placement[]): Draft {
  return withEnds(puzzle, { goal: goals.map((at) => inside(puzzle, at)), cover: undefined });
}

export function withCover(puzzle: Puzzle, cells: Cell[]): Draft {
  return withEnds(puzzle, { goal: undefined, cover: cells.map((cell) => nearest(puzzle, cell)) });
}

/** An end that the person sets takes the place of one kept from other rules. */
export function withEnds(puzzle: Puzzle, ends: Query): Draft {
  const forgotten = Object.fromEntries(Object.keys(ends).map((key) => [key, undefined]));
  const kept = { ...puzzle.kept, query: { ...puzzle.kept.query, ...forgotten } };
  return { ...puzzle, query: { ...puzzle.query, ...ends }, kept };
}

/** The nearest placement in that pose that does not overhang the edge. */
export function inside(puzzle: Puzzle, at: Placement): Position {
  const { name, rows, cols } = poseOf(puzzle.rules, at);
  const room = { rows: puzzle.rows - rows + 1, cols: puzzle.cols - cols + 1 };
  return { ...nearest(room, at), pose: name };
}

function unlessPlain(weights: Uint32Array): Uint32Array | null {
  return weights.every((weight) => weight === UNIT_WEIGHT) ? null : weights;
}
