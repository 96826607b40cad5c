// Edit the puzzle, and watch its route.

import type { JSX } from "preact";

import { Board } from "../board/Board";
import { editing } from "../board/editing";
import { Goal, Needs, Obstacles, RouteLine, Turns } from "../board/marks";
import { MovingPiece, Outline, Piece } from "../board/Piece";
import { terrain } from "../board/tiles";
import { Button } from "../controls/Button";
import { MoveList } from "../controls/MoveList";
import { Transport } from "../controls/Transport";
import { painted } from "../model/edits";
import { endOf, type Explanation } from "../model/route";
import { type Cell, countsMoves, type Move, type Rules } from "../model/rules";
import { capital, count, decimal, price, spot } from "../model/words";
import { edit, puzzle } from "../state/puzzle";
import { explanation, playhead, repairedRoute, route, solution, solving } from "../state/solution";
import { History, Legend, Stage } from "./Stage";

/** A longer repair is only counted. */
const LISTED = 12;

export function SolveStage(): JSX.Element {
  const found = explanation.value;
  const [headline, caption] = summary(puzzle.value.rules, found, solution.value?.error);
  return (
    <Stage
      headline={headline}
      caption={caption}
      tone={solution.value && !found?.route ? "bad" : undefined}
      busy={solving.value}
      hushed={playhead.playing.value}
      tools={<History />}
      controls={
        found?.repair ? (
          <Repair cells={found.repair} />
        ) : (
          <Transport playhead={playhead} noun="move" />
        )
      }
      help={
        <>
          <span>Draw on the grid to add or erase walls. Drag the piece or its goal.</span>
          <span class="keys">
            On the grid: arrows move, <kbd>Space</kbd> paints, <kbd>S</kbd> and <kbd>G</kbd> place
            the start and the goal.
          </span>
        </>
      }
    >
      <SolveBoard />
    </Stage>
  );
}

function SolveBoard(): JSX.Element {
  const [now, found, best] = [puzzle.value, explanation.value, route.value];
  const shown = best ?? repairedRoute.value;
  return (
    <Board label="Grid" tiles={terrain(now, found?.reach)} {...editing}>
      <g class="answer">{best && <Turns route={best} />}</g>
      {best && <CurrentNeeds />}
      <Goal reached={shown && endOf(shown)} />
      <g class="answer">
        {found?.nearest && <Outline at={found.nearest} look="nearest" />}
        {found && !best && <Obstacles cells={found.repair ?? (found.cell ? [found.cell] : [])} />}
        {shown && <RouteLine route={shown} look={best ? "best" : "repaired"} />}
      </g>
      {best && playhead.step.value > 0 ? (
        <>
          <Outline at={now.ends.start} look="start" />
          <MovingPiece route={best} playhead={playhead} />
        </>
      ) : (
        <Piece at={now.ends.start} />
      )}
    </Board>
  );
}

function CurrentNeeds(): JSX.Element | null {
  const index = playhead.step.value - 1;
  const [move, before] = [route.value?.moves[index], route.value?.path[index]];
  return move && before && move.motion.kind === "swing" ? (
    <Needs move={move} before={before} />
  ) : null;
}

function Repair({ cells }: { cells: Cell[] }): JSX.Element {
  const repair = (): void => {
    edit((now) => painted(now, cells, false));
    // This button is about to go.
    document.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
  };
  return (
    <Button kind="primary" disabled={solving.value} onClick={repair}>
      Repair: free {count(cells.length, "cell")}
    </Button>
  );
}

function summary(rules: Rules, found?: Explanation, error?: string): [string, string] {
  if (error) return ["Not solved", `${capital(error)}.`];
  if (!found) return ["Solving…", ""];
  if (!found.route) return ["No route", `${capital(found.reason ?? "")}.`];
  const { cost, steps } = found.route;
  const move = route.value?.moves[playhead.step.value - 1];
  const usual = countsMoves(rules)
    ? "No route is shorter."
    : `In ${count(steps.length, "move")}. No route is cheaper.`;
  return [
    countsMoves(rules) ? count(cost, "move") : `Cost ${decimal(cost)}`,
    move ? `Move ${decimal(playhead.step.value)}: ${told(move)}` : usual,
  ];
}

function told({ name, motion }: Move): string {
  return motion.kind === "swing" ? `${name}. The turn needs every lit cell free.` : `${name}.`;
}

export function SolveCard(): JSX.Element {
  const [found, best] = [explanation.value, route.value];
  const avoided = puzzle.value.avoid.map(({ pose }) => pose).join(" or ");
  const legend: [string, string][] = [
    ["piece", "start"],
    ["goal", "goal"],
  ];
  if (best?.moves.some(({ motion }) => motion.kind === "swing"))
    legend.push(["turn", "room for a turn"]);
  if (found?.nearest) legend.push(["reach", "reachable"], ["nearest", "nearest"]);
  if (found?.repair) legend.push(["repair", "repair"]);
  if (avoided) legend.push(["avoid", `avoided when ${avoided}`]);
  return (
    <section class="card steady">
      <h2>{found && !best ? "Why not" : "Route"}</h2>
      {best && (
        <>
          <MoveList
            moves={best.moves}
            step={playhead.step.value}
            onPick={(step) => playhead.glide(step)}
          />
          <p class="muted tally">
            {found?.breakdown.map((tally) => `${decimal(tally.count)} × ${tally.name}`).join(", ")}
            {best.moves.length === 0 && "The piece starts at its goal."}
          </p>
        </>
      )}
      {found && !best && <WhyNot found={found} />}
      <Legend entries={legend} />
    </section>
  );
}

function WhyNot({ found: { placements, repair, repaired } }: { found: Explanation }): JSX.Element {
  const listed = repair && repair.length <= LISTED ? ` (${repair.map(spot).join("; ")})` : "";
  return (
    <p class="why" tabIndex={0}>
      {placements ? `The piece can reach ${count(placements, "placement")}, and no goal. ` : ""}
      {repair && repaired
        ? `Freeing ${count(repair.length, "blocked cell")}${listed} opens a route with ${price(puzzle.value.rules, repaired.cost)}.`
        : "No repair can help: there would be no route even with every cell free."}
    </p>
  );
}
