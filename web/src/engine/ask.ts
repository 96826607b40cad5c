// From the page's drafts to the module's puzzles.

import { optionsJson } from "../../lib/boundary";
import { consume, guarded } from "../../lib/module";
import * as wasm from "../../lib/wasm/pivotpath";
import type { Draft } from "../model/puzzle";
import type { Size } from "../model/raster";

/** A tab that asks for much more is liable to be killed. */
export const MAX_MEMORY = 1 << 30;

export function mapOf({ rows, cols, cells }: Size & { cells: Uint8Array }): wasm.GridMap {
  return wasm.GridMap.fromRows(cells, new Uint32Array(rows).fill(cols));
}

export function ask<T>(draft: Draft, question: (puzzle: wasm.Puzzle) => T): T {
  const options = optionsJson({ ...draft.source, ...draft.query, maxMemory: MAX_MEMORY });
  return guarded(() =>
    consume(mapOf(draft), (map) => {
      if (draft.weights) map.setThousandths(draft.weights);
      for (const { name, cells } of draft.avoid) map.avoidCells(name, cells);
      return consume(new wasm.Puzzle(map, options), question);
    }),
  );
}
