// Times what a game asks of the built package each frame.

import { generate, Planner } from "../pkg/node.js";
import { distances } from "./peer.js";
import { race } from "./race.js";

/**
 * A planner for weights of 1 to 3, which are the same around the middle at any size.
 * @param {number} side
 * @returns {Planner}
 */
function muddy(side) {
  const cells = new Uint8Array(side * side).map((_, index) => {
    const [row, col] = [Math.floor(index / side) - side / 2, (index % side) - side / 2];
    return Math.abs(row * col) % 7 === 3 ? 3 : 1;
  });
  return new Planner({ rows: side, cols: side, cells }, { rules: "domino", weights: true });
}

/**
 * Prints the times of contenders that must all give one answer, each against the first.
 * @param {string} title
 * @param {Record<string, () => number>} contenders
 */
function table(title, contenders) {
  const [names, calls] = [Object.keys(contenders), Object.values(contenders)];
  const answer = calls[0]?.() ?? NaN;
  const times = race(calls, answer);
  const figures = times.map(
    (time) => `${(1000 * time).toFixed(1)} µs (${(time / (times[0] ?? NaN)).toFixed(1)}x)`,
  );
  console.log(
    `\n${title}\n\n| Answer | ${names.join(" | ")} |\n|${"---|".repeat(names.length + 1)}`,
  );
  console.log(`| ${answer} | ${figures.join(" | ")} |`);
}

const [small, large] = [muddy(256), muddy(2048)];
let turns = 0;

/** @type {(planner: Planner) => () => number} */
const range = (planner) => () => {
  // The planner remembers its last range, so the query must differ from the one before.
  const query = { start: { row: planner.rows / 2, col: planner.cols / 2 } };
  return planner.range({ ...query, within: 6 + (turns++ % 2) / 2 }).placements.length;
};
table("The placements in a range of 6 under `domino`", {
  "256 a side": range(small),
  "2,048 a side": range(large),
});

const trip = { start: { row: 1024, col: 1024 }, goal: { row: 1030, col: 1034 } };
const door = { row: 1020, col: 1030 };
const query = () => large.solve(trip).cost ?? NaN;
table("The cost of a short query on 2,048x2,048", {
  "The query": query,
  "After blocking": () => {
    large.setBlocked(door, turns++ % 2 === 0);
    return query();
  },
  "After reweighing": () => {
    large.setWeight(door, 2 + (turns++ % 2));
    return query();
  },
});

const SIDE = 256;
const corner = { row: SIDE - 1, col: SIDE - 1 };
/** @type {(density: number) => import("../lib/types.js").FlatGrid} */
const noise = (density) => {
  const rows = generate(SIDE, SIDE, { density, solvable: { rules: "point" } });
  return { rows: SIDE, cols: SIDE, cells: Uint8Array.from(rows.flat()) };
};
for (const density of [0, 0.1, 0.25]) {
  const grid = noise(density);
  const planner = new Planner(grid, { rules: "point" });
  table(`A flow field on 256x256 under \`point\`, ${100 * density}% blocked`, {
    "Costs and moves": () => planner.flowField({ goal: corner }).costs[0] ?? NaN,
    "Breadth-first search, costs alone": () => distances(grid, corner)[SIDE + 3] ?? NaN,
  });
}

// The obstacles lie apart from the routes, so that each contender finds the same ones.
const crowd = new Planner(noise(0), { rules: "domino" });
const others = Int32Array.from({ length: 600 }, (_, it) =>
  it % 2 ? (it * 37) % SIDE : 230 + (it % 25),
);
const units = Array.from({ length: 200 }, (_, it) => ({
  start: { row: it, col: (it * 37) % 200 },
  goal: { row: it + 20, col: ((it * 37) % 200) + 30 },
}));
/** @type {(kept: Int32Array, each: object) => () => number} */
const frame = (kept, each) => () => {
  crowd.setObstacles(kept);
  return units.reduce((sum, unit) => sum + (crowd.solve({ ...unit, ...each }).cost ?? NaN), 0);
};
table("200 solves under `domino`, with 300 obstacles", {
  None: frame(new Int32Array(), {}),
  "A kept set": frame(others, { ignoreOwn: true }),
  "With each query": frame(new Int32Array(), { obstacles: others }),
});
