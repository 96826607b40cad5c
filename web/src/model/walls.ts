// What a plan's cell is: what its picture has there, and what the person did to it. Both are kept,
// so that another grey brings back nothing that was wiped, and a route can be told what it crosses.

/** The picture is dark enough here. */
export const INK = 1;
/** It is part of a wall that is no mere line. */
export const THICK = 2;
/** The picture has a mark here that is too light to count. */
export const FAINT = 4;
/** The Wipe brush has passed, so no thin line counts here, at any grey. */
export const RUBBED = 8;
/** Nothing of the picture counts here. */
export const ERASED = 16;
/** The person drew a wall here. */
const DRAWN = 32;

export const BY_HAND = RUBBED | ERASED | DRAWN;
export const ALL_FLAGS = 63;

/** A value for each set of flags. */
export const tableOf = (value: (flags: number) => number | boolean): Uint8Array =>
  Uint8Array.from({ length: ALL_FLAGS + 1 }, (_, flags) => Number(value(flags)));

const isWiped = (flags: number): boolean =>
  (flags & ERASED) > 0 || (flags & (RUBBED | THICK)) === RUBBED;

export const WALLS = tableOf((flags) => (flags & DRAWN ? 1 : flags & INK && !isWiped(flags)));
export const THICK_WALLS = tableOf((flags) => WALLS[flags] === 1 && (flags & (THICK | DRAWN)) > 0);

/** Why a free cell may not be free in the building: it was wiped, or is too light. */
export const [WAS_WIPED, TOO_LIGHT] = [1, 2];
export const DOUBTS = tableOf((flags) =>
  WALLS[flags] ? 0 : flags & INK ? WAS_WIPED : flags & FAINT ? TOO_LIGHT : 0,
);

export function looked(cells: Uint8Array, table: Uint8Array): Uint8Array {
  const values = new Uint8Array(cells.length);
  for (let index = 0; index < cells.length; index++) values[index] = table[cells[index] ?? 0] ?? 0;
  return values;
}

/** The flags for the walls and the doubts of a link or a text. */
export function flagsOf(walls: Uint8Array, doubts?: Uint8Array): Uint8Array {
  const flags = [0, INK | ERASED, FAINT];
  return doubts
    ? walls.map((wall, index) => wall * INK || (flags[doubts[index] ?? 0] ?? 0))
    : walls;
}

/** What each brush makes of a cell. */
export const STROKES = {
  wall: tableOf((flags) => flags | DRAWN),
  wipe: tableOf((flags) => {
    if (THICK_WALLS[flags]) return flags;
    return flags | RUBBED | (flags & INK ? ERASED : 0);
  }),
  demolish: tableOf((flags) => (flags & ~DRAWN) | ERASED),
};

/** A copy with a stroke at these indices, or the very same cells if it changes none. */
export function stroked(cells: Uint8Array, indices: number[], stroke: Uint8Array): Uint8Array {
  const after = (index: number): number => stroke[cells[index] ?? 0] ?? 0;
  if (indices.every((index) => after(index) === cells[index])) return cells;
  const next = cells.slice();
  for (const index of indices) next[index] = after(index);
  return next;
}
