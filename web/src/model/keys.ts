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

/** The keys for one pose's moves. Any past the ninth digit have none. */
export function bindings(moves: Move[]): { move: Move; key: string | null }[] {
  const rest = new Set(moves);
  const bound: { move: Move; key: string | null }[] = [];
  const bind = (key: string | null, suits: (move: Move) => boolean): boolean => {
    const move = [...rest].find(suits);
    if (move) bound.push({ move, key });
    return move !== undefined && rest.delete(move);
  };
  for (const [key, name, row, col] of ARROWS) {
    const slides = ({ from, to, offset }: Move): boolean =>
      from === to && offset.row === row && offset.col === col;
    if (!bind(key, (move) => move.name === name)) bind(key, slides);
  }
  for (const [key, names] of LETTERS) bind(key, (move) => names.test(move.name));
  return bound.concat([...rest].map((move, i) => ({ move, key: i < 9 ? String(i + 1) : null })));
}

/** The way that an arrow key points. */
export function direction(key: string): { name: string; row: number; col: number } | undefined {
  const arrow = ARROWS.find(([known]) => known === key);
  return arrow && { name: arrow[1], row: arrow[2], col: arrow[3] };
}

export function keyCap(key: string): string {
  return "←↑↓→"[ARROWS.findIndex(([known]) => known === key)] ?? key.toUpperCase();
}
