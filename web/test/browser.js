// The built page in headless Chromium, on a server of its own.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { findBrowser } from "./find.js";
import { Playground } from "./playground.js";

export const PAGE = new URL("../dist/index.html", import.meta.url);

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
 * A test of a fresh page. It also fails on any console error, and on a request to another origin.
 * @param {string} name
 * @param {(playground: Playground) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} settings
 */
export function pageTest(name, body, settings = {}) {
  test(name, async () => {
    assert.ok(browser);
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...settings,
    });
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
    try {
      const playground = new Playground(await context.newPage());
      await playground.open(`${origin}/`);
      await body(playground);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
