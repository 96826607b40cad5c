// The colour and the number of each cell.

import { item, range } from "../model/numbers";
import type { Plan } from "../model/plan";
import { type Layer, type Puzzle, UNIT_WEIGHT, weightAt } from "../model/puzzle";
import type { Snapshot } from "../model/search";
import { rounded } from "../model/words";

export interface Tiles {
  /** The picture changes only when one of these does. */
  inputs: unknown[];
  /** The index in `PAINTS` of a cell's colour. */
  paint: (index: number) => number;
  label?: (index: number) => string | undefined;
  /** Whether one cell may stand for all that share its pixel, where painting each would be slow. */
  sampled?: boolean;
}

const SHADES = 12;
const mixes = (from: string, to: string): string[] =>
  range(0, SHADES).map(
    (i) => `color-mix(in srgb, var(--${from}), var(--${to}) ${(100 * i) / (SHADES - 1)}%)`,
  );
const PLAIN = ["floor", "wall", "avoid", "reach", "turn", "turn-tint", "light", "wiped"];
const [FLOOR, WALL, AVOID, REACH, QUEUED, LIGHT, WIPED] = [0, 1, 2, 3, 5, 6, 7];
const [TAKEN, HEAVY] = [PLAIN.length, PLAIN.length + SHADES];
/** The state that a step of the search took. */
export const CURRENT = 4;
export const PAINTS = [
  ...PLAIN.map((name) => `var(--${name})`),
  ...mixes("early", "late"),
  ...mixes("heavy", "heaviest"),
];

/** Shades go by the logarithm of the weight, and the last is that of 64 and above. */
function weightPaint(thousandths: number): number {
  if (thousandths <= UNIT_WEIGHT) return thousandths === UNIT_WEIGHT ? FLOOR : LIGHT;
  return HEAVY + Math.min(SHADES - 1, Math.floor(2 * Math.log2(thousandths / UNIT_WEIGHT)));
}

export function ground(puzzle: Puzzle, reach?: Uint8Array, avoid: Layer[] = puzzle.avoid): Tiles {
  const { cells, weights } = puzzle;
  return {
    inputs: [cells, weights, avoid, reach],
    paint(index) {
      if (cells[index]) return WALL;
      for (const layer of avoid) if (layer.cells[index]) return AVOID;
      if (reach?.[index]) return REACH;
      return weights ? weightPaint(weights[index] ?? 0) : FLOOR;
    },
    label(index) {
      const weight = weightAt(puzzle, index);
      return weight === 1 || cells[index] ? undefined : String(weight);
    },
  };
}

/**
 * One pose's states, as far as the search has come. A state is shown in the pose's first cell,
 * since the corner of its bounding box may lie on a wall.
 */
export function spread(snapshot: Snapshot, pose: number): Tiles {
  const { puzzle, search, step } = snapshot;
  const { name, cells } = item(puzzle.rules.poses, pose);
  const below = ground(
    puzzle,
    undefined,
    puzzle.avoid.filter((layer) => layer.name === name),
  );
  const [first, shift] = [pose * puzzle.cells.length, item(cells, 0).col];
  const idOf = (index: number): number =>
    index < shift ? -1 : snapshot.idOf(first + index - shift);
  const steps = search.taken.length + 1;
  return {
    inputs: [snapshot, pose],
    sampled: true,
    paint(index) {
      const id = idOf(index);
      if (id < 0) return below.paint(index);
      const taken = search.removed[id] ?? 0;
      if (taken > step) return QUEUED;
      return taken === step ? CURRENT : TAKEN + Math.floor((SHADES * taken) / steps);
    },
    label(index) {
      const id = idOf(index);
      return id < 0 ? undefined : String(rounded(item(search.costs, id), 1));
    },
  };
}

/** What was wiped from the picture stays faintly in view. */
export function floorPlan({ cells, picture }: Plan, reach?: Uint8Array): Tiles {
  const { greys, threshold = 0 } = picture ?? {};
  return {
    inputs: [cells, picture, reach],
    paint(index) {
      if (cells[index]) return WALL;
      if (greys && (greys[index] ?? 0) < threshold) return WIPED;
      return reach?.[index] ? REACH : FLOOR;
    },
  };
}
