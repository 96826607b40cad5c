import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { clamp } from "../model/numbers";
import type { Move } from "../model/rules";
import { decimal } from "../model/words";

/** Of a longer list, only a page of this many is shown. */
const PAGE = 200;

interface Props {
  moves: Move[];
  /** The move to pick out, from 1. */
  step: number;
  onPick?: (step: number) => void;
}

export function MoveList({ moves, step, onPick }: Props): JSX.Element {
  const first = Math.floor(clamp(step - 1, 0, moves.length) / PAGE) * PAGE;
  const after = moves.length - first - PAGE;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const chip = list.current?.querySelector<HTMLElement>("[aria-current]");
    list.current?.scrollTo({ top: chip ? chip.offsetTop - chip.offsetHeight : 0 });
  }, [moves, step]);
  return (
    <ol ref={list} class="moves" aria-label="Moves" tabIndex={0}>
      {first > 0 && <li class="more">{decimal(first)} before</li>}
      {moves.slice(first, first + PAGE).map(({ name, motion }, index) => {
        const number = first + index + 1;
        const look = `chip ${motion.kind}`;
        const current = number === step ? "step" : undefined;
        return (
          <li key={number}>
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
      {after > 0 && <li class="more">{decimal(after)} more</li>}
    </ol>
  );
}
