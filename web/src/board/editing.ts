// Painting and dragging, by pointer and by keyboard.

import { goalCell, painted, stroke, withGoalAt, withStart } from "../model/edits";
import { direction } from "../model/keys";
import { type Draft, isBlocked, type Puzzle } from "../model/puzzle";
import { type Cell, cellsOf, sameCell, shifted } from "../model/rules";
import { edit, puzzle } from "../state/puzzle";
import { cursor } from "../state/view";
import type { Handlers, Touch } from "./Board";

/** An end can be grabbed from this many pixels away, however small the cells are. */
const GRIP = 10;

/** Puts an end at a cell. */
type Placer = (puzzle: Puzzle, cell: Cell) => Draft;

const placeStart: Placer = (now, cell) => withStart(now, { ...cell, pose: now.ends.start.pose });

export const editing: Handlers = {
  canGrab: (touch) => grabbed(touch) !== null,

  onPress(touch) {
    const [before, end, gesture] = [puzzle.value, grabbed(touch), {}];
    const blocked = !isBlocked(before, touch.cell);
    let last = touch.cell;
    if (!end) edit((now) => painted(now, [touch.cell], blocked), gesture);
    return (cell) => {
      if (sameCell(cell, last)) return;
      const by = { row: cell.row - touch.cell.row, col: cell.col - touch.cell.col };
      const cells = stroke(last, cell);
      last = cell;
      edit((now) => {
        if (!end) return painted(now, cells, blocked);
        // From where the drag began, so that a brush with the edge does not squash the goals.
        const { query } = end.place(before, shifted(end.cell, by));
        return query === now.query ? now : { ...now, query };
      }, gesture);
    };
  },

  onKey({ key, shiftKey }) {
    const [cell, way] = [cursor.value, direction(key)];
    if (key === " " || key === "Enter") edit((now) => painted(now, [cell], !isBlocked(now, cell)));
    else if (way && shiftKey)
      edit((now) => painted(now, [shifted(cell, way)], isBlocked(now, cell)));
    else if (key.toLowerCase() === "s") edit((now) => placeStart(now, cell));
    else if (key.toLowerCase() === "g") edit((now) => withGoalAt(now, cell));
    else return false;
    return true;
  },
};

function grabbed({ point, cell, side }: Touch): { cell: Cell; place: Placer } | null {
  const now = puzzle.value;
  const { start, goals, cover } = now.ends;
  const isNear = (it: Cell): boolean =>
    sameCell(it, cell) ||
    Math.hypot(it.row + 0.5 - point.row, it.col + 0.5 - point.col) * side < GRIP;
  if (cellsOf(now.rules, start).some(isNear)) return { cell: start, place: placeStart };
  const cells = cover ? [cover] : goals.flatMap((goal) => cellsOf(now.rules, goal));
  return cells.some(isNear) ? { cell: goalCell(now), place: withGoalAt } : null;
}
