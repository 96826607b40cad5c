// The address holds what is on show, so that a link can be passed on.

import { batch, computed } from "@preact/signals";

import { fromLink, isToPlay, toLink } from "../model/link";
import { messageOf } from "../model/words";
import { complain } from "./notice";
import { plans, replacePlan } from "./plan";
import { firstExample, puzzle, puzzles, replace } from "./puzzle";
import { restoreSession } from "./session";
import { mode, riddle, shown } from "./view";

/** Browsers refuse a page that rewrites its address at every stroke. */
const DELAY = 400;
/** Firefox takes no longer address. */
const LONGEST = 1_000_000;

const current = computed(() => shown.value.history.now.value);
const isPlaying = computed(() => mode.value === "play");

/** The address of what is on show, or null if that is too large for one. */
export function addressOf(toPlay = isPlaying.value): string | null {
  const link = toLink(current.value, toPlay);
  return link.length <= LONGEST ? withHash(link) : null;
}

export function writeAddress(address = addressOf()): void {
  history.replaceState(null, "", address ?? withHash(""));
}

const withHash = (hash: string): string => Object.assign(new URL(location.href), { hash }).href;

export async function followAddress(): Promise<void> {
  const restored = await restoreSession();
  puzzles.forget();
  plans.forget();
  if (restored === "as it was") writeAddress();
  else if (restored === "aside" || location.hash !== "") await openAddress();
  // Without a session, there is only the example to go back to.
  if (restored === "none") for (const it of [puzzles, plans]) it.forget();

  let timer = 0;
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    void openAddress().then(() => clearTimeout(timer));
  });
  const rewrite = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => writeAddress(), DELAY);
  };
  current.subscribe(rewrite);
  isPlaying.subscribe(rewrite);
  clearTimeout(timer);
}

/** Shows what a link holds. */
export async function openLink(link: string): Promise<void> {
  try {
    const level = fromLink(link);
    if ("vehicle" in level) {
      await replacePlan(() => level);
      mode.value = "plan";
      return;
    }
    await replace(() => level);
    if (isToPlay(link)) batch(() => ([mode.value, riddle.value] = ["play", puzzle.value.lineage]));
    else leavePlan();
  } catch (error) {
    throw new Error(`This link cannot be opened: ${messageOf(error)}.`, { cause: error });
  }
}

export function leavePlan(): void {
  if (mode.value === "plan") mode.value = "solve";
}

/** The bare address is the first example. */
async function openAddress(): Promise<void> {
  const link = location.hash.slice(1);
  const opening =
    link === "" ? replace(firstExample).then(() => (mode.value = "solve")) : openLink(link);
  await opening.catch((error: unknown) => complain(messageOf(error)));
}
