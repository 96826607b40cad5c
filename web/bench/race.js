// Timing contenders in turn.

import assert from "node:assert/strict";

const ROUNDS = 15;
/** Milliseconds for which a contender is repeated in a round. */
const SLICE = 60;

/**
 * The milliseconds that each takes at its best. They take turns, so noise falls on all alike.
 * @param {(() => number)[]} contenders
 * @param {number} answer
 * @returns {number[]}
 */
export function race(contenders, answer) {
  let best = contenders.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    best = contenders.map((contender, index) => {
      const began = performance.now();
      let runs = 0;
      for (; performance.now() - began < SLICE; runs++) assert.equal(contender(), answer);
      return Math.min(best[index] ?? Infinity, (performance.now() - began) / runs);
    });
  }
  return best;
}
