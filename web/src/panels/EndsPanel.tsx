import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { editsPuzzle, SelectField, TextField } from "../controls/fields";
import { goalCell, withCover, withEnds, withGoalAt, withGoals, withStart } from "../model/edits";
import type { Draft, Puzzle } from "../model/puzzle";
import { contains } from "../model/raster";
import type { Cell } from "../model/rules";
import { parseCell } from "../model/settings";
import { spot } from "../model/words";
import { edit, puzzle } from "../state/puzzle";

export function EndsPanel(): JSX.Element {
  const { rules, ends, query } = puzzle.value;
  const poses = rules.poses.map(({ name }, pose): [string, string] => [String(pose), name]);
  const goal = goalKind(puzzle.value);
  const kinds: [string, string][] = [...poses, ["any", "any"], ["cover", "cover this cell"]];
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
          commit={editsPuzzle((now, text) =>
            withStart(now, { ...cellIn(now, text), pose: now.ends.start.pose }),
          )}
        />
        <SelectField
          label="Start pose"
          value={String(ends.start.pose)}
          options={poses}
          commit={editsPuzzle((now, pose) =>
            withStart(now, { ...now.ends.start, pose: Number(pose) }),
          )}
        />
        <TextField
          label="Goal"
          value={spot(goalCell(puzzle.value))}
          commit={editsPuzzle((now, text) => withGoalAt(now, cellIn(now, text)))}
        />
        <SelectField
          label="Goal pose"
          value={goal}
          options={kinds}
          commit={editsPuzzle(withGoalKind)}
        />
      </div>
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

function goalKind({ ends: { goals, cover }, rules }: Puzzle): string {
  if (cover.length > 0) return "cover";
  if (goals.length === 1) return String(goals[0]?.pose);
  return goals.length === rules.poses.length ? "any" : "some";
}

function withGoalKind(now: Puzzle, kind: string): Draft {
  const cell = goalCell(now);
  if (kind === "some") return now;
  if (kind === "cover") return withCover(now, [cell]);
  const poses = kind === "any" ? [...now.rules.poses.keys()] : [Number(kind)];
  return withGoals(
    now,
    poses.map((pose) => ({ ...cell, pose })),
  );
}

function cellIn(now: Puzzle, text: string): Cell {
  const cell = parseCell(text);
  if (Number.isInteger(cell.row) && Number.isInteger(cell.col) && contains(now, cell)) return cell;
  throw new Error(
    `${spot(cell)} is not a cell: they run from 0,0 to ${now.rows - 1},${now.cols - 1}`,
  );
}
