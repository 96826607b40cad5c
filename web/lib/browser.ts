// The entry for browsers and bundlers. The WebAssembly is inside it and nothing is awaited, since
// bundlers agree neither on how to copy a file beside a script nor on a top-level `await`.

import { initSync } from "./wasm/pivotpath.js";

// scripts/package.js fills this in.
const binary = atob("WASM_AS_BASE64");
const bytes = new Uint8Array(binary.length);
for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
initSync({ module: bytes });

export * from "./index.js";
