// SVG paths, in which x is the column, y the row, and a cell has the side 1.

import { item } from "../model/numbers";
import type { Route } from "../model/route";
import {
  type Cell,
  centreOf,
  type Move,
  moved,
  type Placement,
  type Pose,
  type Rules,
  sameCell,
  shifted,
} from "../model/rules";

/** Lines and squares between the cells' centres. A thick round stroke makes them one body. */
export function skeleton({ cells, cols }: Pose): string {
  const own = new Set(cells.map(({ row, col }) => row * (cols + 1) + col));
  const has = (row: number, col: number): boolean => own.has(row * (cols + 1) + col);
  const joints = cells.map(({ row, col }) => {
    const [from, right, down] = [
      `M${col + 0.5} ${row + 0.5}`,
      has(row, col + 1),
      has(row + 1, col),
    ];
    if (right && down && has(row + 1, col + 1)) return `${from}h1v1h-1z`;
    return `${from}h${Number(right)}${down ? `${from}v1` : ""}`;
  });
  return joints.join("");
}

/** A rounded square in each cell. */
export function squares(cells: Cell[]): string {
  const [side, radius] = [0.7, 0.125];
  const corner = (x: number, y: number): string =>
    `a${radius} ${radius} 0 0 1 ${x * radius} ${y * radius}`;
  const round = `h${side}${corner(1, 1)}v${side}${corner(-1, 1)}h${-side}${corner(-1, -1)}v${-side}${corner(1, -1)}z`;
  return cells.map(({ row, col }) => `M${col + 0.15} ${row + 0.025}${round}`).join("");
}

/** A cross in each cell. */
export const crosses = (cells: Cell[]): string =>
  cells.map(({ row, col }) => `M${col + 0.35} ${row + 0.35}l.3.3m0-.3l-.3.3`).join("");

/** The points that stand for placements. */
export function landmarks(rules: Rules, placements: Placement[]): Cell[] {
  const marks = rules.poses.map((_, pose) => landmark(rules, pose));
  return placements.map((at) => shifted(item(marks, at.pose), at));
}

/** The corners of a route, in stretches from one portal to the next. */
export function stretches({ moves, path, hops }: Route): Placement[][] {
  if (!hops) return [path.filter((_, index) => index === 0 || moves[index - 1] !== moves[index])];
  const all = [path.slice(0, 1)];
  for (const { from, move, to } of hops.flat()) {
    all.at(-1)?.push(moved(from, move));
    if (!sameCell(moved(from, move), to)) all.push([to]);
  }
  return all;
}

/** The point that stands for a pose: its pivot, if it has just one, so that a turn leaves no kink. */
function landmark(rules: Rules, pose: number): Cell {
  const centre = centreOf(rules, { row: 0, col: 0, pose });
  const [pivot, ...others] = rules.moves.flatMap(({ from, motion }) =>
    from === pose && motion.kind === "swing" ? [motion] : [],
  );
  if (!pivot || !others.every((other) => sameCell(other, pivot))) return centre;
  const within = (axis: keyof Cell): boolean => pivot[axis] > 0 && pivot[axis] < 2 * centre[axis];
  return within("row") && within("col") ? pivot : centre;
}

/** An arrow along the way that the piece's farthest cell swings. */
export function swingArrow(rules: Rules, { motion, from }: Move, before: Placement): string {
  if (motion.kind !== "swing") return "";
  const away = ({ row, col }: Cell): Cell => ({
    row: row + 0.5 - motion.row,
    col: col + 0.5 - motion.col,
  });
  const length = ({ row, col }: Cell): number => Math.hypot(row, col);
  const arms = item(rules.poses, from).cells.map(away);
  const arm = arms.reduce((best, it) => (length(it) >= length(best) ? it : best));
  const radius = Math.max(length(arm), 0.3) + 0.22;
  const [first, turn] = [Math.atan2(arm.row, arm.col), (motion.degrees * Math.PI) / 180];
  const point = (share: number, out: number): string => {
    const angle = first + turn * share;
    const x = before.col + motion.col + (radius + out) * Math.cos(angle);
    return `${x} ${before.row + motion.row + (radius + out) * Math.sin(angle)}`;
  };
  const [tip, barb] = [point(0.72, 0), 0.72 - 0.12 / Math.abs(turn * radius)];
  const arc = `M${point(0.28, 0)}A${radius} ${radius} 0 0 ${Number(turn > 0)} ${tip}`;
  return `${arc}M${point(barb, -0.09)}L${tip}L${point(barb, 0.09)}`;
}

const COMPASS = ["east", "south", "west", "north"];

/** The middle of the piece's front, and the clockwise degrees from east that it faces. */
export function face(pose: Pose, isSnake: boolean): (Cell & { degrees: number }) | null {
  const quarters = (isSnake ? ["horizontal", "vertical"] : COMPASS).indexOf(pose.name);
  if (quarters < 0) return null;
  const along = (turns: number, { row, col }: Cell): number =>
    item([col, row, -col, -row], turns % 4);
  const farthest = pose.cells.reduce(
    (most, cell) => Math.max(most, along(quarters, cell)),
    -Infinity,
  );
  const front = pose.cells
    .filter((cell) => along(quarters, cell) === farthest)
    .sort((a, b) => along(quarters + 1, a) - along(quarters + 1, b));
  const [left, next] = [item(front, (front.length - 1) >> 1), item(front, front.length >> 1)];
  const right = along(quarters + 1, next) - along(quarters + 1, left) === 1 ? next : left;
  const [row, col] = [(left.row + right.row + 1) / 2, (left.col + right.col + 1) / 2];
  return { row, col, degrees: 90 * quarters };
}
