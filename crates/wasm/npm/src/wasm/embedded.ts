// Starts the copy of the module that is embedded in a script.

import { BINARY } from "./binary.js";
import { start } from "./call.js";
import { decode } from "./module.js";

start(new WebAssembly.Module(decode(BINARY)));
