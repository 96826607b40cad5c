// From a picture to walls. These run in a worker.

import { closed, dilated, patches } from "./morphology";
import { fromText, toText } from "./packing";
import { GREY_STEP, type Picture, PLAN_SIDE } from "./plan";
import type { Size } from "./raster";
import { BY_HAND, FAINT, INK } from "./walls";

/** Rows of pixels that are read at a time, so that a large picture needs no large canvas. */
const STRIP = 256;
/** As for the library's vehicles, a wall is darker than this share of the floor, in any channel. */
const FLOOR_SHARE = 0.85;
/** The grey of unknown cells in a robot's map, which is never floor. */
const UNKNOWN = 205;
/** A mark is darker than what is round it by at least so much. */
const CONTRAST = 20;

export type Greys = Size & Pick<Picture, "greys">;

/** `strip` gives the samples of some rows, from a row on. */
export function greysOf(
  { width, height }: { width: number; height: number },
  channels: number,
  strip: (top: number) => Uint8Array | Uint8ClampedArray,
): Greys {
  const factor = Math.ceil(Math.max(width, height) / PLAN_SIDE);
  const [rows, cols] = [Math.ceil(height / factor), Math.ceil(width / factor)];
  const greys = new Uint8Array(2 * rows * cols).fill(255);
  const [plain, inverted] = [greys.subarray(0, rows * cols), greys.subarray(rows * cols)];
  for (let top = 0; top < height; top += STRIP) {
    const data = strip(top);
    for (let y = top, at = 0; y < Math.min(top + STRIP, height); y++) {
      const first = Math.floor(y / factor) * cols;
      for (let x = 0; x < width; x++, at += channels) {
        const red = data[at] ?? 0;
        const green = data[at + 1] ?? 0;
        const blue = data[at + 2] ?? 0;
        const index = first + Math.floor(x / factor);
        plain[index] = Math.min(plain[index] ?? 0, red, green, blue);
        inverted[index] = Math.min(inverted[index] ?? 0, 255 - Math.max(red, green, blue));
      }
    }
  }
  return { rows, cols, greys: greys.map((grey) => grey - (grey % GREY_STEP)) };
}

/** The picture as it lies on white. */
export function greysOfBitmap(image: ImageBitmap): Greys {
  const canvas = new OffscreenCanvas(image.width, STRIP);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no room for this picture");
  context.fillStyle = "white";
  return greysOf(image, 4, (top) => {
    context.fillRect(0, 0, image.width, STRIP);
    context.drawImage(image, 0, -top);
    return context.getImageData(0, 0, image.width, STRIP).data;
  });
}

/**
 * The cells at a threshold, or without one at that which suits the picture's floor. What the person
 * did to the `old` cells stays done.
 */
export function shaded(
  { greys: both, ...size }: Greys,
  invert: boolean,
  asked?: number,
  old?: Uint8Array,
): Pick<Picture, "threshold" | "hint"> & { cells: Uint8Array } {
  const length = size.rows * size.cols;
  const greys = invert ? both.subarray(length) : both.subarray(0, length);
  // A mark is narrower than this. Only what is thrice as wide, as no wall is, may be a room.
  const side = Math.max(3, Math.round(Math.max(size.rows, size.cols) / 20));
  const around = closed(greys, size, side);
  const floor = floorOf(closed(greys, size, 3 * side), invert);
  const threshold = asked ?? Math.max(1, Math.floor((floor * FLOOR_SHARE) / GREY_STEP)) * GREY_STEP;

  const cells = greys.map((grey) => (grey < threshold ? INK : 0));
  const inked = cells.reduce((sum, ink) => sum + ink, 0);
  // Every line has a blurred edge, and every photograph has specks.
  const blurred = dilated(cells, size, 3);
  const light = greys.map((grey, index) =>
    Number(!blurred[index] && grey + CONTRAST <= Math.max(floor, around[index] ?? 0)),
  );
  let faint = 0;
  for (const { indices, rows, cols } of patches(light, size, true)) {
    if (Math.max(rows, cols) < side / 2) continue;
    for (const index of indices) cells[index] = FAINT;
    faint += indices.length;
  }
  old?.forEach((flags, index) => (cells[index] = (cells[index] ?? 0) | (flags & BY_HAND)));
  const hint =
    inked > length * 0.6
      ? "dark"
      : faint > inked / 20
        ? "faint"
        : inked < length / 500
          ? "empty"
          : null;
  return { cells, threshold, hint };
}

/** The darkest grey that a good part of the picture has, as a tinted room does, and no solid block. */
function floorOf(around: Uint8Array, invert: boolean): number {
  const counts = new Uint32Array(256);
  for (const grey of around) counts[grey] = (counts[grey] ?? 0) + 1;
  if (!invert) counts[UNKNOWN] = 0;
  const quantile = (share: number, from: number): number => {
    let rest = share * counts.subarray(from).reduce((sum, count) => sum + count, 0);
    const grey = counts.findIndex((count, at) => at >= from && count > 0 && (rest -= count) <= 0);
    return grey < 0 ? 255 : grey;
  };
  const usual = quantile(0.5, 0);
  // A dark ground is all wall, until the person inverts it.
  return usual < 128 && !invert ? 255 : quantile(0.05, Math.ceil(usual * 0.7));
}

async function piped(bytes: Uint8Array, through: GenericTransformStream): Promise<Uint8Array> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(through);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const packGreys = async (greys: Uint8Array): Promise<string> =>
  toText(await piped(greys, new CompressionStream("deflate")));

export const unpackGreys = (text: string): Promise<Uint8Array> =>
  piped(
    Uint8Array.from(fromText(text), (letter) => letter.charCodeAt(0)),
    new DecompressionStream("deflate"),
  );
