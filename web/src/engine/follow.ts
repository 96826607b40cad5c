import { effect, type ReadonlySignal, signal } from "@preact/signals";

import { messageOf } from "../model/words";
import { Engine } from "./engine";

/** How long work on a question that has since changed may go on, in milliseconds. */
const PATIENCE = 400;

export type Followed<Question, T> = { asked: Question; value?: T; error?: string } | null;

/** Answers each new question. Those that come and go during a long solve are skipped. */
export function follow<Question, T>(
  wanted: ReadonlySignal<Question | null>,
  ask: (engine: Engine, question: Question) => Promise<T>,
): ReadonlySignal<Followed<Question, T>> {
  const engine = new Engine();
  const latest = signal<Followed<Question, T>>(null);
  let [running, timer] = [false, 0];

  async function catchUp(): Promise<void> {
    running = true;
    for (let asked; (asked = wanted.peek()) && asked !== latest.peek()?.asked;) {
      const result = await ask(engine, asked).then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      const outdated = timer !== 0;
      clearTimeout(timer);
      timer = 0;
      if ("value" in result || !outdated) latest.value = { asked, ...result };
    }
    running = false;
  }

  effect(() => {
    const question = wanted.value;
    if (running) timer ||= window.setTimeout(() => engine.stop(), PATIENCE);
    else if (question) void catchUp();
  });
  return latest;
}
