import assert from "node:assert/strict";

import { solve } from "../pkg/node.js";
import { pageTest } from "./browser.js";

pageTest("a grid is pasted in any text form", async (it) => {
  const forms = {
    "SS. #GG": "Input: grid = [[0,0,0],[1,0,0]]\nOutput: 2",
    "SS# .GG": "int[][] grid = {{0, 0, 1},\n {0, 0, 0}};",
    "SS.. #.GG": "0\t0\t0\t0\r\n1\t0\t0\t0\r\n",
    "S.# S.G": "S.#\nS.G",
  };
  for (const [rows, text] of Object.entries(forms)) {
    await it.paste(text);
    await it.holds(rows);
  }
});

pageTest("a file is dropped, or opened from the dialog", async (it) => {
  await it.drop("level.txt", "2 4\n....\n#...\n");
  await it.says("3 moves");
  await it.click("Paste or open…");
  const chooser = it.page.waitForEvent("filechooser");
  await it.click("Open a file…");
  await (
    await chooser
  ).setFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from("0,0\n0,0") });
  await it.says("1 move");
});

pageTest("bad text gets its place and cause, and can be mended", async (it) => {
  await it.paste("[[0,0,0],\n [x,0,0]]");
  await it.shows(".problem", /^Line 2, column 3: .*`x`/);
  await it.says("11 moves");
  await it.press("1");
  await it.click("Read");
  await it.says("2 moves");
});

pageTest("a legend gives other letters a meaning", async (it) => {
  await it.paste("[[0,0,0],[7,0,0]]");
  await it.shows(".problem", /legend/);
  await it.enter("Legend", "blocked=7");
  await it.says("2 moves");
  await it.holds("SS. #GG");
});

pageTest("pasted markup stays text", async (it) => {
  const text = '[[0,0],[0,"<img src=x>"]]';
  await it.paste(text);
  await it.shows(".problem", /^Line 1/);
  assert.equal(await it.page.getByLabel("Text", { exact: true }).inputValue(), text);
  assert.equal(await it.page.locator("img").count(), 0);
  await it.press("Escape");
  await it.shows(".problem", "");
  await it.paste("..\n..");
  await it.says("1 move");
});

pageTest("a grid that is too large for the page is refused", async (it) => {
  await it.paste("0".repeat(1025));
  await it.shows(".problem", /1x1025, but the playground takes 1 to 1024 cells a side/);
});

pageTest("the downloads hold the puzzle", async (it) => {
  await it.drag([0, 0], [0, 1]);
  assert.equal(solve(await it.download("text")).cost, 10);
  const svg = await it.download("SVG");
  assert.match(svg, /^<svg[^]*10 moves[^]*<\/svg>\s*$/);
});

pageTest("a download says when marks cannot hold the start", async (it) => {
  await it.drag([0, 0], [1, 0]);
  assert.doesNotMatch(await it.download("text"), /S/);
  await it.shows(".notice", /A link holds it/);
});
