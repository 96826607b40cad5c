// Puzzles and plans to text and back. What is written here is read as the same puzzle.

import { optionsJson } from "../../lib/boundary";
import { consume, guarded } from "../../lib/module";
import type { Options } from "../../lib/types";
import * as wasm from "../../lib/wasm/pivotpath";
import { LEVEL_NAME, type Saved, TEXT_NAME, withHeader } from "../model/header";
import { extrasOf } from "../model/link";
import { type Plan, PLAN_SIDE } from "../model/plan";
import type { Draft, Query } from "../model/puzzle";
import type { Size } from "../model/raster";
import type { Source } from "../model/rules";
import { puzzleSettings, tripSettings } from "../model/settings";
import { WALLS } from "../model/walls";
import { ask, draftFrom, gridOf, MAX_MEMORY, rulesOf } from "./ask";
import { cellsFor } from "./journey";

export type Reading = Pick<Options, "legend" | "invert"> & {
  layer?: string | undefined;
  weights?: boolean | undefined;
};

/**
 * Rows with marks, under a header that names the rules and whatever marks cannot show. It is a level
 * file if that is asked for, or if rows cannot say it all.
 */
export function text(draft: Draft, asLevel = false): Saved {
  const { source, query, level, avoid } = draft;
  const { poses } = rulesOf(source);
  const isUnlettered = avoid.some(
    (it) => poses.find(({ name }) => name === it.name)?.avoids === null,
  );
  const isLevel = asLevel || level !== null || isUnlettered;
  const rows = ask(draft, (it) => (isLevel ? it.levelFile() : it.text()));
  const weights = draft.weights !== null && !isLevel;
  const marked = read(new TextEncoder().encode(rows), source, { weights }).draft.query;
  const unmarked = (["start", "goal", "cover"] as const).filter((key) => {
    const [wanted, got] = [query, marked].map((it) => puzzleSettings({}, { [key]: it[key] }));
    return String(wanted) !== String(got);
  });
  const settings = puzzleSettings(
    source,
    Object.fromEntries(unmarked.map((it) => [it, query[it]])),
  );
  if (weights) settings.append("weights", "");
  // A level names its preset itself.
  if (isLevel) settings.delete("rules");
  return withHeader(isLevel ? LEVEL_NAME : TEXT_NAME, rows, { settings, extras: sized(draft) });
}

export function planText(plan: Plan): Saved {
  const letters = plan.cells.map((flags) => (WALLS[flags] ? "#" : ".").charCodeAt(0));
  const lines = Array.from({ length: plan.rows }, (_, row) =>
    new TextDecoder().decode(letters.subarray(row * plan.cols, (row + 1) * plan.cols)),
  );
  const settings = tripSettings(plan);
  const finest = cellsFor(plan).at(-1) ?? 0;
  if (!plan.searching?.headings && finest > plan.resolution) settings.set("cell", String(finest));
  return withHeader(TEXT_NAME, lines.join("\n") + "\n", { settings, extras: sized(plan) });
}

/** With the size that they are for, since the rows below them may be edited. */
function sized(it: Draft | Plan): URLSearchParams {
  const extras = extrasOf(it);
  if (extras.size > 0) extras.append("size", `${it.rows}x${it.cols}`);
  return extras;
}

export function read(
  bytes: Uint8Array,
  source: Source,
  reading: Reading,
  query: Query = {},
): { draft: Draft; notes: string[] } {
  const json = optionsJson({ ...source, ...reading, ...query, maxMemory: MAX_MEMORY });
  return guarded(() =>
    consume(wasm.GridMap.read(bytes, json, false), (map) => ({
      draft: draftFrom(map, source, query),
      notes: map.notes(),
    })),
  );
}

export function readPlan(
  bytes: Uint8Array,
  reading: Reading,
): Size & { cells: Uint8Array; notes: string[] } {
  const json = optionsJson({ ...reading, maxMemory: MAX_MEMORY });
  return guarded(() =>
    consume(wasm.GridMap.read(bytes, json, true), (map) => ({
      ...gridOf(map, PLAN_SIDE),
      notes: map.notes(),
    })),
  );
}
