// Times the built package beside a search in JavaScript, and weighs and loads what is built.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { build } from "vite";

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

console.log(
  "\n| Entry | Bundled, minified and gzipped | Time to the first answer |\n|---|---|---|",
);
for (const entry of ["pkg/browser.js", "pkg/core/browser.js"]) {
  const outDir = "node_modules/.cache/bundled";
  const input = { input: entry, preserveEntrySignatures: /** @type {const} */ ("strict") };
  const rolldownOptions = { ...input, output: { entryFileNames: "it.mjs" } };
  await build({ configFile: false, logLevel: "error", build: { outDir, rolldownOptions } });
  const load = `const began = performance.now();
    (await import("./${outDir}/it.mjs")).solve([[0, 0, 0]], { rules: "point" });
    console.log(performance.now() - began)`;
  const times = Array.from({ length: 9 }, () =>
    Number(execFileSync(process.execPath, ["--input-type=module", "-e", load])),
  );
  const { length } = gzipSync(readFileSync(`${outDir}/it.mjs`));
  console.log(`| ${entry} | ${length} bytes | ${Math.min(...times).toFixed(1)} ms |`);
}
