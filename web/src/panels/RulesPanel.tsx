import type { JSX } from "preact";

import { type Choice, Choices } from "../controls/Choices";
import { engine } from "../engine/engine";
import { ownRules } from "../model/carry";
import type { Source } from "../model/rules";
import { attempt } from "../state/notice";
import { editor } from "../state/open";
import { edit, puzzle, shelf, withOtherRules, withRules } from "../state/puzzle";
import { PieceEditor } from "./PieceEditor";

const PRESETS = await engine.call("presets");
const FIRST_DRAWING = "##/#.";

export function RulesPanel(): JSX.Element {
  const { source, rules } = puzzle.value;
  const { ruleFile, ...drawn } = ownRules(puzzle.value);
  const choice = (text: string, chosen: boolean, next: Source): Choice => ({
    text,
    chosen,
    choose() {
      if (!chosen) edit((now) => withRules(now, next));
    },
  });
  const choices = [
    ...PRESETS.map((name) => choice(name, source.rules === name, { rules: name })),
    choice("draw…", source.piece !== undefined, { ...drawn, piece: drawn.piece ?? FIRST_DRAWING }),
  ];
  if (ruleFile !== undefined)
    choices.push(choice("yours", source.ruleFile !== undefined, { ruleFile }));
  return (
    <section class="card">
      <h2>Rules</h2>
      <div class="corner links">
        <button onClick={() => attempt(editRules(source.rules, ruleFile))}>Rule file…</button>
      </div>
      <Choices label="Rules" look="choices" choices={choices} />
      {source.piece === undefined ? (
        <p class="muted">
          {source.ruleFile !== undefined && <strong>From a rule file. </strong>}
          {rules.description}
        </p>
      ) : (
        <PieceEditor />
      )}
      <Shelf />
    </section>
  );
}

/** Pieces and rule files that a link, an example or another file has taken the place of. */
function Shelf(): JSX.Element | null {
  if (shelf.value.length === 0) return null;
  const nameOf = ({ piece, ruleFile = "" }: Source): string =>
    piece ?? /^\s*description\s*=\s*["'](.*)["']/m.exec(ruleFile)?.[1] ?? "rule file";
  return (
    <div class="links" role="group" aria-label="Put aside">
      <span>Put aside</span>
      {shelf.value.map((source, index) => (
        <button key={index} onClick={() => edit((now) => withOtherRules(now, source))}>
          {nameOf(source).slice(0, 30)}
        </button>
      ))}
    </div>
  );
}

/** Opens the preset's file, or the person's own. A drawn piece has none, so domino's is the model. */
async function editRules(preset: string | undefined, own: string | undefined): Promise<void> {
  const text = (preset ? undefined : own) ?? (await engine.call("presetFile", preset ?? "domino"));
  editor.value = { kind: "rules", text, isOwn: text === own };
}
