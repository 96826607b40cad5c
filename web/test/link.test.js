import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { exampleTest, PAGE, pageTest } from "./browser.js";

/** @type {(name: string) => string} */
const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8");

/** @type {(address: string, link: string) => string} */
const withLink = (address, link) => new URL(`#${link}`, address).href;

pageTest("a link brings back the whole puzzle", async (it) => {
  await it.click("sofa");
  await it.enter("Turn cost", "1.5");
  await it.drag([0, 0], [1, 1]);
  await it.drag([2, 5]);
  const [link, svg] = [await it.link(), await it.download("SVG")];
  assert.match(link, /#v=3&/);
  await it.visit(link);
  assert.equal(await it.download("SVG"), svg);
  assert.equal(await it.link(), link);
});

pageTest("a reload keeps the edits, however soon it comes", async (it) => {
  await it.page.clock.install();
  await it.page.clock.pauseAt(Date.now() + 60_000);
  await it.click("More rows", "More rows");
  assert.doesNotMatch(it.page.url(), /#/);
  await it.page.reload();
  await it.says("13 moves");
});

pageTest("the address follows the edits, and opens when it is pasted", async (it) => {
  await it.click("thin ice");
  await it.page.waitForURL(/#v=3&/);
  const address = it.page.url();
  await it.click("stuck");
  await it.paste(address);
  await it.says("28 moves");
});

pageTest("links of every version still open", async (it) => {
  /** @type {{ link: string, headline: string, rows?: string }[]} */
  const samples = JSON.parse(stored("links.json"));
  assert.ok(samples.length > 0);
  for (const { link, headline, rows } of samples) {
    await it.page.goto(withLink(it.page.url(), link));
    await it.says(headline);
    if (rows) await it.holds(rows);
  }
});

exampleTest("a stored link still holds what it kept for other rules", async (it) => {
  /** @type {{ link: string }[]} */
  const samples = JSON.parse(stored("links.json"));
  const { link = "" } = samples.find(({ link }) => link.includes("kept.avoid")) ?? {};
  await it.paste(link);
  await it.click("bloxorz");
  await it.says("28 moves");
});

exampleTest("stored text of every version still opens", async (it) => {
  for (const [name, headline] of Object.entries({
    "weights.txt": "Cost 13.5",
    "rule-file.txt": "Cost 2.5",
    "level.toml": "6 moves",
    "kept.txt": "16 moves",
  })) {
    await it.drop({ [name]: stored(name) });
    await it.says(headline);
  }
  await it.click("bloxorz");
  await it.says("28 moves");
});

pageTest("a damaged link gets a message, and leaves the puzzle", async (it) => {
  await it.click("stuck");
  const link = new URL(await it.link()).hash.slice(1);
  /** @type {[string, RegExp][]} */
  const damaged = [
    [link.slice(0, -20), /cut short or changed/],
    [link.replace("v=3", "v=4"), /of version 4, and this page reads versions 1 to 3/],
    [link.replace("cells=C", "cells=D"), /cut short or changed/],
    ["<img src=x>%E0%A4%A", /no version/],
  ];
  for (const [fragment, message] of damaged) {
    await it.page.goto(withLink(it.page.url(), fragment));
    await it.shows(".notice.error", message);
    await it.says("No route");
  }
  await it.visit(it.page.url());
  await it.shows(".notice.error", /^This link cannot be opened/);
  await it.says("11 moves");
});

pageTest("a link that is whole but makes no sense is refused", async (it) => {
  /** The checksum, as the manual describes it. @type {(fields: string) => string} */
  const signed = (fields) => {
    const bytes = Buffer.from(new URLSearchParams(fields).toString());
    const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261);
    return `${fields}&sum=${(hash >>> 0).toString(36)}`;
  };
  const refusals = {
    "size=99999x99999&cells=AA": /1 to 1024 cells a side/,
    "size=9x9&cells=AA": /cells do not match its size/,
    "size=2x2&cells=AA&rules=<img src=x>": /`<img src=x>`/,
    "size=2x2&runs=BQA": /cells do not match its size/,
    "size=2x2&runs=BAI": /a value past the limit/,
    "size=2x2&cells=AA&resolution=1&from=0,0&to=1,1&cart=0x1": /must be metres above 0/,
    'size=1x2&cells=AA&tiles=[["S",{}]]&tileCells=AgA': /tiles are not a list of letters/,
    'size=1x2&cells=AA&tiles=[["a",{"open":"b"}]]&tileCells=AgE': /there is no tile `b`/,
    "size=2x2&cells=AA&start=0,0&start=1,0": /several starts/,
    "size=2x2&cells=AA&start=5,0": /the start 5,0 is outside the grid/,
    "size=2x2&cells=AA&avoid=__proto__,gA": /no pose `__proto__`/,
  };
  for (const [fields, message] of Object.entries(refusals)) {
    await it.page.goto(withLink(it.page.url(), signed(`v=1&${fields}`)));
    await it.shows(".notice.error", message);
  }
  await it.says("11 moves");
  await it.page.goto(withLink(it.page.url(), signed("v=1&size=2x2&cells=AA")));
  await it.says("1 move");
});

pageTest("the package loads in a browser", async (it) => {
  await it.page.goto(new URL("/empty", it.page.url()).href);
  const call = 'import("/pkg/browser.js").then((it) => it.minimumMoves(["...", "#.."]))';
  assert.equal(await it.page.evaluate(call), 2);
});

pageTest("the page works from a disk, with no server", async (it) => {
  await it.open(PAGE.href);
  await it.says("11 moves");
});
