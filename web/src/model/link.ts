// A puzzle or a floor plan as the part of an address after `#`:
//
//   v=3&size=2x3&cells=EA&rules=snake&start=0,0,horizontal&sum=…
//
// Links are kept for good. A change of meaning takes a new `v`, and the old one is still read.
// Each version only adds fields to the one before, so one reader serves them all.

import { type Level, parseTiles } from "./level";
import { bitsLength, packBits, packRuns, unpackBits, unpackRuns } from "./packing";
import { type Plan, PLAN_SIDE } from "./plan";
import { type Draft, MOST_WEIGHT, type Setup, SIDE, UNIT_WEIGHT } from "./puzzle";
import { checkSize, type Size } from "./raster";
import {
  orSnake,
  puzzleSettings,
  readQuery,
  readSource,
  readTrip,
  type Settings,
  tripSettings,
} from "./settings";
import { DOUBTS, flagsOf, looked, TOO_LIGHT, WALLS, WAS_WIPED } from "./walls";

const VERSION = 3;
const KEPT = "kept.";

/** It holds nothing of the person's but the puzzle: no other rules, and no comments. */
export function toLink(it: Draft | Plan, toPlay = false): string {
  const fields = new URLSearchParams({ v: String(VERSION), size: `${it.rows}x${it.cols}` });
  const add = (settings: Settings): void =>
    settings.forEach((value, key) => fields.append(key, value));
  const walls = "vehicle" in it ? looked(it.cells, WALLS) : it.cells;
  const runs = packRuns(walls, it);
  if (runs.length < bitsLength(walls.length)) fields.append("runs", runs);
  else fields.append("cells", packBits(walls));
  if ("vehicle" in it) {
    add(tripSettings(it));
    if (!it.scaled) fields.append("scaled", "no");
  } else {
    const { weights, level, source } = it;
    if (weights) fields.append("weights", packRuns(weights, it));
    if (level) fields.append("tiles", JSON.stringify(level.tiles));
    if (level) fields.append("tileCells", packRuns(level.numbers, it));
    if (level?.description !== undefined) fields.append("description", level.description);
    const ruleFile = source.ruleFile && withoutComments(source.ruleFile);
    add(setupSettings({ ...it, source: { ...source, ruleFile } }));
  }
  add(extrasOf(it));
  if (toPlay) fields.append("mode", "play");
  fields.append("sum", checksum(fields));
  return fields.toString().replaceAll("%2C", ",");
}

/** Checks the link's form. Whether its rules and ends make sense is for the library to say. */
export function fromLink(link: string): Draft | Plan {
  const fields = new URLSearchParams(link);
  const [version, sum] = [fields.get("v") ?? "", fields.get("sum")];
  if (!/^[1-9]\d{0,5}$/.test(version)) throw new Error("it has no version, so it holds no puzzle");
  if (Number(version) > VERSION) {
    throw new Error(`it is of version ${version}, and this page reads versions 1 to ${VERSION}`);
  }
  fields.delete("sum");
  if (sum !== checksum(fields)) throw new Error("it was cut short or changed on its way");

  const isPlan = fields.has("resolution");
  const [rows = NaN, cols = NaN] = (fields.get("size") ?? "").split("x").map(Number);
  const [size, runs, weights] = [{ rows, cols }, fields.get("runs"), fields.get("weights")];
  checkSize(size, isPlan ? PLAN_SIDE : SIDE);
  const cells =
    runs === null
      ? unpackBits(fields.get("cells") ?? "", size)
      : unpackRuns(runs, new Uint8Array(rows * cols), size, 1);
  if (isPlan) {
    const flags = readFlags(fields, { ...size, cells });
    return { ...size, cells: flags, ...readTrip(fields), scaled: !fields.has("scaled") };
  }

  const setup = readSetup(fields, size);
  return {
    ...size,
    cells,
    weights:
      weights === null
        ? null
        : unpackRuns(weights, new Uint32Array(rows * cols), size, MOST_WEIGHT * UNIT_WEIGHT),
    level: readLevel(fields, size),
    ...setup,
    source: orSnake(setup.source),
    kept: readKept(fields, size),
  };
}

export const isToPlay = (link: string): boolean => new URLSearchParams(link).get("mode") === "play";

/** The fields that change no answer: the cells and ends kept for other rules, or what was wiped. */
export function extrasOf(it: Draft | Plan): Settings {
  if ("vehicle" in it) {
    const doubts = looked(it.cells, DOUBTS);
    const isNone = !doubts.includes(WAS_WIPED) && !doubts.includes(TOO_LIGHT);
    return new URLSearchParams(isNone ? {} : { wiped: packRuns(doubts, it) });
  }
  const kept = [...setupSettings({ ...it.kept, source: {} })];
  return new URLSearchParams(kept.map(([key, value]) => [KEPT + key, value]));
}

export function readKept(fields: Settings, size: Size): Setup {
  const kept = [...fields].filter(([key]) => key.startsWith(KEPT));
  return readSetup(
    new URLSearchParams(kept.map(([key, it]) => [key.slice(KEPT.length), it])),
    size,
  );
}

/** A plan's cells, from its walls and what was wiped. */
export function readFlags(fields: Settings, walls: Size & { cells: Uint8Array }): Uint8Array {
  const [wiped, { cells }] = [fields.get("wiped"), walls];
  if (wiped === null) return flagsOf(cells);
  return flagsOf(cells, unpackRuns(wiped, new Uint8Array(cells.length), walls, TOO_LIGHT));
}

function readLevel(fields: Settings, size: Size): Level | null {
  const [json, runs] = [fields.get("tiles"), fields.get("tileCells") ?? ""];
  if (json === null) return null;
  const tiles = parseTiles(json);
  const numbers = unpackRuns(runs, new Uint8Array(size.rows * size.cols), size, tiles.length);
  return { tiles, numbers, description: fields.get("description") ?? undefined };
}

/** A `#` in one of TOML's four kinds of string begins no comment. */
export function withoutComments(toml: string): string {
  const parts = /("""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*')|#.*/g;
  return toml.replace(parts, "$1");
}

/** The link in a pasted address, or in a picture that the page saved. */
export function linkIn(text: string): string | undefined {
  const saved = /<metadata id="pivotpath">([^<]*)</.exec(text)?.[1]?.replaceAll("&amp;", "&");
  return saved ?? /^(?:[^\s#]*#)?(v=\d+&size=\S*)$/.exec(text.trim())?.[1];
}

/** The picture with a link inside it, so that it opens as the puzzle that it shows. */
export function withLink(svg: string, link: string): string {
  const metadata = `<metadata id="pivotpath">${link.replaceAll("&", "&amp;")}</metadata>`;
  return svg.replace(/<\/svg>\s*$/, (end) => metadata + end);
}

function setupSettings({ source, query, avoid }: Setup): Settings {
  const settings = puzzleSettings(source, query);
  for (const { name, cells } of avoid) settings.append("avoid", `${name},${packBits(cells)}`);
  return settings;
}

function readSetup(settings: Settings, size: Size): Setup {
  const avoid = settings.getAll("avoid").map((text) => {
    const comma = text.lastIndexOf(",");
    return { name: text.slice(0, comma), cells: unpackBits(text.slice(comma + 1), size) };
  });
  return { source: readSource(settings), query: readQuery(settings), avoid };
}

/** FNV-1a of the fields in their standard spelling, so that escaping them anew does no harm. */
function checksum(fields: URLSearchParams): string {
  const text = fields.toString();
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
