import assert from "node:assert/strict";

import { solve } from "../pkg/node.js";
import { exampleTest, pageTest } from "./browser.js";

exampleTest("a grid is pasted in any text form", async (it) => {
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

exampleTest("a file is dropped, or opened from the dialog", async (it) => {
  await it.drop({ "level.txt": "2 4\n....\n#...\n" });
  await it.says("3 moves");
  await it.click("Paste or open…");
  await it.pick("Open a file…", "a.csv", "0,0\n0,0");
  await it.says("1 move");
});

exampleTest("a file opened from the dialog obeys Invert and Legend", async (it) => {
  await it.click("Paste or open…");
  await it.field("Invert").check();
  await it.pick("Open a file…", "a.txt", "111\n011\n");
  await it.says("2 moves");
  await it.click("Paste or open…");
  await it.field("Legend").fill("blocked=7");
  await it.pick("Open a file…", "b.txt", "0 0 0 0\n7 0 0 0\n");
  await it.says("3 moves");
  await it.click("Paste or open…");
  await it.field("Numbers are weights").check();
  await it.pick("Open a file…", "c.txt", "1 1 7\n");
  await it.says("Cost 7");
});

exampleTest("the editor scrolls to a fault far down and to the right", async (it) => {
  const rows = Array.from({ length: 200 }, () => Array.from({ length: 200 }, () => "0"));
  rows[150]?.splice(170, 1, "x");
  await it.paste(`[${rows.map((row) => `[${row.join(",")}]`).join(",\n")}]`);
  await it.shows(".problem", /^Line 151, column 342/);
  const [down, across] = await it
    .field("Text")
    .evaluate((area) => [
      (area.scrollTop + area.clientHeight / 2) / area.scrollHeight,
      (area.scrollLeft + area.clientWidth / 2) / area.scrollWidth,
    ]);
  assert.ok(Math.abs((down ?? 0) - 0.75) < 0.02 && Math.abs((across ?? 0) - 0.85) < 0.02);
});

exampleTest("bad text gets its place and cause, and can be mended", async (it) => {
  await it.paste("[[0,0,0],\n [x,0,0]]");
  await it.shows(".problem", /^Line 2, column 3: .*`x`/);
  await it.says("11 moves");
  await it.press("1");
  await it.click("Read");
  await it.says("2 moves");
});

exampleTest("a legend gives other letters a meaning", async (it) => {
  await it.paste("[[0,0,0],[7,0,0]]");
  await it.shows(".problem", /legend/);
  await it.enter("Legend", "blocked=7");
  await it.says("2 moves");
  await it.holds("SS. #GG");
});

exampleTest("pasted markup stays text", async (it) => {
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

exampleTest("a grid that is too large for the page is refused", async (it) => {
  await it.paste("0".repeat(1025));
  await it.shows(".problem", /1x1025, but the playground takes 1 to 1024 cells a side/);
});

exampleTest("the downloads hold the puzzle", async (it) => {
  await it.drag([0, 0], [0, 1]);
  assert.equal(solve(await it.download("text")).cost, 10);
  const svg = await it.download("SVG");
  assert.match(svg, /^<svg[^]*10 moves[^]*<\/svg>\s*$/);
});

pageTest("what the page saves opens as the same puzzle", async (it) => {
  const rules = `format = 1\nstart = "it's"\nposes = { "it's" = "#", b = "#" }
    moves = [{ name = "hop", offset = [1, 1], to = "b" }]`;
  /** @type {(() => Promise<void>)[]} */
  const levels = [
    () => it.click("domino"),
    () => it.click("thin ice"),
    () =>
      it
        .click("mud")
        .then(() => it.enter("Weight to paint", "12.5"))
        .then(() => it.drag([0, 0])),
    () => it.click("sofa").then(() => it.enter("Turn cost", "1.5")),
    // No marks can show a start on a wall.
    () => it.drag([0, 0], [1, 0]),
    () =>
      it
        .click("Clear walls")
        .then(() => it.drop({ "hop.toml": rules }))
        .then(() => it.says("5 moves"))
        .then(() => it.drag([0, 0], [1, 1])),
  ];
  for (const make of levels) {
    await make();
    const [link, text, svg] = [
      await it.link(),
      await it.download("text"),
      await it.download("SVG"),
    ];
    for (const [name, content] of Object.entries({ "puzzle.txt": text, "puzzle.svg": svg })) {
      await it.click("shelves");
      await it.drop({ [name]: content });
      await it.page.locator('[aria-label="Grid, 10 by 12"]').waitFor({ state: "detached" });
      assert.equal(essence(await it.link()), essence(link));
    }
    await it.click("11 moves");
  }
});

/** A link without what was kept from other puzzles. @type {(link: string) => string} */
const essence = (link) => link.replace(/&(kept\.\w+|sum)=[^&]*/g, "");

exampleTest("saved text names its rules, and the ends that marks cannot show", async (it) => {
  await it.click("domino");
  await it.drag([0, 0], [1, 0]);
  const [header] = (await it.download("text")).split("\n");
  assert.equal(header, "# pivotpath solve puzzle.txt --rules domino --start 1,0");
  await it.paste(`${header} --nearest\n..\n..`);
  await it.shows(".problem", /has --nearest, which the page cannot obey/);
});

exampleTest("a Tiled map with several layers asks which is the grid", async (it) => {
  /** @type {(name: string, tiles: string) => string} */
  const layer = (name, tiles) =>
    `<layer name="${name}" width="3" height="2"><data encoding="csv">${tiles}</data></layer>`;
  const size = 'width="3" height="2" tilewidth="16" tileheight="16"';
  const layers = layer("grass", "1,1,1,1,1,1") + layer("walls", "0,0,0,2,0,0");
  await it.drop({
    "level.tmx": `<map version="1.10" orientation="orthogonal" ${size}>${layers}</map>`,
  });
  await it.shows(".problem", /“walls” in the Layer field/);
  await it.enter("Layer", "walls");
  await it.says("2 moves");
});
