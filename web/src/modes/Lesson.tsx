// What the search does in one step: its code, the moves that it tries, and its queue.

import type { ComponentChildren, JSX } from "preact";

import { switchedBy } from "../model/level";
import { item } from "../model/numbers";
import { countsMoves, hasWeights } from "../model/puzzle";
import { type Attempt, isMade } from "../model/route";
import { poseOf } from "../model/rules";
import type { Entry, Outcome, Snapshot } from "../model/search";
import { count, decimal, rounded, spot, state } from "../model/words";
import { puzzle } from "../state/puzzle";
import { type Lesson, lesson } from "../state/search";
import { Legend } from "./Stage";

/** The entries of the queue that are listed. */
const LISTED = 8;

const OUTCOMES: Record<Outcome, string> = {
  added: "added",
  cheaper: "cheaper now",
  seen: "seen before",
  refused: "refused",
};

export function LearnCard(): JSX.Element {
  const shown = lesson.value;
  const [isPlain, isWeighted] = [countsMoves(puzzle.value), hasWeights(puzzle.value)];
  return (
    <section class="card lesson">
      <h2>{isPlain ? "Breadth-first search" : "Dijkstra's algorithm"}</h2>
      <Code isPlain={isPlain} isWeighted={isWeighted} ran={shown ? linesRun(shown) : []} />
      {shown && <Tried {...shown} />}
      {shown?.snapshot.arrived && <Proof snapshot={shown.snapshot} />}
      {shown && <Queue snapshot={shown.snapshot} isPlain={isPlain} />}
      <Legend
        entries={[
          ["turn", "taken now"],
          ["queued", "in the queue"],
          ["reach", "done"],
          ["goal", "goal"],
          ...(isWeighted ? [["weight", "weight, in the corner"] as [string, string]] : []),
        ]}
      />
    </section>
  );
}

type Line = "start" | "take" | "goal" | "try" | Outcome | "empty";

