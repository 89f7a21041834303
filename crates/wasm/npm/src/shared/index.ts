// The entry point that starts itself, from a copy of the module that is embedded in a script.

import { BINARY } from "./binary.js";
import { init } from "./core.js";
import { decode } from "./module.js";

init(decode(BINARY));

export * from "./api.js";
