import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { clamp } from "../model/numbers";
import type { Move } from "../model/rules";
import { decimal } from "../model/words";
import { attempt } from "../state/notice";
import { copy } from "../state/save";
import { Button } from "./Button";

/** A longer list is shown a page of this many at a time. */
const PAGE = 400;

interface Props {
  moves: Move[];
  /** The move to pick out, from 1. */
  step: number;
  onPick?: (step: number) => void;
}

export function MoveList({ moves, step, onPick }: Props): JSX.Element {
  // A page that the reader turned to holds until the step or the moves change.
  const turned = useSignal({ moves, step: -1, first: 0 });
  const isTurned = turned.value.moves === moves && turned.value.step === step;
  const first = isTurned
    ? turned.value.first
    : Math.floor(clamp(step - 1, 0, moves.length) / PAGE) * PAGE;
  const after = moves.length - first - PAGE;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const chip = list.current?.querySelector<HTMLElement>("[aria-current]");
    list.current?.scrollTo({ top: chip ? chip.offsetTop - chip.offsetHeight : 0 });
  }, [moves, step, first]);
  const turn = (by: number, text: string): JSX.Element => (
    <li>
      <button class="more" onClick={() => (turned.value = { moves, step, first: first + by })}>
        {text}
      </button>
    </li>
  );
  return (
    <ol ref={list} class="moves" aria-label="Moves" tabIndex={0}>
      {first > 0 && turn(-PAGE, `${decimal(first)} before`)}
      {moves.slice(first, first + PAGE).map(({ name, motion }, index) => {
        const number = first + index + 1;
        const look = `chip ${motion.kind}`;
        const current = number === step ? "step" : undefined;
        return (
          <li key={index}>
            {onPick ? (
              // The slider does the same for the keyboard, with one stop instead of many.
              <button
                class={look}
                aria-current={current}
                tabIndex={-1}
                onClick={() => onPick(number)}
              >
                {name}
              </button>
            ) : (
              <span class={look} aria-current={current}>
                {name}
              </span>
            )}
          </li>
        );
      })}
      {after > 0 && turn(PAGE, `${decimal(after)} more`)}
    </ol>
  );
}

/** Copies all the moves: by default, as `pivotpath check` reads them. */
export function CopyMoves({
  moves,
  between = " ",
}: {
  moves: { name: string }[];
  between?: string;
}): JSX.Element {
  const text = (): string => moves.map(({ name }) => name).join(between);
  return (
    <div class="corner">
      <Button
        icon="copy"
        label="Copy the moves"
        kind="plain"
        disabled={moves.length === 0}
        onClick={() => attempt(copy("Moves", text()))}
      />
    </div>
  );
}
