// The answer for the floor plan on the page. One for any other plan is never shown.

import { computed, signal } from "@preact/signals";

import { follow } from "../engine/follow";
import type { Journey } from "../model/journey";
import { plan, plans, queried, withoutPicture } from "./plan";
import { Playhead } from "./playhead";
import { mode } from "./view";

const wanted = computed(() => (mode.value === "plan" && plan.value.scaled ? plan.value : null));

/** Whether the first cells left it open, so that finer ones are being tried. */
export const isRefining = signal(false);

const latest = follow(wanted, async (engine, it) => {
  for (let rung = 0; ; rung++) {
    isRefining.value = rung > 0;
    const found = await engine.call("journey", withoutPicture(it), rung);
    if (found) return found;
  }
});

export const outcome = computed(() => {
  const isCurrent = latest.value?.asked === wanted.value && !plans.editing.value && !queried.value;
  return isCurrent ? latest.value : null;
});

/** What takes several solves comes after the answer: the roomiest route, or without one, advice. */
const unfinished = computed(() => {
  const it = latest.value;
  if (it?.asked !== wanted.value || !it.value) return null;
  const { route, reason, isRoomiest } = it.value;
  const isOpen = route
    ? it.asked.vehicle.margin === "max" && !isRoomiest
    : !reason?.endsWith("blocked");
  return isOpen ? it : null;
});
const sequel = follow(unfinished, async (engine, { asked, value }) => {
  if (!value) return {};
  const { route, reason, cell } = value;
  return route
    ? engine.call("roomiest", withoutPicture(asked), cell)
    : engine.call("planAdvice", withoutPicture(asked), { reason });
});

export const journey = computed((): Journey | undefined => {
  const first = outcome.value;
  const later = sequel.value?.asked === first ? sequel.value.value : undefined;
  return first?.value && { ...first.value, ...later };
});

export const isFinishing = computed(
  () => unfinished.value !== null && sequel.value?.asked !== unfinished.value,
);
export const planning = computed(
  () => plan.value.scaled && (latest.value?.asked !== plan.value || isFinishing.value),
);

/** Its steps are the legs of the route. */
export const playhead = new Playhead(computed(() => journey.value?.route?.legs.length ?? 0));
computed(() => journey.value?.route).subscribe(() => playhead.seek(0));
