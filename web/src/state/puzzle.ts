// The puzzle on the page, and its history.

import { signal } from "@preact/signals";

import { engine } from "../engine/engine";
import { carried, ownRules } from "../model/carry";
import { type Example, EXAMPLES } from "../model/examples";
import { withoutComments } from "../model/link";
import { item } from "../model/numbers";
import { type Draft, draftOf, type Puzzle } from "../model/puzzle";
import { sameSize } from "../model/raster";
import type { Source } from "../model/rules";
import { puzzleSettings } from "../model/settings";
import { History } from "./history";
import { attempt, tell } from "./notice";
import { showStage } from "./scroll";

export type Change = (puzzle: Puzzle) => Draft | Promise<Draft>;

/** So many pieces and rule files are kept on the shelf. */
const SHELVED = 8;

export const firstExample = (): Promise<Draft> => readExample(item(EXAMPLES, 0));

export const puzzles = new History(await settle(await firstExample()));
export const puzzle = puzzles.now;

/** The drawn pieces and the rule files that others have taken the place of, the latest first. */
export const shelf = signal<Source[]>([]);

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

/** Puts another puzzle in its place. The person's drawn piece and rule file stay at hand. */
export async function replace(change: Change): Promise<void> {
  await puzzles.apply(async (old) => {
    const [draft, own] = [await change(old), ownRules(old)];
    const { ruleFile, ...drawn } = draft.kept.source;
    const kept = { ...(own.piece === undefined ? drawn : own), ruleFile: own.ruleFile ?? ruleFile };
    // The person's own link has their file without its comments.
    const isOwn =
      own.ruleFile !== undefined && withoutComments(own.ruleFile) === draft.source.ruleFile;
    const source = isOwn ? { ruleFile: own.ruleFile } : draft.source;
    const next = await settle({ ...draft, source, kept: { ...draft.kept, source: kept } }, old);
    shelve(old, next);
    return { ...next, lineage: {} };
  });
  showStage();
}

/** The same level under other rules. It says what they have no use for. */
export async function withRules(old: Puzzle, source: Source): Promise<Draft> {
  const { draft, notes } = carried(old, await settle({ ...old, source, avoid: [], query: {} }));
  if (notes.length > 0) tell(notes.join("\n"));
  return draft;
}

/** As `withRules`, for a piece or a file that is no edit of the one at hand. */
export async function withOtherRules(old: Puzzle, source: Source): Promise<Draft> {
  const next = await withRules(old, source);
  shelve(old, next);
  return next;
}

export async function readExample({ rows, source, weights }: Example): Promise<Draft> {
  const bytes = new TextEncoder().encode(rows.replace(/^ +/gm, ""));
  return (await engine.call("read", bytes, source, { weights })).draft;
}

function shelve(old: Draft, next: Draft): void {
  const atHand = (draft: Draft): Source[] => {
    const { ruleFile, ...drawn } = ownRules(draft);
    return [drawn, { ruleFile }].filter((it: Source) => it.piece ?? it.ruleFile);
  };
  const keyOf = (source: Source): string => String(puzzleSettings(source, {}));
  const all = new Map([...atHand(old), ...shelf.value].map((it) => [keyOf(it), it]));
  for (const source of atHand(next)) all.delete(keyOf(source));
  shelf.value = [...all.values()].slice(0, SHELVED);
}

/** Has the library check a draft. Painting changes neither rules nor ends, so it need not wait. */
async function settle(changed: Draft, old?: Puzzle): Promise<Puzzle> {
  const draft = draftOf(changed);
  const alike = old && JSON.stringify(old.source) === JSON.stringify(draft.source);
  const rules = alike ? old.rules : await engine.call("rulesOf", draft.source);
  const unmoved =
    alike && old.query === draft.query && old.level === draft.level && sameSize(old, draft);
  const ends = unmoved ? old.ends : await engine.call("endsOf", draft);
  return { ...draft, rules, ends, lineage: old?.lineage ?? {} };
}
