// Each edit gives a new draft, or the very same puzzle if it changes nothing.

import type { Position } from "../../lib/types";
import { clamp } from "./numbers";
import { checkSize, contains, type Draft, indexOf, type Puzzle, type Size } from "./puzzle";
import { type Cell, type Placement, poseOf, sameCell, samePlacement, shifted } from "./rules";

export function painted(puzzle: Puzzle, stroke: Cell[], blocked: boolean): Draft {
  const value = Number(blocked);
  const within = stroke.filter((cell) => contains(puzzle, cell));
  const changed = within.map((at) => indexOf(puzzle, at)).filter((i) => puzzle.cells[i] !== value);
  if (changed.length === 0) return puzzle;
  const set = (old: Uint8Array, to: number): Uint8Array => {
    const cells = old.slice();
    for (const index of changed) cells[index] = to;
    return cells;
  };
  const avoid = puzzle.avoid.map(({ pose, cells }) => ({ pose, cells: set(cells, 0) }));
  return { ...puzzle, cells: set(puzzle.cells, value), avoid };
}

export function cleared(puzzle: Puzzle): Draft {
  if (!puzzle.cells.includes(1) && puzzle.avoid.length === 0) return puzzle;
  return { ...puzzle, cells: new Uint8Array(puzzle.cells.length), avoid: [] };
}

/** Cut or grown at the right and the bottom. An end that would be cut off is pushed in. */
export function resized(puzzle: Puzzle, size: Size): Draft {
  checkSize(size);
  const fit = (old: Uint8Array): Uint8Array => {
    const cells = new Uint8Array(size.rows * size.cols);
    for (let row = 0; row < Math.min(size.rows, puzzle.rows); row++) {
      const from = row * puzzle.cols;
      cells.set(old.subarray(from, from + Math.min(size.cols, puzzle.cols)), row * size.cols);
    }
    return cells;
  };
  const next = { ...puzzle, ...size };
  const { start, goal, cover } = puzzle.query;
  return {
    ...next,
    cells: fit(puzzle.cells),
    avoid: puzzle.avoid.map(({ pose, cells }) => ({ pose, cells: fit(cells) })),
    query: {
      start: start && inside(next, puzzle.ends.start),
      goal: goal && puzzle.ends.goals.map((at) => inside(next, at)),
      cover: cover && nearest(size, cover),
    },
  };
}

export function withStart(puzzle: Puzzle, at: Placement): Draft {
  const start = inside(puzzle, at);
  if (samePlacement({ ...start, pose: at.pose }, puzzle.ends.start)) return puzzle;
  return { ...puzzle, query: { ...puzzle.query, start } };
}

/** The goal's own cell: the one to cover, or else the top left of its placements. */
export function goalCell({ ends }: Puzzle): Cell {
  const least = (axis: keyof Cell): number => Math.min(...ends.goals.map((at) => at[axis]));
  return ends.cover ?? { row: least("row"), col: least("col") };
}

/** The same kind of goal at another cell. */
export function withGoalAt(puzzle: Puzzle, cell: Cell): Draft {
  const from = goalCell(puzzle);
  if (sameCell(from, cell)) return puzzle;
  if (puzzle.ends.cover) return withCover(puzzle, cell);
  const by = { row: cell.row - from.row, col: cell.col - from.col };
  return withGoals(
    puzzle,
    puzzle.ends.goals.map((at) => ({ ...at, ...shifted(at, by) })),
  );
}

export function withGoals(puzzle: Puzzle, goals: Placement[]): Draft {
  const goal = goals.map((at) => inside(puzzle, at));
  return { ...puzzle, query: { start: puzzle.query.start, goal } };
}

export function withCover(puzzle: Puzzle, cell: Cell): Draft {
  return { ...puzzle, query: { start: puzzle.query.start, cover: nearest(puzzle, cell) } };
}

/** Takes the ends that were moved in `old` over to `puzzle`, which has other rules and no query. */
export function withEndsOf(puzzle: Puzzle, old: Puzzle): Draft {
  const { start, goal, cover } = old.query;
  const there = (cell: Cell, like: Placement): Position => {
    return inside(puzzle, { ...cell, pose: like.pose });
  };
  const goals = puzzle.ends.goals.map((like) => there(goalCell(old), like));
  const known = new Set(puzzle.rules.poses.map((pose) => pose.name));
  return {
    ...puzzle,
    avoid: old.avoid.filter(({ pose }) => known.has(pose)),
    query: { start: start && there(start, puzzle.ends.start), goal: goal && goals, cover },
  };
}

/** The cells on a straight stroke, with no gap however fast the pointer went. */
export function stroke(from: Cell, to: Cell): Cell[] {
  const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  const along = (axis: keyof Cell, step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length);
  return Array.from({ length: length + 1 }, (_, i) => ({
    row: along("row", i),
    col: along("col", i),
  }));
}

export function nearest(size: Size, { row, col }: Cell): Cell {
  return { row: clamp(row, 0, size.rows - 1), col: clamp(col, 0, size.cols - 1) };
}

/** The nearest placement in that pose that does not overhang the edge. */
function inside(puzzle: Puzzle, at: Placement): Position {
  const { name, rows, cols } = poseOf(puzzle.rules, at);
  const room = { rows: puzzle.rows - rows + 1, cols: puzzle.cols - cols + 1 };
  return { ...nearest(room, at), pose: name };
}
