// Move the piece yourself.

import { computed } from "@preact/signals";
import type { JSX } from "preact";

import { Board } from "../board/Board";
import { Goal, Needs, Obstacles, RouteLine } from "../board/marks";
import { MovingPiece, Outline } from "../board/Piece";
import { ground } from "../board/painters";
import { Button } from "../controls/Button";
import { CopyMoves, MoveList } from "../controls/MoveList";
import { keyCap } from "../model/keys";
import { countsMoves } from "../model/puzzle";
import { endOf, isMade, momentOf, type Route, routeOf, type Way } from "../model/route";
import { poseOf } from "../model/rules";
import { count, decimal, price, spot, task } from "../model/words";
import {
  choices,
  game,
  hint,
  make,
  played,
  playhead,
  restart,
  takeBack,
  waiting,
} from "../state/game";
import { puzzle } from "../state/puzzle";
import { explanation, route } from "../state/solution";
import { gridCamera, isAnswerHidden, riddle } from "../state/view";
import { Legend, Stage } from "./Stage";

/** The tiles as the moves before the playhead have left them. */
const tiles = computed(() => momentOf(played.value, playhead.at.value).tiles);

/** The cheapest route, unless that is for the player to find. */
const answer = computed(() => (isAnswerHidden.value ? null : route.value));

export function PlayStage(): JSX.Element {
  const [{ remark }, { steps }] = [game.value, game.value.way];
  const won = remark?.kind === "finished" && remark.check.verdict === "optimal";
  return (
    <Stage
      task={task(puzzle.value)}
      headline={headline()}
      caption={caption()}
      tone={won ? "good" : undefined}
      busy={waiting.value}
      tools={
        <>
          <Button icon="bulb" disabled={remark?.kind === "finished"} onClick={hint}>
            Hint
          </Button>
          <Button icon="undo" label="Take back" disabled={steps.length === 0} onClick={takeBack} />
          <Button icon="restart" label="Restart" disabled={steps.length === 0} onClick={restart} />
        </>
      }
      controls={<Pad />}
      help={
        <>
          <span>A dashed move cannot be made from here: try it to see why.</span>{" "}
          <span class="keys">
            <kbd>H</kbd> gives a hint, and <kbd>Backspace</kbd> takes a move back.
          </span>
        </>
      }
    >
      <PlayBoard />
    </Stage>
  );
}

function PlayBoard(): JSX.Element {
  const [{ remark }, mine, best] = [game.value, played.value, answer.value];
  const longer = remark?.kind === "finished" && remark.check.verdict === "longer";
  const advised = remark?.kind === "hint" ? advice(remark.rest) : null;
  const tried = remark?.kind === "illegal" ? remark.move : advised?.moves[0];
  return (
    <Board label="Game" camera={gridCamera} painter={ground(puzzle.value, { tiles: tiles.value })}>
      {tried && <Needs move={tried} before={endOf(mine)} />}
      {remark?.kind === "illegal" && <Obstacles cells={[remark.refused.obstacle]} />}
      <Goal reached={remark?.kind === "finished" ? endOf(mine) : best && endOf(best)} />
      {advised && <Outline at={endOf(advised)} look="nearest" />}
      <RouteLine route={mine} look="best" />
      {longer && best && <RouteLine route={best} look="optimum" />}
      <MovingPiece route={mine} playhead={playhead} />
    </Board>
  );
}

function Pad(): JSX.Element {
  const { next, remark } = game.value;
  const allowed = next?.filter(isMade).map((it) => puzzle.value.rules.moves[it.step]);
  const advised = remark?.kind === "hint" ? advice(remark.rest)?.moves[0] : undefined;
  return (
    <div class="pad" role="group" aria-label="Moves to make">
      {choices.value.map(({ move, keys }, index) => (
        <button
          // By place, so that the focus stays when a turn brings another pose's moves.
          key={index}
          class={`button ${allowed?.includes(move) ? "" : "illegal"} ${move === advised ? "advised" : ""}`}
          data-key={keys[0]}
          aria-keyshortcuts={keys.join(" ") || undefined}
          onClick={() => make(move.name)}
        >
          {keys[0] && <kbd aria-hidden="true">{keyCap(keys[0])}</kbd>}
          {move.name}
        </button>
      ))}
    </div>
  );
}

