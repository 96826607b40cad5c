import { BasePlanner, withoutQuery } from "./base.js";
import { prepared } from "./boundary.js";
import { QUERY } from "./generated.js";
import { consume } from "./module.js";
import type { Grid, PlannerOptions, Query, State } from "./types.js";
import * as wasm from "./wasm/pivotpath.js";

/** A map and rules, ready for many queries. The map can be edited between them. */
export class Planner extends BasePlanner {
  constructor(grid: Grid, options: PlannerOptions = {}) {
    withoutQuery(QUERY, options);
    const { map, json, onNote } = prepared(grid, options, true);
    let notes: string[] = [];
    const build = (): wasm.Planner =>
      consume(map(json), (it) => {
        notes = it.notes();
        return new wasm.Planner(it, json);
      });
    super({ build, options: QUERY, onNote });
    for (const note of notes) onNote?.(note);
  }

  /** How the game stands `after` a query's moves: the piece, the tiles, and the legal moves. */
  state(query: Query = {}): State {
    const asked = this.checked(query);
    return JSON.parse(this.ask((held) => held.state(asked()))) as State;
  }
}
