// What a person does with the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

/** @typedef {[row: number, col: number]} Cell */

/** Milliseconds. Nothing takes near so long, unless the machine is busy with other work. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

/**
 * Waits for a text.
 * @param {string} what
 * @param {string | RegExp} expected
 * @param {() => Promise<string>} read
 */
export async function eventually(what, expected, read) {
  for (const deadline = Date.now() + PATIENCE; ; await setTimeout(40)) {
    const text = await read();
    if (typeof expected === "string" ? text === expected : expected.test(text)) return;
    assert.ok(Date.now() < deadline, `${what} shows "${text}", and not ${expected}`);
  }
}

export class Playground {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    this.board = page.locator(".board").first();
  }

  /** Loads the page afresh. @param {string} address */
  async open(address) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.settled();
  }

  /** Loads an address as someone else would, to whom nothing of this tab is known. @param {string} address */
  async visit(address) {
    await this.page.goto(new URL("/empty", address).href);
    await this.page.evaluate(() => sessionStorage.clear());
    await this.open(address);
  }

  /** Goes back to the first example, with the Wall brush. */
  async reset() {
    for (const name of ["Cancel", "Solve", "11 moves", "Wall", "Show all"]) {
      await this.page.evaluate((name) => {
        const buttons = [...document.querySelectorAll("button")].filter((it) =>
          it.checkVisibility(),
        );
        buttons.find((it) => (it.ariaLabel ?? it.textContent) === name)?.click();
      }, name);
    }
    await this.page.evaluate(() => document.querySelector("details")?.removeAttribute("open"));
    await this.says("11 moves");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** It watches the page, since a locator looks only every half second once it has waited a while. */
  async settled() {
    const idle = this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const look = () => {
            if (!document.querySelector('.stage[aria-busy="false"]')) return;
            observer.disconnect();
            resolve(true);
          };
          const observer = new MutationObserver(look);
          observer.observe(document, {
            subtree: true,
            childList: true,
            attributeFilter: ["aria-busy"],
          });
          look();
        }),
    );
    assert.ok(
      await Promise.race([idle, setTimeout(PATIENCE, false, { ref: false })]),
      "the page stays busy",
    );
  }

  /**
   * Waits for an element to have this text.
   * @param {string} selector
   * @param {string | RegExp} expected
   */
  async shows(selector, expected) {
    const texts = this.page.locator(selector);
    await eventually(selector, expected, async () => (await texts.allTextContents()).join(" "));
  }

  /** @param {string} headline @param {string | RegExp} [caption] */
  async says(headline, caption) {
    await this.shows('.stage[aria-busy="false"] h2', headline);
    if (caption) await this.shows(".caption", caption);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {...string} names */
  async click(...names) {
    for (const name of names) {
      await this.button(name).click();
      await this.settled();
    }
  }

  /** @param {string} keys Divided by spaces. */
  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** @param {string} label @param {string} text */
  async enter(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.press("Enter");
    await this.settled();
  }

  /** The part of the grid that is in view. */
  async view() {
    await this.board.scrollIntoViewIfNeeded();
    return this.board.locator("svg").evaluate((/** @type {SVGSVGElement} */ svg) => {
      const { x: left, y: top, width: cols, height: rows } = svg.viewBox.baseVal;
      const { x, y, width } = svg.getBoundingClientRect();
      return { top, left, rows, cols, x, y, side: width / cols };
    });
  }

  /** The middle of a cell on the screen. @param {Cell} cell */
  async point([row, col]) {
    const { top, left, x, y, side } = await this.view();
    return { x: x + (col + 0.5 - left) * side, y: y + (row + 0.5 - top) * side };
  }

  /** The colour of a cell, off its middle, where a number may be. @param {Cell} cell */
  async colour([row, col], board = 0) {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const view = this.page.locator(".view").nth(board);
    return view.evaluate(
      (view, at) => {
        const [canvas, box] = [
          view.querySelector("canvas"),
          view.querySelector("svg")?.viewBox.baseVal,
        ];
        if (!canvas || !box) return "";
        const x = ((at.col + 0.2 - box.x) / box.width) * canvas.width;
        const y = ((at.row + 0.2 - box.y) / box.height) * canvas.height;
        return String(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data);
      },
      { row, col },
    );
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** @param {string} label @param {string} option */
  async choose(label, option) {
    await this.field(label).selectOption(option);
    await this.settled();
  }

  /** Presses the mouse on the first cell, and lifts it on the last. @param {...Cell} cells */
  async drag(...cells) {
    for (const [index, cell] of cells.entries()) {
      const { x, y } = await this.point(cell);
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.settled();
  }

  /** Draws a finger over the cells. @param {...Cell} cells */
  async touch(...cells) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [index, cell] of cells.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [await this.point(cell)],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settled();
  }

  /** Through the real clipboard. @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("ControlOrMeta+v");
    await this.settled();
  }

  /** @param {Record<string, string | Buffer>} files By their names. */
  async drop(files) {
    const listed = Object.entries(files).map(([name, content]) => ({
      name,
      type: { png: "image/png", svg: "image/svg+xml" }[name.slice(-3)] ?? "",
      base64: Buffer.from(content).toString("base64"),
    }));
    await this.board.evaluate((board, listed) => {
      const dataTransfer = new DataTransfer();
      for (const { name, type, base64 } of listed) {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name, { type }));
      }
      board.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, listed);
  }

  /** @param {string} button @param {string} name @param {string | Buffer} content */
  async pick(button, name, content, mimeType = "text/plain") {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles({ name, mimeType, buffer: Buffer.from(content) });
  }

  async clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {"SVG" | "text" | "the level"} kind */
  async download(kind) {
    const coming = this.page.waitForEvent("download");
    await this.click(`Download ${kind}`);
    return readFile(await (await coming).path(), "utf8");
  }

  /** Asserts what the puzzle is as text. @param {string} rows Divided by spaces, and weights by commas. */
  async holds(rows) {
    await this.click("Paste or open…");
    await this.page.getByRole("dialog").waitFor();
    const text = await this.page.getByLabel("Text", { exact: true }).inputValue();
    await this.click("Cancel");
    const lines = text
      .split("\n")
      .filter((line) => !/^# (pivotpath|rules|playground)|^$/.test(line));
    assert.equal(lines.map((line) => line.replace(/[[\] ]/g, "")).join(" "), rows);
  }

  async link(button = "Copy link") {
    await this.click(button);
    await this.shows(".notice", /Link copied/);
    return this.clipboard();
  }
}
