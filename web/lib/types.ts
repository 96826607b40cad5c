/** A row and a column, from 0 at the top left. */
export interface Cell {
  row: number;
  col: number;
}

/** A pose, and the cell at the top left of its bounding box. */
export interface Placement extends Cell {
  pose: string;
  /** In a vehicle's results, with `y` and `yaw`: its location. */
  x?: number;
  y?: number;
  yaw?: number;
}

/** A placement whose pose may be left to the rules. */
export interface Position extends Cell {
  pose?: string | undefined;
}

/** Cells row by row, each 0 (free) or 1 (blocked). This is the quickest way to give a grid. */
export interface FlatGrid {
  rows: number;
  cols: number;
  cells: Uint8Array;
}

/** Rows of 0 (free) and 1 (blocked), rows of text, a flat grid, or text in any form. */
export type Grid = readonly ArrayLike<number | boolean>[] | readonly string[] | FlatGrid | string;

/** A point in metres, from the grid's lower-left corner with y up, and a heading there. */
export interface Location {
  x: number;
  y: number;
  /** Degrees, anticlockwise from the x axis. */
  yaw: number;
}

/** A location whose heading may be left open. */
export interface Destination extends Omit<Location, "yaw"> {
  yaw?: number | undefined;
}

/** The piece, its start and its goal. Without any of these, the puzzle is the snake's. */
export interface PuzzleOptions {
  /** A preset: `snake`, `domino`, `rod`, `bloxorz`, `robot`, `king`, `octile` or `point`. */
  rules?: string | undefined;
  /** The text of a rule file. */
  ruleFile?: string | undefined;
  /** A piece that slides and turns: `2x3` (rows by columns), or a drawing such as `##./.##`. */
  piece?: string | undefined;
  /** The point of the drawing that the piece turns about: two whole numbers or two halves. */
  pivot?: Cell | undefined;
  /** What a turn of the piece needs free. The default is `swept`. */
  turn?: "swept" | "ends" | "none" | undefined;
  /** Which ways the piece slides: `any` by default, or `axis` for a vehicle. `free` carries one. */
  drive?: "any" | "axis" | "forward" | "free" | undefined;
  /** The cost of a quarter turn of the piece. The default is 1. */
  turnCost?: number | undefined;
  /** The default is the grid's marks, else the top-left corner. */
  start?: Position | undefined;
  /** The pose may be `any`. The default is the grid's marks, else the bottom-right corner. */
  goal?: Position | readonly Position[] | undefined;
  /** End anywhere that covers this cell. Of several goals, the cheapest counts. */
  cover?: Cell | readonly Cell[] | undefined;
  /** The side of a cell in metres, which a vehicle needs. */
  resolution?: number | undefined;
  /** Plan on cells of this side instead, each blocked if any blocked area overlaps it. */
  cell?: number | undefined;
  /** A vehicle: a rectangle that turns about its centre. */
  cart?: { length: number; width: number } | undefined;
  /** A vehicle: a polygon, convex or not: x is forward, y is left, and it turns about 0,0. */
  footprint?: readonly (readonly [x: number, y: number])[] | undefined;
  /** A vehicle: a disc. */
  radius?: number | undefined;
  /** Drive straight or along arcs no tighter than this, and never turn on the spot. */
  turnRadius?: number | undefined;
  /** The text of a Nav2 lattice file, whose moves it then makes. */
  lattice?: string | undefined;
  /** Driving backwards costs this many times its length. The default is 1. */
  reverseCost?: number | undefined;
  /** 4, 8 or 16; or for `drive: "free"`, any multiple of 4 up to 64. */
  headings?: number | undefined;
  /** The room to keep on every side, or the most whole centimetres that leave a route. */
  margin?: number | "max" | undefined;
  /** Where a vehicle starts. */
  from?: Location | undefined;
  /** Where it ends. Of several goals, the cheapest counts. */
  to?: Destination | readonly Destination[] | undefined;
  /** Refuse work that needs more bytes than this. */
  maxMemory?: number | undefined;
}

/** The puzzle, and how to take its grid. */
export interface Options extends PuzzleOptions {
  /** By the name of a pose, free cells that it may not rest on. */
  avoid?: Readonly<Record<string, readonly Cell[]>> | undefined;
  /** Cells that are blocked for this call alone, such as those of other units. */
  obstacles?: readonly Cell[] | undefined;
  /** Without a route, go as near to the goal as can be. `arrived` tells which. */
  nearest?: boolean | undefined;
  /**
   * True if the grid's numbers are weights; or a second grid of them, which may be one flat array.
   * A move costs its own cost times the greatest weight that it lands on. Negative and infinite
   * ones block.
   */
  weights?: boolean | Grid | ArrayLike<number> | undefined;
  /** Letters, numbers or tile ids that are free and have a weight, such as `{ "~": 3, 17: 0.5 }`. */
  weight?: Readonly<Record<string, number>> | undefined;
  /** Which tile layer of a Tiled map is the grid, if it has several. */
  layer?: string | undefined;
  /** What the values of the grid mean, such as `start=s,goal=S,blocked=H`. */
  legend?: string | undefined;
  /** Swap free and blocked. */
  invert?: boolean | undefined;
  /** Hears what was passed over or assumed in reading the grid. */
  onNote?: ((note: string) => void) | undefined;
}

