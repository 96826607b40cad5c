// Nothing that a person made is lost, and nothing but the puzzle leaves in a link.

import assert from "node:assert/strict";

import { pageTest } from "./browser.js";

const FILE = `format = 1 # a secret
  description = "Hops # far"
  start = "a"
  poses = { a = "#" }
  moves = [{ name = "hop", offset = [5, 5] }]`;

pageTest("a link holds only its puzzle, and takes away no piece and no rule file", async (it) => {
  await it.click("sofa");
  const sofa = await it.link();
  await it.click("11 moves", "draw…");
  await it.enter("Piece", "#./##");
  await it.drop({ "hop.toml": FILE });
  await it.says("1 move");
  const own = await it.link();
  assert.match(decodeURIComponent(own), /Hops\+#\+far/);
  assert.doesNotMatch(own, /secret|piece/);
  await it.click("king");
  const plain = await it.link();
  assert.doesNotMatch(plain, /piece|ruleFile|Hops/);

  await it.open(plain);
  await it.click("draw…");
  assert.equal(await it.field("Piece").inputValue(), "#./##");
  await it.paste(own);
  await it.page.goto(sofa);
  await it.says("22 moves");
  await it.reload();
  await it.click("#./##");
  assert.equal(await it.field("Piece").inputValue(), "#./##");
  await it.click("yours", "Rule file…");
  assert.equal(await it.field("Text").inputValue(), FILE);

  await it.field("Text").fill(`${FILE}\n# half done`);
  await it.press("Escape");
  await it.shows(".notice", /^Your edits are not in use yet/);
  await it.reload();
  await it.click("Rule file…");
  assert.match(await it.field("Text").inputValue(), /half done$/);
  await it.click("Start again");
  assert.equal(await it.field("Text").inputValue(), FILE);
});

pageTest("a game and a lesson outlive a change of mode, a reload and an edit", async (it) => {
  await it.click("Play", "right", "right", "Hint", "Learn", "Next cost", "Next cost");
  await it.says("Step 2");
  await it.click("Floor plan", "Learn");
  await it.says("Step 2");
  await it.click("Play");
  await it.reload();
  await it.says("2 moves");
  await it.shows(".scores dd", "2 11 1");
  await it.click("Learn");
  await it.says("Step 2");
  await it.click("Play", "Clear walls");
  await it.shows(".scores dd", "2 9 1");
  await it.click("Solve");
  await it.drag([0, 3]);
  await it.click("Play");
  await it.says("1 move");
  await it.shows(".notice", /^Your move 2 can no longer be made/);
  await it.click("stuck");
  await it.says("Your move");
  await it.shows(".notice", "");
});

pageTest("clearing, going back and saving lose nothing", async (it) => {
  await it.page.goto(
    `${it.page.url()}#v=1&size=6x6&cells=ByDKYYA&rules=snake&start=0,1,horizontal&sum=yq9mfc`,
  );
  await it.says("10 moves");
  await it.page.goBack();
  await it.says("11 moves");

  await it.click("point");
  await it.paste("S.#G");
  await it.enter("Weight to paint", "2,5");
  await it.drag([0, 1]);
  await it.click("Clear walls");
  await it.says("Cost 4.5");
  const row = await it.download("text");
  await it.click("Paste or open…", "Read");
  await it.holds("S,2.5,1,G");
  await it.click("Clear all");
  await it.says("3 moves");
  await it.drop({ "row.txt": row });
  await it.says("Cost 4.5");
  await it.shows(".notice", /^Read a 1 × 4 grid/);
  await it.click("Undo");
  await it.shows(".notice", "");

  await it.click("thin ice", "domino");
  const kept = await it.download("text");
  await it.click("11 moves");
  await it.drop({ "kept.txt": kept });
  await it.shows(".notice", /^Read a 8 × 12 grid/);
  await it.click("bloxorz");
  await it.says("28 moves");
});
