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

  const examples = ["javascript", "game", "levels"].flatMap((page) =>
    Array.from(
      read(`../docs/${page}.md`).matchAll(/```js\n([^]*?)```/g),
      ([, code = ""], index) => {
        const [file, printed] = [`${page}${index}.js`, code.matchAll(/\); \/\/ (.*)/g)];
        writeFileSync(join(cwd, file), code);
        assert.deepEqual(
          run(process.execPath, file).split("\n"),
          Array.from(printed, ([, line]) => line),
        );
        return file;
      },
    ),
  );
  const tsc = join(web, "node_modules/typescript/bin/tsc");
  const flags = "--strict --checkJs --noEmit --module nodenext --skipDefaultLibCheck".split(" ");
  run(process.execPath, tsc, ...flags, ...examples);
  assert.equal(run(process.execPath, "-p", 'require("pivotpath").minimumMoves("..\\n..")'), "1");
});

test("the page is at most 900 KB gzipped", () => {
  const { length } = gzipSync(read("dist/index.html"));
  assert.ok(length <= 900_000, `it is ${length} bytes`);
});
