// A trip across a floor plan, on cells that suit it.

import { optionsJson } from "../../lib/boundary";
import { consume, guarded } from "../../lib/module";
import type { Options } from "../../lib/types";
import { Puzzle } from "../../lib/wasm/pivotpath";
import type { Drive, Journey } from "../model/journey";
import { patches } from "../model/morphology";
import { clamp } from "../model/numbers";
import { driven, outlineOf, parseCart, placeOf, type Plan } from "../model/plan";
import { indexOf } from "../model/raster";
import { DOUBTS, looked, tableOf, THICK_WALLS, TOO_LIGHT, WALLS, WAS_WIPED } from "../model/walls";
import { mapOf, MAX_MEMORY } from "./ask";
import { crossings } from "./crossings";

/** In metres: the cells that are tried first in a home, and the finest that a plan is true to. */
const [USUAL, FINEST] = [0.025, 0.01];
/** The most cells along a plan at first, and along a vehicle ever. */
const [ALONG_PLAN, ALONG_VEHICLE] = [800, 360];
/** Shares of the library's effort: for a route, and for one that only has more room or gives advice. */
const EFFORT = { first: 0.5, later: 0.25 };

/** In metres: the room that makes a route a near miss, and more than which nobody need wait for. */
const [TIGHT, AMPLE] = [0.03, 0.2];

type Answer = Pick<Journey, "route" | "reason" | "narrows" | "obstacle" | "cell" | "options">;

