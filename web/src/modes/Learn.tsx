// Breadth-first search, a state at a time: its code, its queue, and one grid for each pose.

import type { JSX } from "preact";

import { Board } from "../board/Board";
import { Cells, Obstacles } from "../board/marks";
import { spread } from "../board/tiles";
import { Button } from "../controls/Button";
import { Transport } from "../controls/Transport";
import { item } from "../model/numbers";
import { countsMoves, isBlocked } from "../model/puzzle";
import { contains } from "../model/raster";
import type { Attempt } from "../model/route";
import { type Cell, cellsOf, moved, type Placement, poseOf, shifted } from "../model/rules";
import type { Outcome, Snapshot } from "../model/search";
import { capital, count, decimal, price, spot, state, task } from "../model/words";
import { puzzle } from "../state/puzzle";
import { lesson, playhead, search, searching } from "../state/search";
import { gridCamera } from "../state/view";
import { Legend, Stage, UndoRedo } from "./Stage";

/** The entries of the queue that are listed. */
const LISTED = 8;

interface Lesson {
  snapshot: Snapshot;
  attempts: Attempt[];
}

export function LearnStage(): JSX.Element {
  const [shown, error] = [lesson.value, search.value?.error];
  const [headline, caption] = shown
    ? [`Step ${decimal(shown.snapshot.step)}`, narrate(shown)]
    : error
      ? ["Too large", `${capital(error)}.`]
      : ["Searching…", ""];
  const { poses } = puzzle.value.rules;
  return (
    <Stage
      task={task(puzzle.value)}
      headline={headline}
      caption={caption}
      busy={searching.value}
      hushed={playhead.playing.value}
      tools={<UndoRedo />}
      controls={
        <Transport playhead={playhead} noun="step">
          <Button
            icon="skip"
            label="Next cost"
            disabled={playhead.step.value === playhead.length.value}
            onClick={() => playhead.seek(shown?.snapshot.nextCost() ?? 0)}
          />
        </Transport>
      }
      help="A state is a row, a column and an orientation, so each orientation has a grid. Its cost is written in the piece's first cell."
    >
      {shown && (
        <div class="layers" data-count={poses.length}>
          {poses.map((_, pose) => (
            <Layer key={pose} pose={pose} {...shown} />
          ))}
        </div>
      )}
    </Stage>
  );
}

function Layer({ pose, snapshot, attempts }: Lesson & { pose: number }): JSX.Element {
  const { rules, ends } = snapshot.puzzle;
  const { name, cells } = item(rules.poses, pose);
  const first = item(cells, 0);
  const own = (states: Placement[]): Cell[] =>
    states.filter((at) => at.pose === pose).map((at) => shifted(at, first));
  const current = snapshot.current?.at;
  const describe = (cell: Cell): string => {
    const at = { row: cell.row, col: cell.col - first.col, pose };
    const entry = snapshot.entryAt(at);
    if (entry) return `${state(rules, at)} costs ${decimal(entry.cost)}`;
    return isBlocked(snapshot.puzzle, cell)
      ? `${spot(cell)} blocked`
      : `${state(rules, at)} not seen`;
  };
  return (
    <Board
      label={`Costs in the pose ${name}`}
      title={name}
      camera={gridCamera}
      tiles={spread(snapshot, pose)}
      describe={describe}
    >
      <Cells cells={own(snapshot.arrived ? snapshot.path() : [])} look="path" />
      <Cells cells={own(ends.goals)} look="goal" />
      {current?.pose === pose && (
        <>
          <Obstacles
            cells={attempts
              .flatMap(({ obstacle }) => obstacle ?? [])
              .filter((cell) => isBlocked(snapshot.puzzle, cell))}
          />
          <Cells cells={cellsOf(rules, current)} look="current" />
        </>
      )}
    </Board>
  );
}

function narrate({ snapshot, attempts }: Lesson): string {
  const { current, puzzle, step, search } = snapshot;
  if (search.taken.length === 0) return "The piece does not fit at the start: there is no route.";
  if (step === 0) return "The queue holds the start. Step on when you are ready.";
  if (!current) return "The queue is empty, and no goal was found: there is no route.";
  const taken = state(puzzle.rules, current.at);
  if (snapshot.arrived) {
    return `${taken} is the goal, first taken with ${price(puzzle, current.cost)}, so no route does better.`;
  }
  const added = attempts.filter((it) => /added|cheaper/.test(snapshot.outcome(current.at, it)));
  return `Take ${taken}, reached with ${price(puzzle, current.cost)}. It adds ${count(added.length, "state")}.`;
}

