// Edit the puzzle, and watch its route.

import { computed } from "@preact/signals";
import type { JSX } from "preact";

import { Board } from "../board/Board";
import { describeCell, editing } from "../board/editing";
import { Goal, hasPlainFloor, Needs, Obstacles, RouteLine, Turns } from "../board/marks";
import { MovingPiece, Outline, Piece } from "../board/Piece";
import { ground } from "../board/painters";
import { Brushes } from "../controls/Brushes";
import { Button } from "../controls/Button";
import { CopyMoves, MoveList } from "../controls/MoveList";
import { Palette } from "../controls/Palette";
import { Transport } from "../controls/Transport";
import { FLOOR, painted } from "../model/edits";
import { countsMoves, hasWeights, type Puzzle } from "../model/puzzle";
import { indexOf } from "../model/raster";
import { endOf, type Explanation, momentOf } from "../model/route";
import type { Cell, Move } from "../model/rules";
import { capital, count, decimal, price, routes, spot, task } from "../model/words";
import { edit, puzzle } from "../state/puzzle";
import {
  explanation,
  overdue,
  playhead,
  remark,
  repairedRoute,
  route,
  solution,
  solving,
} from "../state/solution";
import { gridCamera } from "../state/view";
import { Legend, Stage, UndoRedo } from "./Stage";

/** A longer repair is only counted. */
const LISTED = 12;

/** The tiles as the moves before the playhead have left them. */
const tiles = computed(() =>
  route.value ? momentOf(route.value, playhead.at.value).tiles : undefined,
);

export function SolveStage(): JSX.Element {
  const found = explanation.value;
  const [headline, caption] = overdue.value
    ? ["Solving…", ""]
    : summary(puzzle.value, found, solution.value?.error);
  return (
    <Stage
      task={task(puzzle.value)}
      headline={headline}
      caption={caption}
      tone={solution.value && !overdue.value && !found?.route ? "bad" : undefined}
      busy={solving.value}
      hushed={playhead.playing.value}
      tools={<UndoRedo />}
      brushes={<Brushes />}
      beside={<Palette />}
      controls={
        found?.repair ? (
          <Repair cells={found.repair} />
        ) : (
          <Transport playhead={playhead} noun="move" />
        )
      }
      help={
        <>
          <span>Draw, drag the ends, and scroll or pinch to zoom.</span>{" "}
          <span class="keys">
            Keys: arrows, <kbd>Space</kbd> paints, <kbd>S</kbd> start, <kbd>G</kbd> goal,{" "}
            <kbd>+</kbd> <kbd>-</kbd> zoom.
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
    <Board
      label="Grid"
      camera={gridCamera}
      painter={ground(now, { reach: found?.reach, tiles: tiles.value })}
      describe={describeCell}
      {...editing}
    >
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
    edit((now) =>
      painted(
        now,
        cells.map((cell) => indexOf(now, cell)),
        FLOOR,
      ),
    );
    // This button is about to go.
    document.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
  };
  return (
    <Button kind="primary" disabled={solving.value} onClick={repair}>
      Repair: free {count(cells.length, "cell")}
    </Button>
  );
}

function summary(now: Puzzle, found?: Explanation, error?: string): [string, string] {
  if (error) return ["Not solved", `${capital(error)}.`];
  if (!found) return ["Solving…", ""];
  if (!found.route)
    return [
      "No route",
      found.causes[0]?.message.replaceAll("`", "") ?? `${capital(found.reason ?? "")}.`,
    ];
  const { cost, steps } = found.route;
  const move = route.value?.moves[playhead.step.value - 1];
  const least = countsMoves(now) ? "shortest" : "cheapest";
  const { value: digits, error: uncounted } = remark.value ?? {};
  const usual = [
    countsMoves(now)
      ? "No route is shorter."
      : `In ${count(steps.length, "move")}. No route is cheaper.`,
    digits &&
      (digits === "1"
        ? `It is the only ${least} one.`
        : `It is one of ${routes(digits)} ${least} routes.`),
    uncounted && `${capital(uncounted.replace(/;.*/s, ""))}.`,
  ]
    .join(" ")
    .trim();
  return [
    countsMoves(now) ? count(cost, "move") : `Cost ${decimal(cost)}`,
    move ? `Move ${decimal(playhead.step.value)}: ${told(move)}` : usual,
  ];
}

function told({ name, motion }: Move): string {
  return motion.kind === "swing" ? `${name}. The turn needs every lit cell free.` : `${name}.`;
}

export function SolveCard(): JSX.Element {
  const [found, best] = [explanation.value, route.value];
  const avoided = puzzle.value.avoid.map(({ name }) => name).join(" or ");
  const legend: [string, string][] = [
    ["piece", "start"],
    ["goal", "goal"],
  ];
  if (hasPlainFloor(puzzle.value) && best?.moves.some(({ motion }) => motion.kind === "swing"))
    legend.push(["turn", "room for a turn"]);
  if (found?.nearest) legend.push(["reach", "reachable"], ["nearest", "nearest"]);
  if (found?.repair) legend.push(["repair", "repair"]);
  if (hasWeights(puzzle.value)) legend.push(["weight", "weight"]);
  if (avoided) legend.push(["avoid", `avoided when ${avoided}`]);
  return (
    <section class="card steady">
      <h2>{found && !best ? "Why not" : "Route"}</h2>
      {best && <CopyMoves moves={best.moves} />}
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

function WhyNot({
  found: { placements, causes, repair, repaired },
}: {
  found: Explanation;
}): JSX.Element {
  const listed = repair && repair.length <= LISTED ? ` (${repair.map(spot).join("; ")})` : "";
  return (
    <p class="why" tabIndex={0}>
      {placements ? `The piece can reach ${count(placements, "placement")}, and no goal. ` : ""}
      {causes.map(({ message }) => `${message.replaceAll("`", "")} `)}
      {remark.value?.value ? `${remark.value.value} ` : ""}
      {repair && repaired
        ? `Freeing ${count(repair.length, "blocked cell")}${listed} opens a route with ${price(puzzle.value, repaired.cost)}.`
        : // Where tiles act, only some repairs are tried.
          !puzzle.value.level &&
          "No repair can help: there would be no route even with every cell free."}
    </p>
  );
}
