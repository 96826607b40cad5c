import { PivotpathError } from "./error.js";
import type { Placement, Position } from "./types.js";
import { coordinates, shown } from "./values.js";

/** @internal The names of the poses, the index of the start pose, and what each move does. */
export type RuleTable = [
  poses: string[],
  start: number,
  moves: [name: string, rows: number, cols: number, pose: number][],
];

/**
 * For every placement, the cost to the goals and the next move. It is plain data: it needs no
 * freeing, and later edits of its planner do not change it.
 *
 * The place of a placement in the arrays is `(row * cols + col) * poses.length + pose`.
 */
export class FlowField {
  readonly rows: number;
  readonly cols: number;
  /** The cost to the cheapest goal, or Infinity. */
  readonly costs: Float64Array;
  /** The index of the next move, or -1 at a goal and where there is no route. */
  readonly moves: Int16Array;
  /** The names of the poses, in the order of the arrays. */
  readonly poses: readonly string[];
  /** The names of the moves, by their index. */
  readonly moveNames: readonly string[];
  readonly #rules: RuleTable;

  /** @internal */
  constructor(rows: number, cols: number, arrays: [Float64Array, Int16Array], rules: RuleTable) {
    [this.rows, this.cols, [this.costs, this.moves]] = [rows, cols, arrays];
    this.#rules = rules;
    [this.poses, this.moveNames] = [[...rules[0]], rules[2].map(([name]) => name)];
  }

  /** The cost from a placement to the cheapest goal, or Infinity. */
  cost(from: Position): number {
    return this.costs[this.#index(from)] ?? Infinity;
  }

  /** Where the next move leads, with its name. It is null at a goal, and where there is no route. */
  next(from: Position): (Placement & { move: string }) | null {
    const step = this.#rules[2][this.moves[this.#index(from)] ?? -1];
    if (!step) return null;
    const [move, rows, cols, pose] = step;
    return { row: from.row + rows, col: from.col + cols, pose: this.poses[pose] ?? "", move };
  }

  /** -1 outside the grid. */
  #index(at: Position): number {
    const [[row, col], { poses }] = [coordinates(at), this];
    const pose = at.pose === undefined ? this.#rules[1] : poses.indexOf(at.pose);
    if (pose < 0) {
      const help = `choose from ${poses.join(", ")}`;
      throw new PivotpathError(`there is no pose ${shown(at.pose)}; ${help}`, {
        kind: "query",
        help,
      });
    }
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isInside ? (row * this.cols + col) * poses.length + pose : -1;
  }
}
