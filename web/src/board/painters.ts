// The colour of each cell, and what is written on it.

import type { IconName } from "../controls/Icon";
import { type Switches, tileAt } from "../model/level";
import { item, range } from "../model/numbers";
import type { Plan } from "../model/plan";
import { hasWeights, type Layer, type Puzzle, UNIT_WEIGHT, weightAt } from "../model/puzzle";
import { indexOf } from "../model/raster";
import type { Snapshot } from "../model/search";
import { HUES, looksOf } from "../model/stamps";
import { DOUBTS, tableOf, WALLS } from "../model/walls";
import { rounded } from "../model/words";

export interface Painter {
  /** The picture changes only when one of these does. */
  inputs: unknown[];
  /** The index in `PAINTS` of a cell's colour. */
  paint: (index: number) => number;
  /** The same for the cells from `first` on, as pixels, where a call for each would be slow. */
  paintRun?: (pixels: Uint32Array, first: number, palette: Uint32Array) => void;
  /** In the middle of the cell: a cost, or else a tile's icon. */
  label?: (index: number) => string | undefined;
  emblem?: (index: number) => Emblem | undefined;
  /** In its corner, over all the marks: a weight. */
  corner?: ((index: number) => string | undefined) | undefined;
  /** Whether one cell may stand for all that share its pixel, where painting each would be slow. */
  sampled?: boolean;
}

export interface Emblem {
  icon: IconName | null;
  degrees: number | undefined;
  letter: string;
  /** The index of its colour. */
  ink: number;
}

const SHADES = 12;
const mixes = (from: string, to: string): string[] =>
  range(0, SHADES).map(
    (i) => `color-mix(in srgb, var(--${from}), var(--${to}) ${(100 * i) / (SHADES - 1)}%)`,
  );
const PLAIN = [
  "floor",
  "wall",
  "avoid",
  "reach",
  "turn",
  "queued",
  "light",
  "wiped",
  "card",
  "muted",
];
const [FLOOR, WALL, AVOID, REACH, QUEUED, LIGHT, WIPED, CARD, MUTED] = [0, 1, 2, 3, 5, 6, 7, 8, 9];
const [TAKEN, HEAVY, HUE] = [PLAIN.length, PLAIN.length + SHADES, PLAIN.length + 2 * SHADES];
const TINT = HUE + HUES;
/** The state that a step of the search took. */
export const CURRENT = 4;
export const PAINTS = [
  ...PLAIN.map((name) => `var(--${name})`),
  ...mixes("early", "late"),
  ...mixes("heavy", "heaviest"),
  ...range(0, HUES).map((hue) => `var(--hue-${hue})`),
  ...range(0, HUES).map((hue) => `color-mix(in srgb, var(--floor), var(--hue-${hue}) 18%)`),
];

/** Shades go by the logarithm of the weight, and the last is that of 64 and above. */
function weightPaint(thousandths: number): number {
  if (thousandths <= UNIT_WEIGHT) return thousandths === UNIT_WEIGHT ? FLOOR : LIGHT;
  return HEAVY + Math.min(SHADES - 1, Math.floor(2 * Math.log2(thousandths / UNIT_WEIGHT)));
}

interface Shown {
  reach?: Uint8Array | undefined;
  avoid?: Layer[];
  /** By default, they are as at the start. */
  tiles?: Switches | undefined;
}

export function ground(puzzle: Puzzle, shown: Shown = {}): Painter {
  const { cells, weights, level, ends } = puzzle;
  const { reach, avoid = puzzle.avoid, tiles = ends.tiles } = shown;
  const looks = level ? looksOf(level) : [];
  const kinds = level?.tiles.map(([letter, tile], index): Emblem & { paint: number } => {
    const { name, hue, degrees } = item(looks, index);
    const plain = tile.avoid ? AVOID : weightPaint((tile.weight ?? 1) * UNIT_WEIGHT);
    const [paint, ink] = tiles.closed.includes(letter)
      ? [HUE + hue, CARD]
      : [TINT + hue, HUE + hue];
    const icon = name === "one-way" && degrees === undefined ? "narrow" : name;
    // A weight is written in its corner already, and a letter such as `>` only repeats the icon.
    const shown = (name ? /[\p{L}\d]/u.test(letter) : tile.weight === undefined) ? letter : "";
    return {
      icon,
      degrees,
      letter: shown,
      ...(name ? { paint, ink } : { paint: plain, ink: MUTED }),
    };
  });
  const left = new Set(tiles.uncollected.map((cell) => indexOf(puzzle, cell)));
  const kindAt = (index: number): (Emblem & { paint: number }) | undefined => {
    const kind = kinds?.[(level?.numbers[index] ?? 0) - 1];
    if (!kind || !tileAt(level, index)?.[1].collect || left.has(index)) return kind;
    // A coin that has been collected is gone.
    return { ...kind, icon: null, letter: "", paint: FLOOR };
  };
  return {
    inputs: [cells, weights, level, avoid, reach, tiles],
    paint(index) {
      if (cells[index]) return WALL;
      if (level?.numbers[index]) return kindAt(index)?.paint ?? FLOOR;
      for (const layer of avoid) if (layer.cells[index]) return AVOID;
      if (reach?.[index]) return REACH;
      return weights ? weightPaint(weights[index] ?? 0) : FLOOR;
    },
    emblem: kindAt,
    corner: hasWeights(puzzle)
      ? (index) => {
          const weight = weightAt(puzzle, index);
          return weight === 1 || cells[index] ? undefined : String(weight);
        }
      : undefined,
  };
}

/**
 * One pose's states, as far as the search has come, with the tiles as the state taken has them. A
 * state is shown in the pose's first cell, since the corner of its bounding box may lie on a wall.
 */
export function spread(snapshot: Snapshot, pose: number): Painter {
  const { puzzle, search, step } = snapshot;
  const { name, cells } = item(puzzle.rules.poses, pose);
  const avoid = puzzle.avoid.filter((layer) => layer.name === name);
  const below = ground(puzzle, { avoid, tiles: snapshot.tilesOf(snapshot.layer) });
  const [first, shift] = [snapshot.firstState(pose), item(cells, 0).col];
  const idOf = (index: number): number =>
    index < shift ? -1 : snapshot.idOf(first + index - shift);
  const steps = search.taken.length + 1;
  return {
    ...below,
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

const PLAN_PAINTS = tableOf((flags) => (WALLS[flags] ? WALL : DOUBTS[flags] ? WIPED : FLOOR));

/** What was wiped from the picture, or is too light to be a wall, stays faintly in view. */
export function floorPlan({ cells }: Plan, reach?: Uint8Array): Painter {
  const paint = (index: number): number => {
    const own = PLAN_PAINTS[cells[index] ?? 0] ?? FLOOR;
    return own === FLOOR && reach?.[index] ? REACH : own;
  };
  return {
    inputs: [cells, reach],
    paint,
    paintRun(pixels, first, palette) {
      for (let at = 0; at < pixels.length; at++) pixels[at] = palette[paint(first + at)] ?? 0;
    },
  };
}
