import { invoke, type Answer, type Argument } from "../wasm/call.js";
import { precision } from "./precision.js";

/** Runs an operation in this entry point's precision. */
export function run(name: string, ...args: Argument[]): Answer {
  return invoke(name, precision === "f64", args);
}
