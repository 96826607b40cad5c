// The answer to the puzzle on the page.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

import { follow, type Followed } from "../engine/follow";
import { draftOf, type Puzzle } from "../model/puzzle";
import { sameSize } from "../model/raster";
import { type Route, routeOf, type Way } from "../model/route";
import { Playhead } from "./playhead";
import { puzzle } from "./puzzle";
import { mode } from "./view";

const latest = follow(puzzle, (engine, it) => engine.call("explain", draftOf(it)));

export const solving = computed(() => latest.value?.asked !== puzzle.value);

/** In milliseconds. While a stroke goes on, an answer that is no older than this stays in view. */
const GRACE = 250;

/** Whether the answer on show has been out of date for long enough to mislead. */
export const overdue = signal(false);
let timer = 0;
solving.subscribe((isSolving) => {
  clearTimeout(timer);
  overdue.value = false;
  if (isSolving) timer = window.setTimeout(() => (overdue.value = true), GRACE);
});

export const solution = drawable(latest);
export const explanation = computed(() => solution.value?.value);
export const route = computed(() => traced(explanation.value?.route));
export const repairedRoute = computed(() => traced(explanation.value?.repaired));

export const playhead = new Playhead(computed(() => route.value?.moves.length ?? 0));
for (const cause of [puzzle, latest, mode]) cause.subscribe(() => playhead.seek(0));

const solved = computed(() => {
  const it = latest.value;
  return mode.value === "solve" && it?.asked === puzzle.value && it.value ? it : null;
});
const remarked = follow(solved, (engine, { asked, value }) =>
  engine.call(value?.route ? "count" : "advice", draftOf(asked)),
);

/** What may take longer than the answer: the number of cheapest routes, or without one, advice. */
export const remark = computed(() =>
  remarked.value?.asked === solved.value ? remarked.value : null,
);

/** An old answer stays in view until the new one comes, if it still suits the board. */
export function drawable<T>(
  followed: ReadonlySignal<Followed<Puzzle, T>>,
): ReadonlySignal<Followed<Puzzle, T>> {
  return computed(() => {
    const [now, then] = [puzzle.value, followed.value?.asked];
    return then?.rules === now.rules && sameSize(then, now) ? followed.value : null;
  });
}

function traced(way: Way | null | undefined): Route | null {
  const solved = solution.value?.asked;
  return way && solved ? routeOf(solved.rules, solved.ends.start, way) : null;
}
