import assert from "node:assert/strict";

import { check, count } from "../pkg/node.js";
import { exampleTest, pageTest } from "./browser.js";

const EXAMPLE = "SS...# ##..#. ....## ..#.#. .##... .##.GG";

pageTest("it opens on the example, solved", async (it) => {
  await it.says("11 moves");
  await it.shows(".chip", "right right cw right down down down down ccw right down");
  await it.holds(EXAMPLE);
  await it.shows(".task", /^Bring the snake .* clockwise \(cw\) or counterclockwise \(ccw\)/);
  await it.click("robot");
  await it.shows(".task", /A move is forward1, forward2, forward3, clockwise \(cw\) or counter/);
});

exampleTest("the route follows a stroke, which is undone as one", async (it) => {
  await it.drag([2, 0], [2, 3]);
  await it.says("No route");
  await it.holds("SS...# ##..#. ###### ..#.#. .##... .##.GG");
  await it.click("Undo");
  await it.says("11 moves");
  await it.holds(EXAMPLE);
  await it.press("Control+Shift+Z");
  await it.says("No route");
});

exampleTest("a stroke that begins on a wall erases, also past the edge", async (it) => {
  await it.drag([1, 4], [6, 4]);
  await it.says("9 moves");
  await it.holds("SS...# ##.... .....# ..#... .##... .##.GG");
});

