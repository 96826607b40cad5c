// The puzzle on the page, and its history.

import { engine } from "../engine/engine";
import { carried, ownRules } from "../model/carry";
import { type Example, EXAMPLES } from "../model/examples";
import { item } from "../model/numbers";
import { type Draft, draftOf, NO_SETUP, type Puzzle } from "../model/puzzle";
import { sameSize } from "../model/raster";
import type { Source } from "../model/rules";
import { History } from "./history";
import { attempt, tell } from "./notice";

export type Change = (puzzle: Puzzle) => Draft | Promise<Draft>;

export const puzzles = new History(await settle(await readExample(item(EXAMPLES, 0))));
export const puzzle = puzzles.now;

/** Changes the puzzle, or fails and leaves it. */
export function apply(change: Change, gesture?: object): Promise<void> {
  return puzzles.apply(async (old) => {
    const draft = await change(old);
    return draft === old ? old : settle(draft, old);
  }, gesture);
}

/** As `apply`, with a failure shown on the page. */
export function edit(change: Change, gesture?: object): void {
  attempt(apply(change, gesture));
}

/** The same level under other rules. It says what they have no use for. */
export async function withRules(old: Puzzle, source: Source): Promise<Draft> {
  const { draft, notes } = carried(old, await settle({ ...old, source, avoid: [], query: {} }));
  if (notes.length > 0) tell(notes.join("\n"));
  return draft;
}

/** Another level in place of `old`, whose drawn piece and rule file stay at hand. */
export function replacing(old: Puzzle, draft: Draft): Draft {
  return { ...draft, kept: { ...NO_SETUP, source: ownRules(old) } };
}

export async function readExample({ rows, source, weights }: Example): Promise<Draft> {
  const bytes = new TextEncoder().encode(rows.replaceAll(" ", ""));
  return (await engine.call("read", bytes, source, { weights })).draft;
}

/** Has the library check a draft. Painting changes neither rules nor ends, so it need not wait. */
async function settle(changed: Draft, old?: Puzzle): Promise<Puzzle> {
  const draft = draftOf(changed);
  const alike = old && JSON.stringify(old.source) === JSON.stringify(draft.source);
  const rules = alike ? old.rules : await engine.call("rulesOf", draft.source);
  const unmoved = alike && old.query === draft.query && sameSize(old, draft);
  return { ...draft, rules, ends: unmoved ? old.ends : await engine.call("endsOf", draft) };
}
