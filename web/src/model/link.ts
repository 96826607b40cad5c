// A puzzle as the part of an address after `#`:
//
//   v=1&size=2x3&cells=EA&rules=snake&start=0,0,horizontal&sum=…
//
// Links are kept for good. A change of meaning takes a new `v`, and the old one is still read.

import type { Position } from "../../lib/types";
import { checkSize, type Draft } from "./puzzle";
import type { Cell, Source } from "./rules";
import { spot } from "./words";

const VERSION = "1";
const TEXTS = ["rules", "ruleFile", "piece", "turn", "drive"] as const;

export function toLink({ rows, cols, cells, avoid, source, query }: Draft): string {
  const fields = new URLSearchParams({ v: VERSION, size: `${rows}x${cols}`, cells: pack(cells) });
  const add = (key: string, value: string | undefined): void => {
    if (value !== undefined) fields.append(key, value);
  };
  const position = (at: Position): string => spot(at) + (at.pose ? `,${at.pose}` : "");
  for (const key of TEXTS) add(key, source[key]);
  add("pivot", source.pivot && spot(source.pivot));
  add("turnCost", source.turnCost?.toString());
  add("start", query.start && position(query.start));
  for (const goal of query.goal ?? []) add("goal", position(goal));
  add("cover", query.cover && spot(query.cover));
  for (const { pose, cells } of avoid) add("avoid", `${pose},${pack(cells)}`);
  fields.append("sum", checksum(fields));
  return fields.toString().replaceAll("%2C", ",");
}

/** Checks the link's form. Whether its rules and ends make sense is for the library to say. */
export function fromLink(link: string): Draft {
  const fields = new URLSearchParams(link);
  const [version, sum] = [fields.get("v") ?? "", fields.get("sum")];
  if (!/^\d{1,6}$/.test(version)) throw new Error("it has no version, so it holds no puzzle");
  if (version !== VERSION) {
    throw new Error(`it is of version ${version}, and this page reads version ${VERSION}`);
  }
  fields.delete("sum");
  if (sum !== checksum(fields)) throw new Error("it was cut short or changed on its way");

  const optional = <T>(key: string, parse: (text: string) => T): T | undefined => {
    const text = fields.get(key);
    return text === null ? undefined : parse(text);
  };
  const [rows = NaN, cols = NaN] = (fields.get("size") ?? "").split("x").map(Number);
  checkSize({ rows, cols });
  const texts: Source = Object.fromEntries(TEXTS.map((key) => [key, optional(key, String)]));
  if ((texts.ruleFile ?? texts.piece) === undefined) texts.rules ??= "snake";
  const goal = fields.getAll("goal").map(parsePosition);
  if (goal.length > 0 && fields.has("cover")) throw new Error("it has both a goal and a cover");
  return {
    rows,
    cols,
    cells: unpack(fields.get("cells") ?? "", rows * cols),
    avoid: fields.getAll("avoid").map((text) => {
      const [pose = "", bits = ""] = text.split(",");
      return { pose, cells: unpack(bits, rows * cols) };
    }),
    source: {
      ...texts,
      pivot: optional("pivot", parseCell),
      turnCost: optional("turnCost", Number),
    },
    query: {
      start: optional("start", parsePosition),
      goal: goal.length > 0 ? goal : undefined,
      cover: optional("cover", parseCell),
    },
  };
}

/** `ROW,COL`. */
export function parseCell(text: string): Cell {
  const match = /^\s*(-?\d*\.?\d+)\s*,\s*(-?\d*\.?\d+)\s*$/.exec(text);
  if (!match) throw new Error(`\`${text.slice(0, 40)}\` is not a row and a column, such as 0,1`);
  return { row: Number(match[1]), col: Number(match[2]) };
}

function parsePosition(text: string): Position {
  const [row = "", col = "", pose] = text.split(",");
  return { ...parseCell(`${row},${col}`), pose };
}

/** One bit a cell, the first the highest, in the base 64 of addresses. */
function pack(cells: Uint8Array): string {
  let bytes = "";
  for (let first = 0; first < cells.length; first += 8) {
    let byte = 0;
    for (let bit = 0; bit < 8; bit++) byte = (byte << 1) | (cells[first + bit] ?? 0);
    bytes += String.fromCharCode(byte);
  }
  return btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpack(text: string, length: number): Uint8Array {
  if (!/^[\w-]*$/.test(text) || text.length !== Math.ceil((Math.ceil(length / 8) * 4) / 3)) {
    throw new Error("its cells do not match its size");
  }
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(length).map((_, i) => (bytes.charCodeAt(i >> 3) >> (7 - (i & 7))) & 1);
}

/** FNV-1a of the fields in their standard spelling, so that escaping them anew does no harm. */
function checksum(fields: URLSearchParams): string {
  const text = fields.toString();
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
