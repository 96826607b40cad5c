// Writes the package to pkg, ready for `npm pack`.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";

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
for (const name of ["boundary", "cells", "grids", "module", "query", "values"])
  rmSync(`pkg/${name}.d.ts`);
rmSync("pkg/types.js");
cpSync("lib/README.md", "pkg/README.md");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../${name}`, `pkg/${name}`);
cpSync("node_modules/fflate/LICENSE", "pkg/LICENSE-FFLATE");

// `pivotpath/core` is the same scripts around another module.
for (const name of [
  "base",
  "browser",
  "cells",
  "error",
  "flow",
  "module",
  "node",
  "query",
  "values",
]) {
  cpSync(`pkg/${name}.js`, `pkg/core/${name}.js`);
}
renameSync("pkg/core.js", "pkg/core/index.js");
for (const name of ["browser", "node"])
  writeFileSync(`pkg/core/${name}.d.ts`, 'export * from "../core.js";\n');
await addModule("lib/wasm", "pkg");
await addModule("lib/wasm/core", "pkg/core");

/**
 * Puts a module into a folder of scripts, in the form that each of their entries loads.
 * @param {string} from
 * @param {string} folder
 */
async function addModule(from, folder) {
  for (const name of ["pivotpath.js", "pivotpath_bg.wasm"])
    cpSync(`${from}/${name}`, `${folder}/wasm/${name}`);
  const module = deflateRawSync(readFileSync(`${from}/pivotpath_bg.wasm`), { level: 9 });
  // The package has no dependencies, so the little that it uses of one goes inside.
  await bundle(`${folder}/browser.js`, { external: /^\.\/(index|wasm\/pivotpath)\.js$/ });
  const browser = readFileSync(`${folder}/browser.js`, "utf8");
  writeFileSync(
    `${folder}/browser.js`,
    browser.replace("DEFLATED_WASM", module.toString("base64")),
  );

  // For Jest, and for a Node that cannot `require` an ES module. Jest's jsdom hides the text codecs.
  const intro = 'const { TextDecoder, TextEncoder } = require("node:util");';
  await bundle(`${folder}/node.js`, {
    output: { format: "cjs", entryFileNames: "node.cjs", intro },
  });
}

/**
 * Writes a script with what it imports into its own folder.
 * @param {string} script
 * @param {import("vite").Rolldown.RolldownOptions} rolldownOptions
 */
async function bundle(script, rolldownOptions) {
  await build({
    configFile: false,
    logLevel: "warn",
    resolve: { alias: { fflate: "fflate/browser" } },
    ssr: { noExternal: true },
    build: { ssr: script, outDir: dirname(script), emptyOutDir: false, rolldownOptions },
  });
}

// TypeScript lets CommonJS import only declarations that are marked as CommonJS too.
for (const name of readdirSync("pkg").filter((name) => name.endsWith(".d.ts"))) {
  const types = readFileSync(`pkg/${name}`, "utf8").replaceAll('.js"', '.cjs"');
  writeFileSync(`pkg/${name.replace(/ts$/, "cts")}`, types);
}

const workspace = readFileSync("../Cargo.toml", "utf8");
/** @type {(key: string) => string | undefined} */
const field = (key) => new RegExp(`^${key} = "(.*)"`, "m").exec(workspace)?.[1];

/**
 * The first condition that a tool knows decides.
 * @type {(folder: string, types: string) => object}
 */
const entry = (folder, types) => ({
  types: { require: `${types}.d.cts`, default: `${types}.d.ts` },
  // Bundlers, whether they bundle for a browser or for Node.
  module: `${folder}/browser.js`,
  // A Node in which `import` and `require` can share one copy, and so one PivotpathError.
  "module-sync": `${folder}/node.js`,
  require: `${folder}/node.cjs`,
  node: `${folder}/node.js`,
  default: `${folder}/browser.js`,
});

const manifest = {
  name: "pivotpath",
  version: field("version"),
  description: "The fewest moves for a rigid piece that slides and turns on a grid",
  keywords: ["pathfinding", "grid", "puzzle", "webassembly"],
  license: field("license"),
  type: "module",
  types: "./index.d.ts",
  main: "./node.cjs",
  exports: { ".": entry(".", "./index"), "./core": entry("./core", "./core") },
  engines: { node: ">=20" },
};
writeFileSync("pkg/package.json", JSON.stringify(manifest, null, 2) + "\n");
