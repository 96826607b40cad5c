import assert from "node:assert/strict";

import { DESKTOP, exampleTest, pageTest } from "./browser.js";

/** @typedef {import("./playground.js").Playground} Playground */

/** @param {Playground} it @param {number} side */
async function square(it, side) {
  await it.enter("Rows", String(side));
  await it.enter("Columns", String(side));
}

pageTest(
  "the board takes the window's height",
  async (it) => {
    await square(it, 100);
    const { side, y } = await it.view();
    assert.ok(side > 8 && y + 100 * side < 1200, `a cell has ${side} pixels`);
    await it.shows(".ruler.cols span", "0 10 20 30 40 50 60 70 80 90");
  },
  { viewport: { width: 1920, height: 1200 } },
);

pageTest(
  "the wheel zooms to the pointer, until any cell of the largest grid can be edited",
  async (it) => {
    await square(it, 1024);
    const { x, y } = await it.point([700, 90]);
    await it.page.mouse.move(x, y);
    for (let turns = 0; turns < 3; turns++) await it.page.mouse.wheel(0, -480);
    await it.shows(".ruler.cols span", /\b90\b/);
    await it.page.waitForFunction(
      () =>
        Number(document.querySelector(".view svg")?.getAttribute("viewBox")?.split(" ")[2]) < 40,
    );
    const free = await it.colour([700, 90]);
    await it.drag([700, 90]);
    await it.shows(".whereabouts", "700,90 blocked");
    assert.notEqual(await it.colour([700, 90]), free);
    assert.equal(await it.colour([700, 91]), free);
    const cursor = it.page.locator(".cursor rect");
    assert.ok(await cursor.isVisible());
    assert.deepEqual(
      [await cursor.getAttribute("y"), await cursor.getAttribute("x")],
      ["700", "90"],
    );

    const before = await it.view();
    await it.click("Pan");
    await it.drag([700, 90], [698, 85]);
    const after = await it.view();
    assert.deepEqual([after.top - before.top, after.left - before.left].map(Math.round), [2, 5]);
    await it.click("Show all");
    assert.equal(Math.round((await it.view()).rows), 1024);
  },
  DESKTOP,
);

pageTest("keys zoom and pan, and the view follows the cursor", async (it) => {
  await square(it, 100);
  await it.board.focus();
  await it.press("+ + + PageDown End");
  const before = await it.view();
  assert.ok(before.rows < 13 && before.top > 9 && before.left > 9);
  await it.press(Array(12).fill("ArrowDown").join(" "));
  const row = Number(await it.page.locator(".cursor rect").getAttribute("y"));
  const after = await it.view();
  assert.ok(after.top > before.top && row + 1 <= after.top + after.rows);
  await it.press("0");
  assert.equal(Math.round((await it.view()).rows), 100);
});

pageTest(
  "two fingers zoom and pan, and paint nothing",
  async (it) => {
    await square(it, 100);
    const link = await it.link();
    const { x, y } = await it.point([30, 30]);
    const screen = await it.page.context().newCDPSession(it.page);
    /** @type {(type: "touchStart" | "touchMove", ...offsets: number[]) => Promise<unknown>} */
    const touch = (type, ...offsets) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset, id) => ({ id, x: x + offset, y })),
      });
    await touch("touchStart", -15);
    await touch("touchStart", -15, 15);
    for (const apart of [30, 45, 60]) await touch("touchMove", -apart, apart);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await it.button("Show all").and(it.page.locator('[aria-disabled="false"]')).waitFor();
    const [{ cols }, after] = [await it.view(), await it.point([30, 30])];
    assert.ok(cols > 22 && cols < 28, `${cols} columns are in view`);
    assert.ok(Math.abs(after.x - x) < 8);
    assert.equal(await it.link(), link);
  },
  { viewport: { width: 375, height: 1500 }, hasTouch: true, isMobile: true },
);

exampleTest("a press toggles a cell, also under and beside the ends", async (it) => {
  await it.drag([0, 1]);
  await it.says("No route");
  await it.drag([0, 1]);
  await it.drag([5, 5]);
  await it.holds("SS...# ##..#. ....## ..#.#. .##... .##..#");
  await square(it, 100);
  await it.drag([0, 2]);
  await it.shows(".whereabouts", "0,2 blocked");
});
