// The built page in headless Chromium, on a server of its own.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { findBrowser } from "./find.js";
import { Playground } from "./playground.js";

export const PAGE = new URL("../dist/index.html", import.meta.url);

/** A phone, held upright. */
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const DESKTOP = { viewport: { width: 1280, height: 860 }, hasTouch: false, isMobile: false };

/** The screen of the tests that ask for none. */
const SCREEN = process.env.SCREEN === "phone" ? PHONE : DESKTOP;

/** The page, and the package beside an empty page. @type {Map<string, [type: string, file?: URL]>} */
const FILES = new Map([
  ["/", ["text/html", PAGE]],
  ["/empty", ["text/html"]],
  ["/favicon.ico", ["image/x-icon"]],
]);
const PACKAGE = new URL("../pkg/", import.meta.url);
for (const name of readdirSync(PACKAGE, { recursive: true, encoding: "utf8" })) {
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  FILES.set(`/pkg/${name}`, [type, new URL(name, PACKAGE)]);
}

/** @type {import("playwright-core").Browser | undefined} */
let browser;
let origin = "";
const server = createServer((request, response) => {
  const [type, file] = FILES.get(request.url ?? "") ?? [];
  response.writeHead(type ? 200 : 404, { "content-type": type ?? "text/plain" });
  response.end(file && readFileSync(file));
});

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  origin = `http://127.0.0.1:${port}`;
  browser = await chromium.launch({
    executablePath: findBrowser("chromium"),
    args: ["--disable-gpu"],
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

/**
 * A page that has been loaded. Its faults are console errors, and requests to another origin.
 * @param {import("playwright-core").BrowserContextOptions} settings
 */
async function load(settings) {
  assert.ok(browser);
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ ...SCREEN, permissions, ...settings });
  /** @type {string[]} */
  const faults = [];
  const own = [`${origin}/`, PAGE.href, "blob:", "data:"];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!own.some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  const playground = new Playground(await context.newPage());
  await playground.open(`${origin}/`);
  return { context, playground, faults };
}

/** @typedef {(playground: Playground) => Promise<void>} Body */

/**
 * A test of a fresh page.
 * @param {string} name
 * @param {Body} body
 * @param {import("playwright-core").BrowserContextOptions} settings
 */
export function pageTest(name, body, settings = {}) {
  test(name, async () => {
    const { context, playground, faults } = await load(settings);
    try {
      await body(playground);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** The page that the last such test left, unless it failed. @type {Awaited<ReturnType<typeof load>> | undefined} */
let spare;

/**
 * A test that needs only the first example in Solve, and so is spared the loading of a page.
 * @param {string} name
 * @param {Body} body
 */
export function exampleTest(name, body) {
  test(name, async () => {
    const [used, loaded] = [spare, spare ?? (await load({}))];
    spare = undefined;
    try {
      if (used) await loaded.playground.reset();
      await body(loaded.playground);
      assert.deepEqual(loaded.faults, []);
      spare = loaded;
    } finally {
      if (!spare) await loaded.context.close();
    }
  });
}
