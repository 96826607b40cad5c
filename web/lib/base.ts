import { PivotpathError } from "./error.js";
import { FlowField, type RuleTable } from "./flow.js";
import { consume, epoch, guarded } from "./module.js";
import { encoded, pairs, position, type QueryOption } from "./query.js";
import type {
  Answer,
  Cell,
  FieldQuery,
  FlowQuery,
  LegalMove,
  Location,
  MatrixQuery,
  Position,
  Query,
  Range,
  RangeQuery,
  Route,
  StandingQuery,
} from "./types.js";
import { coordinates, fields, number, shown } from "./values.js";
import type * as wasm from "./wasm/pivotpath.js";

const FIELD = ["start", "from", "obstacles", "ignoreOwn", "within"];
const GOALS = ["goal", "cover", "to"];

/** @internal All that it takes to build a planner, and to build it again should the module start afresh. */
export interface Recipe {
  build: () => wasm.Planner;
  /** The options that its queries may have. */
  options: readonly QueryOption[];
  onNote: ((note: string) => void) | undefined;
}

/**
 * A map and rules, ready for many queries. The map can be edited between them.
 *
 * Its memory is given back by `free`, or some time after the planner is no longer used.
 */
export abstract class BasePlanner {
  readonly rows: number;
  readonly cols: number;

  #recipe: Recipe | null;
  readonly #blocked = new Map<number, boolean>();
  readonly #weights = new Map<number, number>();
  #obstacles: Int32Array = new Int32Array();

  #held: wasm.Planner;
  #epoch = epoch();
  #rules: RuleTable | undefined;

