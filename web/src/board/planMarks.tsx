// What is drawn over a floor plan. All but `Metres` are in metres, with y running up.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import { item } from "../model/numbers";
import type { Crossing, Drive } from "../model/journey";
import { cornersAt, type Location, outlineOf, type Point, pointAt } from "../model/plan";
import { metres } from "../model/words";
import { playhead } from "../state/journey";
import { brushWidths, measured, plan, tool } from "../state/plan";
import { planCamera } from "../state/view";
import { useFrame } from "./Board";
import { armOf, type End, locationOf } from "./planEditing";

/** The swept area is drawn from at most so many outlines. */
const MOST_OUTLINES = 1500;

const line = (points: Point[]): string => "M" + points.map(({ x, y }) => `${x} ${y}`).join("L");

/** Metres a pixel of the screen. */
const usePixel = (): number => plan.value.resolution / useFrame().side;

export function Metres({ children }: { children: ComponentChildren }): JSX.Element {
  const { rows, resolution } = plan.value;
  return (
    <g
      class="metres"
      transform={`translate(0 ${rows}) scale(${1 / resolution} ${-1 / resolution})`}
    >
      {children}
    </g>
  );
}

export function Body({ at, look }: { at: Location; look: string }): JSX.Element {
  return (
    <path class={`body ${look}`} d={line(cornersAt(outlineOf(plan.value.vehicle), at)) + "z"} />
  );
}

/** An end, with the handle that turns it. */
export function Station({ end, look }: { end: End; look: string }): JSX.Element {
  const [at, pixel] = [locationOf(plan.value, end), usePixel()];
  const arm = armOf(plan.value, useFrame().side);
  return (
    <g class={`station ${end} ${look}`}>
      <Body at={at} look="" />
      <g transform={`translate(${at.x} ${at.y}) rotate(${at.yaw})`}>
        <path class="arm" d={`M0 0H${arm}`} />
        <circle class="hub" r={3 * pixel} />
        <circle class="handle" cx={arm} r={6 * pixel} />
      </g>
    </g>
  );
}

/** The area that the vehicle passes over, and the path of its centre. */
export function Sweep({ route }: { route: Drive }): JSX.Element {
  const { vehicle } = plan.value;
  return useMemo(() => {
    const [outline, stride] = [outlineOf(vehicle), Math.ceil(route.trace.length / MOST_OUTLINES)];
    const area = route.trace
      .filter((_, index) => index % stride === 0)
      .map((at) => line(cornersAt(outline, at)) + "z");
    return (
      <>
        <path class="swept" d={area.join("")} />
        <path class="course" d={line(route.trace)} />
      </>
    );
  }, [route, vehicle]);
}

export function Tightest({ spot }: { spot: NonNullable<Drive["tightest"]> }): JSX.Element {
  const [pixel, [own, wall]] = [usePixel(), spot.gap];
  const [x, y] = [(own.x + wall.x) / 2, (own.y + wall.y) / 2];
  const radius = spot.distance / 2 + 10 * pixel;
  return (
    <g class="tightest">
      <Body at={spot.location} look="" />
      <circle cx={x} cy={y} r={radius} />
      <path d={line(spot.gap)} />
      <text transform={`translate(${x} ${y + radius + 5 * pixel}) scale(${pixel} ${-pixel})`}>
        {metres(spot.distance)}
      </text>
    </g>
  );
}

/** A ring round each place, large enough to see however small that is. */
export function Rings({ places, look }: { places: Crossing[]; look: string }): JSX.Element {
  const pixel = usePixel();
  return (
    <>
      {places.map(({ x, y, radius }, index) => (
        <circle key={index} class={`ring ${look}`} cx={x} cy={y} r={radius + 7 * pixel} />
      ))}
    </>
  );
}

/** The vehicle wherever the playhead is, which may be in the middle of a leg. */
export function Moving({ route: { legs, trace } }: { route: Drive }): JSX.Element {
  const at = Math.min(playhead.at.value, legs.length);
  const leg = Math.floor(at);
  const first = legs[leg - 1]?.end ?? 0;
  const along = first + ((legs[leg]?.end ?? first) - first) * (at - leg);
  const [from, to, share] = [
    item(trace, Math.floor(along)),
    item(trace, Math.ceil(along)),
    along % 1,
  ];
  const turn = ((to.yaw - from.yaw + 540) % 360) - 180;
  const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
  return <Body at={{ x, y, yaw: from.yaw + turn * share }} look="moving" />;
}

/** The line that is being measured, or the brush under the pointer. */
export function ToolMark(): JSX.Element | null {
  const [now, pixel, kind] = [plan.value, usePixel(), tool.value];
  if (kind === "wipe" || kind === "wall") {
    const { row, col } = planCamera.cursor.value;
    const { x, y } = pointAt(now, { row: row + 0.5, col: col + 0.5 });
    return <circle class="brush" cx={x} cy={y} r={brushWidths.value[kind] / 2} />;
  }
  const ends = kind === "scale" && measured.value?.map((cell) => pointAt(now, cell));
  return ends ? (
    <g class="measured">
      <path d={line(ends)} />
      {ends.map(({ x, y }, index) => (
        <circle key={index} cx={x} cy={y} r={4 * pixel} />
      ))}
    </g>
  ) : null;
}
