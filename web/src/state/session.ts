// The tab's own storage holds all the work as it was when the tab was left, so that neither a reload
// nor another address loses any. It ends with the tab.

import { batch } from "@preact/signals";

import { engine } from "../engine/engine";
import { fromLink, toLink } from "../model/link";
import { packRuns, unpackRuns } from "../model/packing";
import type { Picture, Plan } from "../model/plan";
import type { Draft } from "../model/puzzle";
import type { Source } from "../model/rules";
import { ALL_FLAGS, BY_HAND, looked, tableOf } from "../model/walls";
import { game, resumeGame } from "./game";
import { unsent } from "./open";
import { plan, plans, reshaded } from "./plan";
import { apply, puzzle, shelf } from "./puzzle";
import { lessonStep, resumeLesson } from "./search";
import { isAnswerHidden, type Mode, mode, riddle } from "./view";

const KEY = "pivotpath.session";

interface Session {
  hash: string;
  mode: Mode;
  /** A link, and what that leaves out. */
  puzzle: { link: string; source: Source; kept: Source; isHidden: boolean };
  shelf: Source[];
  unsent: typeof unsent.value;
  game: { steps: number[]; hints: number };
  lesson: number;
  /** With a picture, the cells have only what was done by hand. */
  plan: Omit<Plan, "cells" | "picture"> & { cells: string; picture?: Omit<Picture, "greys"> };
}

/** Says whether the page is as it was left, has that work aside for a new address, or has none. */
export async function restoreSession(): Promise<"as it was" | "aside" | "none"> {
  try {
    const session = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Session | null;
    if (!session) return "none";
    await restore(session);
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // A reload may come with an older address than the page had when it was left.
    if (
      visit?.type !== "reload" &&
      (visit?.type === "navigate" || session.hash !== location.hash)
    ) {
      return "aside";
    }
    batch(() => {
      mode.value = session.mode;
      riddle.value = session.puzzle.isHidden ? puzzle.value.lineage : null;
    });
    return "as it was";
  } catch {
    // Storage is forbidden, or is another version's, and the address is all that there is.
    return "none";
  } finally {
    addEventListener("pagehide", store);
    // A phone may end a tab that is out of sight, without a word.
    document.addEventListener("visibilitychange", () => document.hidden && store());
  }
}

async function restore(session: Session): Promise<void> {
  const { link, source, kept } = session.puzzle;
  const draft = fromLink(link) as Draft;
  await apply(() => ({ ...draft, source, kept: { ...draft.kept, source: kept } }));
  [shelf.value, unsent.value] = [session.shelf, session.unsent];
  await resumeGame(session.game.steps, session.game.hints);
  resumeLesson(session.lesson);

  const { picture, ...rest } = session.plan;
  const cells = unpackRuns(rest.cells, new Uint8Array(rest.rows * rest.cols), rest, ALL_FLAGS);
  await plans.apply(async () => {
    if (!picture) return { ...rest, cells };
    const greys = await engine.call("unpackGreys", picture.packed);
    return reshaded(
      { ...rest, cells, picture: { ...picture, greys } },
      picture.invert,
      picture.threshold,
    );
  });
}

function store(): void {
  const { source, kept } = puzzle.value;
  const session: Omit<Session, "plan"> = {
    hash: location.hash,
    mode: mode.value,
    puzzle: {
      link: toLink(puzzle.value),
      source,
      kept: kept.source,
      isHidden: isAnswerHidden.value,
    },
    shelf: shelf.value,
    unsent: unsent.value,
    game: { steps: game.value.way.steps, hints: game.value.hints },
    lesson: lessonStep(),
  };
  const { picture, cells } = plan.value;
  for (const shown of picture ? [{ ...picture, greys: undefined }, undefined] : [undefined]) {
    const flags = shown
      ? looked(
          cells,
          tableOf((it) => it & BY_HAND),
        )
      : cells;
    const stored = { ...plan.value, cells: packRuns(flags, plan.value), picture: shown };
    try {
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify({ ...session, plan: stored }));
      return;
    } catch {
      // There may be room without the picture.
    }
  }
}