/** What one call asks of a planner. */
export interface Query {
  start?: Options["start"];
  goal?: Options["goal"];
  cover?: Options["cover"];
  from?: Options["from"];
  to?: Options["to"];
  obstacles?: Options["obstacles"];
  nearest?: Options["nearest"];
}

/** The piece, and how to take the grid. */
export type PlannerOptions = Omit<Options, keyof Query>;

/** Where a movement range starts, and how far it goes. */
export interface RangeQuery {
  start?: Query["start"];
  from?: Query["from"];
  obstacles?: Query["obstacles"];
  /** The greatest cost. */
  within: number;
}

/** A placement, and the cost of getting there. */
export interface Reached extends Placement {
  cost: number;
}

/** A movement range. */
export interface Range {
  /** Sorted by row, column and pose. The start is among them, if the piece fits there. */
  placements: Reached[];
  /** The route to the cheapest goal in range, or null, on the map as it is when this is called. */
  routeTo(goal: Position | Omit<Query, keyof RangeQuery | "nearest">): Route | null;
}

/** A move by its name, with its cost and the placement that it leads to. */
export interface LegalMove extends Reached {
  move: string;
}

/** The same options give the same grid in every version, and the same as the command. */
export interface CountOptions extends Options {
  /** Count routes of any cost. */
  all?: boolean | undefined;
}

export interface GenerateOptions {
  /** The default is `random`. */
  family?: "open" | "random" | "braid" | "rooms" | "maze" | "hardest" | undefined;
  /** The chance that a cell is blocked. The default is 0.2 for `random`, and 0 for the others. */
  density?: number | undefined;
  /** From 0 to 2^64 - 1. The default is 0. */
  seed?: number | bigint | undefined;
  /** Which grid of the seed's series, from 0. */
  index?: number | undefined;
  /** Give a grid that has a route: for the snake, or for the puzzle described. */
  solvable?: boolean | PuzzleOptions | undefined;
}

/** A cheapest route. */
export interface Route {
  reachable: true;
  cost: number;
  /** Only with `nearest`: whether it ends at a goal. */
  arrived?: boolean;
  /** Only from `explain`, and not on a large grid: whether it is the only cheapest route. */
  unique?: boolean;
  /** The moves' names. */
  moves: string[];
  /** From the start to the goal: one more placement than there are moves. */
  path: Placement[];
  /** The true motion of a vehicle that drives along arcs, in steps of at most a cell. */
  trace?: Location[];
  /** The margin that `margin: "max"` found. */
  margin?: number;
  /** From `explain`: a vehicle's route as directions. */
  legs?: Leg[];
  /** From `explain`: where a vehicle's route is tightest. */
  clearance?: Clearance;
}

/** Why the goal cannot be reached. */
export interface NoRoute {
  reachable: false;
  cost: null;
  reason: "start-blocked" | "goal-blocked" | "no-route";
  /** The cell in the way of the start or the goal, if there is one to name. */
  cell: Cell | null;
  /** From `explain`: changes of the options that find a route with every wall left standing. */
  remedies?: { options: Record<string, string | number>; cost: number }[];
}

/** Tell the two apart by `reachable`. */
export type Answer = Route | NoRoute;

/** What the moves of one name add to a route. */
export interface Tally {
  name: string;
  count: number;
  cost: number;
}

/** A stretch of a vehicle's route that goes one way, and turns to one side or not at all. */
export interface Leg {
  way: "forward" | "back" | "left" | "right" | "carry" | "turn";
  /** Metres. */
  distance: number;
  /** Degrees, anticlockwise. */
  turn: number;
  end: Location;
}

/** The tightest spot of a vehicle's route. */
export interface Clearance {
  /** The least distance in metres between the vehicle and a blocked cell. */
  distance: number;
  /** Where the vehicle is then. */
  location: Location;
  /** The blocked point that it is nearest to. */
  obstacle: [x: number, y: number];
}

/** An answer, and what a person needs in order to believe it. */
export type Explanation = Answer & {
  /** Dearest first. Empty if there is no route. */
  breakdown: Tally[];
  /** How many placements the piece can reach. Null if there is a route. */
  reachable_placements: number | null;
  /** The one of them that is nearest to a goal. */
  nearest: Placement | null;
  /** Blocked cells whose removal opens a route. Null if there is a route, or if none helps. */
  repair: Cell[] | null;
  /** The cost once they are free. */
  repaired_cost: number | null;
  /** All this in a few lines. */
  text: string;
};

/** What became of a list of moves. */
export interface Check {
  verdict: "optimal" | "longer" | "unfinished" | "illegal";
  /** Of the moves up to the first illegal one. */
  cost: number;
  /** The cost of a cheapest route, if there is a route. */
  optimum: number | null;
  /** The index, from 0, of the first illegal move. */
  step: number | null;
  /** The cell in the way of that move. */
  cell: Cell | null;
  /** All this in a line. */
  text: string;
}
