// Records what the Rust library answers, built natively for this machine, for the tests to replay.

import { writeFileSync } from "node:fs";
import { cargo } from "./cargo.js";

writeFileSync(
  "build/recording.json",
  cargo("run", "--quiet", "--package=springald-wasm", "--example=record"),
);
