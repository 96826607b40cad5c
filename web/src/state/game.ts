// Play mode. The library says what is legal, what is best, and how the player did.

import { batch, computed, signal } from "@preact/signals";

import type { Check } from "../../lib/types";
import { engine } from "../engine/engine";
import { bindings, direction } from "../model/keys";
import { item } from "../model/numbers";
import { draftOf, type Puzzle } from "../model/puzzle";
import { type Attempt, endOf, isMade, type Refused, routeOf, type Way } from "../model/route";
import { type Move, samePlacement } from "../model/rules";
import { attempt, superseding, tell } from "./notice";
import { Playhead } from "./playhead";
import { puzzle } from "./puzzle";
import { Queue } from "./queue";
import { mode } from "./view";

export type Remark =
  | { kind: "illegal"; move: Move; refused: Refused }
  | { kind: "unknown"; name: string }
  | { kind: "hint"; rest: Way | null }
  | { kind: "finished"; check: Check };

interface Game {
  puzzle: Puzzle;
  /** The moves made. */
  way: Way;
  /** Those that could come next, legal or not. Null until the library has said. */
  next: Attempt[] | null;
  hints: number;
  remark: Remark | null;
}

/** Each puzzle has its game, through all its edits, so that one which Undo brings back has it too. */
const games = new WeakMap<object, Game>();
const latest = signal<Game | null>(null);
const queue = new Queue();

export const game = computed((): Game => {
  const now = puzzle.value;
  const goesOn = (it: Game | null | undefined): boolean =>
    it?.puzzle.lineage === now.lineage &&
    it.puzzle.rules === now.rules &&
    samePlacement(it.puzzle.ends.start, now.ends.start);
  const way = { cost: 0, steps: [], hops: null };
  const fresh = { puzzle: now, way, next: null, hints: 0, remark: null };
  return [latest.value, games.get(now.lineage)].find(goesOn) ?? fresh;
});
export const waiting = computed(() => queue.length.value > 0);
export const played = computed(() => {
  const { rules, ends } = game.value.puzzle;
  return routeOf(rules, ends.start, game.value.way);
});
export const playhead = new Playhead(computed(() => game.value.way.steps.length));

/** The moves of the pose that the piece is in, with their keys. */
export const choices = computed(() => {
  const { pose } = endOf(played.value);
  return bindings(puzzle.value.rules.moves.filter((move) => move.from === pose));
});

export function make(name: string): void {
  act((now) => moved(now, name, choices.value.find(({ move }) => move.name === name)?.move));
}

/** The key's meaning is looked up in its turn, since the moves before it may change the pose. */
export function press(key: string): void {
  act((now) => {
    const move = choices.value.find(({ keys }) => keys.includes(key))?.move;
    const name = move?.name ?? direction(key)?.name;
    return name === undefined ? now : moved(now, name, move);
  });
}

export function takeBack(): void {
  act((now) => after(now, now.way.steps.slice(0, -1)));
}

export function restart(): void {
  act((now) => after({ ...now, hints: 0 }, []));
}

export function hint(): void {
  act(async (now) => {
    if (now.remark?.kind === "finished" || now.remark?.kind === "hint") return now;
    const rest = await engine.call("rest", draftOf(now.puzzle), now.way.steps);
    return { ...now, hints: now.hints + 1, remark: { kind: "hint", rest } };
  });
}

export async function resumeGame(steps: number[], hints: number): Promise<void> {
  await turn((now) => after({ ...now, hints }, steps));
  playhead.seek(steps.length);
}

// After an edit, the same moves are made again as far as they still can be.
computed(() => mode.value === "play" && puzzle.value).subscribe((shown) => {
  const again = async (now: Game): Promise<Game> => {
    if (now.puzzle === puzzle.value && now.next) return now;
    const next = await after(now, now.way.steps);
    const { length } = next.way.steps;
    if (length < now.way.steps.length) {
      tell(`Your move ${length + 1} can no longer be made, so the game goes on from before it.`);
    }
    return next;
  };
  if (shown) attempt(turn(again));
});

type Turn = (now: Game) => Game | Promise<Game>;

function act(change: Turn): void {
  attempt(turn((now) => superseding(() => change(now))));
}

function turn(change: Turn): Promise<void> {
  return queue.add(async () => {
    const next = await change(game.value);
    batch(() => {
      games.set(next.puzzle.lineage, next);
      latest.value = next;
      const { length } = game.value.way.steps;
      if (length < playhead.at.value) playhead.seek(length);
      else playhead.glide(length, game.value.way.hops?.at(-1)?.length);
    });
  });
}

function moved(now: Game, name: string, move: Move | undefined): Game | Promise<Game> {
  if (now.remark?.kind === "finished") return now;
  if (!move) return { ...now, remark: { kind: "unknown", name } };
  const step = now.puzzle.rules.moves.indexOf(move);
  const tried = now.next?.find((it) => it.step === step);
  if (!tried) return now;
  if (isMade(tried)) return after(now, [...now.way.steps, step]);
  return { ...now, remark: { kind: "illegal", move, refused: tried } };
}

async function after({ hints }: Game, steps: number[]): Promise<Game> {
  const [now, draft] = [puzzle.value, draftOf(puzzle.value)];
  const { way, solved, next } = await engine.call("standing", draft, steps);
  if (!solved) return { puzzle: now, way, next, hints, remark: null };
  const names = way.steps.map((step) => item(now.rules.moves, step).name);
  const check = await engine.call("check", draft, names);
  return { puzzle: now, way, next: [], hints, remark: { kind: "finished", check } };
}
