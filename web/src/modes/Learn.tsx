// Breadth-first search, a state at a time: its code, its queue, and one grid for each pose.

import type { JSX } from "preact";

import { Board } from "../board/Board";
import { Cells, Obstacles } from "../board/marks";
import { spread } from "../board/painters";
import { Button } from "../controls/Button";
import { Transport } from "../controls/Transport";
import { item } from "../model/numbers";
import { isBlocked } from "../model/puzzle";
import { isMade } from "../model/route";
import { type Cell, cellsOf, type Placement, shifted } from "../model/rules";
import { capital, count, decimal, price, spot, state, task } from "../model/words";
import { puzzle } from "../state/puzzle";
import { type Lesson, lesson, playhead, search, searching } from "../state/search";
import { gridCamera } from "../state/view";
import { QueueStrip } from "./Lesson";
import { Stage, UndoRedo } from "./Stage";

const HELP = {
  plain:
    "A state is a row, a column and an orientation, so each orientation has a grid. Its cost is written in the piece's first cell.",
  level:
    "A state is also which tiles are closed and which coins are left. The grids show the states whose tiles are as in the one taken.",
};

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
      beside={shown && <QueueStrip snapshot={shown.snapshot} />}
      help={puzzle.value.level ? HELP.level : HELP.plain}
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
      painter={spread(snapshot, pose)}
      describe={describe}
    >
      <Cells cells={own(snapshot.arrived ? snapshot.path() : [])} look="path" />
      <Cells cells={own(ends.anywhere ? [] : ends.goals)} look="goal" />
      {current?.pose === pose && (
        <>
          <Obstacles
            cells={attempts
              .flatMap((it) => (isMade(it) ? [] : it.obstacle))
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
    return `${taken} is the goal, first taken with ${price(puzzle, current.cost)}. Nothing left in the queue costs less, so no route does better.`;
  }
  const added = attempts.filter((it) => /added|cheaper/.test(snapshot.outcome(it)));
  return `Take ${taken}, reached with ${price(puzzle, current.cost)}. It adds ${count(added.length, "state")}.`;
}
