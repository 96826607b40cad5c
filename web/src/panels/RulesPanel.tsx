import type { JSX } from "preact";

import { engine } from "../engine/engine";
import type { Source } from "../model/rules";
import { edit, puzzle, withRules } from "../state/puzzle";
import { PieceEditor } from "./PieceEditor";

const PRESETS = await engine.call("presets");
const FIRST_DRAWING = "##/#.";

export function RulesPanel(): JSX.Element {
  const { source, rules } = puzzle.value;
  const choice = (text: string, chosen: boolean, next: Source): JSX.Element => (
    <button
      key={text}
      aria-pressed={chosen}
      onClick={() => {
        if (!chosen) edit((now) => withRules(now, next));
      }}
    >
      {text}
    </button>
  );
  return (
    <section class="card">
      <h2>Rules</h2>
      <div class="choices" role="group" aria-label="Rules">
        {PRESETS.map((name) => choice(name, source.rules === name, { rules: name }))}
        {choice("draw…", source.piece !== undefined, { piece: FIRST_DRAWING })}
      </div>
      {source.piece === undefined ? (
        <p class="muted">
          {source.ruleFile !== undefined && <strong>From a rule file. </strong>}
          {rules.description}
        </p>
      ) : (
        <PieceEditor />
      )}
    </section>
  );
}
