// Where the rulers have their numbers, and the board its grid lines.

import { range } from "../model/numbers";
import type { Size } from "../model/raster";
import { decimal } from "../model/words";
import type { Frame } from "../state/camera";

/** A floor plan's: x runs right and y up from its lower left. */
export interface Scale {
  /** Metres a cell. */
  resolution: number;
}

export interface Tick {
  /** The grid line, and the middle of the number, in cells. */
  line: number;
  at: number;
  text: string;
}

export type Ticks = Record<keyof Size, Tick[]>;

/** The least pixels from one number to the next, unless each cell has room for its own. */
const APART = 48;
const DIGIT = 10;

export function ticksOf(frame: Frame, size: Size, scale?: Scale): Ticks {
  const { top, left, rows, cols, side } = frame;
  if (!scale) {
    const step = side >= DIGIT * (String(size.cols - 1).length + 0.4) ? 1 : roundStep(APART / side);
    const along = (first: number, length: number): Tick[] =>
      multiples(step, first - 0.5, first + length - 0.5).map((line) => ({
        line,
        at: line + 0.5,
        text: String(line),
      }));
    return { rows: along(top, rows), cols: along(left, cols) };
  }
  const { resolution } = scale;
  const step = roundStep((APART / side) * resolution);
  const along = (first: number, length: number, place: (cells: number) => number): Tick[] =>
    multiples(step, first * resolution, (first + length) * resolution).map((metres) => {
      const line = place(metres / resolution);
      return { line, at: line, text: metres === 0 ? "0 m" : decimal(metres) };
    });
  return {
    rows: along(size.rows - top - rows, rows, (cells) => size.rows - cells),
    cols: along(left, cols, (cells) => cells),
  };
}

/** The least of 1, 2 and 5 times a power of ten that is at least this. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function multiples(step: number, from: number, to: number): number[] {
  const [first, last] = [Math.ceil(from / step - 1e-6), Math.floor(to / step + 1e-6)];
  return range(first, last + 1).map((index) => index * step + 0);
}