/** The sides of the cells to try, in metres, from the coarsest. Each is a whole number of pixels. */
export function cellsFor({ rows, cols, resolution, vehicle }: Plan): number[] {
  const corners = outlineOf(vehicle);
  const [length = 0, width = 0] = ([0, 1] as const).map((axis) => {
    const along = corners.map((corner) => corner[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  const span = Math.hypot(length, width) + 2 * (Number(vehicle.margin) || 0);
  const least = Math.max(
    1,
    Math.floor(FINEST / resolution),
    Math.ceil(span / ALONG_VEHICLE / resolution),
  );
  const wanted = Math.max(USUAL, (Math.max(rows, cols) * resolution) / ALONG_PLAN);
  const most = Math.max(least, Math.round(Math.min(wanted, length / 4, width / 4) / resolution));
  const middle = most > 4 * least ? [Math.round(Math.sqrt(most * least))] : [];
  const pixels = [most, ...middle, least].map((it) => clamp(it, 1, Math.min(rows, cols)));
  return [...new Set(pixels)].map((it) => Number((it * resolution).toPrecision(12)));
}

/**
 * The answer on the cells of this rung, or null if those of the next must be asked. A cell is blocked
 * if any of its pixels is, so a route on coarse cells is a route. That there is none holds for the
 * pixels only if much is lacking.
 */
export function journey(plan: Plan, rung: number): Journey | null {
  const { headings, cell = plan.resolution, effort = 1 } = plan.searching ?? {};
  if (headings !== undefined && rung === 0) {
    const onLattice = answer(plan, { headings, cell, margin: plan.vehicle.margin });
    if (onLattice.route) return { ...judged(plan, onLattice, false), isRoomiest: true };
  }
  const cells = cellsFor(plan);
  const found = answer(plan, { cell: cells[rung], effort: EFFORT.first * effort });
  const isClear = found.narrows ? !isNear(plan, found) : found.reason === "not-found";
  return found.route || isClear || rung === cells.length - 1 ? judged(plan, found, rung > 0) : null;
}

/** Two cells are the library's near miss, and cells of several pixels hide two more. */
const isNear = ({ resolution }: Plan, { narrows, cell }: Answer): boolean =>
  narrows !== null && narrows.lack < (cell > resolution * 1.5 ? 3.5 : 1.5) * cell;

function judged(plan: Plan, found: Answer, isTight: boolean): Journey {
  const { route, reason, narrows } = found;
  const crossed = (doubt: number): Journey["wiped"] =>
    route
      ? crossings(
          plan,
          route,
          tableOf((flags) => DOUBTS[flags] === doubt),
        )
      : [];
  return {
    ...found,
    nearMiss: route ? isTight : isNear(plan, found),
    wiped: crossed(WAS_WIPED),
    faint: crossed(TOO_LIGHT),
    reach: reason === "no-route" && !narrows ? joinedToStart(plan) : undefined,
  };
}

function joinedToStart(plan: Plan): Uint8Array {
  const { row, col } = placeOf(plan, plan.from);
  const start = indexOf(plan, { row: Math.floor(row), col: Math.floor(col) });
  const reach = new Uint8Array(plan.cells.length);
  for (const { indices } of patches(
    looked(
      plan.cells,
      tableOf((it) => !WALLS[it]),
    ),
    plan,
    false,
  )) {
    if (indices.includes(start)) for (const index of indices) reach[index] = 1;
  }
  return reach;
}

/** The route with the most room, since only its tightest spot tells. It takes several solves. */
export function roomiest(plan: Plan, cell: number): Partial<Journey> {
  const ample = { cell, effort: EFFORT.later / 8, margin: AMPLE };
  if (askPlan(plan, ample, (it) => it.cost()) !== undefined) {
    const found = answer(plan, { ...ample, effort: EFFORT.later });
    if (found.route) return judged(plan, found, false);
  }
  const isTight = ({ route, cell }: Answer): boolean =>
    (route?.tightest?.distance ?? 0) < Math.max(cell, TIGHT);
  const on = (cell: number): Answer => answer(plan, { cell, effort: EFFORT.later, margin: "max" });
  // Coarse cells take up to one of themselves from the room on each side.
  const [coarse, finest = cell] = [on(cell), cellsFor(plan).at(-1)];
  const fine = isTight(coarse) && finest < cell ? on(finest) : coarse;
  const found = fine.route ? fine : coarse;
  return found.route ? { ...judged(plan, found, isTight(found)), isRoomiest: true } : {};
}

/** What would let it through. */
export function planAdvice(plan: Plan, { reason }: Pick<Journey, "reason">): Partial<Journey> {
  const options = { cell: cellsFor(plan)[0], effort: EFFORT.later };
  const isThin = tableOf((flags) => WALLS[flags] !== THICK_WALLS[flags]);
  const hasLines = plan.cells.some((flags) => isThin[flags]);
  const route: Drive | null = hasLines ? answer(plan, options, THICK_WALLS).route : null;
  const mayHelp = reason === "not-found" || Number(plan.vehicle.margin) > 0;
  const remedies = mayHelp ? askPlan(plan, options, (it) => it.remedies()) : "[]";
  return {
    lines: route ? crossings(plan, route, isThin) : [],
    remedies: (JSON.parse(remedies) as [string, string][]).filter(
      (it): it is ["drive" | "margin", string] => it[0] === "drive" || it[0] === "margin",
    ),
  };
}

/** The picture of an answer, from the options that it was found with. */
export const planSvg = (plan: Plan, options: Options): string =>
  askPlan(plan, options, (it) => it.svg(true));

function answer(plan: Plan, options: Options, walls = WALLS): Answer {
  const found = JSON.parse(askPlan(plan, options, (it) => it.journey(), walls)) as Answer;
  return { ...found, cell: options.cell ?? plan.resolution, options };
}

function askPlan<T>(plan: Plan, options: Options, question: (it: Puzzle) => T, walls = WALLS): T {
  const { resolution, from, to } = plan;
  const { shape, cart, drive, turnRadius, reverseCost, margin } = driven(plan.vehicle);
  const json = optionsJson({
    ...(shape === "cart" ? { cart: parseCart(cart) } : { footprint: outlineOf(plan.vehicle) }),
    ...{ resolution, from, to, drive, turnRadius, reverseCost },
    margin: margin === "max" ? undefined : margin,
    ...options,
    maxMemory: MAX_MEMORY,
  });
  return guarded(() =>
    consume(mapOf({ ...plan, cells: looked(plan.cells, walls) }), (map) =>
      consume(new Puzzle(map, json), question),
    ),
  );
}
