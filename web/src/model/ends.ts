// The start and the goal. They stay as the person said them: a cell, and perhaps a pose or `any`.

import type { Position } from "../../lib/types";
import { item } from "./numbers";
import type { Draft, Ends, Puzzle, Query } from "./puzzle";
import { nearest, type Size } from "./raster";
import { type Cell, type Placement, poseOf, type Rules, sameCell } from "./rules";

export const ANY = "any";

/** An end that the person sets takes the place of one kept from other rules. */
export function withEnds(puzzle: Puzzle, ends: Query): Draft {
  const forgotten = Object.fromEntries(Object.keys(ends).map((key) => [key, undefined]));
  const kept = { ...puzzle.kept, query: { ...puzzle.kept.query, ...forgotten } };
  return { ...puzzle, query: { ...puzzle.query, ...ends }, kept };
}

export function withStartAt(puzzle: Puzzle, { row, col }: Cell): Draft {
  if (sameCell(puzzle.ends.start, { row, col })) return puzzle;
  return withEnds(puzzle, { start: { row, col, pose: puzzle.query.start?.pose } });
}

/** The cell that the goal was given. In the corner, it is that of the start's pose. */
export function goalCell({ query, ends: { start, goals } }: Puzzle): Cell {
  const inCorner = goals.find(({ pose }) => pose === start.pose) ?? item(goals, 0);
  const { row, col } = (query.cover ?? query.goal)?.[0] ?? inCorner;
  return { row, col };
}

/** The same kind of goal at another cell. Several move together. */
export function withGoalAt(puzzle: Puzzle, cell: Cell): Draft {
  const [from, { goal, cover }] = [goalCell(puzzle), puzzle.query];
  if (sameCell(from, cell) && (goal ?? cover)) return puzzle;
  const move = <T extends Cell>(at: T): T => ({
    ...at,
    ...nearest(puzzle, { row: at.row + cell.row - from.row, col: at.col + cell.col - from.col }),
  });
  return withEnds(
    puzzle,
    cover ? { cover: cover.map(move) } : { goal: (goal ?? [from]).map(move) },
  );
}

/** The nearest cell at which one of these poses does not overhang the edge. */
export function inside<T extends Cell>(
  { rules, ...size }: Size & { rules: Rules },
  at: T,
  poses: { pose: number }[],
): T {
  const off = ({ row, col }: Cell): number => Math.abs(row - at.row) + Math.abs(col - at.col);
  const cells = poses.map(({ pose }) => {
    const { rows, cols } = item(rules.poses, pose);
    return nearest({ rows: size.rows - rows + 1, cols: size.cols - cols + 1 }, at);
  });
  return { ...at, ...cells.reduce((best, it) => (off(it) < off(best) ? it : best)) };
}

/** The poses that a goal allows. None, if it names one that these rules lack. */
export const posesOf = (rules: Rules, { pose }: Position): { pose: number }[] =>
  rules.poses.flatMap(({ name, ends }, index) =>
    (pose === undefined ? ends : pose === ANY || pose === name) ? [{ pose: index }] : [],
  );

/** The shortest way to say the `wanted` ends, where they would be `usual` if nothing were said. */
export function said(rules: Rules, wanted: Ends, usual: Ends): Query {
  const differs = (key: keyof Ends): boolean =>
    JSON.stringify(wanted[key]) !== JSON.stringify(usual[key]);
  const named = (at: Placement): Position => ({ ...at, pose: poseOf(rules, at).name });
  const lone = (all: Placement[], unsaid: { pose: number }[]): Position | undefined => {
    const { row, col } = item(all, 0);
    if (!all.every((at) => sameCell(at, { row, col }))) return undefined;
    const isUnsaid = all.every(({ pose }, index) => pose === unsaid[index]?.pose);
    if (isUnsaid && all.length === unsaid.length) return { row, col };
    return all.length === rules.poses.length ? { row, col, pose: ANY } : undefined;
  };
  const { start, goals, cover } = wanted;
  const query: Query = {};
  if (differs("start")) query.start = lone([start], [usual.start]) ?? named(start);
  if (wanted.anywhere || !(differs("goals") || usual.anywhere)) return query;
  if (cover.length > 0) return { ...query, cover };
  const one = lone(goals, posesOf(rules, { row: 0, col: 0 }));
  return { ...query, goal: one ? [one] : goals.map(named) };
}
