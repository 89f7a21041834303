// Builds `dist`: the scripts, once for each precision, and the WebAssembly that they share.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cargo } from "./cargo.js";

/** Small code, with no unwinding and no symbol names. */
const PROFILE = [
  'inherits="release"',
  'opt-level="s"',
  "lto=true",
  "codegen-units=1",
  'panic="abort"',
  "strip=true",
];

function buildModule(): Buffer {
  const messages = cargo(
    ...["build", "--package=springald-wasm", "--target=wasm32-unknown-unknown", "--profile=npm"],
    ...PROFILE.map((setting) => `--config=profile.npm.${setting}`),
    "--message-format=json-render-diagnostics",
  );
  const path = messages
    .trim()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as { filenames?: string[] }).filenames ?? [])
    .find((file) => file.endsWith("springald_wasm.wasm"));
  if (path === undefined) throw new Error("cargo built no WebAssembly module");
  return readFileSync(path);
}

const binary = buildModule();
rmSync("dist", { recursive: true, force: true });
const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [compiler, "-p", "src"], { stdio: "inherit" });
writeFileSync("dist/wasm/binary.js", `export const BINARY = "${binary.toString("base64")}";\n`);

cpSync("dist/api", "dist/api-f32", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
writeFileSync("dist/api-f32/precision.js", 'export const precision = "f32";\n');
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  cpSync(`../../../${licence}`, `dist/${licence}`);
}
console.log(`Built dist, with ${binary.length} bytes of WebAssembly`);
