// What is handed to users: the packed package, its declarations, and the page's one file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import ts from "typescript";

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

  const examples = ["web", "game"].map((page) => {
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

test("the public API is as recorded", () => {
  const recorded = read("test/stored/api.txt").trim().split("\n");
  const declared = ["index", "error", "planner", "types"].flatMap((name) =>
    declarations(`pkg/${name}.d.ts`),
  );
  // An option may come to take more values, which breaks no caller.
  /** @type {(line: string) => boolean} */
  const isWidened = (line) =>
    /^\w*Options: /.test(line) &&
    declared.some((now) => line.split(" | ").every((part) => now.split(" | ").includes(part)));
  const gone = recorded.filter((line) => !declared.includes(line) && !isWidened(line));
  assert.deepEqual(gone, [], "programs may depend on these, which are gone or changed");
  const added = declared.filter((line) => !recorded.includes(line));
  assert.deepEqual(added, [], "these are new: to keep them for good, add them to the record");
});

test("the page is at most 600 KB gzipped", () => {
  const { length } = gzipSync(read("dist/index.html"));
  assert.ok(length <= 600_000, `it is ${length} bytes`);
});

/**
 * A line for each declaration, and for each member of an interface or class.
 * @param {string} path
 * @returns {string[]}
 */
function declarations(path) {
  const file = ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true });
  /** @type {(node: ts.Node) => string} */
  const line = (node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, file).replace(/\s+/g, " ");
  return file.statements.flatMap((node) => {
    if (ts.isImportDeclaration(node)) return [];
    if (!ts.isInterfaceDeclaration(node) && !ts.isClassDeclaration(node)) return [line(node)];
    const members = node.members.map((member) => `${node.name?.text}: ${line(member)}`);
    return [line(node).replace(/ \{.*/, ""), ...members];
  });
}
