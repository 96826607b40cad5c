// Play mode. The library says what is legal, what is best, and how the player did.

import { batch, computed, signal } from "@preact/signals";

import type { Check } from "../../lib/types";
import { engine } from "../engine/engine";
import { bindings, direction } from "../model/keys";
import { type Draft, draftOf, type Puzzle } from "../model/puzzle";
import { contains } from "../model/raster";
import { type Attempt, endOf, type Route, routeOf, type Way } from "../model/route";
import { type Cell, type Move, poseOf, samePlacement } from "../model/rules";
import { attempt } from "./notice";
import { Playhead } from "./playhead";
import { puzzle } from "./puzzle";
import { Queue } from "./queue";
import { mode } from "./view";

export type Remark =
  | { kind: "illegal"; move: Move; cell: Cell | null }
  | { kind: "unknown"; name: string }
  | { kind: "hint"; rest: Way | null }
  | { kind: "finished"; check: Check };

interface Game {
  /** The moves are void once another puzzle is on the page. */
  puzzle: Puzzle;
  /** The moves made. */
  steps: Attempt[];
  /** Those that could come next, legal or not. None where the piece does not fit. */
  next: Attempt[] | null;
  hints: number;
  remark: Remark | null;
}

const latest = signal<Game | null>(null);
const queue = new Queue();

export const game = computed((): Game => {
  const fresh = { puzzle: puzzle.value, steps: [], next: null, hints: 0, remark: null };
  return latest.value?.puzzle === puzzle.value ? latest.value : fresh;
});
export const waiting = computed(() => queue.length.value > 0);
export const played = computed(() => trace(game.value));
export const playhead = new Playhead(computed(() => game.value.steps.length));

/** The moves of the pose that the piece is in, with their keys. */
export const choices = computed(() => {
  const { pose } = endOf(played.value);
  return bindings(puzzle.value.rules.moves.filter((move) => move.from === pose));
});

export function make(name: string): void {
  turn((now) => moved(now, name, choices.value.find(({ move }) => move.name === name)?.move));
}

/** The key's meaning is looked up in its turn, since the moves before it may change the pose. */
export function press(key: string): void {
  turn((now) => {
    const move = choices.value.find((choice) => choice.key === key)?.move;
    const name = move?.name ?? direction(key)?.name;
    return name === undefined ? now : moved(now, name, move);
  });
}

export function takeBack(): void {
  turn((now) => after(now, now.steps.slice(0, -1)));
}

export function restart(): void {
  turn((now) => after({ ...now, hints: 0 }, []));
}

export function hint(): void {
  turn(async (now) => {
    if (now.remark?.kind === "finished" || now.remark?.kind === "hint") return now;
    const rest = await engine.call("route", fromHere(now));
    return { ...now, hints: now.hints + 1, remark: { kind: "hint", rest } };
  });
}

computed(() => mode.value === "play" && puzzle.value).subscribe((shown) => {
  if (shown) turn((now) => after(now, now.steps));
});

function turn(change: (now: Game) => Game | Promise<Game>): void {
  const task = async (): Promise<void> => {
    const next = await change(game.value);
    batch(() => {
      latest.value = next;
      const length = game.value.steps.length;
      if (length < playhead.at.value) playhead.seek(length);
      else playhead.glide(length);
    });
  };
  attempt(queue.add(task));
}

function moved(now: Game, name: string, move: Move | undefined): Game | Promise<Game> {
  if (now.remark?.kind === "finished") return now;
  if (!move) return { ...now, remark: { kind: "unknown", name } };
  const step = now.puzzle.rules.moves.indexOf(move);
  const tried = now.next?.find((it) => it.step === step);
  if (!tried) return now;
  if (!tried.obstacle) return after(now, [...now.steps, tried]);
  const cell = contains(now.puzzle, tried.obstacle) ? tried.obstacle : null;
  return { ...now, remark: { kind: "illegal", move, cell } };
}

async function after(now: Game, steps: Attempt[]): Promise<Game> {
  const [draft, route] = [draftOf(now.puzzle), trace({ ...now, steps })];
  const end = endOf(route);
  if (!now.puzzle.ends.goals.some((goal) => samePlacement(goal, end))) {
    return { ...now, steps, next: await engine.call("attempts", draft, end), remark: null };
  }
  const names = route.moves.map((move) => move.name);
  const check = await engine.call("check", draft, names);
  const remark = check.optimum === null ? null : ({ kind: "finished", check } as const);
  return { ...now, steps, next: [], remark };
}

function trace({ puzzle, steps }: Game): Route {
  return routeOf(
    puzzle.rules,
    puzzle.ends.start,
    steps.map(({ step }) => step),
  );
}

/** The puzzle, begun where the piece now is. */
function fromHere(now: Game): Draft {
  const end = endOf(trace(now));
  const start = { ...end, pose: poseOf(now.puzzle.rules, end).name };
  return { ...draftOf(now.puzzle), query: { ...now.puzzle.query, start } };
}
