import { type Cell, countsMoves, type Rules } from "./rules";

/** A number in its shortest form. Costs have at most nine places. */
export const decimal = (value: number): string =>
  value.toLocaleString("en", { maximumFractionDigits: 9 });

export const count = (amount: number, noun: string): string =>
  `${decimal(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** `11 moves`, or `a cost of 3.5` where moves differ in cost. */
export const price = (rules: Rules, cost: number): string =>
  countsMoves(rules) ? count(cost, "move") : `a cost of ${decimal(cost)}`;

export const spot = ({ row, col }: Cell): string => `${row},${col}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
