// All that the page asks of the library. These run in a worker.

import { generateJson } from "../../lib/boundary";
import { consume, guarded } from "../../lib/module";
import type { Check, GenerateOptions } from "../../lib/types";
import * as wasm from "../../lib/wasm/pivotpath";
import { greysOf, type Greys } from "../model/picture";
import { checkPixels, MOST_PIXELS } from "../model/plan";
import type { Draft, Setup } from "../model/puzzle";
import type { Size } from "../model/raster";
import type { Attempt, Explanation, Standing, Way } from "../model/route";
import type { Search } from "../model/search";
import { ask, MAX_MEMORY } from "./ask";

export { greysOfBitmap, packGreys, shaded, unpackGreys } from "../model/picture";
export { surveyed, withoutLooseMarks } from "../model/survey";
export { endsOf, rulesOf } from "./ask";
export { journey, planAdvice, planSvg, roomiest } from "./journey";
export { made } from "./maker";
export { planText, read, readPlan, text } from "./text";

export const presets = (): string[] => wasm.presetNames();

export const presetFile = (name: string): string => guarded(() => wasm.presetFile(name));

export function explain(draft: Draft): Explanation {
  return ask(draft, (it) =>
    consume(it.outcome(), ({ summary, reach }) => ({
      ...(JSON.parse(summary) as Explanation),
      reach,
    })),
  );
}

/** The number of cheapest routes, in all its digits. */
export const count = (draft: Draft): string => ask(draft, (it) => it.count(false));

/** What would find a route, short of a repair. */
export const advice = (draft: Draft): string => ask(draft, (it) => it.advice());

export function search(draft: Draft, mostStates: number): Search {
  return ask(draft, (it) =>
    consume(it.search(mostStates), (found) => {
      const { states, costs, moves, added, removed, replaced, latest, taken, arrived } = found;
      const layers = (JSON.parse(found.layers) as object[]).map((layer) => JSON.stringify(layer));
      return { states, costs, moves, added, removed, replaced, latest, taken, arrived, layers };
    }),
  );
}

/** After these moves, or after as many of them as can be made. */
export const standing = (draft: Draft, steps: number[]): Standing =>
  JSON.parse(ask(draft, (it) => it.game(Uint16Array.from(steps)))) as Standing;

/** A cheapest route from where these moves end. */
export const rest = (draft: Draft, steps: number[]): Way | null =>
  JSON.parse(ask(draft, (it) => it.rest(Uint16Array.from(steps)))) as Way | null;

/** Each move that could follow these. */
export const attempts = (draft: Draft, steps: Uint16Array): Attempt[] =>
  JSON.parse(ask(draft, (it) => it.attempts(steps))) as Attempt[];

export function check(draft: Draft, moves: string[]): Check {
  return JSON.parse(ask(draft, (it) => it.check(JSON.stringify(moves)))) as Check;
}

export const svg = (draft: Draft, withAnswer: boolean): string =>
  ask(draft, (it) => it.svg(withAnswer));

export function generate(draft: Size & Setup, options: GenerateOptions): Uint8Array {
  const solvable = { ...draft.source, ...draft.query, maxMemory: MAX_MEMORY };
  const json = generateJson({ ...options, solvable });
  return guarded(() => consume(wasm.generate(draft.rows, draft.cols, json), (map) => map.cells()));
}

/** PBM, PGM and PPM, which browsers do not read. */
export function greysOfNetpbm(bytes: Uint8Array): Greys {
  const { width, samples } = guarded(() =>
    consume(wasm.readPixels(bytes, MOST_PIXELS), ({ width, samples }) => ({ width, samples })),
  );
  const size = { width, height: samples.length / 3 / width };
  checkPixels(size);
  return greysOf(size, 3, (top) => samples.subarray(3 * top * width));
}
