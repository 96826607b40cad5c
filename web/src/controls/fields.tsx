// Fields that show the puzzle or the plan, and go back to it when what was typed is refused.

import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { resized } from "../model/edits";
import type { Plan } from "../model/plan";
import { type Draft, type Puzzle, SIDE } from "../model/puzzle";
import type { Size } from "../model/raster";
import { attempt, superseding } from "../state/notice";
import { applyToPlan } from "../state/plan";
import { apply, edit, puzzle } from "../state/puzzle";
import { Button } from "./Button";

export type Commit = (text: string) => void | Promise<void>;

interface Field {
  label: string;
  value: string;
  commit: Commit;
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Binding<Element> {
  ref: { current: Element | null };
  onChange: () => void;
}

export const editsPuzzle =
  (change: (now: Puzzle, text: string) => Draft | Promise<Draft>): Commit =>
  (text) =>
    apply((now) => change(now, text));

export const editsPlan =
  (change: (now: Plan, text: string) => Plan | Promise<Plan>): Commit =>
  (text) =>
    applyToPlan((now) => change(now, text));

/** Writes the value only when it changes, so that a redraw does not wipe out half-typed text. */
export function useField<Element extends Control>({
  value,
  commit,
}: Omit<Field, "label">): Binding<Element> {
  const [ref, latest] = [useRef<Element>(null), useRef(value)];
  const show = (): void => {
    const control: Control | null = ref.current;
    if (!control) return;
    // The default tells the page's keys whether anything has been typed since.
    if ("defaultValue" in control) control.defaultValue = latest.current;
    control.value = latest.current;
  };
  latest.current = value;
  useLayoutEffect(show, [value]);
  const onChange = (): void => {
    const typed = ref.current?.value.trim() ?? value;
    attempt(superseding(() => commit(typed)).finally(() => setTimeout(show)));
  };
  return { ref, onChange };
}

export function TextField(props: Field & { placeholder?: string; numeric?: boolean }): JSX.Element {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        {...useField<HTMLInputElement>(props)}
        placeholder={props.placeholder}
        inputMode={props.numeric ? "decimal" : undefined}
        spellcheck={false}
        autocapitalize="off"
      />
    </label>
  );
}

export function SelectField(props: Field & { options: [string, string][] }): JSX.Element {
  const id = useId();
  const isListed = props.options.some(([value]) => value === props.value);
  const options = isListed ? props.options : [...props.options, [props.value, props.value]];
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} {...useField<HTMLSelectElement>(props)}>
        {options.map(([value, text]) => (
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
    commit: editsPuzzle((now, text) => resize(now, Number(text))),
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

export function Checkbox(props: {
  label: string;
  checked: boolean;
  set: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.set(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
