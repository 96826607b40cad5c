// How the page is being looked at. None of this is in a link.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

import type { Ground } from "../model/edits";
import { Camera } from "./camera";
import { plan, plans } from "./plan";
import { puzzle, puzzles } from "./puzzle";

export type Mode = "solve" | "learn" | "play" | "plan";

export const mode = signal<Mode>("solve");

export const gridCamera = new Camera(puzzle);
export const planCamera = new Camera(plan);

/** The history and the camera of whichever is on show: the puzzle or the floor plan. */
export const shown = computed(() =>
  mode.value === "plan"
    ? { history: plans, camera: planCamera }
    : { history: puzzles, camera: gridCamera },
);

export const chosenBrush = signal<Ground | null>({ kind: "wall" });

/** What a stroke paints. Without a brush, it pans. */
export const brush = computed((): Ground | null => {
  const [it, { poses }] = [chosenBrush.value, puzzle.value.rules];
  const isUnknown = it?.kind === "avoid" && !poses.some(({ avoids }) => avoids === it.letter);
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
