import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

import { clamp } from "../model/numbers";
import { nearest, type Size } from "../model/raster";
import { type Cell, sameCell } from "../model/rules";

/** The most pixels that a cell's side takes. */
const LARGEST = 128;

/** The part of a grid that is in view, in cells and their fractions. */
export interface Frame extends Size {
  top: number;
  left: number;
  /** Pixels a cell. */
  side: number;
  /** Pixels from the top left of the board's area to that of the part. */
  x: number;
  y: number;
}

/** The zoom, the pan and the cursor of a board. Boards that share one move together. */
export class Camera {
  /** The room that the board has, in pixels. */
  readonly area = signal({ width: 0, height: 0 });
  /** 1 shows the whole grid. */
  readonly zoom = computed(() => clamp(this.#zoom.value, 1, this.mostZoom.value));
  readonly mostZoom = computed(() => LARGEST / (this.#fitting.value || LARGEST));
  /** The cell that the pointer or the arrow keys were last on. */
  readonly cursor = computed(() => nearest(this.size.value, this.#pointed.value));

  readonly frame = computed((): Frame => {
    const [{ rows, cols }, { width, height }] = [this.size.value, this.area.value];
    const [side, { row, col }] = [this.#side.value, this.#centre.value];
    const [top, left] = [row - height / 2 / side, col - width / 2 / side];
    const seen = { top: Math.max(0, top), left: Math.max(0, left) };
    return {
      ...seen,
      rows: Math.min(rows, top + height / side) - seen.top,
      cols: Math.min(cols, left + width / side) - seen.left,
      side,
      x: (seen.left - left) * side,
      y: (seen.top - top) * side,
    };
  });

  readonly #zoom = signal(1);
  readonly #wanted = signal<Cell>({ row: 0, col: 0 });
  readonly #pointed = signal<Cell>({ row: 0, col: 0 });
  readonly #fitting = computed(() => {
    const [{ rows, cols }, { width, height }] = [this.size.value, this.area.value];
    return Math.min(width / cols, height / rows, LARGEST);
  });
  readonly #side = computed(() => (this.#fitting.value || 1) * this.zoom.value);
  /** The grid always covers the place that it has when it is shown whole. */
  readonly #centre = computed((): Cell => {
    const [{ rows, cols }, { row, col }] = [this.size.value, this.#wanted.value];
    const within = (at: number, length: number): number => {
      const half = length / 2 / this.zoom.value;
      return clamp(at, half, length - half);
    };
    return { row: within(row, rows), col: within(col, cols) };
  });

  constructor(readonly size: ReadonlySignal<Size>) {
    computed(() => `${size.value.rows}x${size.value.cols}`).subscribe(() => this.fit());
  }

  fit(): void {
    this.#zoom.value = 1;
  }

  /** The place on the grid that is so many pixels from the top left of the area. */
  placeAt(x: number, y: number): Cell {
    const frame = this.frame.value;
    return {
      row: frame.top + (y - frame.y) / frame.side,
      col: frame.left + (x - frame.x) / frame.side,
    };
  }

  /** The place `about` stays where it is on the screen. */
  zoomBy(factor: number, about: Cell = this.#centre.value): void {
    const [before, { row, col }] = [this.zoom.value, this.#centre.value];
    batch(() => {
      this.#zoom.value = clamp(before * factor, 1, this.mostZoom.value);
      const by = before / this.zoom.value;
      this.#wanted.value = {
        row: about.row + (row - about.row) * by,
        col: about.col + (col - about.col) * by,
      };
    });
  }

  /** Moves the view over the grid, by pixels. */
  panBy(x: number, y: number): void {
    const [side, { row, col }] = [this.#side.peek(), this.#centre.peek()];
    this.#wanted.value = { row: row + y / side, col: col + x / side };
  }

  /** Pans as little as it takes to have a place well in view. */
  reveal(place: Cell): void {
    const [side, { width, height }] = [this.#side.peek(), this.area.peek()];
    const centre = this.#centre.peek();
    const towards = (axis: keyof Cell, pixels: number): number => {
      const reach = Math.max(0, (0.42 * pixels) / side - 0.5);
      return clamp(centre[axis], place[axis] - reach, place[axis] + reach);
    };
    const next = { row: towards("row", height), col: towards("col", width) };
    if (this.zoom.peek() > 1 && !sameCell(next, centre)) this.#wanted.value = next;
  }

  pointAt(cell: Cell): void {
    const next = nearest(this.size.value, cell);
    if (!sameCell(next, this.#pointed.value)) this.#pointed.value = next;
  }
}
