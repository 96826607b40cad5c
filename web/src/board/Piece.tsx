import type { JSX } from "preact";
import { useId, useLayoutEffect, useMemo } from "preact/hooks";

import { momentOf, type Route } from "../model/route";
import { between, centreOf, moved, type Placement, poseOf } from "../model/rules";
import type { Playhead } from "../state/playhead";
import { puzzle } from "../state/puzzle";
import { gridCamera } from "../state/view";
import { useFrame } from "./Board";
import { face, skeleton } from "./shapes";

const translate = ({ row, col }: { row: number; col: number }): string =>
  `translate(${col} ${row})`;

export function Piece({ at }: { at: Placement }): JSX.Element {
  const { rules, source } = puzzle.value;
  const pose = poseOf(rules, at);
  const body = useMemo(() => skeleton(pose), [pose]);
  const front = useMemo(() => face(pose, source.rules === "snake"), [pose, source]);
  return (
    <g class="piece" transform={translate(at)}>
      <path class="halo" d={body} />
      <path d={body} />
      {front && (
        <g transform={`${translate(front)} rotate(${front.degrees})`}>
          {[-0.13, 0.13].map((y) => (
            <g key={y}>
              <circle class="eye" cx={0.08} cy={y} r={0.095} />
              <circle class="pupil" cx={0.11} cy={y} r={0.048} />
            </g>
          ))}
        </g>
      )}
    </g>
  );
}

/** The piece's shape, hollow. It is solid where it would be too small to see. */
export function Outline({ at, look }: { at: Placement; look: string }): JSX.Element {
  const pose = poseOf(puzzle.value.rules, at);
  const [id, { side }] = [useId(), useFrame()];
  const body = useMemo(() => skeleton(pose), [pose]);
  return (
    <g class={`outline ${look}`} transform={translate(at)}>
      <mask id={id} maskUnits="userSpaceOnUse" x={0} y={0} width={pose.cols} height={pose.rows}>
        <path class="rim" d={body} />
        <path class="hollow" d={body} />
      </mask>
      <path d={body} mask={side >= 12 ? `url(#${id})` : undefined} />
    </g>
  );
}

/** The piece wherever the playhead is on a route, which may be in the middle of a move. */
export function MovingPiece({
  route,
  playhead,
}: {
  route: Route;
  playhead: Playhead;
}): JSX.Element {
  const at = playhead.at.value;
  const { from: before, move, share: done, isRide } = momentOf(route, at);
  const after = move ? moved(before, move) : before;
  const [from, to] = [centreOf(puzzle.value.rules, before), centreOf(puzzle.value.rules, after)];
  // The view follows, smoothly, since the place runs evenly from one placement to the next.
  useLayoutEffect(() => gridCamera.reveal(between(from, to, done)), [at]);
  if (!move || done === 0) return <Piece at={before} />;

  const share = isRide ? done : (1 - Math.cos(Math.PI * done)) / 2;
  const { motion } = move;
  if (motion.kind === "swing") {
    const pivot = `${before.col + motion.col} ${before.row + motion.row}`;
    return (
      <g transform={`rotate(${motion.degrees * share} ${pivot})`}>
        <Piece at={before} />
      </g>
    );
  }
  const shifted = (part: number): string =>
    translate({ row: (to.row - from.row) * part, col: (to.col - from.col) * part });
  const fading = motion.kind === "morph";
  return (
    <>
      <g transform={shifted(share)} opacity={fading ? Math.min(1, 2 - 2 * share) : 1}>
        <Piece at={before} />
      </g>
      {fading && (
        <g transform={shifted(share - 1)} opacity={Math.min(1, 2 * share)}>
          <Piece at={after} />
        </g>
      )}
    </>
  );
}
