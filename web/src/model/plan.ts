// A floor plan, and what is to cross it. In metres, x runs right and y up from the lower left.

import type { Size } from "./raster";
import type { Cell } from "./rules";
import { count, rounded } from "./words";

/** The most cells a side that a plan may have. A larger picture is reduced. */
export const PLAN_SIDE = 2048;

/** Above a scan of an A0 sheet at 200 dots an inch. A decoded pixel takes four bytes. */
export const [MOST_SIDE, MOST_PIXELS] = [16_384, 1 << 27];

export function checkPixels({ width, height }: { width: number; height: number }): void {
  if (Math.max(width, height) <= MOST_SIDE && width * height <= MOST_PIXELS) return;
  const limits = `${count(MOST_SIDE, "pixel")} a side, and ${count(MOST_PIXELS, "pixel")} in all`;
  throw new Error(`the picture is ${width}x${height}, but may have at most ${limits}`);
}

export interface Point {
  x: number;
  y: number;
}

/** A point, and perhaps a heading in degrees anticlockwise from the x axis. */
export interface Station extends Point {
  yaw?: number | undefined;
}

export interface Location extends Point {
  yaw: number;
}

/** The options of these names. Both shapes are held, so that a look at one loses neither. */
export interface Vehicle {
  shape: "cart" | "footprint";
  cart: string;
  footprint: string;
  drive: "axis" | "forward" | "any" | "free";
  /** These two are held too while the drive has no use for them. */
  turnRadius?: number | undefined;
  reverseCost?: number | undefined;
  margin?: number | "max" | undefined;
}

export type Kind = "cart" | "footprint" | "carried load";

export const kindOf = ({ shape, drive }: Vehicle): Kind =>
  shape === "cart" && drive === "free" ? "carried load" : shape;

export const steers = ({ drive }: Vehicle): boolean => drive === "axis" || drive === "forward";

export const reverses = ({ drive }: Vehicle): boolean => drive === "axis" || drive === "any";

/** Without what its drive has no use for. */
export const driven = (vehicle: Vehicle): Vehicle => ({
  ...vehicle,
  turnRadius: steers(vehicle) ? vehicle.turnRadius : undefined,
  reverseCost: reverses(vehicle) ? vehicle.reverseCost : undefined,
});

/** The options of these names. They hold until the next edit. */
export interface Searching {
  /** A link or a text that asks for a lattice gets its route on that, if there is one. */
  headings?: number | undefined;
  cell?: number | undefined;
  effort?: number | undefined;
}

export interface Trip {
  /** Metres a cell. */
  resolution: number;
  vehicle: Vehicle;
  from: Location;
  to: Station;
  searching?: Searching | undefined;
}

export interface Plan extends Size, Trip {
  /** Row by row, the flags of `walls.ts`. */
  cells: Uint8Array;
  /** Until the person has given a length, the resolution is a guess. */
  scaled: boolean;
  /** The picture that the cells came from. A link leaves it out. */
  picture?: Picture | undefined;
  /** What the person last had of each other kind of vehicle. A link leaves that out too. */
  garage?: Partial<Record<Kind, Vehicle>> | undefined;
}

export interface Picture {
  /**
   * Row by row, from 0 for black to 255: the darkest channel of each cell's darkest pixel, so that
   * no line is lost. Then the same for the inverted picture.
   */
  greys: Uint8Array;
  /** A darker cell is a wall. */
  threshold: number;
  invert: boolean;
  /** What seems wrong with the walls at this threshold. */
  hint: "dark" | "faint" | "empty" | null;
  /** The greys as text, for the tab's storage. */
  packed: string;
}

/** Greys and thresholds are multiples of this. */
export const GREY_STEP = 5;

export const VEHICLE: Vehicle = {
  shape: "cart",
  cart: "2x0.85",
  footprint: "[[0.9,0.35],[0.9,-0.35],[-0.9,-0.35],[-0.9,0.75],[-0.3,0.75],[-0.3,0.35]]",
  drive: "free",
  // A shortest route grazes every corner. Only with the greatest margin does its tightest spot tell.
  margin: "max",
};

