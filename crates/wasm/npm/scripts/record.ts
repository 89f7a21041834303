// Records what the Rust library answers, built natively for this machine, for the tests to replay.

import { writeFileSync } from "node:fs";
import { runUnoptimised } from "./cargo.js";

const [file, ...program] = process.argv.includes("--matches")
  ? ["build/matches.json", "--package=springald-twin", "--bin=twin-server"]
  : ["build/recording.json", "--package=springald-wasm", "--example=record"];
writeFileSync(file, runUnoptimised(...program));
