// Builds the site into `dist`: the page, one script, and the WebAssembly modules.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { listings } from "./listings.js";

const TARGET = "wasm32-unknown-unknown";
/** Fast code, since the page shows step times, with no unwinding and no symbol names. */
const SETTINGS = [
  'profile.playground.inherits="release"',
  'profile.playground.panic="abort"',
  "profile.playground.strip=true",
  `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`,
];

/** Runs the `cargo` that `CARGO` names, or else the one on the path, and returns the module's path. */
function buildModule(): string {
  const { error, status, stdout } = spawnSync(
    process.env.CARGO ?? "cargo",
    [
      ...["build", "--package=springald-playground", `--target=${TARGET}`, "--profile=playground"],
      ...SETTINGS.map((setting) => `--config=${setting}`),
      "--message-format=json-render-diagnostics",
    ],
    { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] },
  );
  if (error) throw new Error(`cannot run cargo: ${error.message}`);
  // cargo has said why.
  if (status !== 0) process.exit(1);
  const path = stdout
    .trim()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as { filenames?: string[] }).filenames ?? [])
    .find((file) => file.endsWith("springald_playground.wasm"));
  if (path === undefined) throw new Error("cargo built no WebAssembly module");
  return path;
}

const module = buildModule();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync(module, "dist/playground.wasm");
for (const file of ["2d.wasm", "3d.wasm"])
  copyFileSync(createRequire(import.meta.url).resolve(`springald/${file}`), `dist/${file}`);
for (const file of ["index.html", "style.css", "icon.svg"])
  copyFileSync(`web/${file}`, `dist/${file}`);
await build({
  entryPoints: ["web/main.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  define: { LISTINGS: JSON.stringify(listings()) },
});
console.log("Built dist");
