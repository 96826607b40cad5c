// Where a vehicle passes over some of a plan's cells.

import type { Crossing, Drive } from "../model/journey";
import { cornersAt, outlineOf, placeOf, type Plan, pointAt } from "../model/plan";
import { looked } from "../model/walls";

/** Cells within so many metres of the first of them are one place. */
const NEARBY = 1.2;
/** Of 255: how much of a cell the vehicle must cover. */
const COVERED = 32;

/** `isSought` is a table by a cell's flags. */
export function crossings(plan: Plan, { trace }: Drive, isSought: Uint8Array): Crossing[] {
  const { rows, cols, resolution } = plan;
  const sought = looked(plan.cells, isSought);
  if (!sought.includes(1)) return [];
  const pen = new OffscreenCanvas(cols, rows).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the browser has no room for this plan");
  const outline = outlineOf(plan.vehicle);
  // The trace is dense enough for the outlines along it to fill the swept area.
  for (const at of trace) {
    pen.beginPath();
    for (const { row, col } of cornersAt(outline, at).map((it) => placeOf(plan, it))) {
      pen.lineTo(col, row);
    }
    pen.fill();
  }
  const { data } = pen.getImageData(0, 0, cols, rows);
  const boxes: { top: number; first: number; left: number; right: number; bottom: number }[] = [];
  const reach = NEARBY / resolution;
  for (let index = sought.indexOf(1); index >= 0; index = sought.indexOf(1, index + 1)) {
    if ((data[4 * index + 3] ?? 0) < COVERED) continue;
    const [row, col] = [Math.floor(index / cols), index % cols];
    const box = boxes.findLast(
      ({ top, first }) => row - top < reach && Math.abs(col - first) < reach,
    );
    if (!box) boxes.push({ top: row, first: col, left: col, right: col, bottom: row });
    else
      [box.left, box.right, box.bottom] = [Math.min(box.left, col), Math.max(box.right, col), row];
  }
  return boxes.map(({ top, left, right, bottom }) => ({
    ...pointAt(plan, { row: (top + bottom + 1) / 2, col: (left + right + 1) / 2 }),
    radius: (Math.hypot(bottom - top + 1, right - left + 1) / 2) * resolution,
  }));
}
