// The puzzle on the page, and its history.

import { batch, computed, signal } from "@preact/signals";

import { engine } from "../engine/engine";
import { withEndsOf } from "../model/edits";
import { type Example, EXAMPLES } from "../model/examples";
import { item } from "../model/numbers";
import { type Draft, draftOf, type Puzzle, sameSize } from "../model/puzzle";
import type { Source } from "../model/rules";
import { attempt, notice } from "./notice";
import { Queue } from "./queue";

/** The oldest steps are forgotten once the history holds more cells than this. */
const REMEMBERED = 1 << 26;

type Change = (puzzle: Puzzle) => Draft | Promise<Draft>;

export const puzzle = signal(await settle(await readExample(item(EXAMPLES, 0))));

const past = signal<Puzzle[]>([]);
const future = signal<Puzzle[]>([]);
const queue = new Queue();
let lastGesture: object | undefined;

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);
export const editing = computed(() => queue.length.value > 0);

/** Changes the puzzle, or fails and leaves it. The changes of one gesture are undone together. */
export function apply(change: Change, gesture: object = {}): Promise<void> {
  return queue.add(async () => {
    const old = puzzle.value;
    const draft = await change(old);
    if (draft === old) return;
    const next = await settle(draft, old);
    batch(() => {
      if (gesture !== lastGesture) past.value = recent([...past.value, old]);
      [puzzle.value, future.value, lastGesture] = [next, [], gesture];
      if (notice.value?.kind === "error") notice.value = null;
    });
  });
}

/** As `apply`, with a failure shown on the page. */
export function edit(change: Change, gesture?: object): void {
  attempt(apply(change, gesture));
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export function forgetHistory(): void {
  past.value = [];
}

export async function withRules(old: Puzzle, source: Source): Promise<Draft> {
  return withEndsOf(await settle({ ...old, source, avoid: [], query: {} }), old);
}

export async function readExample({ rows, source }: Example): Promise<Draft> {
  const bytes = new TextEncoder().encode(rows.replaceAll(" ", ""));
  return (await engine.call("read", bytes, source, {})).draft;
}

/** Has the library check a draft. Painting changes neither rules nor ends, so it need not wait. */
async function settle(changed: Draft, old?: Puzzle): Promise<Puzzle> {
  const draft = draftOf(changed);
  const alike = old && JSON.stringify(old.source) === JSON.stringify(draft.source);
  const rules = alike ? old.rules : await engine.call("describe", draft.source);
  const unmoved = alike && old.query === draft.query && sameSize(old, draft);
  return { ...draft, rules, ends: unmoved ? old.ends : await engine.call("ends", draft) };
}

function travel(from: typeof past, to: typeof past): void {
  void queue.add(() => {
    const next = from.value.at(-1);
    if (!next) return;
    batch(() => {
      [from.value, to.value] = [from.value.slice(0, -1), [...to.value, puzzle.value]];
      [puzzle.value, lastGesture] = [next, undefined];
    });
  });
}

function recent(history: Puzzle[]): Puzzle[] {
  let held = 0;
  const tooOld = history.findLastIndex(({ cells }) => (held += cells.length) > REMEMBERED);
  return history.slice(tooOld + 1);
}
