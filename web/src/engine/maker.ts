// Puzzles made to order. The library climbs towards one on a grid of a given size, so sizes are tried.

import { consume } from "../../lib/module";
import { type Draft, hasWeights, plainDraft } from "../model/puzzle";
import type { Size } from "../model/raster";
import { ask, draftFrom, rulesOf } from "./ask";

/** A puzzle that is made to be played is no larger than this a side, unless its length takes that. */
const PLAYABLE = 14;
const LARGEST = 120;
/** The sizes that are tried, and for each the most tries and the most cells that are solved. */
const [ROUNDS, TRIES, CELLS] = [6, 8000, 1_500_000];

/** One with the model's rules and kinds of tile, or null if none is found. */
export function made(model: Draft, cost: number, unique: boolean): Draft | null {
  const isPlain = !model.level && !hasWeights(model) && model.avoid.length === 0;
  const piece = Math.max(...rulesOf(model.source).poses.map((it) => Math.max(it.rows, it.cols)));
  const attempt = (size: Size, plain: boolean): Draft | null => {
    const seed = Math.floor(Math.random() * 2 ** 32);
    const tries = Math.round(Math.min(TRIES, CELLS / (size.rows * size.cols)));
    const order = JSON.stringify({ ...size, cost, unique, seed, tries, plain });
    return ask(model, (it) => {
      const map = it.remade(order);
      return map ? consume(map, () => draftFrom(map, model.source)) : null;
    });
  };
  for (let round = 0; round < ROUNDS; round++) {
    const side = (old: number): number => Math.max(Math.min(old, PLAYABLE), 2 * piece + 1) + round;
    const size = { rows: side(model.rows), cols: side(model.cols) };
    while (size.rows * size.cols < cost * piece * (2 + round / 2)) grow(size);
    // A piece that cannot go back, or goes far in a move, is served better by ends in the corners.
    const share = 0.65 + 0.07 * round;
    const found =
      attempt(size, false) ?? (isPlain ? attempt(across(model, piece, share * cost), true) : null);
    if (found) return found;
  }
  return null;
}

function grow(size: Size): void {
  size[size.rows < size.cols ? "rows" : "cols"]++;
}

/** The least open grid that costs so much from corner to corner. */
function across({ source }: Draft, piece: number, cost: number): Size {
  const size = { rows: piece + 1, cols: piece + 1 };
  const open = (): Draft => plainDraft(size, new Uint8Array(size.rows * size.cols), source);
  while (size.rows < LARGEST && (ask(open(), (it) => it.cost()) ?? 0) < cost) grow(size);
  return size;
}
