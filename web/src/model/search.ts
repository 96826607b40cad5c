// A recorded breadth-first search, and what it looked like after any step.

import type { Switches } from "./level";
import { item } from "./numbers";
import type { Puzzle } from "./puzzle";
import { contains, indexOf } from "./raster";
import { type Attempt, isMade, type Made } from "./route";
import type { Move, Placement } from "./rules";

/** Every entry that the queue ever held. `playground/search.rs` describes the fields. */
export interface Search {
  states: Int32Array;
  costs: Float64Array;
  moves: Int32Array;
  added: Int32Array;
  removed: Int32Array;
  replaced: Int32Array;
  latest: Int32Array;
  taken: Int32Array;
  arrived: boolean;
  /** As JSON, the state of the tiles in each layer. */
  layers: string[];
}

/** A state as the queue holds it. */
export interface Entry {
  id: number;
  at: Placement;
  layer: number;
  cost: number;
  /** The move that led to it. The start has none. */
  move: Move | undefined;
}

/** What became of a move that was tried. */
export type Outcome = "added" | "cheaper" | "seen" | "refused";

/** The search of one puzzle, stopped after a step. */
export class Snapshot {
  constructor(
    readonly puzzle: Puzzle,
    readonly search: Search,
    readonly step: number,
  ) {}

  /** The entry that this step took. Step 0 takes none, nor does one that finds the queue empty. */
  get current(): Entry | undefined {
    const id = this.search.taken[this.step - 1];
    return id === undefined ? undefined : this.#entry(id);
  }

  get arrived(): boolean {
    return this.search.arrived && this.step === this.search.taken.length;
  }

  /** The entry that a state has by now, or -1. */
  idOf(state: number): number {
    const { latest, added, replaced } = this.search;
    let id = latest[state] ?? -1;
    while (id >= 0 && (added[id] ?? 0) > this.step) id = replaced[id] ?? -1;
    return id;
  }

  /** The layer on show, which is that of the entry taken. */
  get layer(): number {
    return this.current?.layer ?? 0;
  }

  tilesOf(layer: number): Switches {
    const json = this.search.layers[layer];
    return json === undefined ? this.puzzle.ends.tiles : (JSON.parse(json) as Switches);
  }

  /** The state of a pose at the first cell. */
  firstState(pose: number, layer = this.layer): number {
    return (layer * this.puzzle.rules.poses.length + pose) * this.puzzle.cells.length;
  }

  entryAt(at: Placement, layer = this.layer): Entry | undefined {
    if (!contains(this.puzzle, at)) return undefined;
    const id = this.idOf(this.firstState(at.pose, layer) + indexOf(this.puzzle, at));
    return id < 0 ? undefined : this.#entry(id);
  }

  isQueued(id: number): boolean {
    return (this.search.removed[id] ?? 0) > this.step;
  }

  isNew(id: number): boolean {
    return this.search.added[id] === this.step;
  }

  /** The length of the queue, and its first few entries. */
  queue(most: number): { length: number; front: Entry[] } {
    const { added, costs } = this.search;
    const ids: number[] = [];
    for (let id = 0; (added[id] ?? Infinity) <= this.step; id++) {
      if (this.isQueued(id)) ids.push(id);
    }
    ids.sort((a, b) => item(costs, a) - item(costs, b));
    return { length: ids.length, front: ids.slice(0, most).map((id) => this.#entry(id)) };
  }

  /** The entry for where a move led. */
  entryAfter({ to, tiles }: Made): Entry | undefined {
    return this.entryAt(to, this.search.layers.indexOf(JSON.stringify(tiles)));
  }

  outcome(attempt: Attempt): Outcome {
    if (!isMade(attempt)) return "refused";
    const id = this.entryAfter(attempt)?.id ?? -1;
    if (!this.isNew(id) || this.search.moves[id] !== attempt.step) return "seen";
    return this.costBefore(id) === undefined ? "added" : "cheaper";
  }

  /** The cost of the dearer entry that one replaced. */
  costBefore(id: number): number | undefined {
    return this.search.costs[item(this.search.replaced, id)];
  }

  /** The states by which the search came to the current one. */
  path(): Placement[] {
    return this.#lineage().map((id) => this.#entry(id).at);
  }

  /** The moves by which it did. */
  steps(): Uint16Array {
    return Uint16Array.from(this.#lineage().slice(1), (id) => item(this.search.moves, id));
  }

  /** The step that takes the first entry dearer than the current one, or else the last. */
  nextCost(): number {
    const { taken, costs } = this.search;
    const cost = this.current?.cost ?? -1;
    let step = this.step;
    while (step < taken.length && item(costs, item(taken, step)) <= cost) step++;
    return step + 1;
  }

  #lineage(): number[] {
    const ids: number[] = [];
    for (let id = this.search.taken[this.step - 1]; id !== undefined;) {
      ids.push(id);
      id = this.search.taken[item(this.search.added, id) - 1];
    }
    return ids.reverse();
  }

  #entry(id: number): Entry {
    const [{ cols, cells, rules }, state] = [this.puzzle, item(this.search.states, id)];
    const [plane, index] = [Math.floor(state / cells.length), state % cells.length];
    const [layer, pose] = [Math.floor(plane / rules.poses.length), plane % rules.poses.length];
    const at = { row: Math.floor(index / cols), col: index % cols, pose };
    const move = rules.moves[item(this.search.moves, id)];
    return { id, at, layer, cost: item(this.search.costs, id), move };
  }
}
