// The answer to the puzzle on the page.

import { computed, type ReadonlySignal } from "@preact/signals";

import { follow, type Followed } from "../engine/follow";
import { draftOf, sameSize } from "../model/puzzle";
import { type Route, routeOf, type Way } from "../model/route";
import { Playhead } from "./playhead";
import { puzzle } from "./puzzle";
import { mode } from "./view";

const latest = follow(puzzle, (engine, it) => engine.call("explain", draftOf(it)));

export const solving = computed(() => latest.value?.puzzle !== puzzle.value);
export const solution = drawable(latest);
export const explanation = computed(() => solution.value?.value);
export const route = computed(() => traced(explanation.value?.route));
export const repairedRoute = computed(() => traced(explanation.value?.repaired));

export const playhead = new Playhead(computed(() => route.value?.moves.length ?? 0));
for (const cause of [puzzle, latest, mode]) cause.subscribe(() => playhead.seek(0));

/** An old answer stays in view until the new one comes, if it still suits the board. */
export function drawable<T>(followed: ReadonlySignal<Followed<T>>): ReadonlySignal<Followed<T>> {
  return computed(() => {
    const [now, then] = [puzzle.value, followed.value?.puzzle];
    return then?.rules === now.rules && sameSize(then, now) ? followed.value : null;
  });
}

function traced(way: Way | null | undefined): Route | null {
  const solved = solution.value?.puzzle;
  return way && solved ? routeOf(solved.rules, solved.ends.start, way.steps) : null;
}
