// Rules, ends and vehicles as named texts. Links hold them as fields, and saved text as flags.

import type { Position } from "../../lib/types";
import { driven, type Station, type Trip, VEHICLE, type Vehicle } from "./plan";
import type { Query } from "./puzzle";
import type { Cell, Source } from "./rules";
import { spot } from "./words";

export type Settings = URLSearchParams;

const TEXTS = ["rules", "ruleFile", "piece", "turn", "drive"] as const;
const OF_VEHICLES = ["turnRadius", "reverseCost"] as const;
const OF_SEARCHES = ["headings", "cell", "effort"] as const;

export function puzzleSettings(source: Source, { start, goal, cover }: Query): Settings {
  const position = (at: Position): string => spot(at) + (at.pose ? `,${at.pose}` : "");
  return settingsOf([
    ...TEXTS.map((key): Entry => [key, source[key]]),
    ["pivot", source.pivot && spot(source.pivot)],
    ["turnCost", source.turnCost],
    ["start", start && position(start)],
    ...(goal ?? []).map((at): Entry => ["goal", position(at)]),
    ...(cover ?? []).map((cell): Entry => ["cover", spot(cell)]),
  ]);
}

export function readSource(settings: Settings): Source {
  return {
    ...Object.fromEntries(TEXTS.map((key) => [key, optional(settings, key, String)])),
    pivot: optional(settings, "pivot", parseCell),
    turnCost: optional(settings, "turnCost", parseNumber),
  };
}

/** Where no rules are named, they are those of a level, or else the snake's. */
export function orSnake(source: Source, ofLevel = "snake"): Source {
  const isNamed = (source.rules ?? source.ruleFile ?? source.piece) !== undefined;
  return isNamed ? source : { ...source, rules: ofLevel };
}

/** The names among these settings that mean nothing to the page. */
export function unknownIn(settings: Settings): string[] {
  const known: string[] = settings.has("resolution")
    ? [
        ...OF_VEHICLES,
        ...OF_SEARCHES,
        "resolution",
        "cart",
        "footprint",
        "drive",
        "margin",
        "from",
        "to",
      ]
    : [...TEXTS, "pivot", "turnCost", "start", "goal", "cover", "weights"];
  return [...settings.keys()].filter((key) => ![...known, "legend", "invert"].includes(key));
}

export function readQuery(settings: Settings): Query {
  const all = <T>(key: string, parse: (text: string) => T): T[] | undefined =>
    settings.has(key) ? settings.getAll(key).map(parse) : undefined;
  if (settings.has("goal") && settings.has("cover")) {
    throw new Error("it has both a goal and a cover");
  }
  const [start, ...others] = all("start", parsePosition) ?? [];
  if (others.length > 0 || start?.pose === "any") {
    throw new Error("it has several starts, and the page takes one");
  }
  return {
    start,
    goal: all("goal", parsePosition),
    cover: all("cover", parseCell),
  };
}

export function tripSettings({ resolution, from, to, searching, ...trip }: Trip): Settings {
  const vehicle = driven(trip.vehicle);
  return settingsOf([
    ["resolution", resolution],
    [vehicle.shape, vehicle[vehicle.shape]],
    ["drive", vehicle.drive],
    ["margin", vehicle.margin],
    ...OF_VEHICLES.map((key): Entry => [key, vehicle[key]]),
    ...OF_SEARCHES.map((key): Entry => [key, searching?.[key]]),
    ["from", stationText(from)],
    ["to", stationText(to)],
  ]);
}

export function readTrip(settings: Settings): Trip {
  const from = parseStation(settings.get("from") ?? "");
  const numbers = (keys: readonly string[]): Record<string, number | undefined> =>
    Object.fromEntries(keys.map((key) => [key, optional(settings, key, parseNumber)]));
  // Without a lattice, the page chooses its own cells.
  const { headings, cell, effort } = numbers(OF_SEARCHES);
  return {
    resolution: parseNumber(settings.get("resolution") ?? ""),
    vehicle: {
      shape: settings.has("footprint") ? "footprint" : "cart",
      cart: settings.get("cart") ?? VEHICLE.cart,
      footprint: settings.get("footprint") ?? VEHICLE.footprint,
      drive: (settings.get("drive") ?? "axis") as Vehicle["drive"],
      margin: optional(settings, "margin", parseMargin),
      ...numbers(OF_VEHICLES),
    },
    searching: { headings, cell: headings === undefined ? undefined : cell, effort },
    from: { ...from, yaw: from.yaw ?? 0 },
    to: parseStation(settings.get("to") ?? ""),
  };
}

export const stationText = ({ x, y, yaw }: Station): string =>
  (yaw === undefined ? [x, y] : [x, y, yaw]).join(",");

/** `X,Y` or `X,Y,DEGREES`. */
export function parseStation(text: string): Station {
  const [x, y, yaw, ...rest] = numbersIn(text);
  if (x !== undefined && y !== undefined && rest.length === 0) return { x, y, yaw };
  throw new Error(`${quoted(text)} is not x and y in metres and degrees, such as 1.5,2,90`);
}

/** `ROW,COL`. */
export function parseCell(text: string): Cell {
  const [row, col, ...rest] = numbersIn(text);
  if (row !== undefined && col !== undefined && rest.length === 0) return { row, col };
  throw new Error(`${quoted(text)} is not a row and a column, such as 0,1`);
}

const parseMargin = (text: string): number | "max" => (text === "max" ? text : parseNumber(text));

/** A decimal of 0 or more. */
function parseNumber(text: string): number {
  const [number = -1, ...rest] = numbersIn(text);
  if (number >= 0 && rest.length === 0) return number;
  throw new Error(`${quoted(text)} is not a number such as 1 or 2.5`);
}

/** The decimals between commas, or none if there is anything else. */
function numbersIn(text: string): number[] {
  const parts = text.split(",").map((part) => part.trim());
  const isDecimal = (part: string): boolean =>
    /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/.test(part) && Number.isFinite(Number(part));
  return parts.every(isDecimal) ? parts.map(Number) : [];
}

function parsePosition(text: string): Position {
  const [row = "", col = "", pose] = text.split(",");
  return { ...parseCell(`${row},${col}`), pose };
}

const quoted = (text: string): string => `\`${text.slice(0, 40)}\``;

type Entry = [key: string, value: string | number | undefined];

function settingsOf(entries: Entry[]): Settings {
  const given = entries.filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
}

function optional<T>(settings: Settings, key: string, parse: (text: string) => T): T | undefined {
  const text = settings.get(key);
  return text === null ? undefined : parse(text);
}
