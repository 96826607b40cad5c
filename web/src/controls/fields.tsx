// Fields that show the puzzle, and go back to it when what was typed is refused.

import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { resized } from "../model/edits";
import { type Draft, type Puzzle, SIDE, type Size } from "../model/puzzle";
import { attempt } from "../state/notice";
import { apply, edit, puzzle } from "../state/puzzle";
import { Button } from "./Button";

interface Field {
  label: string;
  value: string;
  change: (puzzle: Puzzle, value: string) => Draft | Promise<Draft>;
}

type Control = HTMLInputElement | HTMLSelectElement;

interface Binding<Element> {
  ref: { current: Element | null };
  onChange: () => void;
}

/** Writes the value only when it changes, so that a redraw does not wipe out half-typed text. */
function useField<Element extends Control>({
  value,
  change,
}: Omit<Field, "label">): Binding<Element> {
  const [ref, latest] = [useRef<Element>(null), useRef(value)];
  const show = (): void => {
    if (ref.current) ref.current.value = latest.current;
  };
  latest.current = value;
  useLayoutEffect(show, [value]);
  const onChange = (): void => {
    const typed = ref.current?.value.trim() ?? value;
    attempt(apply((now) => change(now, typed)).finally(() => setTimeout(show)));
  };
  return { ref, onChange };
}

export function TextField(props: Field & { placeholder?: string }): JSX.Element {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        {...useField<HTMLInputElement>(props)}
        placeholder={props.placeholder}
        spellcheck={false}
        autocapitalize="off"
      />
    </label>
  );
}

export function SelectField(props: Field & { options: [string, string][] }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} {...useField<HTMLSelectElement>(props)}>
        {props.options.map(([value, text]) => (
          <option key={value} value={value} selected={value === props.value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** The number of rows or of columns. */
export function SideField({ label, axis }: { label: string; axis: keyof Size }): JSX.Element {
  const [id, value] = [useId(), puzzle.value[axis]];
  const resize = (now: Puzzle, side: number): Draft =>
    resized(now, { rows: now.rows, cols: now.cols, [axis]: side });
  const field = useField<HTMLInputElement>({
    value: String(value),
    change: (now, text) => resize(now, Number(text)),
  });
  const step = (by: number): void => edit((now) => resize(now, now[axis] + by));
  const noun = label.toLowerCase();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper">
        <Button
          icon="minus"
          label={`Fewer ${noun}`}
          disabled={value <= 1}
          onClick={() => step(-1)}
        />
        <input id={id} type="number" min={1} max={SIDE} {...field} />
        <Button
          icon="plus"
          label={`More ${noun}`}
          disabled={value >= SIDE}
          onClick={() => step(1)}
        />
      </div>
    </div>
  );
}
