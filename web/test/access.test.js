import assert from "node:assert/strict";

import axe from "axe-core";

import { pageTest } from "./browser.js";

/** @typedef {import("./playground.js").Playground} Playground */

/** Presses Tab until the focus is on something of this name. @param {Playground} it @param {string} name */
async function tabTo(it, name) {
  for (let presses = 0; presses < 80; presses++) {
    const focused = await it.page.evaluate(
      () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent,
    );
    if (focused?.startsWith(name)) return;
    await it.press("Tab");
  }
  assert.fail(`Tab does not reach ${name}`);
}

/** @param {Playground} it */
async function audit(it) {
  const faults = await it.page.evaluate(async () => {
    const { violations } = await /** @type {{ axe: typeof axe }} */ (
      /** @type {unknown} */ (window)
    ).axe.run();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
  assert.deepEqual(faults, []);
  const width = await it.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, it.page.viewportSize()?.width, "the page scrolls sideways");
  if (width > 400) return;
  const small = await it.page.locator("button, input, select, summary").evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { width, height } = (control.closest(".check") ?? control).getBoundingClientRect();
      return width > 0 && Math.min(width, height) < 43.9 ? [control.outerHTML] : [];
    }),
  );
  assert.deepEqual(small, [], "these are too small for a finger");
}

pageTest("a keyboard alone paints, moves the ends, repairs and undoes", async (it) => {
  await tabTo(it, "Grid");
  await it.press("ArrowRight s ArrowDown ArrowDown Space Shift+ArrowRight Shift+ArrowRight");
  await it.shows(".whereabouts", "2,3 blocked");
  await it.press("ArrowDown ArrowDown g");
  await it.says("No route");
  await tabTo(it, "Repair");
  await it.press("Enter");
  await it.says("8 moves");
  await it.press("Control+z");
  await it.says("No route");
  await it.holds(".SS..# ##..#. .##### ..#.#. .##GG. .##...");
});

pageTest(
  "with reduced motion, the piece is never between two placements",
  async (it) => {
    await it.page.evaluate(() => {
      const watch = () => {
        if (document.querySelector("g > .piece")) console.error("the piece is moving");
      };
      new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
    });
    await it.click("Next move", "Play the moves");
    await it.shows(".position", /^([4-9]|1\d) /);
  },
  { reducedMotion: "reduce" },
);

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1280],
  ["dark", 340],
])) {
  pageTest(
    `each view passes an audit of accessibility, ${colorScheme} and ${width} pixels wide`,
    async (it) => {
      await it.page.evaluate(axe.source);
      for (const clicks of [
        ["Next move", "vault", "Key"],
        ["Learn", "Next step"],
        ["Play", "right", "Hint"],
        ["Floor plan", "Wipe"],
        ["Solve", "draw…"],
        ["Paste or open…"],
      ]) {
        await it.click(...clicks);
        await audit(it);
      }
    },
    { colorScheme, viewport: { width, height: 800 }, reducedMotion: "reduce" },
  );
}
