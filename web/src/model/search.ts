// A recorded breadth-first search, and what it looked like after any step.

import { item } from "./numbers";
import type { Puzzle } from "./puzzle";
import { contains, indexOf } from "./raster";
import type { Attempt } from "./route";
import { type Move, moved, type Placement } from "./rules";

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
}

/** A state as the queue holds it. */
export interface Entry {
  id: number;
  at: Placement;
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

  entryAt(at: Placement): Entry | undefined {
    if (!contains(this.puzzle, at)) return undefined;
    const id = this.idOf(at.pose * this.puzzle.cells.length + indexOf(this.puzzle, at));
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

  outcome(from: Placement, { step, obstacle }: Attempt): Outcome {
    const entry = this.entryAt(moved(from, item(this.puzzle.rules.moves, step)));
    if (obstacle) return "refused";
    if (!entry || !this.isNew(entry.id) || this.search.moves[entry.id] !== step) return "seen";
    return item(this.search.replaced, entry.id) < 0 ? "added" : "cheaper";
  }

  /** The states by which the search came to the current one, from there back to the start. */
  path(): Placement[] {
    const path: Placement[] = [];
    for (let id = this.search.taken[this.step - 1]; id !== undefined;) {
      path.push(this.#entry(id).at);
      id = this.search.taken[item(this.search.added, id) - 1];
    }
    return path;
  }

  /** The step that takes the first entry dearer than the current one, or else the last. */
  nextCost(): number {
    const { taken, costs } = this.search;
    const cost = this.current?.cost ?? -1;
    let step = this.step;
    while (step < taken.length && item(costs, item(taken, step)) <= cost) step++;
    return step + 1;
  }

  #entry(id: number): Entry {
    const [{ cols, cells, rules }, state] = [this.puzzle, item(this.search.states, id)];
    const [pose, index] = [Math.floor(state / cells.length), state % cells.length];
    const at = { row: Math.floor(index / cols), col: index % cols, pose };
    const move = rules.moves[item(this.search.moves, id)];
    return { id, at, cost: item(this.search.costs, id), move };
  }
}
