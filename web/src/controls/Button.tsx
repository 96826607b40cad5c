import type { ComponentChildren, JSX } from "preact";

import { Icon, type IconName } from "./Icon";

interface Props {
  icon?: IconName;
  /** The name, where the text is missing or too short. */
  label?: string;
  kind?: "primary" | "plain" | undefined;
  disabled?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

/** It keeps the focus when it becomes disabled, so a keyboard's user is not thrown out. */
export function Button({ icon, label, kind, disabled, onClick, children }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""} ${children ? "" : "square"}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => {
        if (!disabled) onClick();
      }}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}
