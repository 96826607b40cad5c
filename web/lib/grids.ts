// From every form of a grid to the module's maps.

import { blockedCells, layer, type Numbers, numbers } from "./cells.js";
import { consume } from "./module.js";
import { isText } from "./values.js";
import { GridMap } from "./wasm/pivotpath.js";

/** Makes a map in the module's memory, under these options in JSON. It can be called again. */
export type Source = (options: string) => GridMap;

/** How to take a grid of numbers. */
export interface Taking {
  /** They go through the legend. Otherwise they are 0 and 1, which is quicker. */
  legend: boolean;
  /** The source must not see what the caller later does to its arrays, and its ends come later. */
  forPlanner: boolean;
}

const NO_CELL =
  "if the numbers are weights, give `weights: true` and make walls negative; for tiles, give a `legend`";

export function source(grid: unknown, { legend, forPlanner }: Taking): Source {
  if (isText(grid)) {
    const text = grid.slice();
    return typeof text === "string"
      ? (options) => GridMap.read(new TextEncoder().encode(text), options, forPlanner)
      : (options) => GridMap.fromStrings(text, options);
  }
  if (!legend) return blockedCells(grid, forPlanner, NO_CELL);
  const all = numbers(grid);
  return (options) => read(all, options);
}

/** The map of `cells`, with a second grid as its weights. */
export function weighed(cells: Source, weights: unknown, maxMemory: unknown): Source {
  const reading = JSON.stringify({ weights: true, maxMemory });
  let weightsOf: (map: GridMap) => GridMap;
  if (isText(weights)) {
    const own = source(weights, { legend: true, forPlanner: true });
    weightsOf = () => own(reading);
  } else {
    const own = layer(weights);
    weightsOf = (map) => read(own(map), reading);
  }
  return (options) =>
    consume(cells(options), (map) => consume(weightsOf(map), (it) => map.weighed(it)));
}

function read({ values, cols }: Numbers, options: string): GridMap {
  return GridMap.fromNumbers(new Uint8Array(values.buffer), cols, options);
}
