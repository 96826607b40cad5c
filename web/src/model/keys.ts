// Which key makes which move, for any rules.

import type { Move } from "./rules";

const ARROWS: [key: string, name: string, row: number, col: number][] = [
  ["ArrowLeft", "left", 0, -1],
  ["ArrowUp", "up", -1, 0],
  ["ArrowDown", "down", 1, 0],
  ["ArrowRight", "right", 0, 1],
];

/** The letters lie in a square, as the diagonals do. Those on its left turn to the left. */
const LETTERS: [key: string, names: RegExp][] = [
  ["q", /^(up-left$|ccw)/],
  ["e", /^(up-right$|cw|turn$)/],
  ["a", /^(down-left$|ccw)/],
  ["d", /^(down-right$|cw)/],
];

export interface Binding {
  move: Move;
  /** The first is the one on its button. Past the ninth digit, a move may have none. */
  keys: string[];
}

/** The keys for one pose's moves. A name that ends in a digit, such as `forward2`, has that digit. */
export function bindings(moves: Move[]): Binding[] {
  const bound = new Map<Move, string[]>();
  const bind = (key: string, move: Move | undefined): void => {
    if (move) bound.set(move, [...(bound.get(move) ?? []), key]);
  };
  const unbound = (): Move[] => moves.filter((move) => !bound.has(move));
  const digits = Array.from("123456789").filter((digit) => {
    const move = moves.find(({ name }) => /\D(\d)$/.exec(name)?.[1] === digit);
    bind(digit, move);
    return !move;
  });
  for (const [key, name, row, col] of ARROWS) {
    const slides = (move: Move): boolean =>
      move.from === move.to && move.offset.row === row && move.offset.col === col;
    const unnamed = moves.filter((move) => !ARROWS.some(([, own]) => own === move.name));
    bind(key, moves.find((move) => move.name === name) ?? unnamed.find(slides));
  }
  for (const [key, names] of LETTERS)
    bind(
      key,
      unbound().find(({ name }) => names.test(name)),
    );
  for (const move of unbound()) bound.set(move, digits.splice(0, 1));
  return Array.from(bound, ([move, keys]) => ({ move, keys }));
}

/** The way that an arrow key points. */
export function direction(key: string): { name: string; row: number; col: number } | undefined {
  const arrow = ARROWS.find(([known]) => known === key);
  return arrow && { name: arrow[1], row: arrow[2], col: arrow[3] };
}

export function keyCap(key: string): string {
  return "←↑↓→"[ARROWS.findIndex(([known]) => known === key)] ?? key.toUpperCase();
}
