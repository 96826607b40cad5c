// The floor plan on the page, and its history.

import { computed, signal } from "@preact/signals";

import { engine } from "../engine/engine";
import { examplePlan } from "../model/examples";
import type { Greys } from "../model/picture";
import {
  checkPixels,
  newPlan,
  outlineOf,
  type Picture,
  type Plan,
  rescaled,
  withVehicle,
} from "../model/plan";
import type { Cell } from "../model/rules";
import { parseDecimal, parseLength } from "../model/typed";
import { History } from "./history";
import { attempt, tell } from "./notice";
import { showStage } from "./scroll";

/** A drawing without pixels is given this many along its longer side. */
const VECTOR_SIDE = 2048;
/** In metres. A plan's longer side is seldom outside these. */
const LIKELY = { least: 1.5, most: 150 };
/** Characters. A tab's storage holds five million. */
const MOST_STORED = 4_000_000;

export const plans = new History(examplePlan());
export const plan = plans.now;

export type Tool = "move" | "scale" | "wipe" | "wall";

export const tool = signal<Tool>("move");
computed(() => plan.value.scaled).subscribe((scaled) => (tool.value = scaled ? "move" : "scale"));

/** The widths of the brushes in metres, and whether Wipe takes thick walls too. */
export const brushWidths = signal({ wipe: 0.3, wall: 0.1 });
export const wipesThick = signal(false);
// That is asked for one job, and not for the next.
tool.subscribe(() => (wipesThick.value = false));

/** The line whose length the person is to give, in cells and their fractions. */
export const measured = signal<[Cell, Cell] | null>(null);

/** A length as it may have been meant, and how wide the plan then is. */
export interface Reading {
  text: string;
  metres: number;
  width: number;
}

/** A scale so unlikely that the person is asked: so many cells, as typed and as perhaps meant. */
export const queried = signal<{ cells: number; typed: Reading; others: Reading[] } | null>(null);
plan.subscribe(() => (queried.value = null));

export type PlanChange = (plan: Plan) => Plan | Promise<Plan>;

export function applyToPlan(change: PlanChange, gesture?: object): Promise<void> {
  return plans.apply(async (old) => {
    const next = await change(old);
    // A shape that cannot be drawn is refused here. The library judges the rest as it solves.
    outlineOf(next.vehicle);
    return next !== old && next.searching === old.searching
      ? { ...next, searching: undefined }
      : next;
  }, gesture);
}

export function editPlan(change: PlanChange, gesture?: object): void {
  attempt(applyToPlan(change, gesture));
}

/** Puts another plan in its place. The person's vehicles stay at hand. */
export async function replacePlan(change: PlanChange): Promise<void> {
  await applyToPlan(async (old) => {
    const next = await surveyed(await change(old));
    return { ...next, garage: withVehicle(old, next.vehicle).garage };
  });
  [tool.value, measured.value] = [plan.value.scaled ? "move" : "scale", null];
  showStage();
}

/** What is thick depends on the scale and on the grey. */
export async function surveyed(now: Plan): Promise<Plan> {
  return { ...now, cells: await engine.call("surveyed", withoutPicture(now)) };
}

/** As it is sent to a worker. */
export const withoutPicture = (now: Plan): Plan => ({ ...now, picture: undefined });

/** So many cells have the length that was typed, unless that is unlikely. */
export async function askScale(cells: number, text: string): Promise<void> {
  const { rows, cols } = plan.value;
  const reading = (text: string): Reading => {
    const metres = parseLength(text);
    return { text, metres, width: (metres / cells) * cols };
  };
  const isLikely = ({ metres }: Reading): boolean => {
    const side = (metres / cells) * Math.max(rows, cols);
    return side >= LIKELY.least && side <= LIKELY.most;
  };
  const [typed, isBare] = [reading(text), /[\d.,]$/.test(text)];
  if (isLikely(typed) || typed.metres === 0) return setScale(cells, typed.metres);
  const others = isBare ? ["cm", "mm"].map((it) => reading(`${parseDecimal(text)} ${it}`)) : [];
  queried.value = {
    cells,
    typed: { ...typed, text: isBare ? `${text} m` : text },
    others: others.filter(isLikely),
  };
  showStage();
}

export async function setScale(cells: number, metres: number): Promise<void> {
  await applyToPlan((now) => surveyed(rescaled(now, cells, metres)));
  [tool.value, measured.value] = ["move", null];
}

/** The walls of its picture at another threshold, or without one at that which suits it. */
export async function reshaded(now: Plan, invert: boolean, threshold?: number): Promise<Plan> {
  if (!now.picture) return now;
  const greys = { rows: now.rows, cols: now.cols, greys: now.picture.greys };
  const { cells, ...shade } = await engine.call("shaded", greys, invert, threshold, now.cells);
  return surveyed({ ...now, cells, picture: { ...now.picture, ...shade, invert } });
}

export const HINTS: Record<NonNullable<Picture["hint"]>, string> = {
  dark: "Most of the picture counts as wall. If its walls are light on dark, tick Invert.",
  faint:
    "Some marks are too light to count as walls, and are shown faintly. If they are walls, move the slider right.",
  empty:
    "Hardly anything counts as a wall. Move the slider right, or if the walls are light on dark, tick Invert.",
};

/** `bytes` are those of a picture that the library reads, and a `Blob` one that the browser does. */
export async function openPicture(file: Blob | Uint8Array): Promise<void> {
  await replacePlan(async (old) => {
    const read: Greys = await (file instanceof Blob
      ? engine.call("greysOfBitmap", await decoded(file))
      : engine.call("greysOfNetpbm", file));
    const { cells, ...shade } = await engine.call("shaded", read, false);
    const packed = await engine.call("packGreys", read.greys);
    const notes = [
      shade.hint && HINTS[shade.hint],
      packed.length > MOST_STORED &&
        "This picture is too large for the tab to keep: a reload keeps only its walls.",
    ].filter(Boolean);
    if (notes.length > 0) tell(notes.join("\n"));
    return {
      ...newPlan(read, cells, old.vehicle),
      picture: { ...shade, greys: read.greys, invert: false, packed },
    };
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
  checkPixels({ width, height });
  return createImageBitmap(file).catch(unreadable);
}
