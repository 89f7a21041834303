// Installs the packed tarball in an empty project, where it must type-check and drive a planck.js body.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** The most that the whole tarball may weigh. It is gzipped, and holds both precisions. */
const MAX_BYTES = 100_000;

const GAME = `
import { Box, World } from "planck";
import { jumpOff } from "springald";
import { driveAlong } from "springald/f32";

const world = new World({ gravity: { x: 0, y: 0 } });
const car = world.createDynamicBody();
car.createFixture(new Box(1, 0.5), { density: 1 });
jumpOff(car, { x: 0, y: 1 }, 9);
driveAlong(car, { x: 1, y: 0 }, 0.1, 30, 1 / 60);
for (let tick = 0; tick < 8; tick++) world.step(1 / 8);
console.log(JSON.stringify(car.getPosition()));
`;

const project = mkdtempSync(join(tmpdir(), "springald-"));
const run = (command: string, cwd = project): string =>
  execSync(command, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

try {
  const pack = (folder: string): { filename: string; size: number } => {
    const packed = run(`npm pack "${resolve(folder)}" --json --ignore-scripts`);
    const [tarball] = Object.values(
      JSON.parse(packed) as Record<string, { filename: string; size: number }>,
    );
    assert(tarball !== undefined);
    return tarball;
  };
  // The planck.js that the lock file pins is packed too, so that nothing is downloaded.
  const [ours, planck] = [pack("."), pack("node_modules/planck")];
  assert(ours.size < MAX_BYTES, `the tarball weighs ${ours.size} bytes`);

  writeFileSync(join(project, "package.json"), '{ "type": "module", "private": true }');
  run(
    `npm install --offline --legacy-peer-deps --no-audit --no-fund ./${ours.filename} ./${planck.filename}`,
  );
  writeFileSync(join(project, "game.ts"), GAME);
  run(`node "${resolve("node_modules/typescript/bin/tsc")}" --strict --module nodenext game.ts`);
  assert.deepEqual(JSON.parse(run("node game.js")), { x: Math.fround(0.1), y: 9 });
  console.log(`The tarball, ${ours.size} bytes, drives a planck.js body`);
} finally {
  rmSync(project, { recursive: true, force: true });
}
