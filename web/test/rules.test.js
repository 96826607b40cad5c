import assert from "node:assert/strict";

import { solve } from "../pkg/node.js";
import { pageTest } from "./browser.js";

const OPEN = "....... ....... ...#... ....... .......".split(" ");

pageTest("each preset gives the package's answer", async (it) => {
  await it.paste(OPEN.join("\n"));
  for (const rules of ["domino", "rod", "bloxorz", "robot", "king", "snake"]) {
    await it.click(rules);
    await it.says(`${solve(OPEN, { rules }).cost} moves`);
  }
  await it.click("octile");
  await it.says(`Cost ${solve(OPEN, { rules: "octile" }).cost}`);
});

pageTest("a piece is drawn, and takes the flags of the command", async (it) => {
  await it.paste(OPEN.join("\n"));
  await it.click("draw…", "2,1", "1,3");
  assert.equal(await it.page.getByLabel("Piece", { exact: true }).inputValue(), "###");
  await it.says(`${solve(OPEN, { piece: "###" }).cost} moves`);
  await it.page.getByLabel("Drive").selectOption("axis");
  await it.page.getByLabel("Turn", { exact: true }).selectOption("ends");
  await it.enter("Pivot", "0,0");
  await it.enter("Turn cost", "2.5");
  const pivot = { row: 0, col: 0 };
  const { cost } = solve(OPEN, { piece: "###", drive: "axis", turn: "ends", turnCost: 2.5, pivot });
  await it.says(`Cost ${cost}`);
});

pageTest("a bad piece is refused, and the puzzle stays", async (it) => {
  await it.click("Clear walls", "draw…");
  await it.enter("Pivot", "0,0.5");
  await it.shows(".notice.error", /would leave the lattice/);
  await it.enter("Piece", "200x200");
  await it.shows(".notice.error", /too large to draw/);
  await it.enter("Piece", "1x1");
  await it.click("1,1");
  await it.shows(".notice.error", "A piece needs at least one cell");
  await it.says("10 moves");
});

pageTest("a start that was moved stays under other rules", async (it) => {
  await it.paste("....\n.SS.\n....");
  await it.click("king");
  await it.holds(".... .S.. ...G");
});

pageTest("a dropped rule file gives the rules, and its names stay text", async (it) => {
  const file = `format = 1
    description = "<img src=x>"
    start = "<b>"
    poses = { "<b>" = "#" }
    moves = [{ name = "<i>hop</i>", offset = [5, 5] }]`;
  await it.drop("hop.toml", file);
  await it.says("1 move");
  await it.shows(".chip", "<i>hop</i>");
  await it.shows(".side", /<img src=x>/);
  assert.equal(await it.page.locator("img, .chip i").count(), 0);
  assert.doesNotMatch(await it.download("SVG"), /<i>|<b>|<img/);
  await it.drop("bad.toml", "format = 1\nstart = ");
  await it.shows(".notice.error", /^bad.toml: line 2/);
});

pageTest("every example but one has a route", async (it) => {
  for (const name of ["sofa", "shelves", "ice", "11 moves"]) {
    await it.click(name);
    await it.shows(".stage h2", /^\d+ moves$/);
  }
  await it.click("stuck");
  await it.says("No route");
});

pageTest("a generated grid has walls and a route", async (it) => {
  await it.click("domino");
  for (const family of ["maze", "braid", "rooms", "random"]) {
    await it.click("Clear walls", family);
    await it.shows(".stage h2", /^\d+ moves$/);
    assert.match(await it.download("text"), /#/);
  }
});
