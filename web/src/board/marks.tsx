// What is drawn over the cells, besides the piece.

import type { JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";

import { item } from "../model/numbers";
import { contains } from "../model/puzzle";
import { needsOf, type Route } from "../model/route";
import { type Cell, cellsOf, type Move, type Placement, samePlacement } from "../model/rules";
import { puzzle } from "../state/puzzle";
import { CellSide } from "./Board";
import { Outline } from "./Piece";
import { crosses, squares, swingArrow, trail } from "./shapes";

/** Cells of fewer pixels have no room for details. */
const DETAILED = 14;
/** More cells or turns than this would be a blur, and slow to draw. */
const MOST_MARKED = 5000;

export function Cells({ cells, look }: { cells: Cell[]; look: string }): JSX.Element {
  const shown = cells.slice(0, MOST_MARKED).filter((cell) => contains(puzzle.value, cell));
  return <path class={`cells ${look}`} d={squares(shown)} />;
}

/** Cells that are in the way. */
export function Obstacles({ cells }: { cells: Cell[] }): JSX.Element {
  return (
    <>
      <Cells cells={cells} look="obstacle" />
      {useContext(CellSide) >= DETAILED && <path class="cross" d={crosses(cells)} />}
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
      {useContext(CellSide) >= DETAILED && (
        <path class="arrow lit" d={swingArrow(rules, move, before)} />
      )}
    </>
  );
}

/** The room that each turn of a route takes. */
export function Turns({ route }: { route: Route }): JSX.Element | null {
  const { rules } = puzzle.value;
  const detailed = useContext(CellSide) >= DETAILED;
  return useMemo(() => {
    if (!detailed) return null;
    const turns = route.moves
      .map((move, index) => ({ move, before: item(route.path, index) }))
      .filter(({ move }) => move.motion.kind === "swing");
    const room = turns.flatMap(({ move, before }) => [
      ...cellsOf(rules, before),
      ...needsOf(move, before),
    ]);
    return (
      <>
        <Cells cells={room} look="turns" />
        <path
          class="arrow"
          d={turns.map(({ move, before }) => swingArrow(rules, move, before)).join("")}
        />
      </>
    );
  }, [route, detailed]);
}

export function RouteLine({ route, look }: { route: Route; look: string }): JSX.Element {
  const { rules } = puzzle.value;
  const dotted = useContext(CellSide) >= 2 * DETAILED && look === "best";
  return useMemo(() => {
    const points = trail(rules, route, dotted);
    return (
      <g class={`route ${look}`}>
        <path d={"M" + points.map(({ row, col }) => `${col} ${row}`).join("L")} />
        {dotted &&
          points.map(({ row, col }, index) => <circle key={index} cx={col} cy={row} r={0.075} />)}
      </g>
    );
  }, [route, dotted, look]);
}

/** The goals, or those of one pose. Where one is `reached`, the others are faint. */
export function Goal({
  reached,
  pose,
}: {
  reached?: Placement | null;
  pose?: number;
}): JSX.Element {
  const { goals, cover } = puzzle.value.ends;
  if (cover) {
    return (
      <g class="target" transform={`translate(${cover.col + 0.5} ${cover.row + 0.5})`}>
        <circle r={0.34} />
        <circle r={0.16} />
      </g>
    );
  }
  const shown = goals.filter((goal) => pose === undefined || goal.pose === pose);
  const chosen = shown.find((goal) => reached && samePlacement(goal, reached)) ?? shown[0];
  return (
    <>
      {shown.map((goal, index) => (
        <Outline key={index} at={goal} look={goal === chosen ? "goal" : "goal other"} />
      ))}
    </>
  );
}
