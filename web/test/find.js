import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

/**
 * The program that the variable `CHROMIUM` or `FIREFOX` names, or else the one on the `PATH`.
 * @param {keyof typeof NAMES} browser
 * @returns {string}
 */
export function findBrowser(browser) {
  const [folders, variable] = [(process.env.PATH ?? "").split(delimiter), browser.toUpperCase()];
  const paths = NAMES[browser].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  assert.ok(found, `there is no ${browser} on PATH: install it, or set ${variable} to its path`);
  return found;
}
