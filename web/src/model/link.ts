// A puzzle or a floor plan as the part of an address after `#`:
//
//   v=2&size=2x3&cells=EA&rules=snake&start=0,0,horizontal&sum=…
//
// Links are kept for good. A change of meaning takes a new `v`, and the old one is still read.
// Version 2 only adds fields to version 1, so one reader serves both.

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

const VERSION = 2;
const KEPT = "kept.";

export function toLink(it: Draft | Plan): string {
  const fields = new URLSearchParams({ v: String(VERSION), size: `${it.rows}x${it.cols}` });
  const add = (settings: Settings, prefix = ""): void => {
    for (const [key, value] of settings) fields.append(prefix + key, value);
  };
  const runs = packRuns(it.cells, it);
  if (runs.length < bitsLength(it.cells.length)) fields.append("runs", runs);
  else fields.append("cells", packBits(it.cells));
  if ("vehicle" in it) {
    add(tripSettings(it));
    if (!it.scaled) fields.append("scaled", "no");
  } else {
    if (it.weights) fields.append("weights", packRuns(it.weights, it));
    add(setupSettings(it));
    add(setupSettings(it.kept), KEPT);
  }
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
  if (isPlan) return { ...size, cells, ...readTrip(fields), scaled: !fields.has("scaled") };

  const setup = readSetup(fields, size);
  const kept = [...fields].filter(([key]) => key.startsWith(KEPT));
  return {
    ...size,
    cells,
    weights:
      weights === null
        ? null
        : unpackRuns(weights, new Uint32Array(rows * cols), size, MOST_WEIGHT * UNIT_WEIGHT),
    ...setup,
    source: orSnake(setup.source),
    kept: readSetup(
      new URLSearchParams(kept.map(([key, value]) => [key.slice(KEPT.length), value])),
      size,
    ),
  };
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
