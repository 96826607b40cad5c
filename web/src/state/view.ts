// How the page is being looked at. None of this is in a link.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

import type { Brush } from "../model/edits";
import { numberOf } from "../model/level";
import { Camera } from "./camera";
import { plan, plans } from "./plan";
import { puzzle, puzzles } from "./puzzle";

export type Mode = "solve" | "learn" | "play" | "plan";

export const mode = signal<Mode>("solve");

/** The lineage of a puzzle that came to be played, until the person looks at its answer. */
export const riddle = signal<object | null>(null);
export const isAnswerHidden = computed(() => riddle.value === puzzle.value.lineage);
mode.subscribe((now) => {
  if (now === "solve" || now === "learn") riddle.value = null;
});

export const gridCamera = new Camera(puzzle);
export const planCamera = new Camera(plan);

/** The history and the camera of whichever is on show: the puzzle or the floor plan. */
export const shown = computed(() =>
  mode.value === "plan"
    ? { history: plans, camera: planCamera }
    : { history: puzzles, camera: gridCamera },
);

export const chosenBrush = signal<Brush | null>({ kind: "wall" });

/** What a stroke paints. Without a brush, it pans. */
export const brush = computed((): Brush | null => {
  const [it, { rules, level }] = [chosenBrush.value, puzzle.value];
  const isUnknown =
    (it?.kind === "avoid" && !rules.poses.some(({ avoids }) => avoids === it.letter)) ||
    (it?.kind === "tile" && !(level && numberOf(level, it.letter)));
  return isUnknown ? { kind: "wall" } : it;
});

export const dark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}