function Code({
  isPlain,
  isWeighted,
  ran,
}: {
  isPlain: boolean;
  isWeighted: boolean;
  ran: Line[];
}): JSX.Element {
  const price = isPlain ? "1" : isWeighted ? "move × weight" : "move";
  const lines: [text: string, ...when: Line[]][] = [
    ["queue = [start]; cost[start] = 0", "start"],
    ["while queue is not empty:", "take", "empty"],
    [`  state = take its ${isPlain ? "oldest" : "cheapest"} entry`, "take"],
    ["  if state is a goal: return its cost", "goal"],
    ["  for each move from state to next:", "try"],
    ["    if a cell is in the way: refuse", "refused"],
    [`    if next was seen${isPlain ? "" : " as cheaply"}: skip`, "seen"],
    [`    cost[next] = cost[state] + ${price}`, "added", "cheaper"],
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
  return ["take", "try", ...attempts.map((it) => snapshot.outcome(it))];
}

function Queue({ snapshot, isPlain }: { snapshot: Snapshot; isPlain: boolean }): JSX.Element {
  const { length, front } = snapshot.queue(LISTED);
  const hasLayers = snapshot.search.layers.length > 1;
  const heads = ["row", "column", "orientation", ...(hasLayers ? ["tiles"] : []), "by move"];
  const more = length > LISTED ? `, of which the first ${LISTED}` : "";
  return (
    <table class="states queue">
      <caption>
        Queue <span class="muted">{length === 0 ? "empty" : count(length, "state") + more}</span>
      </caption>
      <thead>
        <tr>
          {[...heads, isPlain ? "moves" : "cost"].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {front.map(({ id, at, layer, move, cost }) => (
          <tr key={id} class={snapshot.isNew(id) ? "new" : undefined}>
            <td>{at.row}</td>
            <td>{at.col}</td>
            <td>{poseOf(snapshot.puzzle.rules, at).name}</td>
            {hasLayers && <td>{layerText(snapshot, layer)}</td>}
            <td>{move?.name ?? "(start)"}</td>
            <td>{decimal(cost)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A state of the tiles, in a few words. */
function layerText(snapshot: Snapshot, layer: number): string {
  const { closed, uncollected } = snapshot.tilesOf(layer);
  const coins = snapshot.puzzle.ends.tiles.uncollected.length > 0 && `${uncollected.length} left`;
  const hasGates = snapshot.puzzle.level?.tiles.some(([, tile]) => switchedBy(tile).length > 0);
  return [hasGates && (closed === "" ? "all open" : `${closed} shut`), coins]
    .filter(Boolean)
    .join(", ");
}

/** The front of the queue, for a screen on which the card is far from the buttons. */
export function QueueStrip({ snapshot }: { snapshot: Snapshot }): JSX.Element {
  const { length, front } = snapshot.queue(LISTED);
  const { rules } = snapshot.puzzle;
  return (
    <p class="strip">
      <b>Queue{length === 0 ? ": empty" : ` (${decimal(length)})`}</b>
      {front.map(({ id, at, cost }) => (
        <span key={id} class={snapshot.isNew(id) ? "new" : undefined}>
          {spot(at)}
          {rules.poses.length > 1 && ` ${poseOf(rules, at).name}`}:{" "}
          <b>{decimal(rounded(cost, 2))}</b>
        </span>
      ))}
    </p>
  );
}

/** Why the search may stop at the first goal that it takes. */
function Proof({ snapshot }: { snapshot: Snapshot }): JSX.Element {
  const [next] = snapshot.queue(1).front;
  const rest = next
    ? `Any other route leads through an entry of the queue. The cheapest of those costs ${decimal(next.cost)} already, and more moves only add to that.`
    : "The queue is empty, so there is no other route to try.";
  return (
    <p class="proof">
      <b>Why this is the best:</b> states are taken cheapest first, and the goal came at{" "}
      {decimal(snapshot.current?.cost ?? 0)}. {rest}
    </p>
  );
}

/** What became of each move from the state that was taken. */
function Tried({ snapshot, attempts }: Lesson): JSX.Element | null {
  const { current, puzzle } = snapshot;
  if (!current || attempts.length === 0) return null;
  return (
    <table class="states tried">
      <caption>
        Moves from {state(puzzle.rules, current.at)}{" "}
        {current.move && <span class="muted">reached by {current.move.name}</span>}
      </caption>
      <tbody>
        {attempts.map((it) => (
          <tr key={it.step} class={snapshot.outcome(it)}>
            <th scope="row">{item(puzzle.rules.moves, it.step).name}</th>
            <td>
              <b>{OUTCOMES[snapshot.outcome(it)]}:</b> {told(snapshot, current, it)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Where costs differ, with the sum: the cost so far, and the move's own times the weight. */
function told(snapshot: Snapshot, from: Entry, attempt: Attempt): ComponentChildren {
  if (!isMade(attempt)) return `it ${attempt.why.replaceAll("`", "")}`;
  const { puzzle } = snapshot;
  const to = state(puzzle.rules, attempt.to);
  if (countsMoves(puzzle)) return to;
  const own = item(puzzle.rules.moves, attempt.step).cost;
  const weight =
    hasWeights(puzzle) && own > 0 ? ` × ${decimal(rounded(attempt.cost / own, 3))}` : "";
  const sum = `${decimal(from.cost)} + ${decimal(own)}${weight} = ${decimal(from.cost + attempt.cost)}`;
  const [entry, outcome] = [snapshot.entryAfter(attempt), snapshot.outcome(attempt)];
  const old = entry && (outcome === "seen" ? entry.cost : snapshot.costBefore(entry.id));
  const against = outcome === "seen" ? "no less than" : "down from";
  return (
    <>
      {to} at <span class="sum">{sum}</span>
      {old !== undefined && `, ${against} ${decimal(old)}`}
    </>
  );
}
