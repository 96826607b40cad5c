// Making a puzzle to order, in a worker of its own, so that it holds up no edit and can be stopped.

import { signal } from "@preact/signals";

import { Engine } from "../engine/engine";
import { draftOf } from "../model/puzzle";
import { price } from "../model/words";
import { puzzle, replace } from "./puzzle";

const engine = new Engine();

export const making = signal(false);

export async function makePuzzle(cost: number, unique: boolean): Promise<void> {
  const model = puzzle.value;
  making.value = true;
  try {
    const made = await engine.call("made", draftOf(model), cost, unique);
    const only = unique ? ", or untick Unique" : "";
    if (!made)
      throw new Error(`no puzzle was found with ${price(model, cost)}: try a shorter one${only}`);
    await replace(() => made);
  } catch (error) {
    // To have been stopped is no failure.
    if (making.peek()) throw error;
  } finally {
    making.value = false;
  }
}

export function stopMaking(): void {
  making.value = false;
  engine.stop();
}
