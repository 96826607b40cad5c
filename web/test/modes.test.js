import assert from "node:assert/strict";

import { exampleTest, pageTest, PHONE } from "./browser.js";

const [RIGHT, DOWN] = ["ArrowRight", "ArrowDown"];

exampleTest("the example is played by keyboard, and found optimal", async (it) => {
  await it.click("Play");
  await it.press(`${RIGHT} ${RIGHT} e ${RIGHT} ${DOWN} ${DOWN} ${DOWN} ${DOWN} q ${RIGHT} ${DOWN}`);
  await it.says("Optimal!", "You did it with 11 moves, and no route does better.");
  await it.click("Restart");
  await it.says("Your move");
});

exampleTest("a longer game is compared with the optimum", async (it) => {
  await it.paste("...\n...");
  await it.click("Play", "cw", "ccw", "right", "down");
  await it.says("Finished", "You did it with 4 moves, 2 more than the optimum.");
  await it.shows(".scores dd", "4 2 0");
});

exampleTest("a move that cannot be made says why", async (it) => {
  await it.click("Play");
  await it.press(DOWN);
  await it.says("Your move", "The move down needs cell 1,0, which is blocked.");
  await it.press("ArrowUp");
  await it.says("Your move", "The piece has no move up when horizontal.");
  await it.click("domino", "up");
  await it.says("Your move", "The move up needs room outside the grid.");
  await it.click("thin ice", "right", "right", "right", "right");
  await it.says(
    "3 moves",
    "The move right would leave the piece standing on cell 0,6, which it must avoid when standing.",
  );

  await it.click("Clear all", "robot");
  await it.press(`2 3 ${RIGHT}`);
  await it.shows(".chip", "forward2 forward3 forward1");
});

exampleTest("a hint names the next move, or a dead end", async (it) => {
  await it.click("Play");
  await it.press(`${RIGHT} ${RIGHT} ${RIGHT} h`);
  await it.says("3 moves", "No route goes on from here. Take a move back.");
  await it.press("Backspace h");
  await it.says("2 moves", "Try cw. You can finish with 9 moves from here.");
  await it.shows(".scores dd", "2 11 2");
});

exampleTest(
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
    "added: (0, 1, horizontal) refused: it needs cell 1,0, which is blocked refused: it needs cell 1,0, which is blocked",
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
  await it.shows(
    ".proof",
    /taken cheapest first, and the goal came at 11\. .*(costs 1[12] already|is empty)/,
  );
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

pageTest(
  "on a phone in the dark, the search shows its sums and its weights, with the queue by the buttons",
  async (it) => {
    const rules =
      'format = 1\nstart = "a"\nposes = { a = "#" }\nmoves = [{ name = "step", offset = [0, 1] }, { name = "leap", offset = [0, 2], cost = 3 }]';
    await it.drop({
      "leap.toml": rules,
      "row.txt": "# pivotpath solve row.txt --weights\n[[S, 2, 5, 0.5, G]]",
    });
    await it.shows(".stage h2", /^Cost/);
    await it.click("yours", "Learn", "Next step");
    await it.shows(
      ".tried td",
      "added: (0, 1, a) at 0 + 1 × 2 = 2 added: (0, 2, a) at 0 + 3 × 5 = 15",
    );
    const [queued, light] = [await it.colour([0, 1]), await it.colour([0, 3])].map((it) =>
      it.split(",").map(Number),
    );
    // Mud is reddish, and the goal green.
    assert.ok(Number(queued?.[0]) < Number(queued?.[2]) && Number(light?.[1]) < Number(light?.[2]));
    await it.click("Next step");
    await it.shows(".tried td", /^cheaper now: \(0, 2, a\) at 2 \+ 1 × 5 = 7, down from 15 /);

    await it.click("mud", "Next step");
    await it.page.evaluate(() => scrollTo(0, 0));
    assert.ok((await it.view()).side >= 20);
    for (const near of [it.page.locator(".strip"), it.button("Next step")]) {
      const box = await near.boundingBox();
      assert.ok(box && box.y > 600 && box.y + box.height <= 844);
    }

    // A weight is drawn over the route, and not under it.
    await it.click("Solve");
    await it.colour([0, 0]);
    const isWritten = await it.page
      .locator(".view svg ~ canvas")
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) =>
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      );
    assert.ok(isWritten);
  },
  { ...PHONE, colorScheme: "dark", reducedMotion: "reduce" },
);
