import type { JSX } from "preact";

import type { Frame } from "../state/camera";
import type { Ticks } from "./ticks";

export function Rulers({ ticks, frame }: { ticks: Ticks; frame: Frame }): JSX.Element {
  const ruler = (axis: keyof Ticks, edge: "top" | "left"): JSX.Element => (
    <div class={`ruler ${axis}`} aria-hidden="true">
      {ticks[axis].map(({ at, text }) => (
        <span key={text} style={{ [edge]: `${(at - frame[edge]) * frame.side}px` }}>
          {text}
        </span>
      ))}
    </div>
  );
  return (
    <>
      {ruler("rows", "top")}
      {ruler("cols", "left")}
    </>
  );
}
