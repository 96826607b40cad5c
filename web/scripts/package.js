// Writes the package to pkg, ready for `npm pack`.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

process.chdir(resolve(import.meta.dirname, ".."));
rmSync("pkg", { recursive: true, force: true });
execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "-p", "lib/tsconfig.build.json"],
  {
    stdio: "inherit",
  },
);
for (const name of ["boundary.d.ts", "types.js"]) rmSync(`pkg/${name}`);
for (const name of ["wasm/pivotpath.js", "wasm/pivotpath_bg.wasm", "README.md"]) {
  cpSync(`lib/${name}`, `pkg/${name}`);
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../${name}`, `pkg/${name}`);

const workspace = readFileSync("../Cargo.toml", "utf8");
/** @type {(key: string) => string | undefined} */
const field = (key) => new RegExp(`^${key} = "(.*)"`, "m").exec(workspace)?.[1];

const manifest = {
  name: "pivotpath",
  version: field("version"),
  description: "The fewest moves for a rigid piece that slides and turns on a grid",
  keywords: ["pathfinding", "grid", "puzzle", "webassembly"],
  license: field("license"),
  type: "module",
  types: "./index.d.ts",
  exports: { types: "./index.d.ts", node: "./node.js", default: "./browser.js" },
  engines: { node: ">=20" },
};
writeFileSync("pkg/package.json", JSON.stringify(manifest, null, 2) + "\n");
