// Paints the cells that are in view. There may be millions of them.

import { STROKES } from "../controls/Icon";
import { item } from "../model/numbers";
import type { Size } from "../model/raster";
import type { Frame } from "../state/camera";
import { dark } from "../state/view";
import type { Ticks } from "./ticks";
import { CURRENT, type Emblem, type Painter, PAINTS } from "./painters";

/** The least sides of a cell, in pixels: for a line around it, and for round corners and a number. */
const [LINED, ROUNDED] = [5, 16];

interface Palette {
  colours: string[];
  /** The same, as the pixels of an `ImageData`. */
  pixels: Uint32Array;
  ink: string;
  currentInk: string;
  seam: string;
  font: string;
}

/** The whole cells that a frame touches. */
interface Span {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

const palettes = new Map<boolean, Palette>();

/** `over` lies above the marks, so that no route hides a weight. */
export function draw(
  [canvas, over]: [HTMLCanvasElement, HTMLCanvasElement],
  size: Size,
  frame: Frame,
  painter: Painter,
  ticks: Ticks,
): void {
  const context = canvas.getContext("2d");
  const scale = frame.side * devicePixelRatio;
  if (!context || frame.rows * frame.cols <= 0) return;
  const palette = palettes.get(dark.value) ?? paletteOf(canvas);
  palettes.set(dark.value, palette);
  canvas.width = Math.max(1, Math.round(frame.cols * scale));
  canvas.height = Math.max(1, Math.round(frame.rows * scale));
  const hasCorners = painter.corner && frame.side >= ROUNDED;
  [over.width, over.height] = hasCorners ? [canvas.width, canvas.height] : [0, 0];
  const span = {
    top: Math.floor(frame.top),
    left: Math.floor(frame.left),
    bottom: Math.min(size.rows, Math.ceil(frame.top + frame.rows)),
    right: Math.min(size.cols, Math.ceil(frame.left + frame.cols)),
  };
  // Whole pixels keep every line equally sharp.
  const x = (col: number): number => Math.round((col - frame.left) * scale);
  const y = (row: number): number => Math.round((row - frame.top) * scale);

  if (frame.side >= ROUNDED) {
    const seam = Math.max(1, Math.round(scale * 0.05));
    const inset = Math.ceil(seam / 2);
    const corners = hasCorners ? over.getContext("2d") : null;
    context.textAlign = "center";
    context.textBaseline = "middle";
    for (let row = span.top; row < span.bottom; row++) {
      for (let col = span.left; col < span.right; col++) {
        const index = row * size.cols + col;
        const [paint, label] = [painter.paint(index), painter.label?.(index)];
        const [width, height] = [x(col + 1) - x(col) - seam, y(row + 1) - y(row) - seam];
        context.fillStyle = item(palette.colours, paint);
        context.beginPath();
        context.roundRect(x(col) + inset, y(row) + inset, width, height, scale * 0.13);
        context.fill();
        const [corner, emblem] = [painter.corner?.(index), !label && painter.emblem?.(index)];
        const ink = paint === CURRENT ? palette.currentInk : palette.ink;
        if (emblem) drawEmblem(context, emblem, palette, [x(col + 0.5), y(row + 0.5)], frame.side);
        if (corner && corners) {
          const size = Math.min(Math.max(0.27, 9.5 / frame.side), 1.4 / corner.length) * scale;
          Object.assign(corners, { textBaseline: "top", lineJoin: "round", lineWidth: size / 3.5 });
          corners.font = `600 ${size}px ${palette.font}`;
          [corners.strokeStyle, corners.fillStyle] = [item(palette.colours, paint), ink];
          corners.strokeText(corner, x(col + 0.1), y(row + 0.1));
          corners.fillText(corner, x(col + 0.1), y(row + 0.1));
        }
        if (!label) continue;
        const share = Math.min(frame.side < 30 ? 0.5 : 0.36, 1.15 / label.length);
        context.font = `600 ${scale * share}px ${palette.font}`;
        context.fillStyle = ink;
        context.fillText(label, x(col + (corner ? 0.56 : 0.5)), y(row + (corner ? 0.7 : 0.53)));
      }
    }
    return;
  }

  // Below two pixels a cell, picking single cells would lose or thicken walls, so they are blended.
  context.imageSmoothingEnabled = scale < 2;
  context.imageSmoothingQuality = "medium";
  const [left, top] = [x(span.left), y(span.top)];
  const image = pixelated(span, size, painter, palette, painter.sampled ? Math.ceil(1 / scale) : 1);
  context.drawImage(image, left, top, x(span.right) - left, y(span.bottom) - top);

  const lines = (colour: string, alpha: number, rows: number[], cols: number[]): void => {
    [context.fillStyle, context.globalAlpha] = [colour, alpha];
    for (const row of rows) context.fillRect(0, y(row), canvas.width, 1);
    for (const col of cols) context.fillRect(x(col), 0, 1, canvas.height);
  };
  const between = (from: number, to: number): number[] =>
    frame.side < LINED ? [] : Array.from({ length: to - from }, (_, index) => from + index);
  const ticked = (axis: keyof Ticks): number[] => ticks[axis].map(({ line }) => line);
  lines(
    palette.seam,
    Math.min(0.7, frame.side / 16),
    between(span.top, span.bottom),
    between(span.left, span.right),
  );
  lines(palette.ink, 0.14, ticked("rows"), ticked("cols"));
}

/** A tile's icon about a point, and its letter where a cell of this side has room for that. */
function drawEmblem(
  context: CanvasRenderingContext2D,
  { icon, degrees = 0, letter, ink }: Emblem,
  palette: Palette,
  [x, y]: [number, number],
  side: number,
): void {
  const scale = side * devicePixelRatio;
  context.save();
  context.translate(x, y);
  context.fillStyle = context.strokeStyle = item(palette.colours, ink);
  context.font = `600 ${Math.max(0.2 * side, 9) * devicePixelRatio}px ${palette.font}`;
  if (side >= 2 * ROUNDED) context.fillText(letter, 0.33 * scale, 0.33 * scale);
  context.rotate((degrees * Math.PI) / 180);
  // An icon is drawn in a square of 20.
  const by = (side < 2 * ROUNDED ? 0.85 : 0.66) * (scale / 20);
  context.transform(by, 0, 0, by, -10 * by, -10 * by);
  Object.assign(context, { lineWidth: 1.7, lineCap: "round", lineJoin: "round" });
  if (icon) context.stroke(new Path2D(STROKES[icon]));
  context.restore();
}

/** Every `stride`th cell of every `stride`th row, as an image of a pixel each. */
function pixelated(
  span: Span,
  size: Size,
  painter: Painter,
  palette: Palette,
  stride: number,
): OffscreenCanvas {
  const count = (from: number, to: number): number => Math.ceil((to - from) / stride);
  const image = new ImageData(count(span.left, span.right), count(span.top, span.bottom));
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = span.top, at = 0; row < span.bottom; row += stride) {
    const end = row * size.cols + span.right;
    if (painter.paintRun && stride === 1) {
      painter.paintRun(pixels.subarray(at, (at += image.width)), end - image.width, palette.pixels);
      continue;
    }
    for (let index = row * size.cols + span.left; index < end; index += stride) {
      pixels[at++] = palette.pixels[painter.paint(index)] ?? 0;
    }
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The style sheet's colours, as a canvas takes them. */
function paletteOf(canvas: HTMLCanvasElement): Palette {
  const resolve = (paint: string): string => {
    canvas.style.color = paint;
    return getComputedStyle(canvas).color;
  };
  const colours = PAINTS.map(resolve);
  const strip = new OffscreenCanvas(colours.length, 1).getContext("2d");
  if (!strip) throw new Error("the browser has no canvas");
  colours.forEach((colour, index) => {
    strip.fillStyle = colour;
    strip.fillRect(index, 0, 1, 1);
  });
  return {
    colours,
    pixels: new Uint32Array(strip.getImageData(0, 0, colours.length, 1).data.buffer),
    ink: resolve("var(--text)"),
    currentInk: resolve("var(--on-turn)"),
    seam: resolve("var(--card)"),
    font: getComputedStyle(canvas).fontFamily,
  };
}
