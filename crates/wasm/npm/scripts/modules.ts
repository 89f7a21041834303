// Compiles the three WebAssembly modules.

import { readFileSync } from "node:fs";
import { cargo, runUnoptimised } from "./cargo.js";

const TARGET = "wasm32-unknown-unknown";
const COMMON = ['inherits="release"', "lto=true", "codegen-units=1", 'panic="abort"'];

/** Builds a package in a profile of that name, and finds the file that it made for each target. */
function build(name: string, settings: string[], flags: string[]): (target: string) => string {
  const messages = cargo(
    ...["build", `--package=springald-${name}`, `--target=${TARGET}`, `--profile=${name}`],
    ...[...COMMON, ...settings].map((setting) => `--config=profile.${name}.${setting}`),
    ...[...flags, "--message-format=json-render-diagnostics"],
  );
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as { filenames?: string[] }).filenames ?? []);
  return (target) => {
    const path = files.find((file) => file.endsWith(`${target}.wasm`));
    if (path === undefined) throw new Error(`cargo built no ${target}.wasm`);
    return path;
  };
}

/** The verbs' module, built for size. */
export function buildVerbs(): Buffer {
  return readFileSync(build("wasm", ['opt-level="s"', "strip=true"], [])("springald_wasm"));
}

/** The 2D and 3D modules, built for speed. Each goes to `build/bindings`, with wasm-bindgen's script. */
export function buildTwins(dimensions: readonly string[]): void {
  // Building all of it for size makes the 3D module no smaller, since the kernels are inlined either way.
  const readers = ["serde_json", "png", "tiled", "quick-xml", "ruzstd", "encoding_rs"];
  const pathOf = build(
    "twin",
    readers.map((name) => `package.${name}.opt-level="s"`),
    [
      ...dimensions.map((name) => `--bin=twin-${name}`),
      `--config=target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`,
    ],
  );
  for (const name of dimensions) {
    const paths = [pathOf(`twin-${name}`), `build/bindings/${name}`];
    runUnoptimised("--package=springald-twin", "--bin=twin-bindgen", "--", ...paths);
  }
}
