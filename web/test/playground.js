// What a person does with the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

/** @typedef {[row: number, col: number]} Cell */

export class Playground {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    this.board = page.locator(".board").first();
  }

  /** Loads the page afresh. @param {string} address */
  async open(address) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.settled();
  }

  async settled() {
    await this.page.locator('.stage[aria-busy="false"]').waitFor();
  }

  /**
   * Waits for an element to have this text.
   * @param {string} selector
   * @param {string | RegExp} expected
   */
  async shows(selector, expected) {
    const deadline = Date.now() + 30_000;
    for (;;) {
      const text = (await this.page.locator(selector).allTextContents()).join(" ");
      if (typeof expected === "string" ? text === expected : expected.test(text)) return;
      assert.ok(Date.now() < deadline, `${selector} shows "${text}", and not ${expected}`);
      await this.page.waitForTimeout(20);
    }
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

  /** The middle of a cell on the screen. @param {Cell} cell */
  async point([row, col]) {
    const box = await this.board.boundingBox();
    const size = /(\d+) by (\d+)$/.exec((await this.board.getAttribute("aria-label")) ?? "");
    assert.ok(box && size);
    return {
      x: box.x + (box.width * (col + 0.5)) / Number(size[2]),
      y: box.y + (box.height * (row + 0.5)) / Number(size[1]),
    };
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

  /** Through the real clipboard. @param {string} text */
  async paste(text) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("ControlOrMeta+v");
    await this.settled();
  }

  /** @param {string} name @param {string} content */
  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, content }) => {
        const data = new DataTransfer();
        data.items.add(new File([content], name));
        return data;
      },
      { name, content },
    );
    await this.board.dispatchEvent("drop", { dataTransfer });
  }

  /** @param {"SVG" | "text"} kind */
  async download(kind) {
    const coming = this.page.waitForEvent("download");
    await this.click(`Download ${kind}`);
    return readFile(await (await coming).path(), "utf8");
  }

  /** Asserts what the puzzle is as text. @param {string} rows Divided by spaces. */
  async holds(rows) {
    await this.click("Paste or open…");
    await this.page.getByRole("dialog").waitFor();
    const text = await this.page.getByLabel("Text", { exact: true }).inputValue();
    await this.click("Cancel");
    assert.equal(text.trim().replaceAll("\n", " "), rows);
  }

  async link() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.click("Copy link");
    await this.shows(".notice", /Link copied/);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
