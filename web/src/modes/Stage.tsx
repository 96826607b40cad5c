import type { ComponentChildren, JSX } from "preact";

import { Button } from "../controls/Button";
import { canRedo, canUndo, editing, redo, undo } from "../state/puzzle";

interface Props {
  headline: string;
  caption: ComponentChildren;
  tone?: "good" | "bad" | undefined;
  busy: boolean;
  /** Whether the caption changes too quickly to be read aloud. */
  hushed?: boolean;
  tools: ComponentChildren;
  controls: ComponentChildren;
  help: ComponentChildren;
  children: ComponentChildren;
}

/** The frame around the board. Its head has one height, so the board stays put under a stroke. */
export function Stage(props: Props): JSX.Element {
  return (
    <section class="stage card" aria-label="Puzzle" aria-busy={props.busy || editing.value}>
      <div class="stage-head">
        <div role="status" aria-live={props.hushed ? "off" : "polite"}>
          <h2 class={props.tone}>{props.headline}</h2>
          <p class="caption">{props.caption}</p>
        </div>
        <div class="tools">{props.tools}</div>
      </div>
      <div class="stage-boards">{props.children}</div>
      <div class="stage-controls">{props.controls}</div>
      <p class="help" id="board-help">
        {props.help}
      </p>
    </section>
  );
}

export function History(): JSX.Element {
  return (
    <>
      <Button icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
      <Button icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
    </>
  );
}

/** What the colours on the board mean. */
export function Legend({ entries }: { entries: [look: string, text: string][] }): JSX.Element {
  return (
    <ul class="legend">
      {entries.map(([look, text]) => (
        <li key={look}>
          <i class={`swatch-${look}`} />
          {text}
        </li>
      ))}
    </ul>
  );
}
