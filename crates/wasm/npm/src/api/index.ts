// The entry point that starts itself.

import "../wasm/embedded.js";

export * from "./exports.js";
