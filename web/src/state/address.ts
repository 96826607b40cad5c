// The address holds the puzzle, so that a reload loses nothing and a link can be passed on.

import { fromLink, toLink } from "../model/link";
import { messageOf } from "../model/words";
import { complain } from "./notice";
import { apply, forgetHistory, puzzle } from "./puzzle";

/** Browsers refuse a page that rewrites its address at every stroke. */
const DELAY = 400;

export function currentLink(): string {
  return new URL(`#${toLink(puzzle.value)}`, location.href).href;
}

export async function followAddress(): Promise<void> {
  await open();
  forgetHistory();
  let [shown, timer] = [puzzle.value, 0];
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    void open();
  });
  puzzle.subscribe((now) => {
    if (now === shown) return;
    shown = now;
    clearTimeout(timer);
    timer = window.setTimeout(() => history.replaceState(null, "", currentLink()), DELAY);
  });
}

async function open(): Promise<void> {
  const link = location.hash.slice(1);
  if (link === "") return;
  try {
    await apply(() => fromLink(link));
  } catch (error) {
    complain(`This link cannot be opened: ${messageOf(error)}.`);
  }
}
