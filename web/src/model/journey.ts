// What becomes of a trip across a plan, and how that is put to the person.

import type { Leg, Options } from "../../lib/types";
import { item } from "./numbers";
import type { Location, Plan, Point } from "./plan";
import { count, metres, rounded } from "./words";

export interface Drive {
  /** The true motion, in steps small enough to interpolate. */
  trace: Location[];
  /** Each with the library's words for it, and the index in the trace where it ends. */
  legs: { leg: Leg; text: string; end: number }[];
  /** The least clearance, where the vehicle is then, and the two ends of that gap. */
  tightest: { distance: number; location: Location; gap: [Point, Point] } | null;
}

/** A place at which the vehicle passes over something. */
export interface Crossing extends Point {
  radius: number;
}

export interface Journey {
  route: Drive | null;
  reason: "start-blocked" | "goal-blocked" | "no-route" | "not-found" | null;
  /** What stops it, and by about how many metres it is too large there. */
  narrows: { lack: number; location: Location; obstacle: [x: number, y: number] } | null;
  /** What is in the way of an end. */
  obstacle: Point | null;
  /** The side of the cells that it was planned on. */
  cell: number;
  /** What the library was asked, besides the plan's own options. */
  options: Options;
  /** Whether so little decides it that the picture cannot be trusted, with a route or without. */
  nearMiss: boolean;
  /** Where the route crosses what was wiped, and marks that are too light to be walls. */
  wiped: Crossing[];
  faint: Crossing[];
  /** 1 for each cell that is joined to the start, if the goal is not. */
  reach?: Uint8Array | undefined;
  /** Whether no route was found that has more room. */
  isRoomiest?: boolean;
  /** Without a route: the thin lines that a route would cross, and the options that find one. */
  lines?: Crossing[];
  remedies?: [option: "drive" | "margin", value: string][];
}

export interface Verdict {
  headline: string;
  caption: string;
  tone?: "good" | "bad" | "wary" | undefined;
}

const place = ({ x, y }: Point): string => `x ${rounded(x, 2)}, y ${rounded(y, 2)}`;

const places = (all: Crossing[]): string =>
  place(item(all, 0)) +
  (all.length > 1 ? ` and ${count(all.length - 1, "more ringed place")}` : "");

export const lengthOf = ({ legs }: Drive): number =>
  legs.reduce((sum, { leg }) => sum + leg.distance, 0);

/** How much room a route leaves. */
export function room({ route, nearMiss, isRoomiest }: Journey): string {
  if (!route?.tightest) return "";
  const { distance, gap } = route.tightest;
  const spot = `tightest spot leaves ${metres(distance)}, at ${place(gap[1])}`;
  if (nearMiss) return `A near miss: the ${spot}. Measure the place itself.`;
  return `${isRoomiest ? "The" : "This route's"} ${spot}.`;
}

export function verdictOf(plan: Plan, journey: Journey): Verdict {
  const { route, reason, narrows, nearMiss, wiped, faint, lines = [] } = journey;
  if (route) {
    const condition = [
      wiped.length > 0 && `nothing stands at ${places(wiped)}, where it crosses what was wiped`,
      faint.length > 0 && `no wall stands at ${places(faint)}, where it crosses a light mark`,
      plan.picture?.hint === "empty" && "the plan is right to have hardly any walls",
    ].filter(Boolean);
    if (condition.length > 0) {
      const caption = `…${condition.join("; and ")}.${nearMiss ? " It is a near miss too." : ""}`;
      return { headline: "It fits, if…", caption, tone: "wary" };
    }
    const headline = `It fits: ${metres(lengthOf(route))}`;
    return { headline, caption: room(journey), tone: nearMiss ? "wary" : undefined };
  }
  const { margin = 0 } = plan.vehicle;
  const it = margin === "max" || margin === 0 ? "It" : "With its margin, it";
  if (reason === "start-blocked" || reason === "goal-blocked") {
    const end = reason === "start-blocked" ? "start" : "goal";
    const caption = `${it} does not fit at the ${end}. Drag or turn it clear of the walls.`;
    return { headline: `${end === "start" ? "Start" : "Goal"} blocked`, caption, tone: "bad" };
  }
  const stopped = narrows && `${it} is stopped at ${place(narrows.location)}`;
  const advice =
    lines.length > 0 ? " Thin lines are in its way: wipe a door's arc, but no window." : "";
  if (stopped && nearMiss) {
    const caption = `${stopped}, by too little for a picture to decide.`;
    return {
      headline: "Near miss",
      caption: caption + (advice || " Measure the place itself."),
      tone: "wary",
    };
  }
  if (reason === "not-found") {
    const caption = "The search gave up, which proves nothing. It may lack room to steer.";
    return { headline: "None found", caption, tone: "wary" };
  }
  const caption = narrows
    ? `${stopped ?? ""} however it is turned, and lacks about ${metres(rounded(narrows.lack, 2))}.`
    : "No gap that is wide enough leads to the goal.";
  return { headline: "It cannot fit", caption: caption + advice, tone: "bad" };
}

const BEARINGS = [
  "right",
  "top right",
  "top",
  "top left",
  "left",
  "bottom left",
  "bottom",
  "bottom right",
];

/** A line for each leg. A load has no front, so its legs go by the sides of the plan. */
export function directions({ legs, trace }: Drive): string[] {
  return legs.map(({ leg: { way, distance, turn, end }, text }, index) => {
    if (way !== "carry") return text;
    const from = legs[index - 1]?.leg.end ?? item(trace, 0);
    const eighths = Math.round((Math.atan2(end.y - from.y, end.x - from.x) * 4) / Math.PI);
    const degrees = Math.round(Math.abs(turn));
    const turning =
      degrees > 0 ? `, turning ${turn > 0 ? "anticlockwise" : "clockwise"} ${degrees}°` : "";
    return `carry ${metres(distance)} towards the ${item(BEARINGS, (eighths + 8) % 8)}${turning}, to ${place(end)}`;
  });
}
