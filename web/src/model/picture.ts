// From a picture to walls. These run in a worker.

import { type Plan, PLAN_SIDE } from "./plan";
import type { Size } from "./raster";

/** Rows of pixels that are read at a time, so that a large picture needs no large canvas. */
const STRIP = 256;

/** The picture on white, reduced by a whole factor. A cell is its darkest pixel: no line is lost. */
export function greysOf(image: ImageBitmap): Size & { greys: Uint8Array } {
  const { width, height } = image;
  const factor = Math.ceil(Math.max(width, height) / PLAN_SIDE);
  const [rows, cols] = [Math.ceil(height / factor), Math.ceil(width / factor)];
  const greys = new Uint8Array(rows * cols).fill(255);
  const context = new OffscreenCanvas(width, STRIP).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no room for this picture");
  context.fillStyle = "white";
  for (let top = 0; top < height; top += STRIP) {
    context.fillRect(0, 0, width, STRIP);
    context.drawImage(image, 0, -top);
    const { data } = context.getImageData(0, 0, width, STRIP);
    for (let y = top, at = 0; y < Math.min(top + STRIP, height); y++) {
      const first = Math.floor(y / factor) * cols;
      for (let x = 0; x < width; x++, at += 4) {
        const luma =
          0.299 * (data[at] ?? 0) + 0.587 * (data[at + 1] ?? 0) + 0.114 * (data[at + 2] ?? 0);
        const index = first + Math.floor(x / factor);
        greys[index] = Math.min(greys[index] ?? 0, Math.round(luma));
      }
    }
  }
  return { rows, cols, greys };
}

/** The walls at a threshold. What the person wiped or drew on the `old` plan stays as it is. */
export function thresholded(greys: Uint8Array, threshold: number, old?: Plan): Uint8Array {
  const before = old?.picture?.threshold ?? 0;
  return greys.map((grey, index) => {
    const cell = old?.cells[index] ?? 0;
    return cell === Number(grey < before) ? Number(grey < threshold) : cell;
  });
}

/**
 * A morphological opening: only the walls that a square of `side` cells fits in are left. Lettering,
 * door arcs and dimension lines are thinner than walls, so they go.
 */
export function opened(cells: Uint8Array, { rows, cols }: Size, side: number): Uint8Array {
  const result = cells.slice();
  const filter = (
    lines: number,
    length: number,
    across: number,
    along: number,
    grow: boolean,
  ): void => {
    for (let line = 0; line < lines; line++) {
      // Eroding runs forwards and marks a square's last cell; dilating runs back over the square.
      for (let step = 0, run = 0; step < length; step++) {
        const index = line * across + (grow ? length - 1 - step : step) * along;
        if (grow) run = result[index] ? side : run - 1;
        else run = result[index] ? run + 1 : 0;
        result[index] = Number(grow ? run > 0 : run >= side);
      }
    }
  };
  for (const grow of [false, true]) {
    filter(rows, cols, cols, 1, grow);
    filter(cols, rows, 1, cols, grow);
  }
  return result;
}
