// What is handed to users: the packed package, its declarations, and the page's one file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const web = resolve(import.meta.dirname, "..");

/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(web, path), "utf8");

test("the packed package runs the manual's examples, with its types, outside the checkout", (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "pivotpath-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  /** @type {(program: string, ...args: string[]) => string} */
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", join(web, "pkg"));
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${packed}`);

  const examples = ["javascript", "game", "levels"].map((page) => {
    const example = /```js\n([^]*?)```/.exec(read(`../docs/${page}.md`))?.[1] ?? "";
    const printed = Array.from(example.matchAll(/\); \/\/ (.*)/g), ([, line]) => line);
    writeFileSync(join(cwd, `${page}.js`), example);
    assert.ok(printed.length > 0);
    assert.deepEqual(run(process.execPath, `${page}.js`).split("\n"), printed);
    return `${page}.js`;
  });
  const tsc = join(web, "node_modules/typescript/bin/tsc");
  const flags = "--strict --checkJs --noEmit --module nodenext --skipDefaultLibCheck".split(" ");
  run(process.execPath, tsc, ...flags, ...examples);
  assert.equal(run(process.execPath, "-p", 'require("pivotpath").minimumMoves("..\\n..")'), "1");
});

test("the page is at most 900 KB gzipped", () => {
  const { length } = gzipSync(read("dist/index.html"));
  assert.ok(length <= 900_000, `it is ${length} bytes`);
});
