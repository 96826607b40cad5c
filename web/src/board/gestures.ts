// What pointers, the wheel and keys do on a board, apart from editing.

import { direction } from "../model/keys";
import { type Cell, shifted } from "../model/rules";
import type { Camera } from "../state/camera";

/** A place on the board, in cells and their fractions. */
export interface Touch {
  point: Cell;
  cell: Cell;
  /** Pixels a cell. */
  side: number;
}

/** What a press does. A second finger ends it without a `lift`. */
export interface Drag {
  move: (touch: Touch) => void;
  lift?: () => void;
}

export interface Handlers {
  /** A press begins. Without an answer, it pans. */
  onPress?: (touch: Touch) => Drag | null;
  /** The CSS cursor for a place. */
  cursorAt?: (touch: Touch) => string;
  /** Hears of a key before the board obeys it, and says whether it meant something. */
  onKey?: (event: KeyboardEvent) => boolean;
}

interface Pixel {
  x: number;
  y: number;
}

/** A press that strays fewer pixels than this is no drag. */
const SLOP = { mouse: 4, touch: 9 };
/** The wheel's pixels that double the zoom. A pinch on a touchpad comes as a wheel with Ctrl. */
const DOUBLING = { wheel: 240, pinch: 70 };
const PIXELS_A_LINE = 33;
/** The share of the view that a key pans by. */
const PAGES: Record<string, Pixel> = {
  PageUp: { x: 0, y: -0.8 },
  PageDown: { x: 0, y: 0.8 },
  Home: { x: -0.8, y: 0 },
  End: { x: 0.8, y: 0 },
};

export class Gestures {
  handlers: Handlers = {};
  readonly #pointers = new Map<number, Pixel>();
  #drag: Drag | null = null;
  /** Where the press began, until it has strayed from there. */
  #rest: Pixel | null = null;

  constructor(readonly camera: Camera) {}

  down(event: PointerEvent): void {
    const at = pixelOf(event);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    const edits = event.button === 0 && this.#pointers.size === 1;
    const touch = this.#touch(at);
    [this.#drag, this.#rest] = [(edits && this.handlers.onPress?.(touch)) || null, at];
  }

  move(event: PointerEvent): void {
    const [at, before] = [pixelOf(event), this.#pointers.get(event.pointerId)];
    if (!before) {
      const touch = this.#touch(at);
      (event.currentTarget as HTMLElement).style.cursor = this.handlers.cursorAt?.(touch) ?? "";
      return;
    }
    const slop = SLOP[event.pointerType === "mouse" ? "mouse" : "touch"];
    if (this.#rest && distance(this.#rest, at) < slop) return;
    this.#rest = null;
    this.#pointers.set(event.pointerId, at);
    const other = [...this.#pointers.values()].find((it) => it !== at);
    if (this.#drag) this.#drag.move(this.#touch(at));
    else if (!other) this.camera.panBy(before.x - at.x, before.y - at.y);
    else {
      // The place under the other finger stays under it, and so does the one under this.
      const factor = distance(at, other) / Math.max(1, distance(before, other));
      const middle = this.camera.placeAt((before.x + other.x) / 2, (before.y + other.y) / 2);
      this.camera.zoomBy(factor, middle);
      this.camera.panBy((before.x - at.x) / 2, (before.y - at.y) / 2);
    }
  }

  up(event: PointerEvent): void {
    if (event.type === "pointerup") this.#drag?.lift?.();
    this.#pointers.delete(event.pointerId);
    this.#drag = null;
  }

  wheel(event: WheelEvent): void {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    const [x, y, { camera }] = [event.deltaX * unit, event.deltaY * unit, this];
    const isSideways = event.shiftKey || Math.abs(x) > Math.abs(y);
    // With nothing to zoom out of or to pan over, the wheel scrolls the page.
    const isIdle = isSideways || y > 0 || camera.mostZoom.value === 1;
    if (camera.zoom.value === 1 && isIdle && !event.ctrlKey) return;
    event.preventDefault();
    const at = pixelOf(event);
    if (isSideways) camera.panBy(x || y, 0);
    else {
      const doubling = event.ctrlKey && Math.abs(y) < 50 ? DOUBLING.pinch : DOUBLING.wheel;
      camera.zoomBy(2 ** (-y / doubling), camera.placeAt(at.x, at.y));
    }
    this.#touch(at);
  }

  /** `hasCursor` says whether the arrow keys are the board's. */
  key(event: KeyboardEvent, hasCursor: boolean): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { camera } = this;
    const [meant, way, page] = [
      this.handlers.onKey?.(event),
      direction(event.key),
      PAGES[event.key],
    ];
    const middle = (): Cell => shifted(camera.cursor.value, { row: 0.5, col: 0.5 });
    if (way && hasCursor) {
      camera.pointAt(shifted(camera.cursor.value, way));
      camera.reveal(middle());
    } else if (page && camera.zoom.value > 1) {
      const { width, height } = camera.area.value;
      camera.panBy(page.x * width, page.y * height);
      const { top, left, rows, cols } = camera.frame.value;
      camera.pointAt({ row: Math.floor(top + rows / 2), col: Math.floor(left + cols / 2) });
    } else if (/^[-+=]$/.test(event.key)) {
      if (hasCursor) camera.reveal(middle());
      camera.zoomBy(event.key === "-" ? 0.5 : 2, hasCursor ? middle() : undefined);
    } else if (event.key === "0") camera.fit();
    else if (!meant) return;
    event.preventDefault();
  }

  /** It also puts the cursor there. */
  #touch({ x, y }: Pixel): Touch {
    const point = this.camera.placeAt(x, y);
    const cell = { row: Math.floor(point.row), col: Math.floor(point.col) };
    this.camera.pointAt(cell);
    return { point, cell, side: this.camera.frame.value.side };
  }
}

function pixelOf({ currentTarget, clientX, clientY }: MouseEvent): Pixel {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

const distance = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);