export function LearnCard(): JSX.Element {
  const shown = lesson.value;
  const isPlain = countsMoves(puzzle.value);
  return (
    <section class="card lesson">
      <h2>{isPlain ? "Breadth-first search" : "Dijkstra's algorithm"}</h2>
      <Code isPlain={isPlain} ran={shown ? linesRun(shown) : []} />
      {shown && <Tried {...shown} />}
      {shown && <Queue snapshot={shown.snapshot} isPlain={isPlain} />}
      <Legend
        entries={[
          ["turn", "taken now"],
          ["queued", "in the queue"],
          ["reach", "done"],
          ["goal", "goal"],
        ]}
      />
    </section>
  );
}

type Line = "start" | "take" | "goal" | "try" | Outcome | "empty";

function Code({ isPlain, ran }: { isPlain: boolean; ran: Line[] }): JSX.Element {
  const lines: [text: string, ...when: Line[]][] = [
    ["queue = [start]; cost[start] = 0", "start"],
    ["while queue is not empty:", "take", "empty"],
    [`  state = take its ${isPlain ? "oldest" : "cheapest"} entry`, "take"],
    ["  if state is a goal: return its cost", "goal"],
    ["  for each move from state to next:", "try"],
    ["    if a cell is in the way: refuse", "refused"],
    [`    if next was seen${isPlain ? "" : " as cheaply"}: skip`, "seen"],
    [`    cost[next] = cost[state] + ${isPlain ? "1" : "move's"}`, "added", "cheaper"],
    ["    add next to the queue", "added", "cheaper"],
    ["return -1", "empty"],
  ];
  return (
    <pre class="code" aria-label="Pseudocode" role="group">
      {lines.map(([text, ...when]) =>
        when.some((line) => ran.includes(line)) ? (
          <mark key={text}>{text}</mark>
        ) : (
          <span key={text}>{text}</span>
        ),
      )}
    </pre>
  );
}

function linesRun({ snapshot, attempts }: Lesson): Line[] {
  const { current, step } = snapshot;
  if (!current) return [step === 0 ? "start" : "empty"];
  if (snapshot.arrived) return ["take", "goal"];
  return ["take", "try", ...attempts.map((it) => snapshot.outcome(current.at, it))];
}

function Queue({ snapshot, isPlain }: { snapshot: Snapshot; isPlain: boolean }): JSX.Element {
  const { length, front } = snapshot.queue(LISTED);
  const more = length > LISTED ? `, of which the first ${LISTED}` : "";
  return (
    <table class="states queue">
      <caption>
        Queue <span class="muted">{length === 0 ? "empty" : count(length, "state") + more}</span>
      </caption>
      <thead>
        <tr>
          {["row", "column", "orientation", "by move", isPlain ? "moves" : "cost"].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {front.map(({ id, at, move, cost }) => (
          <tr key={id} class={snapshot.isNew(id) ? "new" : undefined}>
            <td>{at.row}</td>
            <td>{at.col}</td>
            <td>{poseOf(snapshot.puzzle.rules, at).name}</td>
            <td>{move?.name ?? "(start)"}</td>
            <td>{decimal(cost)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What became of each move from the state that was taken. */
function Tried({ snapshot, attempts }: Lesson): JSX.Element | null {
  const { current, puzzle } = snapshot;
  if (!current || attempts.length === 0) return null;
  const why = (cell: Cell, to: Placement): string => {
    if (!contains(puzzle, cell)) return "it needs room outside the grid";
    if (isBlocked(puzzle, cell)) return `cell ${spot(cell)} is blocked`;
    return `it may not rest on ${spot(cell)} when ${poseOf(puzzle.rules, to).name}`;
  };
  return (
    <table class="states tried">
      <caption>
        Moves from {state(puzzle.rules, current.at)}{" "}
        {current.move && <span class="muted">reached by {current.move.name}</span>}
      </caption>
      <tbody>
        {attempts.map((it) => {
          const move = item(puzzle.rules.moves, it.step);
          const [outcome, to] = [snapshot.outcome(current.at, it), moved(current.at, move)];
          const words = {
            added: "added",
            cheaper: "cheaper now",
            seen: "seen before",
            refused: "refused",
          };
          return (
            <tr key={it.step} class={outcome}>
              <th scope="row">{move.name}</th>
              <td>
                <b>{words[outcome]}:</b>{" "}
                {it.obstacle ? why(it.obstacle, to) : state(puzzle.rules, to)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
