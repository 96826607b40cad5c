// The longest time for which the built page does not answer, on the largest grid and plan.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";

import { findBrowser } from "../test/find.js";
import { drawPlan } from "../test/floor-plan.js";
import { Playground } from "../test/playground.js";

/** Milliseconds. */
const TARGET = 200;
/** Longer than the page waits before it rewrites its address. */
const AFTERWARDS = 500;

const browser = await chromium.launch({
  executablePath: findBrowser("chromium"),
  args: ["--disable-gpu"],
});
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
const it = new Playground(page);
await it.open(new URL("../dist/index.html", import.meta.url).href);
// 8,192 by 5,120 pixels, which make 2,048 by 1,280 cells.
const picture = Buffer.from(await page.evaluate(drawPlan, 1024), "base64");

/** @typedef {{ name: string, pid: number, tid: number, dur?: number, tdur?: number, args: { name?: string } }} TraceEvent */

/**
 * The longest task of the page's main thread during a job, in milliseconds.
 * @param {() => Promise<void>} job
 * @returns {Promise<{ elapsed: number, processor: number }>}
 */
async function longestTask(job) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await job();
  /** @type {{ traceEvents: TraceEvent[] }} */
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const mains = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) =>
      name === "RunTask" && mains.some((it) => it.pid === pid && it.tid === tid),
  );
  assert.ok(tasks.length > 0);
  /** @type {(key: "dur" | "tdur") => number} */
  const most = (key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
  return { elapsed: most("dur"), processor: most("tdur") };
}

/** @type {(cell: [number, number]) => Promise<void>} */
async function zoomInAndOut(cell) {
  const { x, y } = await it.point(cell);
  await page.mouse.move(x, y);
  for (const by of [...Array(6).fill(-240), ...Array(6).fill(240)]) {
    await page.mouse.wheel(0, by);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** @type {[string, () => Promise<unknown>, RegExp][]} */
const JOBS = [
  [
    "Grow the grid to 1,024x1,024",
    () => it.enter("Rows", "1024").then(() => it.enter("Columns", "1024")),
    /moves/,
  ],
  ["Generate a maze for `point`", () => it.click("point", "maze"), /moves/],
  ["Zoom in and out", () => zoomInAndOut([500, 500]), /moves/],
  ["Generate noise for `domino`", () => it.click("domino", "random"), /moves/],
  ["Paint walls", () => it.drag([300, 100], [400, 500], [300, 700]), /moves/],
  ["Paint weights", () => it.click("Weight").then(() => it.drag([600, 100], [700, 900])), /Cost/],
  [
    "Learn, to the last step",
    () => it.click("Learn").then(() => it.field("Current step").press("End")),
    /Step [1-9]/,
  ],
  ["Play, with a hint", () => it.click("Play", "Hint"), /Your move/],
  [
    "Open a picture of 42 megapixels",
    () =>
      it
        .click("Floor plan")
        .then(() => it.pick("Open a picture…", "flat.png", picture, "image/png")),
    /scale/,
  ],
  ["Set its scale", () => it.enter("Whole width (m)", "9"), /cannot fit|blocked/],
  ["Wipe loose marks", () => it.click("Wipe loose marks"), /cannot fit|blocked/],
  [
    "Wipe by hand",
    () =>
      it
        .click("Wipe")
        .then(() =>
          it.drag([525, 1040], [525, 1280], [615, 1262], [686, 1198], [737, 1126], [755, 1040]),
        ),
    /It fits/,
  ],
  ["Zoom in and out", () => zoomInAndOut([640, 1024]), /It fits/],
];

console.log(`Chromium ${browser.version()}, a window of 1920x1080, no GPU\n`);
console.log("| Job | Longest freeze | By processor time |\n|---|---|---|");
let worst = 0;
for (const [name, job, headline] of JOBS) {
  const { elapsed, processor } = await longestTask(async () => {
    await job();
    await it.shows('.stage[aria-busy="false"] h2', headline);
    await page.waitForTimeout(AFTERWARDS);
  });
  worst = Math.max(worst, elapsed);
  console.log(`| ${name} | ${elapsed.toFixed(0)} ms | ${processor.toFixed(0)} ms |`);
}
console.log(`\nThe longest is ${worst.toFixed(0)} ms, and the target ${TARGET} ms.`);
await browser.close();
