import type { ComponentChildren, JSX } from "preact";

import { Button } from "../controls/Button";
import { mode, shown } from "../state/view";

interface Props {
  /** The puzzle, in a sentence. */
  task: string;
  headline: string;
  caption: ComponentChildren;
  tone?: "good" | "bad" | "wary" | undefined;
  busy: boolean;
  /** Whether the caption changes too quickly to be read aloud. */
  hushed?: boolean;
  tools: ComponentChildren;
  /** What a press on the board does. */
  brushes?: ComponentChildren;
  controls: ComponentChildren;
  /** What belongs next to those, on a line of its own. */
  beside?: ComponentChildren;
  help: ComponentChildren;
  children: ComponentChildren;
}

/** The frame around the board. Its head has one height, so the board stays put under a stroke. */
export function Stage(props: Props): JSX.Element {
  const busy = props.busy || shown.value.history.editing.value;
  return (
    <section class="stage card" aria-label="Puzzle" aria-busy={busy} data-mode={mode.value}>
      <p class="task">{props.task}</p>
      <div class="stage-head">
        <div role="status" aria-live={props.hushed ? "off" : "polite"}>
          <h2 class={props.tone}>{props.headline}</h2>
          <p class="caption">{props.caption}</p>
        </div>
        <div class="tools">{props.tools}</div>
      </div>
      <div class="stage-boards">{props.children}</div>
      <div class="stage-controls">
        <div class="brushes">{props.brushes}</div>
        <div class="middle">{props.controls}</div>
        <Zoom />
        {props.beside}
      </div>
      <p class="help" id="board-help">
        {props.help}
      </p>
    </section>
  );
}

function Zoom(): JSX.Element {
  const { camera } = shown.value;
  const [isWhole, isClosest] = [
    camera.zoom.value === 1,
    camera.zoom.value === camera.mostZoom.value,
  ];
  return (
    <div class="zoom" role="group" aria-label="Zoom">
      <Button icon="minus" label="Zoom out" disabled={isWhole} onClick={() => camera.zoomBy(0.5)} />
      <Button icon="plus" label="Zoom in" disabled={isClosest} onClick={() => camera.zoomBy(2)} />
      <Button icon="fit" label="Show all" disabled={isWhole} onClick={() => camera.fit()} />
    </div>
  );
}

export function UndoRedo(): JSX.Element {
  const { history } = shown.value;
  return (
    <>
      <Button
        icon="undo"
        label="Undo"
        disabled={!history.canUndo.value}
        onClick={() => history.undo()}
      />
      <Button
        icon="redo"
        label="Redo"
        disabled={!history.canRedo.value}
        onClick={() => history.redo()}
      />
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
