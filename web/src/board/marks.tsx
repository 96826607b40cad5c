// What is drawn over the cells, besides the piece.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { tileAt } from "../model/level";
import { item } from "../model/numbers";
import { hasWeights, type Puzzle } from "../model/puzzle";
import { contains } from "../model/raster";
import { needsOf, type Route } from "../model/route";
import { type Cell, cellsOf, type Move, type Placement, samePlacement } from "../model/rules";
import type { Frame } from "../state/camera";
import { puzzle } from "../state/puzzle";
import { useFrame } from "./Board";
import { Outline } from "./Piece";
import { crosses, landmarks, squares, stretches, swingArrow } from "./shapes";

/** Cells of fewer pixels have no room for details. */
const DETAILED = 14;
/** More cells than this would be a blur, and slow to draw. */
const MOST_MARKED = 5000;

/** Whether a cell is in view, or within so many cells of it. */
const isSeen = ({ top, left, rows, cols }: Frame, { row, col }: Cell, margin = 1): boolean =>
  row >= top - margin &&
  col >= left - margin &&
  row < top + rows + margin &&
  col < left + cols + margin;

function useSeen(cells: Cell[]): Cell[] {
  const [frame, now] = [useFrame(), puzzle.value];
  return cells.filter((cell) => isSeen(frame, cell) && contains(now, cell)).slice(0, MOST_MARKED);
}

export function Cells({ cells, look }: { cells: Cell[]; look: string }): JSX.Element {
  return <path class={`cells ${look}`} d={squares(useSeen(cells))} />;
}

/** Cells that are in the way. */
export function Obstacles({ cells }: { cells: Cell[] }): JSX.Element {
  const seen = useSeen(cells);
  return (
    <>
      <Cells cells={seen} look="obstacle" />
      {useFrame().side >= DETAILED && <path class="cross" d={crosses(seen)} />}
    </>
  );
}

/** The cells that a move needs free. */
export function Needs({ move, before }: { move: Move; before: Placement }): JSX.Element {
  const { rules } = puzzle.value;
  const under = move.motion.kind === "swing" ? cellsOf(rules, before) : [];
  return (
    <>
      <Cells cells={[...under, ...needsOf(move, before)]} look="lit" />
      {useFrame().side >= DETAILED && (
        <path class="arrow lit" d={swingArrow(rules, move, before)} />
      )}
    </>
  );
}

export const hasPlainFloor = (it: Puzzle): boolean => !it.level && !hasWeights(it);

/** Each turn of a route, with the room that it takes unless that would hide weights or tiles. */
export function Turns({ route }: { route: Route }): JSX.Element | null {
  const [{ rules }, frame, isPlain] = [puzzle.value, useFrame(), hasPlainFloor(puzzle.value)];
  return useMemo(() => {
    if (frame.side < DETAILED) return null;
    const reach = Math.max(...rules.poses.map(({ rows, cols }) => rows + cols));
    const turns: { move: Move; before: Placement }[] = [];
    route.moves.forEach((move, index) => {
      const before = item(route.path, index);
      if (move.motion.kind === "swing" && isSeen(frame, before, reach))
        turns.push({ move, before });
    });
    const room = turns.flatMap(({ move, before }) => [
      ...cellsOf(rules, before),
      ...needsOf(move, before),
    ]);
    return (
      <>
        {isPlain && <Cells cells={room} look="turns" />}
        <path
          class="arrow"
          d={turns.map(({ move, before }) => swingArrow(rules, move, before)).join("")}
        />
      </>
    );
  }, [route, frame, isPlain]);
}

export function RouteLine({ route, look }: { route: Route; look: string }): JSX.Element {
  const [{ rules, level, cols }, frame] = [puzzle.value, useFrame()];
  const dotted = frame.side >= 2 * DETAILED && look === "best";
  const [line, jumps] = useMemo(() => {
    const parts = stretches(route).map((it) => landmarks(rules, it));
    const through = (points: Cell[]): string =>
      "M" + points.map(({ row, col }) => `${col} ${row}`).join("L");
    const gaps = parts.slice(1).map((it, index) => [...item(parts, index).slice(-1), item(it, 0)]);
    return [parts.map(through).join(""), gaps.map(through).join("")];
  }, [route]);
  const rests = useMemo(() => {
    // A dot would hide a tile's icon.
    const isBare = ({ row, col }: Cell): boolean =>
      !tileAt(level, Math.floor(row) * cols + Math.floor(col));
    return dotted ? landmarks(rules, route.path).filter(isBare) : [];
  }, [route, dotted]);
  const dots = useMemo(() => rests.filter((it) => isSeen(frame, it)), [rests, frame]);
  return (
    <g class={`route ${look}`}>
      <path d={line} />
      {jumps && <path class="jump" d={jumps} />}
      {dots.map(({ row, col }, index) => (
        <circle key={index} cx={col} cy={row} r={0.075} />
      ))}
    </g>
  );
}

/** The goals. Where one is `reached`, the others are faint. */
export function Goal({ reached }: { reached: Placement | null }): JSX.Element | null {
  const { goals, cover, anywhere } = puzzle.value.ends;
  const targets = useSeen(cover);
  if (anywhere) return null;
  const chosen = goals.find((goal) => reached && samePlacement(goal, reached)) ?? goals[0];
  return (
    <>
      {targets.map(({ row, col }, index) => (
        <g key={index} class="target" transform={`translate(${col + 0.5} ${row + 0.5})`}>
          <circle r={0.34} />
          <circle r={0.16} />
        </g>
      ))}
      {cover.length === 0 &&
        goals.map((goal, index) => (
          <Outline key={index} at={goal} look={goal === chosen ? "goal" : "goal other"} />
        ))}
    </>
  );
}
