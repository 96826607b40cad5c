// The main path in Firefox. Playwright drives only its own build of it, so this uses WebDriver BiDi.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { findBrowser } from "./find.js";
import { drawPlan } from "./floor-plan.js";
import { eventually, PATIENCE } from "./playground.js";

test("Firefox solves, zooms, teaches, plays, makes a level, reloads and crosses a floor plan", async (t) => {
  const html = readFileSync(new URL("../dist/index.html", import.meta.url));
  // It is slow, so that the page rewrites its address while a reload of the old one is under way.
  const server = createServer((_, response) => {
    setTimeout(() => response.writeHead(200, { "content-type": "text/html" }).end(html), 600);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  t.after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const origin = `http://127.0.0.1:${port}/`;

  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("firefox"),
    defaultViewport: { width: 1280, height: 1000 },
    timeout: PATIENCE,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const address = request.url();
    if (![origin, "blob:", "data:"].some((own) => address.startsWith(own))) faults.push(address);
  });

  /** @type {(selector: string, pattern: string | RegExp) => Promise<void>} */
  const shows = (selector, pattern) =>
    eventually(selector, pattern, () =>
      page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector),
    );
  /** @type {(pattern: RegExp) => Promise<unknown>} */
  const says = (pattern) => shows('.stage[aria-busy="false"] h2', pattern);
  /** @type {(name: string) => Promise<void>} */
  const click = (name) => page.click(`xpath///button[.="${name}" or @aria-label="${name}"]`);
  /** A place on the grid, in shares of its size. @type {(x: number, y: number) => Promise<void>} */
  const point = async (x, y) => {
    const box = await (await page.$(".view"))?.boundingBox();
    assert.ok(box);
    await page.mouse.move(Math.round(box.x + x * box.width), Math.round(box.y + y * box.height));
  };
  /** @type {(...places: [number, number][]) => Promise<void>} */
  const drag = async (...places) => {
    for (const [index, [x, y]] of places.entries()) {
      await point(x, y);
      if (index === 0) await page.mouse.down();
    }
    await page.mouse.up();
  };

  await page.goto(origin);
  await says(/^11 moves$/);
  await drag([0.75, 0.25], [0.75, 0.6]);
  await says(/^9 moves$/);
  await page.reload();
  await says(/^9 moves$/);
  await point(0.1, 0.1);
  await page.mouse.wheel({ deltaY: -240 });
  await page.waitForSelector(".board.zoomed");

  await click("Learn");
  await says(/^Step 0$/);
  await click("Next step");
  await shows(".tried", /refused: it needs cell 1,0, which is blocked/);
  await click("Play");
  await says(/^Your move$/);
  await page.keyboard.press("ArrowRight");
  await says(/^1 move$/);
  await page.reload();
  await says(/^1 move$/);
  await click("Solve");
  await click("rink");
  await says(/^6 moves$/);
  await click("Make me a puzzle");
  await says(/^15 moves$/);

  /** @type {{ link: string, headline: string }[]} */
  const samples = JSON.parse(readFileSync(new URL("stored/links.json", import.meta.url), "utf8"));
  for (const { link, headline } of samples) {
    await page.evaluate((link) => (location.hash = link), link);
    await shows('.stage[aria-busy="false"] h2', headline);
  }
  await page.evaluate(() => (location.hash = ""));
  await says(/^11 moves$/);
  await click("Door");
  await drag([0.58, 0.58]);
  await shows(".caption", /^The tile A at 3,3 stays shut/);
  await click("Key");
  await drag([0.42, 0.08]);
  await says(/^11 moves$/);

  await page.evaluate(
    (base64) => {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([bytes], "flat.png", { type: "image/png" }));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    await page.evaluate(drawPlan, 100),
  );
  await says(/^Set the scale$/);
  await drag([0.25, 0.2], [0.75, 0.2]);
  await page.keyboard.type("5,6 m\n");
  await says(/^(It cannot fit|Goal blocked)$/);
  await click("Wipe loose marks");
  await click("Wipe");
  await drag(
    [0.51, 0.41],
    [0.625, 0.41],
    [0.615, 0.48],
    [0.585, 0.54],
    [0.55, 0.575],
    [0.51, 0.59],
  );
  await says(/^It fits, if…$/);
  await page.reload();
  await says(/^It fits, if…$/);
  await page.waitForSelector("xpath///span[.='Faintest grey of a wall']");
  assert.deepEqual(faults, []);
});
