// What each tool does on a floor plan.

import {
  type Location,
  outlineOf,
  placeOf,
  type Plan,
  type Point,
  pointAt,
  tidy,
} from "../model/plan";
import { nearest, stroke } from "../model/raster";
import type { Cell } from "../model/rules";
import { stroked, STROKES, WALLS } from "../model/walls";
import { rounded, spot } from "../model/words";
import { journey } from "../state/journey";
import { tell } from "../state/notice";
import { brushWidths, editPlan, measured, plan, tool, wipesThick } from "../state/plan";
import { planCamera } from "../state/view";
import type { Drag, Handlers, Touch } from "./gestures";

/** In pixels of the screen: the radius of a handle's grip, and a handle's arm. */
const [GRIP, ARM] = [16, 22];
/** A handle turns an end in steps of so many degrees. */
const TURN = 15;

export type End = "from" | "to";

export const planEditing: Handlers = {
  cursorAt: (touch) => (tool.value !== "move" ? "" : grabbed(touch) ? "move" : "grab"),

  onPress(touch) {
    if (tool.value === "move") return moving(touch);
    return tool.value === "scale" ? measuring(touch) : brushing(touch, tool.value);
  },

  onKey({ key }) {
    const [cell, { side }] = [planCamera.cursor.value, planCamera.frame.value];
    const end = ({ s: "from", g: "to" } as const)[key.toLowerCase() as "s" | "g"] as
      End | undefined;
    if (end) editPlan((now) => placed(now, end, { row: cell.row + 0.5, col: cell.col + 0.5 }));
    else if ((key === " " || key === "Enter") && (tool.value === "wipe" || tool.value === "wall")) {
      brushing({ cell, point: cell, side }, tool.value).lift?.();
    } else return false;
    return true;
  },
};

/** An end as it is drawn. A goal of any heading takes that in which the route arrives. */
export function locationOf(now: Plan, end: End): Location {
  return { ...now[end], yaw: now[end].yaw ?? journey.value?.route?.trace.at(-1)?.yaw ?? 0 };
}

/** How far ahead of an end its handle is, in metres. */
export function armOf({ vehicle, resolution }: Plan, side: number): number {
  return Math.max(0, ...outlineOf(vehicle).map(([x]) => x)) + (ARM / side) * resolution;
}

function moving(touch: Touch): Drag | null {
  const [held, before, gesture] = [grabbed(touch), plan.value, {}];
  if (!held) return null;
  const { end, turns } = held;
  const centre = placeOf(before, before[end]);
  return {
    move({ point }) {
      const [down, right] = [point.row - centre.row, point.col - centre.col];
      const degrees = (Math.atan2(-down, right) * 180) / Math.PI;
      const yaw = (Math.round(degrees / TURN) * TURN + 360) % 360;
      const place = {
        row: centre.row + point.row - touch.point.row,
        col: centre.col + point.col - touch.point.col,
      };
      editPlan((now) => {
        if (!turns) return placed(now, end, place);
        return now[end].yaw === yaw ? now : { ...now, [end]: { ...now[end], yaw } };
      }, gesture);
    },
  };
}

function placed(now: Plan, end: End, { row, col }: Cell): Plan {
  const inside = nearest(now, { row: row - 0.5, col: col - 0.5 });
  const point = pointAt(now, { row: inside.row + 0.5, col: inside.col + 0.5 });
  return { ...now, [end]: tidy({ ...now[end], ...point }) };
}

function measuring({ point: first }: Touch): Drag {
  let last = first;
  return {
    move({ point }) {
      // Known lengths mostly run along a wall, so a line that is nearly level or upright is made so.
      const slope = Math.abs((point.row - first.row) / (point.col - first.col));
      last = { row: slope < 0.04 ? first.row : point.row, col: slope > 25 ? first.col : point.col };
      measured.value = [first, last];
    },
    lift() {
      if (last !== first) document.querySelector<HTMLElement>(".measure input")?.focus();
    },
  };
}

function brushing(first: Touch, kind: "wipe" | "wall"): Drag {
  const gesture = {};
  const effect = STROKES[kind === "wipe" && wipesThick.value ? "demolish" : kind];
  let [last, isIdle, isSpared] = [first, true, false];
  const move = (touch: Touch): void => {
    const from = last.cell;
    last = touch;
    editPlan((now) => {
      const indices = stroke(now, from, touch.cell, brushWidths.value[kind] / 2 / now.resolution);
      const cells = stroked(now.cells, indices, effect);
      const isWall = (flags: number | undefined): boolean => WALLS[flags ?? 0] === 1;
      isIdle &&= indices.every((it) => isWall(cells[it]) === isWall(now.cells[it]));
      isSpared ||= kind === "wipe" && indices.some((it) => isWall(cells[it]));
      return cells === now.cells ? now : { ...now, cells };
    }, gesture);
  };
  const lift = (): void => {
    move(last);
    editPlan((now) => {
      if (isIdle && isSpared)
        tell("Wipe spares thick walls. Tick “Thick walls too” to remove them.");
      return now;
    });
  };
  return { move, lift };
}

/** The end under the pointer, and whether it is held by its handle. */
function grabbed({ point, side }: Touch): { end: End; turns: boolean } | null {
  const now = plan.value;
  const [grip, arm] = [(GRIP / side) * now.resolution, armOf(now, side)];
  const radius = (axis: 0 | 1, sign: number): number =>
    Math.max(grip, ...outlineOf(now.vehicle).map((corner) => sign * corner[axis]));
  const ends = (["from", "to"] as const).map((end) => ({
    end,
    ...seenFrom(locationOf(now, end), pointAt(now, point)),
  }));
  const handle = ends.find(({ x, y }) => Math.hypot(x - arm, y) < grip);
  const body = ends.find(
    ({ x, y }) => x < radius(0, 1) && -x < radius(0, -1) && y < radius(1, 1) && -y < radius(1, -1),
  );
  const held = handle ?? body;
  return held ? { end: held.end, turns: held === handle } : null;
}

/** A point as so far ahead of a location, and so far to its left. */
function seenFrom(from: Location, point: Point): Point {
  const [x, y, angle] = [point.x - from.x, point.y - from.y, (from.yaw * Math.PI) / 180];
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}

export function describePlace({ row, col }: Cell): string {
  if (!plan.value.scaled) return spot({ row, col });
  const { x, y } = pointAt(plan.value, { row: row + 0.5, col: col + 0.5 });
  return `x ${rounded(x, 2)} m, y ${rounded(y, 2)} m`;
}
