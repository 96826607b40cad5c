// Each edit gives a new draft, or the very same puzzle if it changes nothing.

import { inside, posesOf, withEnds } from "./ends";
import { isLanding, type Level, numberOf, tileAt, unlessBare } from "./level";
import { type Draft, type Layer, type Puzzle, SIDE, UNIT_WEIGHT, weightAt } from "./puzzle";
import { checkSize, filled, nearest, overlaid, type Size } from "./raster";
import { poseOf } from "./rules";
import { type Stamp, stamped } from "./stamps";

/** What a cell is made of. It is one of these at a time, so that text can show it. */
export type Ground =
  | { kind: "floor" | "wall" }
  | { kind: "weight"; weight: number }
  | { kind: "avoid"; letter: string }
  | { kind: "tile"; letter: string };

export type Brush = Ground | Stamp;

export const FLOOR: Ground = { kind: "floor" };

export function groundAt(puzzle: Puzzle, index: number): Ground {
  if (puzzle.cells[index]) return { kind: "wall" };
  const [letter] = tileAt(puzzle.level, index) ?? [];
  if (letter !== undefined) return { kind: "tile", letter };
  const layer = puzzle.avoid.find(({ cells }) => cells[index]);
  if (layer) return { kind: "avoid", letter: letterOf(puzzle, layer) ?? "" };
  const weight = weightAt(puzzle, index);
  return weight === 1 ? FLOOR : { kind: "weight", weight };
}

const sameGround = (a: Ground, b: Ground): boolean => JSON.stringify(a) === JSON.stringify(b);

export const letterOf = ({ rules }: Puzzle, { name }: Layer): string | null =>
  rules.poses.find((pose) => pose.name === name)?.avoids ?? null;

/** What a brush paints next, and the level with the tiles that this takes. */
function dipped({ level, cells }: Puzzle, brush: Brush): { ground: Ground; level: Level | null } {
  if (brush.kind !== "stamp") return { ground: brush, level };
  const old = level ?? { tiles: [], numbers: new Uint8Array(cells.length) };
  const { letter, tiles } = stamped(old, brush);
  const isSame = tiles.length === old.tiles.length;
  return { ground: { kind: "tile", letter }, level: isSame ? old : { ...old, tiles } };
}

/** Whether a brush has been on a cell. */
export function isPainted(puzzle: Puzzle, index: number, brush: Brush): boolean {
  const there = groundAt(puzzle, index);
  if (brush.kind === "stamp" && brush.name === "portal") return isSingle(puzzle, there);
  return sameGround(there, dipped(puzzle, brush).ground);
}

/** Whether a brush paints the end of a portal, which is one cell. */
export function isSingle({ level }: Puzzle, brush: Brush): boolean {
  if (brush.kind === "stamp") return brush.name === "portal";
  return brush.kind === "tile" && level !== null && isLanding(level, brush.letter);
}

export function painted(puzzle: Puzzle, indices: number[], brush: Brush): Draft {
  const { ground, level } = dipped(puzzle, brush);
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
  const next = {
    ...puzzle,
    cells: filled(puzzle.cells, indices, Number(ground.kind === "wall")),
    weights: weights && unlessPlain(filled(weights, indices, weight)),
    level: level && tiled(level, indices, ground),
    avoid,
    kept: { ...puzzle.kept, avoid: kept },
  };
  // Without a goal that was given, a coin would take the place of the one in the corner.
  const { query, ends, rules } = puzzle;
  const isCoin = tileAt(next.level, indices[0] ?? -1)?.[1].collect;
  if (!isCoin || ends.anywhere || (query.goal ?? query.cover)) return next;
  return withEnds(next, {
    goal: ends.goals.map((at) => ({ ...at, pose: poseOf(rules, at).name })),
  });
}

function tiled(level: Level, indices: number[], ground: Ground): Level | null {
  const number = ground.kind === "tile" ? numberOf(level, ground.letter) : 0;
  const moves = ground.kind === "tile" && isLanding(level, ground.letter);
  const rest = moves ? level.numbers.map((it) => (it === number ? 0 : it)) : level.numbers;
  const numbers = filled(rest, indices, number);
  return numbers === level.numbers ? level : unlessBare({ ...level, numbers });
}

/** The same rules and ends on other walls, with no weights, no tiles and nothing to avoid. */
export function withOnlyWalls(draft: Draft, cells: Uint8Array): Draft {
  const kept = { ...draft.kept, avoid: [] };
  return { ...draft, cells, weights: null, level: null, avoid: [], kept };
}

export function withoutWalls(puzzle: Puzzle): Draft {
  if (!puzzle.cells.includes(1)) return puzzle;
  return { ...puzzle, cells: new Uint8Array(puzzle.cells.length) };
}

/** Cut or grown at the right and the bottom. An end that would be cut off is pushed in. */
export function resized(puzzle: Puzzle, size: Size): Draft {
  checkSize(size, SIDE);
  const length = size.rows * size.cols;
  const fit = (old: Uint8Array): Uint8Array => overlaid(new Uint8Array(length), size, old, puzzle);
  const fitAll = (layers: Layer[]): Layer[] =>
    layers.map((it) => ({ ...it, cells: fit(it.cells) }));
  const next = { ...puzzle, ...size };
  const { level, query } = puzzle;
  return {
    ...next,
    cells: fit(puzzle.cells),
    weights:
      puzzle.weights &&
      unlessPlain(
        overlaid(new Uint32Array(length).fill(UNIT_WEIGHT), size, puzzle.weights, puzzle),
      ),
    level: level && unlessBare({ ...level, numbers: fit(level.numbers) }),
    avoid: fitAll(puzzle.avoid),
    kept: { ...puzzle.kept, avoid: fitAll(puzzle.kept.avoid) },
    query: {
      start: query.start && inside(next, query.start, [puzzle.ends.start]),
      goal: query.goal?.map((at) => inside(next, at, posesOf(puzzle.rules, at))),
      cover: query.cover?.map((cell) => nearest(size, cell)),
    },
  };
}

function unlessPlain(weights: Uint32Array): Uint32Array | null {
  return weights.every((weight) => weight === UNIT_WEIGHT) ? null : weights;
}
