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
  return `about ${digits.charAt(0)}.${digits.slice(1, 3)} × 10^${digits.length - 1}`;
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

/** The puzzle and its moves, in a sentence. */
export function task(puzzle: Puzzle): string {
  const aim = countsMoves(puzzle) ? "in the fewest moves" : "at the least cost";
  if (puzzle.source.rules === "snake") {
    return (
      `Bring the snake to its green goal ${aim}: it slides right or down, or turns about its ` +
      "tail, clockwise (cw) or counterclockwise (ccw), where that 2×2 square is free."
    );
  }
  const spelt = (name: string): string =>
    /^cw\b/.test(name) ? "clockwise (cw)" : /^ccw\b/.test(name) ? "counterclockwise (ccw)" : name;
  const names = [...new Set(puzzle.rules.moves.map(({ name }) => spelt(name)))];
  const moves = names.length > NAMED ? `one of ${names.length} kinds` : OR.format(names);
  return `Bring the blue piece to its green goal ${aim}. A move is ${moves}.`;
}
