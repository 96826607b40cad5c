import assert from "node:assert/strict";

import { solve } from "../pkg/node.js";
import { exampleTest, pageTest } from "./browser.js";

const OPEN = "....... ....... ...#... ....... .......".split(" ");

exampleTest("each preset gives the package's answer", async (it) => {
  await it.paste(OPEN.join("\n"));
  for (const rules of ["domino", "rod", "bloxorz", "robot", "king", "point", "snake"]) {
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

exampleTest("a start that was moved stays under other rules", async (it) => {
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
  await it.drop({ "hop.toml": file });
  await it.says("1 move");
  await it.shows(".chip", "<i>hop</i>");
  await it.shows(".side", /<img src=x>/);
  assert.equal(await it.page.locator("img, .chip i").count(), 0);
  assert.doesNotMatch(await it.download("SVG"), /<i>|<b>|<img/);
  await it.drop({ "bad.toml": "format = 1\nstart = " });
  await it.shows(".problem", /^bad.toml: line 2/);
});

pageTest("a goal outlives a change of the piece, and a visit to a preset", async (it) => {
  await it.click("sofa");
  await it.says("22 moves");
  await it.choose("Turn", "ends");
  await it.choose("Turn", "swept");
  await it.says("22 moves");
  await it.click("domino");
  await it.shows(".notice", /no pose east, so the goal takes theirs/);
  await it.click("king");
  await it.open(await it.link());
  await it.click("draw…");
  assert.equal(await it.field("Piece").inputValue(), "###/#..");
  await it.says("22 moves");
});

pageTest("ice comes back with the rules that mind it, and can be painted", async (it) => {
  await it.click("thin ice");
  const before = await it.download("text");
  await it.click("domino");
  await it.shows(".notice", /do not avoid the cells marked E/);
  await it.visit(await it.link());
  await it.click("bloxorz");
  assert.equal(await it.download("text"), before);
  await it.click("Avoid E");
  await it.drag([1, 0]);
  assert.match(await it.download("text"), /^E...EEEE....$/m);
});

/** @type {(avoider: string) => string} */
const railed = (avoider) => `format = 1
  start = "a"
  poses = { a = "#", b = "#" }
  moves = [{ name = "on", offset = [0, 1] }, { name = "swap", from = "a", to = "b" }]
  legend = { avoid = { ${avoider} = "=" } }`;

pageTest("files dropped together are all used, and a rule file's new avoid too", async (it) => {
  await it.drop({ "one.txt": ".=..", "two.txt": "..=..", "rail.toml": railed("a") });
  await it.says("4 moves");
  await it.click("two.txt");
  await it.says("5 moves");
  await it.drop({ "rail.toml": railed("b") });
  await it.says("4 moves");
  await it.shows(".legend", /avoided when b/);
});

exampleTest("a preset is viewed as a rule file, edited, and kept", async (it) => {
  await it.click("Rule file…");
  await it.shows("dialog[open] h2", "The rules as a file");
  const file = await it.field("Text").inputValue();
  assert.match(file, /name = "ccw"/);
  await it.field("Text").fill(file.replace('name = "cw"', 'name = "cw"\ncost = 2.5'));
  await it.click("Use these rules");
  await it.says("Cost 12.5");
  await it.click("snake");
  await it.says("11 moves");
  await it.click("yours");
  await it.says("Cost 12.5");
});

exampleTest("every example but one has a route", async (it) => {
  for (const name of ["sofa", "shelves", "thin ice", "11 moves"]) {
    await it.click(name);
    await it.shows(".stage h2", /^\d+ moves$/);
  }
  await it.click("mud");
  await it.shows(".stage h2", /^Cost \d+$/);
  await it.click("stuck");
  await it.says("No route");
});

exampleTest("a generated grid has walls and a route", async (it) => {
  await it.click("domino");
  for (const family of ["maze", "braid", "rooms", "random"]) {
    await it.click("Clear walls", family);
    await it.shows(".stage h2", /^\d+ moves$/);
    assert.match(await it.download("text"), /#/);
  }
});
