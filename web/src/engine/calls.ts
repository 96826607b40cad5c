// All that the page asks of the library. These run in a worker.

import { consume, generateJson, guarded, optionsJson, withPuzzle } from "../../lib/boundary";
import type { Check, GenerateOptions, Options, Position } from "../../lib/types";
import * as wasm from "../../lib/wasm/pivotpath";
import { checkSize, type Draft, type Ends, type Query } from "../model/puzzle";
import type { Explanation, Waves, Way } from "../model/route";
import { type Cell, type Placement, poseOf, type Rules, type Source } from "../model/rules";

/** A tab that asks for much more is liable to be killed. */
const MAX_MEMORY = 1 << 30;

export type Reading = Pick<Options, "legend" | "invert">;

export const presets = (): string[] => wasm.presetNames();

export function describe(source: Source): Rules {
  return JSON.parse(guarded(() => wasm.describeRules(optionsJson(source)))) as Rules;
}

export const ends = (draft: Draft): Ends => JSON.parse(ask(draft, (it) => it.ends())) as Ends;

export function explain(draft: Draft): Explanation {
  return ask(draft, (it) =>
    consume(it.outcome(), ({ summary, reach }) => ({
      ...(JSON.parse(summary) as Explanation),
      reach,
    })),
  );
}

export function waves(draft: Draft): Waves {
  return ask(draft, (it) =>
    consume(it.waves(), ({ arrivals, costs, totals }) => ({ arrivals, costs, totals })),
  );
}

export function route(draft: Draft): Way | null {
  return JSON.parse(ask(draft, (it) => it.route())) as Way | null;
}

export function legalMoves(draft: Draft, { row, col, pose }: Placement): number[] {
  return Array.from(ask(draft, (it) => it.legalMoves(row, col, pose)));
}

export function check(draft: Draft, moves: string[]): Check {
  return JSON.parse(ask(draft, (it) => it.check(JSON.stringify(moves)))) as Check;
}

export const svg = (draft: Draft): string => ask(draft, (it) => it.svg());

/** The puzzle as rows of text, and whether its marks say all there is to say of the ends. */
export function text(draft: Draft): { text: string; whole: boolean } {
  const text = ask(draft, (it) => it.text());
  const back = withPuzzle(text, draft.source, (it) => it.ends());
  return { text, whole: back === ask(draft, (it) => it.ends()) };
}

export function generate(draft: Draft, options: GenerateOptions): Uint8Array {
  const solvable = { ...draft.source, ...draft.query, maxMemory: MAX_MEMORY };
  const json = generateJson({ ...options, solvable });
  return guarded(() => consume(wasm.generate(draft.rows, draft.cols, json), (map) => map.cells()));
}

export function read(
  bytes: Uint8Array,
  source: Source,
  reading: Reading,
): { draft: Draft; notes: string[] } {
  const rules = describe(source);
  const json = optionsJson({ ...source, ...reading, maxMemory: MAX_MEMORY });
  return guarded(() =>
    consume(wasm.GridMap.read(bytes, json), (map) => {
      const size = { rows: map.rows(), cols: map.cols() };
      checkSize(size);
      const avoid = rules.poses
        .map(({ name }) => ({ pose: name, cells: map.avoided(name) }))
        .filter(({ cells }) => cells.includes(1));
      const plain = { ...size, cells: map.cells(), avoid, source, query: {} };
      const marked = JSON.parse(consume(new wasm.Puzzle(map, json), (it) => it.ends())) as Ends;
      return {
        draft: { ...plain, query: queryFor(rules, marked, ends(plain)) },
        notes: map.notes(),
      };
    }),
  );
}

/** Says only those of the `marked` ends that differ from the `usual` ones. */
function queryFor(rules: Rules, marked: Ends, usual: Ends): Query {
  const differs = (key: keyof Ends): boolean =>
    JSON.stringify(marked[key]) !== JSON.stringify(usual[key]);
  const named = (at: Placement): Position => ({ ...at, pose: poseOf(rules, at).name });
  const goal = marked.cover ? { cover: marked.cover } : { goal: marked.goals.map(named) };
  return { ...(differs("start") && { start: named(marked.start) }), ...(differs("goals") && goal) };
}

function ask<T>(draft: Draft, question: (puzzle: wasm.Puzzle) => T): T {
  const listed = (cells: Uint8Array): Cell[] => {
    const list: Cell[] = [];
    cells.forEach((set, i) => {
      if (set) list.push({ row: Math.floor(i / draft.cols), col: i % draft.cols });
    });
    return list;
  };
  const avoid = Object.fromEntries(draft.avoid.map(({ pose, cells }) => [pose, listed(cells)]));
  const options = { ...draft.source, ...draft.query, avoid, maxMemory: MAX_MEMORY };
  return withPuzzle(draft, options, question);
}
