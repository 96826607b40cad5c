import { countsMoves, type Puzzle } from "./puzzle";
import type { Cell, Placement, Rules } from "./rules";
import { poseOf } from "./rules";

const DECIMAL = new Intl.NumberFormat("en", { maximumFractionDigits: 9 });
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** A number in its shortest form. Costs have at most nine places. */
export const decimal = (value: number): string => DECIMAL.format(value);

export const rounded = (value: number, places: number): number => Number(value.toFixed(places));

/** `3.25 m`, or `4 cm`. */
export const metres = (length: number): string =>
  length < 1 ? `${decimal(rounded(length * 100, 1))} cm` : `${decimal(rounded(length, 2))} m`;

export const count = (amount: number, noun: string): string =>
  `${decimal(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** A count of routes from its digits: `1,024`, or past a trillion `about 2.3 × 10^58`. */
export function routes(digits: string): string {
  if (digits.length <= 12) return decimal(Number(digits));
  const [mantissa, carry] = Number(`0.${digits.slice(0, 15)}`)
    .toExponential(2)
    .split("e");
  return `about ${mantissa ?? ""} × 10^${digits.length + Number(carry)}`;
}

/** `11 moves`, or `a cost of 3.5` where moves differ in cost. */
export const price = (puzzle: Puzzle, cost: number): string =>
  countsMoves(puzzle) ? count(cost, "move") : `a cost of ${decimal(cost)}`;

export const spot = ({ row, col }: Cell): string => `${row},${col}`;

/** A state of the search: `(0, 2, vertical)`. */
export const state = (rules: Rules, at: Placement): string =>
  `(${at.row}, ${at.col}, ${poseOf(rules, at).name})`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** More kinds of move than this are counted, and not named. */
const NAMED = 8;

/** The puzzle and its moves in a sentence, after what its level says of itself. */
export function task(puzzle: Puzzle): string {
  const about = puzzle.level?.description?.trim().slice(0, 200) ?? "";
  return `${about.replace(/[^.!?]$/, "$&.")} ${aimAndMoves(puzzle)}`.trim();
}

function aimAndMoves(puzzle: Puzzle): string {
  const aim = countsMoves(puzzle) ? "in the fewest moves" : "at the least cost";
  const bring = (what: string): string => {
    const coins = puzzle.ends.tiles.uncollected.length > 0;
    if (puzzle.ends.anywhere) return `Have ${what} collect all the coins ${aim}`;
    return `Bring ${what} ${coins ? "over all the coins and " : ""}to its green goal ${aim}`;
  };
  if (puzzle.source.rules === "snake") {
    return (
      `${bring("the snake")}: it slides right or down, or turns about its ` +
      "tail, clockwise (cw) or counterclockwise (ccw), where that 2×2 square is free."
    );
  }
  const spelt = (name: string): string =>
    /^cw\b/.test(name) ? "clockwise (cw)" : /^ccw\b/.test(name) ? "counterclockwise (ccw)" : name;
  const names = [...new Set(puzzle.rules.moves.map(({ name }) => spelt(name)))];
  const moves = names.length > NAMED ? `one of ${names.length} kinds` : OR.format(names);
  return `${bring("the blue piece")}. A move is ${moves}.`;
}
