// The entry point that compiles nothing until `init` is called.

export * from "./api.js";
export { init } from "./core.js";