  /** @internal */
  constructor(recipe: Recipe) {
    const held = guarded(recipe.build);
    [this.#recipe, this.#held, this.rows, this.cols] = [recipe, held, held.rows(), held.cols()];
  }

  /** Whether the cell is blocked or outside the grid. */
  isBlocked(cell: Cell): boolean {
    return this.ask((held) => held.isBlocked(...coordinates(cell)));
  }

  /** The weight of a cell, which is 1 unless one was given. */
  weight(cell: Cell): number {
    return this.ask((held) => held.weight(...coordinates(cell)));
  }

  /** Blocks or frees a cell. Answers stay exact, also after `prepare`. */
  setBlocked(cell: Cell, blocked = true): void {
    const [row, col] = coordinates(cell);
    if (![true, false, 0, 1].includes(blocked)) {
      throw new PivotpathError(`\`blocked\` is ${shown(blocked)}, but must be true or false`);
    }
    this.ask((held) => {
      held.setBlocked(row, col, blocked);
    });
    this.#blocked.set(row * this.cols + col, blocked);
  }

  /** Gives a cell a weight from 0 to 1,000,000. It counts whenever the cell is free. */
  setWeight(cell: Cell, weight: number): void {
    const [row, col] = coordinates(cell);
    const rounded = this.ask((held) => held.setWeight(row, col, number("the weight", weight)));
    this.#weights.set(row * this.cols + col, rounded);
    if (Math.abs(rounded - weight) > 1e-9 * weight) {
      this.#recipe?.onNote?.("a weight was rounded to three decimal places");
    }
  }

  /**
   * Blocks these cells for every query, in place of the last such set. An `Int32Array` has a row and
   * a column for each. A query with `ignoreOwn` passes over those under its start.
   */
  setObstacles(cells: readonly Cell[] | Int32Array): void {
    const all = pairs(cells);
    this.ask((held) => held.setObstacles(all));
    this.#obstacles = all;
  }

  /** Works out components and landmarks, after which long queries are much faster. */
  prepare(): void {
    this.ask((held) => held.prepare());
  }

  /** A cheapest route, or the reason why there is none. */
  solve(query: Query = {}): Answer {
    const asked = this.checked(query);
    return JSON.parse(this.ask((held) => held.solve(asked()))) as Answer;
  }

  /** The cost of a cheapest route, or null. */
  cost(query: Query = {}): number | null {
    const asked = this.checked(query);
    return this.ask((held) => held.cost(asked())) ?? null;
  }

  /** For each station, the cost to each, or null. One without a pose has the start pose. A vehicle's are locations. */
  costMatrix(
    stations: readonly Position[] | readonly Location[],
    query: MatrixQuery = {},
  ): (number | null)[][] {
    if (!Array.isArray(stations)) {
      throw new PivotpathError(`the stations are ${shown(stations)}, but must be an array`);
    }
    this.checked(query, ["obstacles", "within"]);
    const { length } = stations;
    if (length === 0) return [];
    const name = "row" in fields(stations[0], "a station") ? "start" : "from";
    const asked = this.checked({ ...query, [name]: stations });
    const costs = this.ask((held) => held.costMatrix(asked()));
    return Array.from({ length }, (_, row) =>
      Array.from(costs.subarray(row * length, (row + 1) * length), (it) => (it < 0 ? null : it)),
    );
  }

  /** For every placement, the cost to the goals and the next move. Any number of units can follow it. */
  flowField(query: FlowQuery = {}): FlowField {
    const asked = this.checked(query, [...GOALS, "obstacles", "within"]);
    return this.ask((held) => {
      this.#rules ??= JSON.parse(held.rules()) as RuleTable;
      const arrays = consume(held.flowField(asked()), (it): [Float64Array, Int16Array] => [
        it.costs(),
        it.moves(),
      ]);
      return new FlowField(this.rows, this.cols, arrays, this.#rules);
    });
  }

  /** The cost from the start to every placement, or Infinity, in the order of a flow field's. */
  costField(query: FieldQuery = {}): Float64Array {
    const asked = this.checked(query, FIELD);
    return this.ask((held) => held.costField(asked()));
  }

  /** The placements within a cost of the start. It takes time only for what it reaches. */
  range(query: RangeQuery): Range {
    const asked = this.checked(query, FIELD);
    number("`within`", query.within);
    return {
      placements: JSON.parse(this.ask((held) => held.range(asked()))) as Range["placements"],
      routeTo: (target) => {
        const given = fields(target, "a goal");
        const goals = this.checked("row" in given ? { goal: given } : given, GOALS);
        if (!GOALS.concat("row").some((name) => given[name] !== undefined)) {
          throw new PivotpathError("no goal is given", { kind: "query" });
        }
        return JSON.parse(this.ask((held) => held.routeInRange(asked(), goals()))) as Route | null;
      },
    };
  }

  /** The cells under the piece, in reading order. */
  cells(at: Position): Cell[] {
    const { row, col, pose } = fields(at, "a placement");
    const all = this.ask((held) => held.cells(...position({ row, col, pose })));
    return Array.from({ length: all.length / 2 }, (_, index) => ({
      row: all[2 * index] ?? NaN,
      col: all[2 * index + 1] ?? NaN,
    }));
  }

  /** Whether the piece may rest here. */
  fits(at: Position, query: StandingQuery = {}): boolean {
    const [place, asked] = this.#standing(at, query);
    return this.ask((held) => held.fits(...place, asked()));
  }

  /** The moves that can be made from here, each with its cost and where it leads. */
  legalMoves(from: Position, query: StandingQuery = {}): LegalMove[] {
    const [place, asked] = this.#standing(from, query);
    return JSON.parse(this.ask((held) => held.legalMoves(...place, asked()))) as LegalMove[];
  }

  /** Gives back its memory now. It cannot be used afterwards. */
  free(): void {
    if (this.#recipe && this.#epoch === epoch()) this.#held.free();
    this.#recipe = null;
  }

  /** The cells that are its own are those under the placement. */
  #standing(at: Position, query: StandingQuery): [ReturnType<typeof position>, () => wasm.Query] {
    const { row, col, pose } = fields(at, "a cell");
    const asked = this.checked(query, ["obstacles", "ignoreOwn", "after"]);
    const start = { row, col, pose };
    return [position(start), query.ignoreOwn ? this.checked({ ...query, start }) : asked];
  }

  /** @internal A query with none but these options. Its ends in metres may have notes, which are passed on. */
  protected checked(query: unknown, names?: string[]): () => wasm.Query {
    const { options, onNote } = this.#alive();
    const asked = encoded(names ? options.filter((it) => names.includes(it)) : options, query);
    if (onNote && (fields(query).from ?? fields(query).to)) {
      for (const note of this.ask((held) => held.notes(asked()))) onNote(note);
    }
    return asked;
  }

  /** @internal */
  protected ask<T>(question: (held: wasm.Planner) => T): T {
    const { build } = this.#alive();
    return guarded(() => {
      if (this.#epoch !== epoch()) {
        const held = build();
        const at = (index: number) => [Math.floor(index / this.cols), index % this.cols] as const;
        for (const [index, blocked] of this.#blocked) held.setBlocked(...at(index), blocked);
        for (const [index, weight] of this.#weights) held.setWeight(...at(index), weight);
        held.setObstacles(this.#obstacles);
        [this.#held, this.#epoch] = [held, epoch()];
      }
      return question(this.#held);
    });
  }

  #alive(): Recipe {
    if (this.#recipe) return this.#recipe;
    throw new PivotpathError("the planner has been freed");
  }
}

/** @internal Refuses the options of a query among those of a planner. */
export function withoutQuery(names: readonly string[], options: unknown): void {
  const asked = names.find((name) => fields(options)[name] !== undefined);
  if (asked) throw new PivotpathError(`option \`${asked}\` belongs to a query, not to a planner`);
}
