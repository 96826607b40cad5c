// A window on a grid: its cells on a canvas, marks in SVG over them, and rulers around.

import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Cell } from "../model/rules";
import type { Camera, Frame } from "../state/camera";
import { dark } from "../state/view";
import { draw } from "./canvas";
import { Gestures, type Handlers } from "./gestures";
import { Rulers } from "./Rulers";
import { type Scale, ticksOf } from "./ticks";
import type { Painter } from "./painters";

const View = createContext<Frame>({ top: 0, left: 0, rows: 0, cols: 0, side: 1, x: 0, y: 0 });

/** The part of the board that is in view, for what is drawn on it. */
export const useFrame = (): Frame => useContext(View);

interface Props extends Handlers {
  label: string;
  /** It is written over the grid. */
  title?: string;
  camera: Camera;
  painter: Painter;
  /** Where the rulers are in metres. */
  scale?: Scale | undefined;
  /** What to say of the cell under the cursor. Without it, the arrow keys are left to others. */
  describe?: (cell: Cell) => string;
  /** SVG, in which a cell has the side 1. */
  children: ComponentChildren;
}

export function Board(props: Props): JSX.Element {
  const { label, title, camera, painter, scale, describe, children, ...handlers } = props;
  const [size, frame] = [camera.size.value, camera.frame.value];
  const { top, left, rows, cols, side, x, y } = frame;
  const [area, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const over = useRef<HTMLCanvasElement>(null);
  const gestures = useMemo(() => new Gestures(camera), [camera]);
  gestures.handlers = handlers;
  const ticks = ticksOf(frame, size, scale);

  useLayoutEffect(() => {
    const measure = (): void => {
      const { width = 0, height = 0 } = area.current?.getBoundingClientRect() ?? {};
      camera.area.value = { width, height };
    };
    const observer = new ResizeObserver(measure);
    if (area.current) observer.observe(area.current);
    measure();
    return () => observer.disconnect();
  }, [camera]);
  useLayoutEffect(() => {
    // At most once for each frame of the screen, however many events came in between.
    const request = requestAnimationFrame(() => {
      if (canvas.current && over.current)
        draw([canvas.current, over.current], size, frame, painter, ticks);
    });
    return () => cancelAnimationFrame(request);
  }, [top, left, rows, cols, side, size.cols, scale?.resolution, dark.value, ...painter.inputs]);

  return (
    <div
      ref={area}
      class={`board ${handlers.onPress ? "editable" : ""} ${camera.zoom.value > 1 ? "zoomed" : ""}`}
      style={{ "--rows": size.rows, "--cols": size.cols, "--pixel": `${1 / side}px` }}
      role="application"
      aria-label={`${label}, ${size.rows} by ${size.cols}`}
      aria-describedby="board-help"
      tabIndex={0}
      onPointerDown={(event) => gestures.down(event)}
      onPointerMove={(event) => gestures.move(event)}
      onPointerUp={(event) => gestures.up(event)}
      onPointerCancel={(event) => gestures.up(event)}
      onWheel={(event) => gestures.wheel(event)}
      onKeyDown={(event) => gestures.key(event, describe !== undefined)}
      // The other buttons pan, and do not open a menu or start the browser's own scrolling.
      onMouseDown={(event) => event.button === 1 && event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div
        class="view"
        style={{
          left: `${x}px`,
          top: `${y}px`,
          width: `${cols * side}px`,
          height: `${rows * side}px`,
        }}
      >
        <canvas ref={canvas} />
        <svg
          viewBox={`${left} ${top} ${cols} ${rows}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          {describe && <Cursor camera={camera} />}
          <View.Provider value={frame}>{children}</View.Provider>
        </svg>
        <canvas ref={over} />
        {title && <span class="board-title">{title}</span>}
        <Rulers ticks={ticks} frame={frame} />
        {describe && <Whereabouts camera={camera} describe={describe} />}
      </div>
    </div>
  );
}

/** The cell under the pointer, with its row and its column out to the rulers. */
function Cursor({ camera }: { camera: Camera }): JSX.Element {
  const [{ row, col }, { top, left }] = [camera.cursor.value, camera.frame.value];
  return (
    <g class="cursor">
      <path d={`M${col} ${row}H${left}v1H${col}zV${top}h1V${row}z`} />
      <rect x={col} y={row} width={1} height={1} rx={0.15} />
    </g>
  );
}

function Whereabouts(props: { camera: Camera; describe: (cell: Cell) => string }): JSX.Element {
  return (
    <span class="whereabouts" aria-live="polite">
      {props.describe(props.camera.cursor.value)}
    </span>
  );
}
