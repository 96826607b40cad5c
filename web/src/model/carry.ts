// Takes a level over to other rules. What they have no use for is kept, and comes back.

import type { Position } from "../../lib/types";
import { letterOf } from "./edits";
import { inside, posesOf } from "./ends";
import { suited } from "./level";
import type { Draft, Layer, Puzzle } from "./puzzle";
import { sameCell, type Source } from "./rules";
import { spot } from "./words";

/** `bare` is the same grid under the new rules, with its ends in the corners. */
export function carried(old: Puzzle, bare: Puzzle): { draft: Draft; notes: string[] } {
  const start = old.kept.query.start ?? old.query.start;
  const goal = old.kept.query.goal ?? old.query.goal;
  const starts = start && fitted(bare, "start", [start]);
  const goals = goal && fitted(bare, "goal", goal);

  const lettered = old.avoid.map((layer) => ({ ...layer, name: letterOf(old, layer) ?? "" }));
  const byLetter = new Map([...old.kept.avoid, ...lettered].map((it) => [it.name, it.cells]));
  const avoid = bare.rules.poses.flatMap(({ name, avoids }): Layer[] => {
    const unlettered = old.avoid.find((it) => it.name === name && letterOf(old, it) === null);
    const cells = (avoids === null ? undefined : byLetter.get(avoids)) ?? unlettered?.cells;
    return cells ? [{ name, cells }] : [];
  });
  const isIdle = (cells: Uint8Array): boolean => !avoid.some((layer) => layer.cells === cells);
  const idle = [...byLetter].filter(([letter, cells]) => letter !== "" && isIdle(cells));

  // Only what changes now is news.
  const notes = [
    !old.kept.query.start && starts?.note,
    !old.kept.query.goal && goals?.note,
    ...lettered
      .filter(({ cells }) => isIdle(cells))
      .map(({ name }) =>
        name === ""
          ? "These rules have no pose for the cells to avoid, so they are gone. Undo brings them back."
          : `These rules do not avoid the cells marked ${name}. They come back with rules that do.`,
      ),
    ...idleTiles(bare).filter((note) => !idleTiles(old).includes(note)),
  ];
  return {
    draft: {
      ...bare,
      avoid,
      query: { start: starts?.positions[0], goal: goals?.positions, cover: old.query.cover },
      kept: {
        source: ownRules(old),
        avoid: idle.map(([name, cells]) => ({ name, cells })),
        query: { start: starts?.note ? start : undefined, goal: goals?.note ? goal : undefined },
      },
    },
    notes: [...new Set(notes.filter((note) => typeof note === "string"))],
  };
}

export const idleTiles = ({ level, rules }: Puzzle): string[] =>
  level ? suited(level, rules).idle : [];

/** The piece that the person last drew, and the rule file that they last gave. */
export function ownRules({ source, kept }: Draft): Source {
  const drawn = source.piece === undefined ? kept.source : source;
  return { ...drawn, ruleFile: source.ruleFile ?? kept.source.ruleFile };
}

/** An end as near to `wanted` as the rules allow, with a note unless it is the very same. */
function fitted(
  puzzle: Puzzle,
  end: "start" | "goal",
  wanted: Position[],
): { positions: Position[]; note?: string } {
  const poses = (at: Position): { pose: number }[] =>
    end === "start" && at.pose === undefined ? [puzzle.ends.start] : posesOf(puzzle.rules, at);
  const lacking = wanted.find((at) => poses(at).length === 0);
  const usable = wanted.map((at) => (poses(at).length > 0 ? at : { row: at.row, col: at.col }));
  const placed = usable.map((at) => inside(puzzle, at, poses(at)));
  const positions = [...new Map(placed.map((at) => [JSON.stringify(at), at])).values()];

  const pushed = usable.find((at) => !sameCell(at, inside(puzzle, at, poses(at))));
  const change = lacking
    ? `These rules have no pose ${lacking.pose ?? ""}, so the ${end} takes theirs.`
    : pushed && `This piece overhangs the edge at ${spot(pushed)}, so the ${end} moves in.`;
  return { positions, note: change && `${change} It goes back with rules that suit it.` };
}
