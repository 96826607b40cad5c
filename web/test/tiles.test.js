// Levels on the page: painted, played, learnt from, made to order and passed on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { count, solve } from "../pkg/node.js";
import { exampleTest, pageTest, PHONE } from "./browser.js";

/** @type {(name: string) => string} */
const example = (name) =>
  readFileSync(new URL(`../../examples/${name}.toml`, import.meta.url), "utf8");

/** @param {import("./playground.js").Playground} it @param {string} brush @param {...[number, number]} cells */
async function paint(it, brush, ...cells) {
  await it.click(...brush.split(", "));
  for (const cell of cells) await it.drag(cell);
}

pageTest("each kind of tile is painted, and the answer follows", async (it) => {
  await it.click("point");
  await it.paste("..S......G");
  await it.says("7 moves", /only shortest one/);
  await paint(it, "Door", [0, 3]);
  await it.says("No route", "The tile A at 0,3 stays shut: no tile opens it.");
  await paint(it, "Key", [0, 1]);
  await it.says("9 moves");
  await paint(it, "Bridge, Set 2", [0, 4]);
  await paint(it, "Switch, Set 1", [0, 0]);
  await it.says("No route");
  await paint(it, "Set 2", [0, 0]);
  await it.says("11 moves");
  await paint(it, "Ice", [0, 5], [0, 6]);
  await it.says("9 moves");
  await paint(it, "One-way, Only left", [0, 7]);
  await it.says("No route", /can be entered only by left/);
  await paint(it, "Portal", [0, 6]);
  await it.shows(".side .wary", /portal without its other end/);
  await it.drag([0, 8]);
  await it.says("8 moves");
  assert.equal(await it.page.locator(".route .jump").count(), 1);

  const [level, link] = [await it.download("the level"), await it.link()];
  assert.match(level, /^tkSAb~p<qG$/m);
  assert.equal(solve(level).cost, 8);
  await it.click("robot");
  await it.shows(".notice", /names the move left, which these rules lack/);
  await it.click("point");
  await it.says("8 moves");
  await it.visit(link);
  await it.says("8 moves");
  await it.click("Clear all", "More rows");
  await paint(it, "Coin", [1, 0]);
  await it.says("12 moves", /one of 3 shortest routes/);
});

pageTest("level files open, and are saved as the same level with its edits", async (it) => {
  for (const name of ["bridges", "vault", "rink"]) {
    const text = example(name);
    await it.drop({ [`${name}.toml`]: text });
    await it.shows(".stage h2", new RegExp(`^(Cost )?${solve(text).cost}( moves)?$`));
    const saved = await it.download("text");
    assert.deepEqual([solve(saved).cost, count(saved)], [solve(text).cost, count(text)]);
  }
  // The start now stands on ice.
  await it.drag([0, 0], [1, 0]);
  const moved = await it.download("text");
  const { cost } = solve(example("rink"), { start: { row: 1, col: 0 } });
  assert.equal(solve(moved).cost, cost);
  await it.click("11 moves");
  await it.paste(moved);
  await it.says(`${cost} moves`);
  assert.equal(await it.download("text"), moved);

  const named = 'format = 1\nrules = "hop.toml"\nmap = "S.aG"\n[tiles.a]\nthen = "same"';
  await it.drop({ "level.toml": named });
  await it.shows(".problem", /rules are in hop.toml: open that file together with it/);
  await it.click("Cancel");
  const rules =
    'format = 1\nstart = "a"\nposes = { a = "#" }\nmoves = [{ name = "on", offset = [0, 1] }]';
  await it.drop({ "level.toml": named, "hop.toml": rules });
  await it.says("2 moves");
  await it.drop({ "bad.toml": 'format = 1\nmap = "S?G"' });
  await it.shows(".problem", /^bad.toml: line 2, column 9: .*no tile/);
});

pageTest(
  "a level is played from a link that hides its answer, and searched with its tiles",
  async (it) => {
    const manual = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
    await it.paste(/```toml\n([^]*?)```/.exec(manual)?.[1] ?? "");
    await it.says("6 moves");
    await it.visit(await it.link("Link to play"));
    await it.says("Your move");
    await it.reload();
    await it.shows(".scores dd", "0 ? 0");
    await it.click("right");
    await it.says("Your move", "The move right needs the tile D at cell 0,3, which is closed.");
    await it.click("Hint");
    await it.says("Your move", "Try left.");
    assert.doesNotMatch(await it.download("SVG"), /6 moves/);
    const shut = await it.colour([0, 3]);
    await it.click("left", "left");
    assert.notEqual(await it.colour([0, 3]), shut);
    await it.click("right", "right", "right", "right");
    await it.says("Optimal!");
    await it.shows(".scores dd", "6 6 1");

    await it.click("Learn", "Next cost", "Next cost", "Next cost");
    await it.shows(".queue td", "0 1 point all open right 3");
    await it.field("Current step").press("End");
    await it.shows(".caption", /^\(0, 6, point\) is the goal, first taken with 6 moves/);
  },
  { ...PHONE, reducedMotion: "reduce" },
);

exampleTest("a puzzle is made with the length that was asked for", async (it) => {
  // The snake needs a larger grid for so many.
  for (const [model, length] of Object.entries({ "11 moves": "18", bridges: "14" })) {
    await it.click(model);
    await it.enter("Length", length);
    await it.says(`${length} moves`, /only shortest one/);
    const level = await it.download("the level");
    assert.deepEqual([solve(level).cost, count(level)], [Number(length), 1n]);
  }
  await it.shows(".key", /opens or closes a/);
  await it.enter("Length", "0");
  await it.shows(".notice.error", /has from 1 to 200 moves/);
  await it.enter("Length", "200");
  await it.click("Stop making");
  await it.button("Make me a puzzle").waitFor();
  await it.says("14 moves");
});
