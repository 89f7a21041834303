// Builds `dist`: a folder of scripts for each entry point, and the WebAssembly modules.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildTwins, buildVerbs } from "./modules.js";

const DIMENSIONS = ["2d", "3d"];

function compile(project: string, output: string): void {
  rmSync(output, { recursive: true, force: true });
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "-p", project], { stdio: "inherit" });
}

function copy(from: string, to: string): void {
  cpSync(from, to, { recursive: true });
}

/** Puts a module in `folder`: as a file, for `init`, and in a script, for the entry point that starts itself. */
function install(binary: Buffer, name: string, folder: string): void {
  const hash = createHash("sha256").update(binary).digest("hex");
  const stamp = `springald/${name}.wasm (${hash.slice(0, 8)})`;
  // A custom section: its id, its size, and then its name, which is all that it holds.
  const section = Buffer.from([0, stamp.length + 1, stamp.length, ...Buffer.from(stamp)]);
  const stamped = Buffer.concat([binary, section]);
  writeFileSync(`${folder}/module.wasm`, stamped);
  writeFileSync(`${folder}/binary.js`, `export const BINARY = "${stamped.toString("base64")}";\n`);
  writeFileSync(`${folder}/stamp.js`, `export const STAMP = "${stamp}";\n`);
  console.log(`Built ${name}.wasm, of ${stamped.length} bytes`);
}

const verbs = buildVerbs();
buildTwins(DIMENSIONS);
compile("src", "build/verbs");
for (const name of DIMENSIONS) compile(`src/${name}`, `build/${name}`);

rmSync("dist", { recursive: true, force: true });
copy("build/verbs/api", "dist/api");
copy("build/verbs/wasm", "dist/wasm");
copy("build/verbs/loading", "dist/wasm");
install(verbs, "verbs", "dist/wasm");
cpSync("dist/api", "dist/api-f32", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
writeFileSync("dist/api-f32/precision.js", 'export const precision = "f32";\n');

for (const name of DIMENSIONS) {
  // The source folders were compiled as if they were one, which they now become.
  for (const part of readdirSync(`build/${name}`)) copy(`build/${name}/${part}`, `dist/${name}`);
  copy(`build/bindings/${name}/bindings.js`, `dist/${name}/bindings.js`);
  install(readFileSync(`build/bindings/${name}/bindings_bg.wasm`), name, `dist/${name}`);
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  copy(`../../../${licence}`, `dist/${licence}`);
