// The entry for Node. It does not await, so that `require` can load it too.

import { readFileSync } from "node:fs";

import { initSync } from "./wasm/pivotpath.js";

initSync({ module: readFileSync(new URL("wasm/pivotpath_bg.wasm", import.meta.url)) });

export * from "./index.js";
