// The address holds what is on show, so that a link can be passed on. The tab's own storage holds
// the puzzle and the plan as they were when it was left, so that a reload loses nothing.

import { computed } from "@preact/signals";

import { fromLink, toLink } from "../model/link";
import { messageOf } from "../model/words";
import { complain } from "./notice";
import { applyToPlan, plan, plans } from "./plan";
import { apply, puzzle, puzzles } from "./puzzle";
import { mode, shown } from "./view";

/** Browsers refuse a page that rewrites its address at every stroke. */
const DELAY = 400;
/** Firefox takes no longer address. */
const LONGEST = 1_000_000;
const STORED = "pivotpath";

/** Puts what is on show in the address, and says whether it had room. */
export function writeAddress(): boolean {
  const link = toLink(shown.value.history.now.value);
  const address = new URL(location.href);
  address.hash = link.length <= LONGEST ? link : "";
  history.replaceState(null, "", address);
  return link.length <= LONGEST;
}

export async function followAddress(): Promise<void> {
  const stored = storedLinks();
  for (const link of stored ?? [location.hash.slice(1)]) await open(link);
  if (stored) writeAddress();
  puzzles.forget();
  plans.forget();
  const current = computed(() => shown.value.history.now.value);
  let [written, timer] = [current.value, 0];
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    void open(location.hash.slice(1));
  });
  addEventListener("pagehide", store);
  current.subscribe((now) => {
    if (now === written) return;
    written = now;
    clearTimeout(timer);
    timer = window.setTimeout(writeAddress, DELAY);
  });
}

/** Shows what a link holds. */
export async function openLink(link: string): Promise<void> {
  try {
    const level = fromLink(link);
    if ("vehicle" in level) {
      await applyToPlan(() => level);
      mode.value = "plan";
    } else {
      await apply(() => level);
      leavePlan();
    }
  } catch (error) {
    throw new Error(`This link cannot be opened: ${messageOf(error)}.`, { cause: error });
  }
}

export function leavePlan(): void {
  if (mode.value === "plan") mode.value = "solve";
}

async function open(link: string): Promise<void> {
  if (link !== "") await openLink(link).catch((error: unknown) => complain(messageOf(error)));
}

function store(): void {
  const levels = mode.value === "plan" ? [puzzle, plan] : [plan, puzzle];
  try {
    sessionStorage.removeItem(STORED);
    sessionStorage.setItem(
      STORED,
      [location.hash, ...levels.map((it) => toLink(it.value))].join(" "),
    );
  } catch {
    // Storage is full or forbidden, and the address is all that there is.
  }
}

/** The links that `store` left, with the one on show last, if this is a reload of that page. */
function storedLinks(): string[] | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const [hash, ...links] = sessionStorage.getItem(STORED)?.split(" ") ?? [];
    // A reload may come with an older address than the page had when it was left.
    const isReturn = visit?.type !== "navigate" && hash === location.hash;
    return hash !== undefined && (visit?.type === "reload" || isReturn) ? links : undefined;
  } catch {
    return undefined;
  }
}
