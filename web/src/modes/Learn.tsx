// Breadth-first search, wave by wave, on one grid for each pose.

import type { JSX } from "preact";

import { Board } from "../board/Board";
import { Cells, Goal } from "../board/marks";
import { Outline } from "../board/Piece";
import { spread } from "../board/tiles";
import { Transport } from "../controls/Transport";
import { item } from "../model/numbers";
import { isBlocked } from "../model/puzzle";
import type { Waves } from "../model/route";
import { countsMoves, type Placement } from "../model/rules";
import { capital, count, decimal, price, spot } from "../model/words";
import { puzzle } from "../state/puzzle";
import { arrival, goalWave, playhead, search, searching, waves } from "../state/search";
import { route } from "../state/solution";
import { cursor } from "../state/view";
import { History, Legend, Stage } from "./Stage";

export function LearnStage(): JSX.Element {
  const [found, error] = [waves.value, search.value?.error];
  const [headline, caption] = found
    ? narrate(found)
    : error
      ? ["Too large", `${capital(error)}.`]
      : ["Searching…", ""];
  const { poses } = puzzle.value.rules;
  return (
    <Stage
      headline={headline}
      caption={caption}
      busy={searching.value}
      hushed={playhead.playing.value}
      tools={<History />}
      controls={<Transport playhead={playhead} noun="wave" />}
      help="A number is the least cost to have the piece's top-left corner there, in that pose. Point at a cell to see the piece on it."
    >
      {found && (
        <div class="layers" data-count={poses.length}>
          {poses.map((_, pose) => (
            <Layer key={pose} pose={pose} found={found} />
          ))}
        </div>
      )}
    </Stage>
  );
}

function Layer({ pose, found }: { pose: number; found: Waves }): JSX.Element {
  const [now, wave] = [puzzle.value, playhead.step.value];
  const { name } = item(now.rules.poses, pose);
  const path = wave >= goalWave.value ? (route.value?.path ?? []) : [];
  return (
    <figure>
      <figcaption>{name}</figcaption>
      <Board label={`Costs in the pose ${name}`} tiles={spread(now, found, pose, wave)}>
        <Goal pose={pose} />
        <Cells cells={path.filter((at) => at.pose === pose)} look="path" />
        <Pointed pose={pose} />
      </Board>
    </figure>
  );
}

function Pointed({ pose }: { pose: number }): JSX.Element {
  return <Outline at={{ ...cursor.value, pose }} look="pointed" />;
}

function narrate({ costs, totals }: Waves): [string, string] {
  const [wave, { rules }] = [playhead.step.value, puzzle.value];
  if (costs.length === 0) return ["No waves", "The piece does not fit at the start."];
  const [cost, fresh] = [item(costs, wave), item(totals, wave) - (totals[wave - 1] ?? 0)];
  const headline = `Wave ${decimal(wave)}`;
  if (wave >= goalWave.value) {
    const least = price(rules, item(costs, goalWave.value));
    return [headline, `The goal is first found with ${least}, so no route does better.`];
  }
  if (wave === costs.length - 1) {
    return [headline, "Nothing is left to try, and no goal was found: there is no route."];
  }
  if (wave === 0) return [headline, "The search begins with the start, which costs 0."];
  return [headline, `${count(fresh, "new placement")}, reached with ${price(rules, cost)}.`];
}

export function LearnCard(): JSX.Element {
  const { rules } = puzzle.value;
  return (
    <section class="card">
      <h2>Breadth-first search</h2>
      <p>
        The search walks over placements: a cell <em>and</em> a pose. So each pose has a grid of its
        own. A slide stays on one grid, and a turn hops to another.
      </p>
      <p>
        {countsMoves(rules)
          ? "Each wave makes every legal move from the last one, and keeps the placements not seen before."
          : "These moves differ in cost, so each wave is the cheapest placements not seen before. That is Dijkstra's algorithm."}
      </p>
      <table class="costs" aria-live={playhead.playing.value ? "off" : "polite"}>
        <caption>Cost at {spot(cursor.value)}</caption>
        <tbody>
          {rules.poses.map(({ name }, pose) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{costAt({ ...cursor.value, pose })}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Legend
        entries={[
          ["turn", "this wave"],
          ["reach", "earlier waves"],
          ["goal", "goal"],
          ["path", "route"],
        ]}
      />
    </section>
  );
}

function costAt(at: Placement): string {
  const [wave, found] = [arrival(at), waves.value];
  if (!found) return "";
  if (wave < 0) return isBlocked(puzzle.value, at) ? "blocked" : "never reached";
  return wave > playhead.step.value ? "not reached yet" : decimal(item(found.costs, wave));
}
