// The entry for browsers and bundlers. The WebAssembly is inside it and nothing is awaited, since
// bundlers agree neither on how to copy a file beside a script nor on a top-level `await`.

import { inflateSync, strToU8 } from "fflate";

import { initSync } from "./wasm/pivotpath.js";

// scripts/package.js fills this in. Base64 of the bare module would gzip to two fifths more.
initSync({ module: inflateSync(strToU8(atob("DEFLATED_WASM"), true)) });

export * from "./index.js";
