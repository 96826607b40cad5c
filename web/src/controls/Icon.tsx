import type { JSX } from "preact";

export const STROKES = {
  back: "M12.5 4.5 7 10l5.5 5.5",
  bulb: "M8 17.5h4M7.5 14.5c0-2-2.5-3-2.5-6.5a5 5 0 0 1 10 0c0 3.5-2.5 4.5-2.5 6.5z",
  close: "m5.5 5.5 9 9m0-9-9 9",
  copy: "M7.5 7.5h9v9h-9zM4.5 12.5h-1v-9h9v1",
  download: "M10 3v10m-4-4 4 4 4-4M4 16.5h12",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  link: "M8.5 11.5l3-3M9 5.8l1.2-1.2a3.7 3.7 0 0 1 5.2 5.2L14.2 11M11 14.2l-1.2 1.2a3.7 3.7 0 0 1-5.2-5.2L5.8 9",
  minus: "M5 10h10",
  pause: "M6 4.5h1.5v11H6zM12.5 4.5H14v11h-1.5z",
  play: "M6.5 4.5v11l9-5.5z",
  plus: "M5 10h10M10 5v10",
  redo: "m13 4 3.5 3.5L13 11M16 7.5H8a4.25 4.25 0 0 0 0 8.5h3",
  restart: "M4 4v4h4M4.3 8A6.2 6.2 0 1 1 4.6 13",
  skip: "M4.5 4.5 10 10l-5.5 5.5M10.5 4.5 16 10l-5.5 5.5",
  undo: "M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H9",

  // Tiles. Those that point, point right.
  bridge: "M3 6.5h14M3 13.5h14M6 6.5v7M10 6.5v7M14 6.5v7",
  switch: "M10 3.5v6M6.2 6.2a5.5 5.5 0 1 0 7.6 0",
  door: "M5.5 9.5h9v7h-9zM7.5 9.5V6.5a2.5 2.5 0 0 1 5 0v3",
  key: "M9 10a3 3 0 1 1-6 0 3 3 0 0 1 6 0h8v3M13.8 10v2.4",
  ice: "M10 3.5v13M4.4 6.75l11.2 6.5M4.4 13.25l11.2-6.5",
  "one-way": "M4 10h12m-4.5-4.5L16 10l-4.5 4.5",
  narrow: "M4 4l3.5 6L4 16M16 4l-3.5 6 3.5 6",
  conveyor: "M4.5 5 9.5 10l-5 5M10.5 5l5 5-5 5",
  portal: "M10 3.5a6.5 6.5 0 1 0 .01 0M10 7.2a2.8 2.8 0 1 0 .01 0",
  coin: "M10 3.5 15.5 10 10 16.5 4.5 10z",
};

export type IconName = keyof typeof STROKES;

export function Icon({
  name,
  degrees,
}: {
  name: IconName;
  degrees?: number | undefined;
}): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={STROKES[name]} transform={degrees ? `rotate(${degrees} 10 10)` : undefined} />
    </svg>
  );
}

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <path class="after" d="M8 8v16" />
      <path class="before" d="M8 8h16" />
      <circle cx="8" cy="8" r="2.2" />
    </svg>
  );
}
