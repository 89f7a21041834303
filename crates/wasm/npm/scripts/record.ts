// Records what the Rust library answers, built natively for this machine, for the tests to replay.

import { writeFileSync } from "node:fs";
import { cargo } from "./cargo.js";

/** Optimising would take far longer than the run. */
const UNOPTIMISED = "--config=profile.dev.opt-level=0";

writeFileSync(
  "build/recording.json",
  cargo("run", "--quiet", UNOPTIMISED, "--package=springald-wasm", "--example=record"),
);
