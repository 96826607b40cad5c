import { computed, type ReadonlySignal, signal } from "@preact/signals";

import { nearest } from "../model/edits";
import type { Cell } from "../model/rules";
import { puzzle } from "./puzzle";

export type Mode = "solve" | "learn" | "play";

export const mode = signal<Mode>("solve");

const pointed = signal<Cell>({ row: 0, col: 0 });

/** The cell that the pointer or the arrow keys were last on. */
export const cursor = computed(() => nearest(puzzle.value, pointed.value));

export function pointAt(cell: Cell): void {
  const [next, old] = [nearest(puzzle.value, cell), pointed.value];
  if (next.row !== old.row || next.col !== old.col) pointed.value = next;
}

export const dark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}
