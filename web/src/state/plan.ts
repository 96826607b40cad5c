// The floor plan on the page, and its history.

import { computed, signal } from "@preact/signals";

import { engine } from "../engine/engine";
import { examplePlan } from "../model/examples";
import { newPlan, outlineOf, type Plan } from "../model/plan";
import type { Size } from "../model/raster";
import type { Cell } from "../model/rules";
import { count } from "../model/words";
import { History } from "./history";
import { attempt } from "./notice";

/** Above a scan of an A0 sheet at 200 dots an inch. A decoded pixel takes four bytes. */
const [MOST_SIDE, MOST_PIXELS] = [16_384, 1 << 27];
/** A drawing without pixels is given this many along its longer side. */
const VECTOR_SIDE = 2048;
/** Light grey walls count, and tinted rooms do not. */
const THRESHOLD = 160;

export const plans = new History(examplePlan());
export const plan = plans.now;

export type Tool = "move" | "scale" | "wipe" | "wall";

export const tool = signal<Tool>("move");
computed(() => plan.value.scaled).subscribe((scaled) => (tool.value = scaled ? "move" : "scale"));

/** The line whose length the person is to give, in cells and their fractions. */
export const measured = signal<[Cell, Cell] | null>(null);

export type PlanChange = (plan: Plan) => Plan | Promise<Plan>;

export function applyToPlan(change: PlanChange, gesture?: object): Promise<void> {
  return plans.apply(async (old) => {
    const next = await change(old);
    // A shape that cannot be drawn is refused here. The library judges the rest as it solves.
    outlineOf(next.vehicle);
    return next;
  }, gesture);
}

export function editPlan(change: PlanChange, gesture?: object): void {
  attempt(applyToPlan(change, gesture));
}

/** A plan of unknown scale, for the same vehicle. Its scale is the first thing to set. */
export function unscaled(old: Plan, size: Size, cells: Uint8Array): Plan {
  [tool.value, measured.value] = ["scale", null];
  return newPlan(size, cells, old.vehicle);
}

export async function openPicture(file: Blob): Promise<void> {
  await applyToPlan(async (old) => {
    const { greys, ...size } = await engine.call("greysOf", await decoded(file));
    const cells = await engine.call("thresholded", greys, THRESHOLD);
    return { ...unscaled(old, size, cells), picture: { greys, threshold: THRESHOLD } };
  });
}

/** The browser decodes it. Its size is known, and checked, before its pixels are. */
async function decoded(file: Blob): Promise<ImageBitmap> {
  const unreadable = (): never => {
    throw new Error("the browser cannot read this picture: save it as PNG or JPEG");
  };
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await new Promise((resolve, reject) => ([image.onload, image.onerror] = [resolve, reject]))
    .catch(unreadable)
    .finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (file.type === "image/svg+xml") {
    const scale = VECTOR_SIDE / Math.max(width, height);
    const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.transferToImageBitmap();
  }
  if (Math.max(width, height) > MOST_SIDE || width * height > MOST_PIXELS) {
    const limits = `${count(MOST_SIDE, "pixel")} a side, and ${count(MOST_PIXELS, "pixel")} in all`;
    throw new Error(`the picture is ${width}x${height}, but may have at most ${limits}`);
  }
  return createImageBitmap(file).catch(unreadable);
}
