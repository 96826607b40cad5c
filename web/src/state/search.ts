// The breadth-first search that the learning view shows. It goes on only when the reader does.

import { computed } from "@preact/signals";

import { follow } from "../engine/follow";
import { draftOf, type Puzzle } from "../model/puzzle";
import type { Attempt } from "../model/route";
import { Snapshot } from "../model/search";
import { count } from "../model/words";
import { Playhead } from "./playhead";
import { puzzle } from "./puzzle";
import { drawable } from "./solution";
import { gridCamera, mode } from "./view";

/** Every state is painted anew for each step. */
const MOST_STATES = 1 << 22;

const wanted = computed(() => (mode.value === "learn" ? puzzle.value : null));
const latest = follow(wanted, async (engine, it) => {
  if (it.cells.length * it.rules.poses.length <= MOST_STATES) {
    return engine.call("search", draftOf(it), MOST_STATES);
  }
  throw new Error(`this view shows at most ${count(MOST_STATES, "state")}`);
});

export const search = drawable(latest);

/** A step takes one state. Without a route, one more finds the queue empty. */
export const playhead = new Playhead(
  computed(() => {
    const found = search.value?.value;
    return found ? found.taken.length + Number(!found.arrived) : 0;
  }),
);

/** A step to go on from, once the search of this puzzle has come. */
let bookmark: { puzzle: Puzzle; step: number } | null = null;

export function resumeLesson(step: number): void {
  bookmark = { puzzle: puzzle.value, step };
}

export function lessonStep(): number {
  if (search.value?.asked === puzzle.value) return playhead.step.value;
  return bookmark?.puzzle === puzzle.value ? bookmark.step : 0;
}

search.subscribe((it) => playhead.seek(it && it.asked === bookmark?.puzzle ? bookmark.step : 0));
mode.subscribe(() => playhead.seek(playhead.step.peek()));

const asked = computed(() => {
  const found = mode.value === "learn" ? search.value : null;
  return found?.value ? new Snapshot(found.asked, found.value, playhead.step.value) : null;
});
const tried = follow(asked, async (engine, it) =>
  it.current && !it.arrived ? engine.call("attempts", draftOf(it.puzzle), it.steps()) : [],
);

/** The step on show, with the moves that it tried. */
export interface Lesson {
  snapshot: Snapshot;
  attempts: Attempt[];
}

export const lesson = computed((): Lesson | null => {
  const it = tried.value;
  if (!it || it.asked.search !== search.value?.value) return null;
  return { snapshot: it.asked, attempts: it.value ?? [] };
});
lesson.subscribe((it) => {
  if (it?.snapshot.current) gridCamera.reveal(it.snapshot.current.at);
});

export const searching = computed(
  () => latest.value?.asked !== puzzle.value || (lesson.value?.snapshot ?? null) !== asked.value,
);
