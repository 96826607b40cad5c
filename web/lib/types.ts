import type * as model from "./generated.js";

export type {
  Cause,
  Cell,
  Clearance,
  Destination,
  LegalMove,
  Leg,
  Location,
  Narrows,
  NoRoute,
  Placement,
  Position,
  Reached,
  Route,
  State,
  Tally,
  Tile,
} from "./generated.js";

/** Cells row by row, each 0 (free) or 1 (blocked). This is the quickest way to give a grid. */
export interface FlatGrid {
  rows: number;
  cols: number;
  cells: Uint8Array;
}

/** Rows of 0 (free) and 1 (blocked), rows of text, a flat grid, or text in any form. */
export type Grid = readonly ArrayLike<number | boolean>[] | readonly string[] | FlatGrid | string;

/** The piece, its start and its goal. Without any of these, the puzzle is the snake's. */
export interface PuzzleOptions extends model.PieceOptions, model.EndOptions {}

/** What one call asks of a planner. */
export interface Query extends model.EndOptions, model.QueryOptions {}

/** The piece, and how to take the grid. */
export interface PlannerOptions extends model.PieceOptions, Omit<model.MapOptions, "weights"> {
  /**
   * True if the grid's numbers are weights; or a second grid of them, which may be one flat array.
   * A move costs its own cost times the greatest weight that it lands on. Negative and infinite
   * ones block.
   */
  weights?: boolean | Grid | ArrayLike<number> | undefined;
  /** Hears what was passed over or assumed, in reading the grid or in taking a start or a goal. */
  onNote?: ((note: string) => void) | undefined;
}

/** The puzzle, and how to take its grid. */
export interface Options extends PlannerOptions, Query {}

/** The grids that `pivotpath/core` takes. */
export type CoreGrid = Exclude<Grid, string | readonly string[]>;

/** The options of a planner that `pivotpath/core` has. */
export interface CorePlannerOptions extends Pick<
  PlannerOptions,
  "rules" | "piece" | "pivot" | "turn" | "drive" | "turnCost" | "maxMemory"
> {
  /** True if the grid's numbers are weights; or a second grid of them, which may be one flat array. */
  weights?: boolean | CoreGrid | ArrayLike<number> | undefined;
}

/** Those, and the options of a query that it has. */
export interface CoreOptions extends CorePlannerOptions, Omit<Query, "from" | "to" | "after"> {}

/** Where a cost field starts. */
export type FieldQuery = Pick<Query, "start" | "from" | "obstacles" | "ignoreOwn" | "within">;

/** Where a flow field leads. */
export type FlowQuery = Pick<Query, "goal" | "cover" | "to" | "obstacles" | "within">;

/** What holds for every pair of stations. */
export type MatrixQuery = Pick<Query, "obstacles" | "within">;

/** What is in the way of a piece that stands somewhere. */
export type StandingQuery = Pick<Query, "obstacles" | "ignoreOwn" | "after">;

/** Where a movement range starts, and how far it goes. */
export interface RangeQuery extends FieldQuery {
  /** The greatest cost, which may be Infinity. */
  within: number;
}

/** A movement range. */
export interface Range {
  /** Sorted by row, column and pose. The start is among them, if the piece fits there. */
  placements: model.Reached[];
  /** The route to the cheapest goal in range, or null, on the map as it is when this is called. */
  routeTo(goal: model.Position | Pick<Query, "goal" | "cover" | "to">): model.Route | null;
}

export interface CountOptions extends Options {
  /** Count routes of any cost. */
  all?: boolean | undefined;
}

/** The same options give the same grid in every version, and the same as the command. */
export interface GenerateOptions {
  /** The default is `random`. */
  family?: "open" | "random" | "braid" | "rooms" | "maze" | "hardest" | undefined;
  /** The chance that a cell is blocked. The default is 0.2 for `random`, and 0 for the others. */
  density?: number | undefined;
  /** From 0 to 2^64 - 1. The default is 0. */
  seed?: number | bigint | undefined;
  /** Which grid of the seed's series, from 0. */
  index?: number | undefined;
  /** Give a puzzle whose least cost is from the first number to the second. */
  cost?: readonly [number, number] | undefined;
  /** Give a puzzle with exactly one cheapest route. */
  unique?: boolean | undefined;
  /** Give a grid that has a route: for the snake, or for the puzzle described. */
  solvable?: boolean | PuzzleOptions | undefined;
}

/** How to make a level. `solvable` may give it other rules than those of its model. */
export interface LevelOptions extends GenerateOptions {
  /** The default is that of the model. */
  rows?: number | undefined;
  /** Likewise. */
  cols?: number | undefined;
}

/** Tell the two apart by `reachable`. */
export type Answer = model.Route | model.NoRoute;

interface InWords {
  /** All this as text. */
  text: string;
}

/** An answer, and what a person needs in order to believe it. */
export type Explanation = Answer & model.Findings & InWords;

/** What became of a list of moves. */
export type Check = model.Check & InWords;
