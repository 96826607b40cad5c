// Painting a grid and dragging its ends, by pointer and by keyboard.

import { type Brush, FLOOR, groundAt, isPainted, isSingle, painted } from "../model/edits";
import { goalCell, inside, withGoalAt, withStartAt } from "../model/ends";
import { direction } from "../model/keys";
import { tileAt } from "../model/level";
import type { Draft, Puzzle } from "../model/puzzle";
import { contains, indexOf, nearest, stroke } from "../model/raster";
import { type Cell, cellsOf, sameCell, shifted } from "../model/rules";
import { doings } from "../model/stamps";
import { decimal, spot } from "../model/words";
import { edit, puzzle } from "../state/puzzle";
import { brush, gridCamera } from "../state/view";
import type { Handlers, Touch } from "./gestures";

/** An end is drawn at least so wide that it can be grabbed from this many pixels away. */
const GRIP = 7;

/** Puts an end at a cell, or as near to it as the edge allows. */
type Placer = (puzzle: Puzzle, cell: Cell) => Draft;

const placeStart: Placer = (now, cell) => withStartAt(now, inside(now, cell, [now.ends.start]));

const placeGoal: Placer = (now, cell) =>
  withGoalAt(now, now.query.cover ? nearest(now, cell) : inside(now, cell, now.ends.goals));

export const editing: Handlers = {
  cursorAt: (touch) => (grabbed(touch) || !brush.value ? "grab" : ""),

  onPress(touch) {
    const [before, end, gesture] = [puzzle.value, grabbed(touch), {}];
    const paint = toggled(before, touch.cell);
    if (!end && !paint) return null;
    let [last, isDrag] = [touch.cell, false];
    return {
      move({ cell }) {
        if (sameCell(cell, last) || (!end && paint && isSingle(before, paint))) return;
        const [from, by] = [
          last,
          { row: cell.row - touch.cell.row, col: cell.col - touch.cell.col },
        ];
        [last, isDrag] = [cell, true];
        edit((now) => {
          if (!end) return painted(now, stroke(now, from, cell), paint ?? FLOOR);
          // From where the drag began, so that a brush with the edge does not squash the goals.
          const { query, kept } = end.place(before, shifted(end.cell, by));
          return query === now.query ? now : { ...now, query, kept };
        }, gesture);
      },
      lift() {
        if (!isDrag) toggle(touch.cell);
      },
    };
  },

  onKey({ key, shiftKey }) {
    const [cell, way] = [gridCamera.cursor.value, direction(key)];
    if (key === " " || key === "Enter") toggle(cell);
    else if (way && shiftKey) {
      const next = shifted(cell, way);
      edit((now) => painted(now, stroke(now, next, next), groundAt(now, indexOf(now, cell))));
    } else if (key.toLowerCase() === "s") edit((now) => placeStart(now, cell));
    else if (key.toLowerCase() === "g") edit((now) => placeGoal(now, cell));
    else return false;
    return true;
  },
};

export function describeCell(cell: Cell): string {
  const it = groundAt(puzzle.value, indexOf(puzzle.value, cell));
  if (it.kind === "weight") return `${spot(cell)} weighs ${decimal(it.weight)}`;
  if (it.kind === "tile") {
    const [, tile = {}] = tileAt(puzzle.value.level, indexOf(puzzle.value, cell)) ?? [];
    return `${spot(cell)} tile ${it.letter}: ${doings(tile)}`;
  }
  return `${spot(cell)} ${{ floor: "free", wall: "blocked", avoid: "avoided" }[it.kind]}`;
}

function toggle(cell: Cell): void {
  edit((now) => {
    const paint = toggled(now, cell);
    return paint ? painted(now, stroke(now, cell, cell), paint) : now;
  });
}

/** What a press on a cell paints: the brush, or floor where the brush has been. */
function toggled(now: Puzzle, cell: Cell): Brush | null {
  if (!brush.value || !contains(now, cell)) return null;
  return isPainted(now, indexOf(now, cell), brush.value) ? FLOOR : brush.value;
}

function grabbed({ point, cell, side }: Touch): { cell: Cell; place: Placer } | null {
  const now = puzzle.value;
  const { start, goals, cover, anywhere } = now.ends;
  const isNear = (it: Cell): boolean =>
    sameCell(it, cell) ||
    Math.hypot(it.row + 0.5 - point.row, it.col + 0.5 - point.col) * side < GRIP;
  if (cellsOf(now.rules, start).some(isNear)) return { cell: start, place: placeStart };
  const cells = cover.length > 0 ? cover : goals.flatMap((goal) => cellsOf(now.rules, goal));
  return !anywhere && cells.some(isNear) ? { cell: goalCell(now), place: placeGoal } : null;
}
