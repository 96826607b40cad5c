// Rasters as text for an address, in base64url.

import type { Raster, Size } from "./raster";

const MISMATCH = "its cells do not match its size";

/** One bit a cell, the first the highest. */
export function packBits(cells: Uint8Array): string {
  const bytes = new Uint8Array(Math.ceil(cells.length / 8));
  for (let index = 0; index < cells.length; index++) {
    if (cells[index]) bytes[index >> 3] = (bytes[index >> 3] ?? 0) | (128 >> (index & 7));
  }
  return toText(bytes);
}

export const bitsLength = (cells: number): number => Math.ceil((Math.ceil(cells / 8) * 4) / 3);

export function unpackBits(text: string, { rows, cols }: Size): Uint8Array {
  if (text.length !== bitsLength(rows * cols)) throw new Error(MISMATCH);
  const [bytes, cells] = [fromText(text), new Uint8Array(rows * cols)];
  for (let i = 0; i < cells.length; i++) cells[i] = (bytes.charCodeAt(i >> 3) >> (7 - (i & 7))) & 1;
  return cells;
}

/**
 * Run-length coding, after each cell is XORed with the one above it so that walls either way are
 * short. A run is its length and its value, each in LEB128.
 */
export function packRuns(cells: Raster, { cols }: Size): string {
  const bytes: number[] = [];
  const write = (number: number): void => {
    for (; number > 127; number >>>= 7) bytes.push((number & 127) | 128);
    bytes.push(number);
  };
  let [first, value] = [0, cells[0] ?? 0];
  for (let index = 1; index <= cells.length; index++) {
    const above = index < cols ? 0 : (cells[index - cols] ?? 0);
    const next = index < cells.length ? (cells[index] ?? 0) ^ above : -1;
    if (next === value) continue;
    write(index - first);
    write(value);
    first = index;
    value = next;
  }
  return toText(Uint8Array.from(bytes));
}

/** Fills `cells` with values of at most `most`. */
export function unpackRuns<T extends Raster>(text: string, cells: T, size: Size, most: number): T {
  const bytes = fromText(text);
  let [at, index] = [0, 0];
  const read = (): number => {
    for (let [number, shift] = [0, 0]; at < bytes.length && shift < 35; shift += 7) {
      const byte = bytes.charCodeAt(at++);
      number += (byte & 127) * 2 ** shift;
      if (byte < 128) return number;
    }
    throw new Error(MISMATCH);
  };
  while (at < bytes.length) {
    const [end, change] = [index + read(), read()];
    if (end > cells.length) throw new Error(MISMATCH);
    for (; index < end; index++) {
      const value = (change ^ (index < size.cols ? 0 : (cells[index - size.cols] ?? 0))) >>> 0;
      if (value > most) throw new Error("one of its cells has a value past the limit");
      cells[index] = value;
    }
  }
  if (index < cells.length) throw new Error(MISMATCH);
  return cells;
}

export function toText(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const CHUNK = 1 << 13;
  let text = "";
  for (let first = 0; first < bytes.length; first += CHUNK) {
    text += Reflect.apply(
      String.fromCharCode,
      null,
      bytes.subarray(first, first + CHUNK),
    ) as string;
  }
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromText(text: string): string {
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) throw new Error(MISMATCH);
  return atob(text.replaceAll("-", "+").replaceAll("_", "/"));
}
