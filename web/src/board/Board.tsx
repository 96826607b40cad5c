import { useSignal } from "@preact/signals";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { direction } from "../model/keys";
import { range } from "../model/numbers";
import { isBlocked } from "../model/puzzle";
import { type Cell, shifted } from "../model/rules";
import { spot } from "../model/words";
import { puzzle } from "../state/puzzle";
import { cursor, dark, pointAt } from "../state/view";
import { draw, type Tiles } from "./tiles";

/** The side of a cell on the screen, in pixels. */
export const CellSide = createContext(0);

/** A place on the board, in cells and their fractions. */
export interface Touch {
  point: Cell;
  cell: Cell;
  side: number;
}

export interface Handlers {
  /** A press begins. It gives what to do wherever the pointer goes until it is lifted. */
  onPress?: (touch: Touch) => (cell: Cell) => void;
  canGrab?: (touch: Touch) => boolean;
  /** Hears of a key before the cursor obeys it, and says whether it meant something. */
  onKey?: (event: KeyboardEvent) => boolean;
}

interface Props extends Handlers {
  label: string;
  tiles: Tiles;
  /** It has no cursor, and leaves the arrow keys to others. */
  still?: boolean;
  /** SVG, in which a cell has the side 1. */
  children: ComponentChildren;
}

export function Board({ label, tiles, still, children, ...handlers }: Props): JSX.Element {
  const { rows, cols } = puzzle.value;
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<((cell: Cell) => void) | null>(null);
  const width = useSignal(0);
  const side = width.value / cols;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (width.value = entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && side > 0) draw(canvas.current, { rows, cols }, side, tiles);
  }, [rows, cols, side, dark.value, ...tiles.inputs]);

  const locate = (event: PointerEvent): Touch => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const row = ((event.clientY - box.top) / box.height) * rows;
    const col = ((event.clientX - box.left) / box.width) * cols;
    const cell = { row: Math.floor(row), col: Math.floor(col) };
    pointAt(cell);
    return { point: { row, col }, cell, side };
  };

  return (
    <div
      class={`board ${handlers.onPress ? "editable" : ""}`}
      style={{ "--rows": rows, "--cols": cols, "--pixel": `${side > 0 ? 1 / side : 0}px` }}
      role="application"
      aria-label={`${label}, ${rows} by ${cols}`}
      aria-describedby="board-help"
      tabIndex={0}
      onPointerDown={(event) => {
        if (event.button !== 0 || !event.isPrimary) return;
        const touch = locate(event);
        drag.current = handlers.onPress?.(touch) ?? null;
        if (drag.current) event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (!event.isPrimary) return;
        const touch = locate(event);
        if (drag.current) drag.current(touch.cell);
        else event.currentTarget.style.cursor = handlers.canGrab?.(touch) ? "grab" : "";
      }}
      onLostPointerCapture={() => (drag.current = null)}
      onKeyDown={(event) => {
        if (still || event.ctrlKey || event.metaKey || event.altKey) return;
        const [meant, way] = [handlers.onKey?.(event), direction(event.key)];
        if (way) pointAt(shifted(cursor.value, way));
        if (meant || way) event.preventDefault();
      }}
    >
      <canvas ref={canvas} />
      <svg viewBox={`0 0 ${cols} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
        <CellSide.Provider value={side}>{children}</CellSide.Provider>
        {!still && <Cursor />}
      </svg>
      {side >= 18 && <Rulers rows={rows} cols={cols} />}
      {handlers.onKey && <Whereabouts />}
    </div>
  );
}

function Cursor(): JSX.Element {
  return (
    <rect class="cursor" x={cursor.value.col} y={cursor.value.row} width={1} height={1} rx={0.15} />
  );
}

function Whereabouts(): JSX.Element {
  return (
    <span class="whereabouts" aria-live="polite">
      {spot(cursor.value)} {isBlocked(puzzle.value, cursor.value) ? "blocked" : "free"}
    </span>
  );
}

function Rulers(size: { rows: number; cols: number }): JSX.Element {
  return (
    <>
      {(["rows", "cols"] as const).map((axis) => (
        <div key={axis} class={`ruler ${axis}`} aria-hidden="true">
          {range(0, size[axis]).map((line) => (
            <span key={line}>{line}</span>
          ))}
        </div>
      ))}
    </>
  );
}
