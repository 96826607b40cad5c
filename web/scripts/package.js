// Writes the package to pkg, ready for `npm pack`.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { build } from "vite";

process.chdir(resolve(import.meta.dirname, ".."));
rmSync("pkg", { recursive: true, force: true });
execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "-p", "lib/tsconfig.build.json"],
  {
    stdio: "inherit",
  },
);
for (const name of ["boundary.d.ts", "grids.d.ts", "module.d.ts", "values.d.ts", "types.js"])
  rmSync(`pkg/${name}`);
for (const name of ["wasm/pivotpath.js", "wasm/pivotpath_bg.wasm", "README.md"]) {
  cpSync(`lib/${name}`, `pkg/${name}`);
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../${name}`, `pkg/${name}`);

const base64 = readFileSync("lib/wasm/pivotpath_bg.wasm", "base64");
const browser = readFileSync("pkg/browser.js", "utf8");
writeFileSync("pkg/browser.js", browser.replace("WASM_AS_BASE64", base64));

// For Jest, and for a Node that cannot `require` an ES module. Jest's jsdom hides the text codecs.
await build({
  configFile: false,
  logLevel: "warn",
  build: {
    ssr: "pkg/node.js",
    outDir: "pkg",
    emptyOutDir: false,
    rolldownOptions: {
      output: {
        format: "cjs",
        entryFileNames: "node.cjs",
        intro: 'const { TextDecoder, TextEncoder } = require("node:util");',
      },
    },
  },
});
// TypeScript lets CommonJS import only declarations that are marked as CommonJS too.
for (const name of readdirSync("pkg").filter((name) => name.endsWith(".d.ts"))) {
  const types = readFileSync(`pkg/${name}`, "utf8").replaceAll('.js"', '.cjs"');
  writeFileSync(`pkg/${name.replace(/ts$/, "cts")}`, types);
}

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
  main: "./node.cjs",
  // The first condition that a tool knows decides.
  exports: {
    types: { require: "./index.d.cts", default: "./index.d.ts" },
    // Bundlers, whether they bundle for a browser or for Node.
    module: "./browser.js",
    // A Node in which `import` and `require` can share one copy, and so one PivotpathError.
    "module-sync": "./node.js",
    require: "./node.cjs",
    node: "./node.js",
    default: "./browser.js",
  },
  engines: { node: ">=20" },
};
writeFileSync("pkg/package.json", JSON.stringify(manifest, null, 2) + "\n");