/** The first move of the rest of a route. */
function advice(rest: Way | null): Route | null {
  const first = rest && { steps: rest.steps.slice(0, 1), hops: rest.hops?.slice(0, 1) ?? null };
  return first && routeOf(puzzle.value.rules, endOf(played.value), first);
}

function headline(): string {
  const [{ remark }, { moves }] = [game.value, played.value];
  if (remark?.kind === "finished")
    return remark.check.verdict === "optimal" ? "Optimal!" : "Finished";
  return moves.length === 0 ? "Your move" : count(moves.length, "move");
}

function caption(): string {
  const [{ remark, way, next }, now, end] = [game.value, puzzle.value, endOf(played.value)];
  const { steps } = way;
  const { name: pose } = poseOf(now.rules, end);
  const hopeless = explanation.value?.route === null;
  switch (remark?.kind) {
    case "unknown":
      return `The piece has no move ${remark.name} when ${pose}.`;
    case "illegal":
      return `The move ${remark.move.name} ${remark.refused.why.replaceAll("`", "")}.`;
    case "hint":
      if (hopeless) {
        const help = explanation.value?.repair
          ? "Solve shows a repair."
          : now.level
            ? "Solve says why."
            : "No repair can help.";
        return `This puzzle has no route. ${help}`;
      }
      if (!remark.rest) return "No route goes on from here. Take a move back.";
      return (
        `Try ${advice(remark.rest)?.moves[0]?.name ?? ""}.` +
        (isAnswerHidden.value
          ? ""
          : ` You can finish with ${price(now, remark.rest.cost)} from here.`)
      );
    case "finished": {
      const { cost, optimum, verdict } = remark.check;
      const excess = `${decimal(cost - (optimum ?? 0))} more than the optimum`;
      return `You did it with ${price(now, cost)}, ${verdict === "optimal" ? "and no route does better" : excess}.`;
    }
    case undefined:
      if (next && !next.some(isMade)) {
        if (steps.length > 0) return "No move is legal from here. Take a move back.";
        return "No move is legal from the start. Change the puzzle in Solve.";
      }
      if (steps.length > 0) return `The piece is at ${spot(end)}, ${pose}.`;
      return hopeless
        ? "This puzzle has no route, but you may try."
        : "Make a move with the buttons below.";
  }
}

export function PlayCard(): JSX.Element {
  const [{ hints, remark, way }, { moves }] = [game.value, played.value];
  const optimum = explanation.value?.route?.cost;
  const isHidden = isAnswerHidden.value && remark?.kind !== "finished";
  const scores = [
    [countsMoves(puzzle.value) ? "Your moves" : "Your cost", decimal(way.cost)],
    ["Optimum", isHidden ? "?" : optimum === undefined ? "–" : decimal(optimum)],
    ["Hints", decimal(hints)],
  ];
  return (
    <section class="card steady">
      <h2>Your game</h2>
      <CopyMoves moves={moves} />
      <dl class="scores">
        {scores.map(([name, score]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{score}</dd>
          </div>
        ))}
      </dl>
      {moves.length > 0 && <MoveList moves={moves} step={moves.length} />}
      {isAnswerHidden.value && (
        <p class="links">
          <button onClick={() => (riddle.value = null)}>Show the answer</button>
        </p>
      )}
      {remark?.kind === "finished" && remark.check.verdict === "longer" && answer.value && (
        <Legend
          entries={[
            ["piece", "your route"],
            ["nearest", "a cheapest route"],
          ]}
        />
      )}
    </section>
  );
}