pageTest(
  "a finger paints, and does not scroll the page",
  async (it) => {
    await it.touch([5, 0], [4, 0], [3, 0], [2, 0]);
    assert.equal(await it.page.evaluate(() => scrollY), 0);
    await it.holds("SS...# ##..#. #...## #.#.#. ###... ###.GG");
  },
  { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
);

exampleTest("the start and the goal are dragged, and stop at the edge", async (it) => {
  await it.drag([0, 1], [0, 2], [0, 3]);
  await it.says("9 moves");
  await it.drag([5, 4], [4, 7]);
  await it.says("8 moves");
  await it.holds("..SS.# ##..#. ....## ..#.#. .##.GG .##...");
});

exampleTest("the start and the goal take a pose, or a cell to cover", async (it) => {
  await it.page.getByText("Start and goal", { exact: true }).click();
  await it.enter("Start", "0,2");
  await it.page.getByLabel("Start pose").selectOption("vertical");
  await it.says("8 moves");
  await it.page.getByLabel("Goal pose").selectOption("cover this cell");
  await it.enter("Goal", "3,3");
  await it.says("3 moves");
  await it.enter("Goal", "3,6");
  await it.shows(".notice.error", "3,6 is not a cell: they run from 0,0 to 5,5");
  await it.click("Back to the corners");
  await it.says("11 moves");
});

exampleTest("resizing keeps the walls, and the goal in its corner", async (it) => {
  await it.click("More rows", "Fewer columns");
  await it.holds("SS... ##..# ....# ..#.# .##.. .##.. ...GG");
  await it.enter("Rows", "5000");
  await it.shows(".notice.error", /takes 1 to 1024 cells a side/);
  await it.page.waitForFunction(() =>
    document.querySelector("input[type=number]:valid ~ [title='More rows']"),
  );
});

exampleTest("a route is stepped, with the cells of a turn lit", async (it) => {
  const lit = it.page.locator(".cells.lit");
  await it.click("Next move", "Next move");
  await it.says("11 moves", "Move 2: right.");
  assert.equal(await lit.count(), 0);
  await it.click("Next move");
  await it.says("11 moves", /^Move 3: cw/);
  const box = await lit.evaluate((path) => {
    const { x, y, width, height } = /** @type {SVGPathElement} */ (path).getBBox();
    return [y, x, height, width].map(Math.round);
  });
  assert.deepEqual(box, [0, 2, 2, 2]);
  await it.click("Previous move");
  await it.shows(".position", "2 / 11");
});

pageTest("a route is played and paused", async (it) => {
  await it.page.clock.install();
  await it.page.clock.pauseAt(Date.now() + 60_000);
  await it.click("Play the moves");
  await it.page.clock.runFor(1200);
  await it.click("Pause");
  await it.page.clock.runFor(2000);
  await it.shows(".position", "3 / 11");
  await it.click("Play the moves");
  await it.page.clock.runFor(4000);
  await it.shows(".position", "11 / 11");
  assert.equal(await it.page.locator(".piece").getAttribute("transform"), "translate(4 5)");
});

exampleTest("without a route it shows the reach, and one click repairs it", async (it) => {
  await it.paste("[[0,0,0,1,0,0,0]]");
  await it.says("No route");
  await it.shows(".why", /2 placements.*1 blocked cell \(0,3\).*5 moves/);
  assert.equal(await it.colour([0, 0]), await it.colour([0, 2]));
  assert.notEqual(await it.colour([0, 2]), await it.colour([0, 4]));
  await it.click("Repair: free 1 cell");
  await it.says("5 moves");
  await it.holds("SS...GG");
});

exampleTest("where no repair can help, none is offered", async (it) => {
  await it.paste("[[0],[0]]");
  await it.says("No route", /overhangs the edge/);
  await it.shows(".why", /^No repair can help/);
  assert.equal(await it.page.getByRole("button", { name: /^Repair/ }).count(), 0);
});

pageTest(
  "the page answers while a large grid is being solved, and drops the stale work",
  async (it) => {
    await it.click("Clear walls", "draw…");
    await it.enter("Rows", "1024");
    await it.enter("Columns", "1024");
    // A wall across the grid makes the solver flood it, and then search for a repair.
    const [from, to] = [await it.point([1000, 5]), await it.point([1000, 1030])];
    await it.page.mouse.move(from.x, from.y);
    await it.page.mouse.down();
    await it.page.mouse.move(from.x - 20, from.y);
    await it.page.mouse.move(to.x, to.y);
    await it.page.mouse.up();
    assert.ok(it.page.workers().length > 0);
    await it.button("11 moves").click();
    await it.says("11 moves");
    await it.click("Undo");
    await it.says("No route");
  },
);

exampleTest("the Rows field leaves undoing and pasted grids to the page", async (it) => {
  await it.enter("Rows", "7");
  await it.says("12 moves");
  await it.press("Control+z");
  await it.says("11 moves");
  await it.paste("...\n#..");
  await it.says("2 moves");
  await it.field("Rows").selectText();
  await it.paste("3");
  await it.press("Enter");
  await it.says("3 moves");
});

exampleTest("every move of a long route can be seen, and copied", async (it) => {
  await it.paste(`${".".repeat(902)}\n${".".repeat(902)}`);
  await it.says("901 moves");
  await it.click("501 more", "101 more");
  assert.equal(await it.page.locator(".chip").count(), 101);
  await it.page.locator(".chip").last().click();
  await it.shows(".position", "901 / 901");
  await it.click("Copy the moves");
  await it.shows(".notice", /Moves copied/);
  const moves = await it.clipboard();
  assert.equal(check(await it.download("text"), moves).verdict, "optimal");
});

exampleTest("weights are painted, shaded, paid for in every mode, and rubbed out", async (it) => {
  await it.click("point");
  await it.paste("...\n...");
  await it.enter("Weight to paint", "2.5");
  await it.drag([0, 1], [1, 1]);
  await it.says("Cost 4.5");
  await it.shows(".whereabouts", "1,1 weighs 2.5");
  assert.notEqual(await it.colour([0, 1]), await it.colour([0, 2]));
  await it.holds("S,2.5,1 1,2.5,G");
  await it.click("Play", "right");
  await it.shows(".scores dd", "2.5 4.5 0");
  await it.click("Learn", "Next step");
  await it.shows(".lesson h2", "Dijkstra's algorithm");
  await it.shows(".queue td", "1 0 point down 1 0 1 point right 2.5");
  await it.click("Solve");
  await it.drag([1, 1]);
  await it.says("Cost 3");
  await it.enter("Weight to paint", "1000001");
  await it.shows(".notice.error", "A weight is at most 1,000,000");
});

exampleTest("it counts the cheapest routes, and has the hardest grid", async (it) => {
  await it.says(
    "11 moves",
    `No route is shorter. It is one of ${count(await it.download("text"))} shortest routes.`,
  );
  await it.paste("...\n#..");
  await it.says("2 moves", "No route is shorter. It is the only shortest one.");
  await it.click("hardest");
  await it.says("263 moves");
  assert.equal(await it.page.locator(".chip").count(), 263);
  // The binomial coefficient of 198 and 99.
  await it.click("point", "Clear walls");
  await it.says("198 moves", /one of about 2\.28 × 10\^58 shortest routes/);
});

pageTest("without a route, a milder remedy is named in the page's words", async (it) => {
  await it.click("draw…");
  await it.enter("Piece", "##");
  await it.paste("SS.\n#G#\n#G#");
  await it.says("No route");
  await it.shows(".why", /With Turn set to “ends” there is a route, at a cost of 3/);
});
