import assert from "node:assert/strict";

import { pageTest } from "./browser.js";

const [RIGHT, DOWN] = ["ArrowRight", "ArrowDown"];

pageTest("the example is played by keyboard, and found optimal", async (it) => {
  await it.click("Play");
  await it.press(`${RIGHT} ${RIGHT} e ${RIGHT} ${DOWN} ${DOWN} ${DOWN} ${DOWN} q ${RIGHT} ${DOWN}`);
  await it.says("Optimal!", "You did it with 11 moves, and no route does better.");
  await it.click("Restart");
  await it.says("Your move");
});

pageTest("a longer game is compared with the optimum", async (it) => {
  await it.paste("...\n...");
  await it.click("Play", "cw", "ccw", "right", "down");
  await it.says("Finished", "You did it with 4 moves, 2 more than the optimum.");
  await it.shows(".scores dd", "4 2 0");
});

pageTest("a move that cannot be made says why", async (it) => {
  await it.click("Play");
  await it.press(DOWN);
  await it.says("Your move", "Cell 1,0 is in the way of the move down.");
  await it.press("ArrowUp");
  await it.says("Your move", "The piece has no move up when horizontal.");
  await it.click("domino", "up");
  await it.says("Your move", "The move up needs room outside the grid.");
});

pageTest("a hint names the next move, or a dead end", async (it) => {
  await it.click("Play");
  await it.press(`${RIGHT} ${RIGHT} ${RIGHT} h`);
  await it.says("3 moves", "No route goes on from here. Take a move back.");
  await it.press("Backspace h");
  await it.says("2 moves", "Try cw. You can finish with 9 moves from here.");
  await it.shows(".scores dd", "2 11 2");
});

pageTest("an edit begins a new game", async (it) => {
  await it.click("Play", "right");
  await it.says("1 move");
  await it.click("Clear walls");
  await it.says("Your move");
  await it.click("down");
  await it.says("1 move", "The piece is at 1,0, horizontal.");
});

pageTest(
  "the search spreads wave by wave, with a cost for each pose",
  async (it) => {
    await it.click("Learn");
    await it.says("Wave 0");
    await it.shows("figcaption", "horizontal vertical");
    await it.click("Next wave", "Next wave");
    await it.drag([0, 2]);
    await it.shows(".costs td", "2 not reached yet");
    await it.click("Next wave");
    await it.says("Wave 3", "3 new placements, reached with 3 moves.");
    await it.shows(".costs td", "2 3");
    await it.page.getByLabel("Current wave").press("End");
    await it.says("Wave 11", /first found with 11 moves/);
    await it.click("stuck");
    await it.page.getByLabel("Current wave").press("End");
    await it.shows(".caption", /there is no route/);
  },
  { reducedMotion: "reduce" },
);

pageTest("the search plays by itself, unless motion is unwanted", async (it) => {
  await it.click("Learn");
  await it.shows(".stage h2", /^Wave [1-9]/);
  await it.page.emulateMedia({ reducedMotion: "reduce" });
  await it.click("Solve", "Learn");
  await it.says("Wave 0");
  assert.equal(await it.button("Pause").count(), 0);
});
