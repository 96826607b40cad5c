// The breadth-first search that the learning view shows.

import { computed } from "@preact/signals";

import { follow } from "../engine/follow";
import { contains, draftOf, indexOf } from "../model/puzzle";
import type { Placement } from "../model/rules";
import { count } from "../model/words";
import { Playhead } from "./playhead";
import { puzzle } from "./puzzle";
import { drawable } from "./solution";
import { mode, reducedMotion } from "./view";

/** Every placement is painted anew for each wave. */
const MOST_PLACEMENTS = 1 << 22;

const wanted = computed(() => (mode.value === "learn" ? puzzle.value : null));
const latest = follow(wanted, async (engine, it) => {
  if (it.cells.length * it.rules.poses.length <= MOST_PLACEMENTS) {
    return engine.call("waves", draftOf(it));
  }
  throw new Error(`this view shows at most ${count(MOST_PLACEMENTS, "placement")}`);
});

export const searching = computed(() => latest.value?.puzzle !== puzzle.value);
export const search = drawable(latest);
export const waves = computed(() => search.value?.value);

/** The wave that gets to a placement, or -1. */
export function arrival(at: Placement): number {
  const index = at.pose * puzzle.value.cells.length + indexOf(puzzle.value, at);
  return contains(puzzle.value, at) ? (waves.value?.arrivals[index] ?? -1) : -1;
}

/** The first wave that holds a goal, or `Infinity`. */
export const goalWave = computed(() =>
  Math.min(...puzzle.value.ends.goals.map(arrival).filter((wave) => wave >= 0)),
);

export const playhead = new Playhead(
  computed(() => Math.max(0, (waves.value?.costs.length ?? 0) - 1)),
);

computed(() => mode.value === "learn" && waves.value).subscribe((shown) => {
  playhead.seek(0);
  if (shown && !reducedMotion.value) playhead.toggle();
});