/** With another vehicle. What the person had of the last one's kind stays at hand. */
export function withVehicle(plan: Plan, vehicle: Vehicle): Plan {
  return { ...plan, vehicle, garage: { ...plan.garage, [kindOf(plan.vehicle)]: plan.vehicle } };
}

/** The length, in metres, that a new picture's longer side is taken to have. */
const GUESSED_LENGTH = 12;

/** A plan of unknown scale, with its ends a third of the way in from either side. */
export function newPlan(size: Size, cells: Uint8Array, vehicle: Vehicle): Plan {
  const resolution = Number((GUESSED_LENGTH / Math.max(size.rows, size.cols)).toPrecision(6));
  const at = (share: number): Point =>
    tidy({ x: size.cols * resolution * share, y: (size.rows * resolution) / 2 });
  const [from, to] = [{ ...at(1 / 3), yaw: 0 }, at(2 / 3)];
  const { rows, cols } = size;
  return { rows, cols, cells, resolution, scaled: false, vehicle, from, to };
}

/** The plan on which so many cells are so many metres. The ends stay where they are drawn. */
export function rescaled(plan: Plan, cells: number, metres: number): Plan {
  const resolution = Number((metres / cells).toPrecision(6));
  if (!(resolution >= 1e-4 && resolution <= 10)) {
    throw new Error("at that scale a pixel is not between 0.1 mm and 10 m");
  }
  const by = resolution / plan.resolution;
  const scaled = <T extends Point>(it: T): T => tidy({ ...it, x: it.x * by, y: it.y * by });
  return { ...plan, resolution, scaled: true, from: scaled(plan.from), to: scaled(plan.to) };
}

/** To the millimetre. */
export const tidy = <T extends Point>(it: T): T => ({
  ...it,
  x: rounded(it.x, 3),
  y: rounded(it.y, 3),
});

/** From rows and columns, with their fractions. */
export const pointAt = ({ rows, resolution }: Plan, { row, col }: Cell): Point => ({
  x: col * resolution,
  y: (rows - row) * resolution,
});

export const placeOf = ({ rows, resolution }: Plan, { x, y }: Point): Cell => ({
  row: rows - y / resolution,
  col: x / resolution,
});

/** A shape's corners, in metres from the point that it turns about: x forward and y left. */
export function outlineOf(vehicle: Vehicle): [x: number, y: number][] {
  if (vehicle.shape === "footprint") return parseFootprint(vehicle.footprint);
  const { length, width } = parseCart(vehicle.cart);
  const [x, y] = [length / 2, width / 2];
  return [
    [x, y],
    [-x, y],
    [-x, -y],
    [x, -y],
  ];
}

/** Those corners at a location. */
export function cornersAt(outline: [number, number][], at: Location): Point[] {
  const [sin, cos] = [Math.sin((at.yaw * Math.PI) / 180), Math.cos((at.yaw * Math.PI) / 180)];
  return outline.map(([x, y]) => ({ x: at.x + x * cos - y * sin, y: at.y + x * sin + y * cos }));
}

export function parseCart(text: string): { length: number; width: number } {
  const [length = NaN, width = NaN, ...rest] = text.split("x").map(Number);
  if (length > 0 && width > 0 && length + width < Infinity && rest.length === 0)
    return { length, width };
  throw new Error("a length and a width must be metres above 0");
}

function parseFootprint(text: string): [number, number][] {
  const corners = Array.from(text.matchAll(/\[([^[\]]*)\]/g), ([, pair = ""]) =>
    pair.split(",").map((part) => (part.trim() === "" ? NaN : Number(part))),
  );
  const isList = /^\[(\[[^[\]]*\],?)*\]$/.test(text.replace(/\s/g, ""));
  const arePairs = corners.every((pair) => pair.length === 2 && pair.every(Number.isFinite));
  if (isList && arePairs && corners.length >= 3) return corners as [number, number][];
  throw new Error(
    "a footprint is three or more corners in metres, such as [[1,0],[0,0.4],[0,-0.4]]",
  );
}
