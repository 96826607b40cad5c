// The packed package in a project that has no settings, under each tool that people load it with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const web = resolve(import.meta.dirname, "../..");
const cwd = mkdtempSync(join(tmpdir(), "pivotpath-"));
const env = { ...process.env, NO_COLOR: "1" };
const PRINTED = "moves: 2 and 3";

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
/** @type {(...args: string[]) => string} */
const node = (...args) => run(process.execPath, ...args);

/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  cpSync(join(import.meta.dirname, "project"), cwd, { recursive: true });
  const packed = run("npm", "pack", "--silent", join(web, "pkg"));
  run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${packed}`);
  const executablePath = run("sh", "-c", 'command -v "${CHROMIUM:-chromium}"');
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
});

after(async () => {
  await browser?.close();
  rmSync(cwd, { recursive: true });
});

/**
 * What the project prints in a page, or the first error there.
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} load
 * @returns {Promise<string>}
 */
async function printed(load) {
  const page = await browser.newPage();
  const line = new Promise((resolve) => {
    page.on("pageerror", (error) => resolve(String(error)));
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    setTimeout(resolve, 60_000, "nothing").unref();
  });
  await load(page);
  return line.finally(() => page.close());
}

/** @type {(file: string) => Promise<string>} */
const printedByScript = (file) => printed((page) => page.addScriptTag({ path: join(cwd, file) }));

/**
 * What the project prints when this Vite command serves it.
 * @param {string[]} command
 * @returns {Promise<string>}
 */
async function printedByServer(...command) {
  const server = spawn(process.execPath, command, { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /http:\/\/localhost:\d+/.exec(line)?.[0];
      if (url) return await printed((page) => page.goto(url));
    }
    return "no address";
  } finally {
    server.kill();
    await exited;
  }
}

test("Node's import and require give the same module", () => {
  const same = 'import("pivotpath").then((it) => console.log(it === require("pivotpath")))';
  assert.equal(node("-e", same), "true");
  cpSync(join(cwd, "src/index.js"), join(cwd, "index.mjs"));
  assert.equal(node("index.mjs"), PRINTED);
});

test("a Node that cannot require an ES module", () => {
  const call = 'require("pivotpath").minimumMoves(["...", "#.."])';
  assert.equal(node("--no-experimental-require-module", "-p", call), "2");
});

test("TypeScript in CommonJS finds the types", () => {
  cpSync(join(cwd, "src/index.js"), join(cwd, "index.cts"));
  const flags = "--strict --noEmit --module node16 --skipDefaultLibCheck".split(" ");
  assert.equal(node(join(web, "node_modules/typescript/bin/tsc"), ...flags, "index.cts"), "");
});

for (const name of ["vite", "vite7"]) {
  const vite = `node_modules/${name}/bin/vite.js`;
  test(`${name}'s dev server`, async () => assert.equal(await printedByServer(vite), PRINTED));
  test(`${name}'s build`, async () => {
    node(vite, "build");
    assert.equal(await printedByServer(vite, "preview"), PRINTED);
  });
}

test("esbuild, for a browser and for Node", async () => {
  const esbuild = ["node_modules/.bin/esbuild", "src/index.js", "--bundle"];
  run("env", ...esbuild, "--outfile=out/browser.js");
  assert.equal(await printedByScript("out/browser.js"), PRINTED);
  run("env", ...esbuild, "--platform=node", "--outfile=out/node.js");
  assert.equal(node("out/node.js"), PRINTED);
});

test("pivotpath/core leaves the rest of the package out of a bundle", () => {
  writeFileSync(join(cwd, "core.js"), 'export * from "pivotpath/core";');
  const { length } = gzipSync(run("node_modules/.bin/esbuild", "core.js", "--bundle", "--minify"));
  assert.ok(length <= 260_000, `it is ${length} bytes gzipped`);
});

test("webpack", async () => {
  const build = `require("webpack")({}, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
  });`;
  writeFileSync(join(cwd, "build.js"), build);
  node("build.js");
  assert.equal(await printedByScript("dist/main.js"), PRINTED);
});

for (const environment of ["node", "jsdom"]) {
  test(`Jest in ${environment}`, () => {
    const report = node("node_modules/jest/bin/jest.js", "--json", `--env=${environment}`);
    assert.equal(JSON.parse(report).numPassedTests, 2);
  });
}
