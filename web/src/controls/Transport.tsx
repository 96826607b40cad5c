import type { ComponentChildren, JSX } from "preact";

import { decimal } from "../model/words";
import type { Playhead } from "../state/playhead";
import { Button } from "./Button";

interface Props {
  playhead: Playhead;
  /** What one step is called. */
  noun: string;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Plays, pauses and steps. */
export function Transport({ playhead, noun, children }: Props): JSX.Element {
  const [step, length, playing] = [
    playhead.step.value,
    playhead.length.value,
    playhead.playing.value,
  ];
  return (
    <div class="transport">
      <Button
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : `Play the ${noun}s`}
        kind="primary"
        disabled={length === 0}
        onClick={() => playhead.toggle()}
      />
      <Button
        icon="back"
        label={`Previous ${noun}`}
        disabled={step === 0}
        onClick={() => playhead.advance(-1)}
      />
      <Button
        icon="forward"
        label={`Next ${noun}`}
        disabled={step === length}
        onClick={() => playhead.advance(1)}
      />
      {children}
      <input
        type="range"
        aria-label={`Current ${noun}`}
        min={0}
        max={length}
        value={step}
        onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="position">
        {decimal(step)} / {decimal(length)}
      </span>
    </div>
  );
}
