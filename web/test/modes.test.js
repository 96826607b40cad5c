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
  "a game promises a repair only where there is one, and says when it is stuck",
  async (it) => {
    await it.click("Play", "stuck", "Hint");
    await it.says("Your move", "This puzzle has no route. Solve shows a repair.");
    await it.paste("[[0],[0]]");
    await it.says("Your move", /^No move is legal from the start/);
    await it.click("Hint");
    await it.says("Your move", "This puzzle has no route. No repair can help.");
    await it.paste("...#\n#.#.\n#...");
    await it.click("right");
    await it.says("1 move", "No move is legal from here. Take a move back.");
  },
);

pageTest(
  "on a phone the moves lie as a direction pad, without key caps",
  async (it) => {
    await it.click("Play", "king");
    const boxes = await Promise.all(
      ["up", "left", "right", "down"].map((name) => it.button(name).boundingBox()),
    );
    const [up, left, right, down] = boxes.map((box) => box ?? assert.fail());
    assert.ok(up && left && right && down);
    assert.ok(left.x < up.x && up.x === down.x && up.x < right.x);
    assert.ok(up.y < left.y && left.y === right.y && left.y < down.y);
    assert.equal(await it.page.locator("kbd:visible").count(), 0);
  },
  { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
);

pageTest("the search shows its queue, the moves it refuses and the lines it runs", async (it) => {
  await it.page.clock.install();
  await it.click("Learn");
  await it.page.clock.runFor(3000);
  await it.says("Step 0");
  await it.shows(".board-title", "horizontal vertical");
  await it.shows(".queue td", "0 0 horizontal (start) 0");
  await it.click("Next step");
  await it.says("Step 1", "Take (0, 0, horizontal), reached with 0 moves. It adds 1 state.");
  await it.shows(".tried th", "right down cw");
  await it.shows(
    ".tried td",
    "added: (0, 1, horizontal) refused: cell 1,0 is blocked refused: cell 1,0 is blocked",
  );
  await it.shows(".code mark", /oldest entry.*refuse.*add next to the queue$/);
  await it.click("Next cost", "Next cost");
  await it.shows(".queue td", "0 3 horizontal right 3 1 2 horizontal down 3 0 2 vertical cw 3");
  await it.click("Next step", "Next step");
  await it.shows(".tried caption", "Moves from (1, 2, horizontal) reached by down");
  await it.click("Next step");
  await it.shows(".tried td", /seen before: \(0, 2, horizontal\)/);
  await it.field("Current step").press("End");
  await it.shows(".caption", /^\(5, 4, horizontal\) is the goal, first taken with 11 moves/);
  await it.click("stuck");
  await it.field("Current step").press("End");
  await it.shows(".caption", /The queue is empty.* no route/);
  await it.shows(".code mark", /return -1$/);
});

pageTest("the search writes no cost on a wall, nor under the goal's mark", async (it) => {
  // This piece's corner is no part of it, and so passes over the wall.
  await it.click("draw…");
  await it.enter("Piece", ".#/##");
  await it.paste("#...\n....");
  await it.click("Learn");
  const wall = await it.colour([0, 0]);
  await it.field("Current step").press("End");
  await it.shows(".caption", /is the goal/);
  assert.equal(await it.colour([0, 0]), wall);
  await it.drag([0, 1]);
  await it.shows(".board:first-child .whereabouts", "(0, 0, east) costs 0");
  const goal = it.page.locator(".cells.goal").first();
  assert.equal(await goal.evaluate((mark) => getComputedStyle(mark).fill), "none");
});
