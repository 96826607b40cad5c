// Mathematical morphology with squares, and connected components.

import type { Size } from "./raster";

/**
 * The greatest value, or with `flip` at 255 the least, in a square that reaches so many cells before
 * and after each. By van Herk's algorithm, whose time does not depend on the square.
 */
function extreme(
  values: Uint8Array,
  size: Size,
  before: number,
  after: number,
  flip: number,
): Uint8Array {
  const side = before + after + 1;
  /** Filters each line, and writes it as a column. */
  const pass = (from: Uint8Array, lines: number, length: number): Uint8Array => {
    const to = new Uint8Array(from.length);
    const padded = Math.ceil((length + side) / side) * side;
    const line = new Uint8Array(padded);
    const [rising, falling] = [line.slice(), line.slice()];
    for (let own = 0; own < lines; own++) {
      for (let at = 0; at < length; at++) line[before + at] = (from[own * length + at] ?? 0) ^ flip;
      for (let block = 0; block < padded; block += side) {
        for (
          let at = block, back = block + side - 1, up = 0, down = 0;
          back >= block;
          at++, back--
        ) {
          rising[at] = up = Math.max(up, line[at] ?? 0);
          falling[back] = down = Math.max(down, line[back] ?? 0);
        }
      }
      for (let at = 0; at < length; at++) {
        to[at * lines + own] = Math.max(falling[at] ?? 0, rising[at + side - 1] ?? 0) ^ flip;
      }
    }
    return to;
  };
  return pass(pass(values, size.rows, size.cols), size.cols, size.rows);
}

export const dilated = (values: Uint8Array, size: Size, by: number): Uint8Array =>
  extreme(values, size, by, by, 0);

function twice(values: Uint8Array, size: Size, side: number, flip: number): Uint8Array {
  const [before, after] = [side >> 1, (side - 1) >> 1];
  return extreme(extreme(values, size, before, after, flip), size, after, before, 255 - flip);
}

/** Without the high parts that a square of this side does not fit in. */
export const opened = (values: Uint8Array, size: Size, side: number): Uint8Array =>
  twice(values, size, side, 255);

/** Without the low ones. */
export const closed = (values: Uint8Array, size: Size, side: number): Uint8Array =>
  twice(values, size, side, 0);

/** Cells that hang together, and the size of the box round them. */
export interface Patch extends Size {
  indices: Int32Array;
}

/** The patches of the cells that are 1. Each is valid only until the next is asked for. */
export function* patches(
  mask: Uint8Array,
  { rows, cols }: Size,
  diagonally: boolean,
): Generator<Patch> {
  const [unseen, queue] = [mask.slice(), new Int32Array(mask.length)];
  for (let seed = unseen.indexOf(1); seed >= 0; seed = unseen.indexOf(1, seed)) {
    let [length, left, right, bottom] = [1, cols, 0, 0];
    [queue[0], unseen[seed]] = [seed, 0];
    for (let next = 0; next < length; next++) {
      const index = queue[next] ?? 0;
      const col = index % cols;
      const row = (index - col) / cols;
      left = Math.min(left, col);
      right = Math.max(right, col);
      bottom = Math.max(bottom, row);
      for (let r = Math.max(row - 1, 0); r <= row + 1 && r < rows; r++) {
        const reach = diagonally || r === row ? 1 : 0;
        for (let c = Math.max(col - reach, 0); c <= col + reach && c < cols; c++) {
          if (!unseen[r * cols + c]) continue;
          unseen[r * cols + c] = 0;
          queue[length++] = r * cols + c;
        }
      }
    }
    const top = Math.floor(seed / cols);
    yield { indices: queue.subarray(0, length), rows: bottom - top + 1, cols: right - left + 1 };
  }
}
