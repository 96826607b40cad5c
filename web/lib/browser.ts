// The entry for browsers. Bundlers know this form of URL, and copy the module.

import init from "./wasm/pivotpath.js";

await init({ module_or_path: new URL("./wasm/pivotpath_bg.wasm", import.meta.url) });

export * from "./index.js";
