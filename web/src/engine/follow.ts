import { effect, type ReadonlySignal, signal } from "@preact/signals";

import type { Puzzle } from "../model/puzzle";
import { messageOf } from "../model/words";
import { Engine } from "./engine";

/** How long work on a puzzle that has since changed may go on, in milliseconds. */
const PATIENCE = 400;

export type Followed<T> = { puzzle: Puzzle; value?: T; error?: string } | null;

/** Asks a question of each new puzzle. Those that come and go during a long solve are skipped. */
export function follow<T>(
  wanted: ReadonlySignal<Puzzle | null>,
  ask: (engine: Engine, puzzle: Puzzle) => Promise<T>,
): ReadonlySignal<Followed<T>> {
  const engine = new Engine();
  const latest = signal<Followed<T>>(null);
  let [running, timer] = [false, 0];

  async function catchUp(): Promise<void> {
    running = true;
    for (let puzzle; (puzzle = wanted.peek()) && puzzle !== latest.peek()?.puzzle;) {
      const result = await ask(engine, puzzle).then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      const outdated = timer !== 0;
      clearTimeout(timer);
      timer = 0;
      if ("value" in result || !outdated) latest.value = { puzzle, ...result };
    }
    running = false;
  }

  effect(() => {
    const puzzle = wanted.value;
    if (running) timer ||= window.setTimeout(() => engine.stop(), PATIENCE);
    else if (puzzle) void catchUp();
  });
  return latest;
}
