// The cells, on a canvas: there may be a million of them.

import { item, range } from "../model/numbers";
import type { Puzzle, Size } from "../model/puzzle";
import type { Waves } from "../model/route";

export interface Tiles {
  /** The picture changes only when one of these does. */
  inputs: unknown[];
  /** The index in `PAINTS` of a cell's colour. */
  paint: (index: number) => number;
  label?: (index: number) => string | undefined;
}

const SHADES = 12;
const [FLOOR, WALL, AVOID, REACH, FRONT, RAMP] = [0, 1, 2, 3, 4, 5];
const PAINTS = [
  ...["floor", "wall", "avoid", "reach", "turn"].map((name) => `var(--${name})`),
  ...range(0, SHADES).map(
    (i) => `color-mix(in srgb, var(--early), var(--late) ${(100 * i) / SHADES}%)`,
  ),
];
/** The least sides of a cell, in pixels, for a seam around it and for a number in it. */
const [SEAMED, LABELLED] = [7, 15];

export function terrain({ cells, avoid }: Puzzle, reach?: Uint8Array): Tiles {
  return {
    inputs: [cells, avoid, reach],
    paint(index) {
      if (cells[index]) return WALL;
      for (const layer of avoid) if (layer.cells[index]) return AVOID;
      return reach?.[index] ? REACH : FLOOR;
    },
  };
}

/** One pose's placements, as far as the search has come by this wave. */
export function spread(puzzle: Puzzle, waves: Waves, pose: number, wave: number): Tiles {
  const { length } = puzzle.cells;
  const arrivals = waves.arrivals.subarray(pose * length, (pose + 1) * length);
  const name = item(puzzle.rules.poses, pose).name;
  const ground = terrain({ ...puzzle, avoid: puzzle.avoid.filter((layer) => layer.pose === name) });
  return {
    inputs: [puzzle, waves, pose, wave],
    paint(index) {
      const arrival = arrivals[index] ?? -1;
      if (arrival < 0 || arrival > wave) return ground.paint(index);
      return arrival === wave ? FRONT : RAMP + Math.floor((SHADES * arrival) / waves.costs.length);
    },
    label(index) {
      const arrival = arrivals[index] ?? -1;
      if (arrival < 0 || arrival > wave) return undefined;
      return String(Math.round(item(waves.costs, arrival) * 10) / 10);
    },
  };
}

/** `side` is that of a cell, in CSS pixels. */
export function draw(canvas: HTMLCanvasElement, size: Size, side: number, tiles: Tiles): void {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  const resolve = (paint: string): string => {
    canvas.style.color = paint;
    return getComputedStyle(canvas).color;
  };
  const colours = PAINTS.map(resolve);
  const scale = side < SEAMED ? 1 : side * devicePixelRatio;
  canvas.width = Math.round(size.cols * scale);
  canvas.height = Math.round(size.rows * scale);
  // Below a pixel a cell, picking single cells would lose whole walls, so they are blended.
  canvas.classList.toggle("coarse", side < SEAMED && side * devicePixelRatio >= 1);
  if (side < SEAMED) {
    drawPixels(context, size, colours, tiles);
    return;
  }

  const [ink, frontInk] = [resolve("var(--text)"), resolve("var(--on-turn)")];
  const seam = Math.max(1, Math.round(scale * 0.05));
  const { fontFamily } = getComputedStyle(canvas);
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (let index = 0; index < size.rows * size.cols; index++) {
    const [row, col] = [Math.floor(index / size.cols), index % size.cols];
    // Whole pixels keep every seam equally sharp.
    const edge = (line: number): number => Math.round(line * scale - seam / 2);
    const [x, y] = [edge(col) + seam, edge(row) + seam];
    const paint = tiles.paint(index);
    context.fillStyle = item(colours, paint);
    context.beginPath();
    context.roundRect(x, y, edge(col + 1) - x, edge(row + 1) - y, scale * 0.13);
    context.fill();
    const label = side >= LABELLED && tiles.label?.(index);
    if (!label) continue;
    const height = Math.min(side < 30 ? 0.52 : 0.38, 1.15 / label.length);
    context.font = `600 ${scale * height}px ${fontFamily}`;
    context.fillStyle = paint === FRONT ? frontInk : ink;
    context.fillText(label, (col + 0.5) * scale, (row + 0.53) * scale);
  }
}

function drawPixels(
  context: CanvasRenderingContext2D,
  { rows, cols }: Size,
  colours: string[],
  tiles: Tiles,
): void {
  const palette = Uint32Array.from(colours, (colour) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    return item(new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer), 0);
  });
  const image = context.createImageData(cols, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index++)
    pixels[index] = palette[tiles.paint(index)] ?? 0;
  context.putImageData(image, 0, 0);
}
