// The page's ends mean what the options of those names do.

import assert from "node:assert/strict";

import { solve } from "../pkg/node.js";
import { pageTest } from "./browser.js";

const OPEN = Array(6).fill("......");

pageTest(
  "a typed goal has the library's answer, under any rules, and stays as it was said",
  async (it) => {
    await it.page.getByText("Start and goal", { exact: true }).click();
    await it.choose("Goal pose", "any");
    await it.choose("Goal pose", "horizontal");
    await it.says("11 moves");
    assert.equal(await it.field("Goal").inputValue(), "5,4");

    await it.click("Clear walls", "draw…");
    await it.enter("Piece", "###");
    await it.click("Back to the corners");
    await it.enter("Goal", "2,2");
    await it.choose("Goal pose", "any");
    await it.says("4 moves");
    /** @type {[string, import("../pkg/types.js").PuzzleOptions][]} */
    const movers = [
      ["domino", { rules: "domino" }],
      ["bloxorz", { rules: "bloxorz" }],
      ["draw…", { piece: "###" }],
    ];
    for (const [button, options] of movers) {
      await it.click(button);
      assert.deepEqual((await it.link()).match(/goal=[^&]*/g), ["goal=2,2,any"]);
      for (const [row, col] of /** @type {const} */ ([
        [5, 1],
        [5, 5],
        [2, 2],
      ])) {
        await it.enter("Goal", `${row},${col}`);
        const { cost } = solve(OPEN, { ...options, goal: { row, col, pose: "any" } });
        await it.says(cost === null ? "No route" : `${cost} moves`);
      }
    }

    await it.click("domino", "Back to the corners");
    await it.board.focus();
    await it.press("ArrowDown ArrowDown ArrowRight ArrowRight g");
    await it.says(`${solve(OPEN, { rules: "domino", goal: { row: 2, col: 2 } }).cost} moves`);
    await it.click("rod", "king", "domino");
    const corners = await it.page
      .locator(".outline.goal")
      .evaluateAll((all) => all.map((it) => it.getAttribute("transform")));
    assert.deepEqual(corners, ["translate(2 2)", "translate(2 2)"]);
    assert.match(
      await it.download("text"),
      /^# pivotpath solve puzzle.txt --rules domino --goal 2,2\n/,
    );
  },
);
