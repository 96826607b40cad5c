// The answer for the floor plan on the page.

import { computed } from "@preact/signals";

import { follow } from "../engine/follow";
import { sameSize } from "../model/raster";
import { plan } from "./plan";
import { Playhead } from "./playhead";
import { mode } from "./view";

const wanted = computed(() => (mode.value === "plan" && plan.value.scaled ? plan.value : null));
const latest = follow(wanted, (engine, it) =>
  engine.call("journey", { ...it, picture: undefined }),
);

export const planning = computed(() => plan.value.scaled && latest.value?.asked !== plan.value);

/** An old answer stays in view until the new one comes, if it still suits the board. */
export const outcome = computed(() => {
  const [now, then] = [plan.value, latest.value?.asked];
  const suits = now.scaled && then?.resolution === now.resolution && sameSize(then, now);
  return suits ? latest.value : null;
});
export const journey = computed(() => outcome.value?.value);

/** Its steps are the legs of the route. */
export const playhead = new Playhead(computed(() => journey.value?.route?.legs.length ?? 0));
for (const cause of [plan, latest, mode]) cause.subscribe(() => playhead.seek(0));

const unsolved = computed(() => {
  const it = latest.value;
  return it?.asked === wanted.value && it.value?.reason === "no-route" ? it.asked : null;
});
const advised = follow(unsolved, (engine, it) =>
  engine.call("planAdvice", { ...it, picture: undefined }),
);

/** Which other settings find a route. It takes several solves, so it comes after the answer. */
export const advice = computed(() => {
  if (!unsolved.value) return "";
  if (advised.value?.asked !== unsolved.value) return "Trying other settings…";
  return advised.value.value ?? "";
});
