import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { editsPuzzle, SelectField, TextField } from "../controls/fields";
import { ANY, goalCell, withEnds, withGoalAt, withStartAt } from "../model/ends";
import { item } from "../model/numbers";
import type { Draft, Puzzle } from "../model/puzzle";
import { contains } from "../model/raster";
import { type Cell, poseOf } from "../model/rules";
import { parseCell } from "../model/settings";
import { spot } from "../model/words";
import { edit, puzzle } from "../state/puzzle";

export function EndsPanel(): JSX.Element {
  const { rules, ends, query } = puzzle.value;
  const poses = rules.poses.map(({ name }, pose): [string, string] => [String(pose), name]);
  const goal = goalKind(puzzle.value);
  const unsaid = ends.tiles.uncollected.length > 0 ? "none: the last coin" : "in the corner";
  const kinds: [string, string][] = [
    ...poses,
    [ANY, ANY],
    ["cover", "cover this cell"],
    ["unsaid", unsaid],
  ];
  if (goal === "some") kinds.push(["some", "several"]);
  return (
    <details class="card">
      <summary>
        <h2>Start and goal</h2>
      </summary>
      <div class="pair">
        <TextField
          label="Start"
          value={spot(ends.start)}
          commit={editsPuzzle((now, text) => withStartAt(now, cellIn(now, text)))}
        />
        <SelectField
          label="Start pose"
          value={String(ends.start.pose)}
          options={poses}
          commit={editsPuzzle((now, pose) =>
            withEnds(now, {
              start: { ...now.ends.start, pose: item(now.rules.poses, Number(pose)).name },
            }),
          )}
        />
        <TextField
          label="Goal"
          value={ends.anywhere ? "" : spot(goalCell(puzzle.value))}
          commit={editsPuzzle((now, text) => withGoalAt(now, cellIn(now, text)))}
        />
        <SelectField
          label="Goal pose"
          value={goal}
          options={kinds}
          commit={editsPuzzle(withGoalKind)}
        />
      </div>
      <p class="muted">A cell is a row and a column, and is that of the piece's top left corner.</p>
      <Button
        disabled={!query.start && !query.goal && !query.cover}
        onClick={() =>
          edit((now) => withEnds(now, { start: undefined, goal: undefined, cover: undefined }))
        }
      >
        Back to the corners
      </Button>
    </details>
  );
}

function goalKind({ ends: { goals, anywhere }, query: { goal, cover }, rules }: Puzzle): string {
  if (cover) return "cover";
  if (anywhere || (!goal && goals.length > 1)) return "unsaid";
  if (goal?.length === 1 && goal[0]?.pose === ANY) return ANY;
  if (goals.length === 1) return String(goals[0]?.pose);
  return goal?.length === 1 && goals.length === rules.poses.length ? ANY : "some";
}

function withGoalKind(now: Puzzle, kind: string): Draft {
  if (kind === "some") return now;
  if (kind === "unsaid") return withEnds(now, { goal: undefined, cover: undefined });
  const { query, ends, rules } = now;
  if (kind === "cover") return withEnds(now, { goal: undefined, cover: [goalCell(now)] });
  // In the corner, each pose has a cell of its own.
  const inCorner =
    (query.goal ?? query.cover) ? undefined : ends.goals.find((it) => String(it.pose) === kind);
  const { row, col } = inCorner ?? goalCell(now);
  const pose = kind === ANY ? ANY : poseOf(rules, { row, col, pose: Number(kind) }).name;
  return withEnds(now, { goal: [{ row, col, pose }], cover: undefined });
}

function cellIn(now: Puzzle, text: string): Cell {
  const cell = parseCell(text);
  if (Number.isInteger(cell.row) && Number.isInteger(cell.col) && contains(now, cell)) return cell;
  throw new Error(
    `${spot(cell)} is not a cell: they run from 0,0 to ${now.rows - 1},${now.cols - 1}`,
  );
}
