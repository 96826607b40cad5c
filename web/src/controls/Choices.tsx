import type { ComponentChildren, JSX } from "preact";

export interface Choice {
  text: string;
  /** Its name, where the text is too short. */
  label?: string;
  chosen: boolean;
  choose: () => void;
}

interface Props {
  label: string;
  look: "choices" | "segments";
  choices: Choice[];
  children?: ComponentChildren;
}

/** Buttons of which one is pressed. */
export function Choices({ label, look, choices, children }: Props): JSX.Element {
  return (
    <div class={look} role="group" aria-label={label}>
      {choices.map(({ text, label, chosen, choose }) => (
        <button key={text} aria-label={label} title={label} aria-pressed={chosen} onClick={choose}>
          {text}
        </button>
      ))}
      {children}
    </div>
  );
}
