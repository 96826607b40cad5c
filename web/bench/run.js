// Times the built package beside a search in JavaScript, and weighs the built page.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { generate, minimumMoves } from "../pkg/node.js";
import { breadthFirst } from "./peer.js";
import { race } from "./race.js";

const SIDE = 1000;

/** @type {Record<string, import("../lib/types.js").GenerateOptions>} */
const GRIDS = {
  open: { family: "open" },
  "10% blocked": { density: 0.1, solvable: true },
  "20% blocked": { density: 0.2, solvable: true },
  braid: { family: "braid" },
};

console.log(`${SIDE}x${SIDE} cells as a Uint8Array, Node ${process.version}\n`);
console.log(
  "| Grid | Moves | Breadth-first search | minimumMoves | Ratio |\n|---|---|---|---|---|",
);
for (const [name, options] of Object.entries(GRIDS)) {
  const cells = Uint8Array.from(generate(SIDE, SIDE, options).flat());
  const grid = { rows: SIDE, cols: SIDE, cells };
  const moves = breadthFirst(grid);
  const [peer = NaN, ours = NaN] = race(
    [() => breadthFirst(grid), () => minimumMoves(grid)],
    moves,
  );
  const figures = [
    `${peer.toPrecision(3)} ms`,
    `${ours.toPrecision(3)} ms`,
    (peer / ours).toFixed(1),
  ];
  console.log(`| ${[name, moves, ...figures].join(" | ")} |`);
}

const page = readFileSync(new URL("../dist/index.html", import.meta.url));
console.log(`\nThe page is ${page.length} bytes, and ${gzipSync(page).length} gzipped.`);
