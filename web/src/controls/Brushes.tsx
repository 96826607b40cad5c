import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { Brush } from "../model/edits";
import { MOST_WEIGHT } from "../model/puzzle";
import { parseDecimal } from "../model/typed";
import { decimal, rounded } from "../model/words";
import { puzzle } from "../state/puzzle";
import { brush, chosenBrush } from "../state/view";
import { type Choice, Choices } from "./Choices";
import { useField } from "./fields";

const weight = signal(5);

/** What a stroke on the grid paints. */
export function Brushes(): JSX.Element {
  const letters = new Set(puzzle.value.rules.poses.flatMap(({ avoids }) => avoids ?? []));
  const choice = (text: string, ground: Brush | null): Choice => ({
    text,
    chosen: JSON.stringify(ground) === JSON.stringify(brush.value),
    choose: () => (chosenBrush.value = ground),
  });
  return (
    <Choices
      label="Brush"
      look="segments"
      choices={[
        choice("Pan", null),
        choice("Wall", { kind: "wall" }),
        ...[...letters].map((letter) => choice(`Avoid ${letter}`, { kind: "avoid", letter })),
        choice("Weight", { kind: "weight", weight: weight.value }),
      ]}
    >
      <input
        aria-label="Weight to paint"
        title="A move costs its own cost times the greatest weight that it lands on"
        inputMode="decimal"
        {...useField<HTMLInputElement>({ value: String(weight.value), commit: setWeight })}
      />
    </Choices>
  );
}

function setWeight(text: string): void {
  const number = rounded(parseDecimal(text), 3);
  if (number > MOST_WEIGHT) throw new Error(`a weight is at most ${decimal(MOST_WEIGHT)}`);
  [weight.value, chosenBrush.value] = [number, { kind: "weight", weight: number }];
}
