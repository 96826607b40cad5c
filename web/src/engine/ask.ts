// From the page's drafts to the module's puzzles, and back.

import { optionsJson } from "../../lib/boundary";
import { consume, guarded } from "../../lib/module";
import * as wasm from "../../lib/wasm/pivotpath";
import { said } from "../model/ends";
import { compact, type Lettered, suited, unlessBare, unreserved } from "../model/level";
import { type Draft, type Ends, plainDraft, type Query, SIDE } from "../model/puzzle";
import { checkSize, type Size } from "../model/raster";
import type { Rules, Source } from "../model/rules";
import { orSnake } from "../model/settings";

/** A tab that asks for much more is liable to be killed. */
export const MAX_MEMORY = 1 << 30;

export function mapOf({ rows, cols, cells }: Size & { cells: Uint8Array }): wasm.GridMap {
  return wasm.GridMap.fromRows(cells, new Uint32Array(rows).fill(cols));
}

export function gridOf(map: wasm.GridMap, mostSide: number): Size & { cells: Uint8Array } {
  const size = { rows: map.rows(), cols: map.cols() };
  checkSize(size, mostSide);
  return { ...size, cells: map.cells() };
}

export function rulesOf(source: Source): Rules {
  return JSON.parse(guarded(() => wasm.describeRules(optionsJson(source)))) as Rules;
}

export const endsOf = (draft: Draft): Ends => JSON.parse(ask(draft, (it) => it.ends())) as Ends;

export function ask<T>(draft: Draft, question: (puzzle: wasm.Puzzle) => T): T {
  const { source, query, level } = draft;
  const head = level && { ...level, tiles: suited(level, rulesOf(source)).tiles, numbers: null };
  const tiled = (): wasm.GridMap =>
    level
      ? consume(mapOf(draft), (map) => map.withTiles(JSON.stringify(head), level.numbers))
      : mapOf(draft);
  return guarded(() =>
    consume(tiled(), (map) => {
      if (draft.weights) map.setThousandths(draft.weights);
      for (const { name, cells } of draft.avoid) map.avoidCells(name, cells);
      return consume(puzzleOn(map, source, query), question);
    }),
  );
}

const puzzleOn = (map: wasm.GridMap, source: Source, query: Query): wasm.Puzzle =>
  new wasm.Puzzle(map, optionsJson({ ...source, ...query, maxMemory: MAX_MEMORY }));

interface Head {
  tiles: [string, object][];
  description: string | null;
  rules: string | null;
}

/** The `given` rules go before those of a level, and the `query` before the map's marks. */
export function draftFrom(map: wasm.GridMap, given: Source, query: Query = {}): Draft {
  const head = JSON.parse(map.levelHead() ?? "null") as Head | null;
  const source = orSnake(given, head?.rules ?? undefined);
  const [grid, rules, numbers] = [gridOf(map, SIDE), rulesOf(source), map.tileNumbers()];
  const tiles = head?.tiles.map(([letter, tile]): Lettered => [letter, compact(tile)]);
  const description = head?.description ?? undefined;
  const draft = {
    ...plainDraft(grid, grid.cells, source),
    weights: head ? null : (map.thousandths() ?? null),
    level: tiles ? unlessBare(unreserved({ tiles, numbers, description })) : null,
    avoid: rules.poses
      .map(({ name }) => ({
        name,
        cells: map.avoided(name).map((it, at) => (numbers[at] ? 0 : it)),
      }))
      .filter(({ cells }) => cells.includes(1)),
  };
  const ends = JSON.parse(consume(puzzleOn(map, source, query), (it) => it.ends())) as Ends;
  const marked = said(rules, ends, endsOf(draft));
  const { goal, cover } = (query.goal ?? query.cover) ? query : marked;
  return { ...draft, query: { start: query.start ?? marked.start, goal, cover } };
}
