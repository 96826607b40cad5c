// Tells a plan's walls from its lines and its lettering. All lengths are metres. These run in a worker.

import { dilated, opened, type Patch, patches } from "./morphology";
import type { Plan } from "./plan";
import { ERASED, INK, looked, RUBBED, tableOf, THICK, THICK_WALLS, WALLS } from "./walls";

type Sheet = Pick<Plan, "rows" | "cols" | "cells" | "resolution">;

/** A partition is at least this thick, and a pen's line thinner. */
const PARTITION = 0.07;
/** The inside of a wall that is drawn as an outline is narrower than this, and a room is wider. */
const HOLLOW = 0.35;
/** No letter is larger than this, and no wall shorter. */
const LETTER = 0.45;
/** A straight stroke of this length belongs to no word. */
const STROKE = 0.3;
/** A mark this near to a line may be a dash of it. */
const GAP = 0.1;

/** The cells, with those flagged that belong to a thick wall, be it solid or an outline. */
export function surveyed(sheet: Sheet): Uint8Array {
  const { cells, resolution } = sheet;
  const side = (metres: number): number => Math.max(2, Math.round(metres / resolution));
  const isInk = (flags: number): boolean => (flags & (INK | ERASED)) === INK;
  const bodies = looked(cells, tableOf(isInk));
  const floor = looked(
    cells,
    tableOf((flags) => !isInk(flags)),
  );
  const roomy = opened(floor, sheet, side(HOLLOW));
  for (const { indices, rows, cols } of patches(floor, sheet, false)) {
    const length = Math.max(rows, cols);
    const isLong = length > side(LETTER) && indices.length / length >= side(PARTITION) / 2;
    if (isLong && !indices.some((it) => roomy[it])) for (const it of indices) bodies[it] = 1;
  }
  // A wall's ragged edge is part of it.
  const thick = dilated(opened(bodies, sheet, side(PARTITION)), sheet, 1);
  return cells.map((flags, index) =>
    thick[index] && flags & INK ? flags | THICK : flags & ~THICK,
  );
}

/**
 * Wipes the marks that stand alone and are no larger than lettering. A line that joins a wall may be
 * a window, and a long one a partition, so those stay.
 */
export function withoutLooseMarks(sheet: Sheet): { cells: Uint8Array; marks: number } {
  const [cells, walls] = [sheet.cells.slice(), looked(sheet.cells, WALLS)];
  const fixed = new Uint8Array(cells.length);
  for (const patch of patches(walls, sheet, true)) {
    if (!isLettering(patch, walls, sheet)) for (const it of patch.indices) fixed[it] = 1;
  }
  let marks = 0;
  const near = dilated(walls, sheet, Math.max(1, Math.round(GAP / 2 / sheet.resolution)));
  for (const { indices } of patches(near, sheet, true)) {
    if (indices.some((it) => fixed[it])) continue;
    marks++;
    for (const it of indices) cells[it] = (cells[it] ?? 0) | RUBBED | (walls[it] ? ERASED : 0);
  }
  return { cells, marks };
}

/** Whether a patch is a letter, or letters that touch: many short strokes across a low band. */
function isLettering({ indices, rows, cols }: Patch, walls: Uint8Array, sheet: Sheet): boolean {
  const [height, length] = [Math.min(rows, cols), Math.max(rows, cols)];
  if (height * sheet.resolution > LETTER) return false;
  // A pillar is as small, but solid, and a letter only has thick spots.
  const thick = indices.filter((it) => THICK_WALLS[sheet.cells[it] ?? 0]).length;
  if (thick > indices.length / 2) return false;
  if (length * sheet.resolution <= LETTER) return true;
  const [along, strokes] = [cols >= rows ? 1 : sheet.cols, new Map<number, number>()];
  for (const first of indices.filter((it) => !walls[it - along])) {
    let run = 1;
    while (walls[first + run * along]) run++;
    if (run * sheet.resolution >= STROKE) return false;
    const line = along === 1 ? Math.floor(first / sheet.cols) : first % sheet.cols;
    strokes.set(line, (strokes.get(line) ?? 0) + 1);
  }
  return Math.max(...strokes.values()) >= Math.max(3, length / height);
}
