// An empty project, outside the checkout, that has installed the packed tarball.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "springald-"));

  install(): void {
    // The planck.js that the lock file pins is packed too, so that nothing is downloaded.
    const tarballs = [".", "node_modules/planck"].map((folder) => {
      const packed = this.run(`npm pack "${resolve(folder)}" --json --ignore-scripts`);
      const [tarball] = Object.values(JSON.parse(packed) as Record<string, { filename: string }>);
      assert(tarball !== undefined);
      return `./${tarball.filename}`;
    });
    this.write("package.json", '{ "type": "module", "private": true }');
    this.run(`npm install --offline --legacy-peer-deps --no-audit --no-fund ${tarballs.join(" ")}`);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string): void {
    writeFileSync(this.path(name), content);
  }

  run(command: string): string {
    const { status, stdout, stderr } = spawnSync(command, {
      cwd: this.folder,
      encoding: "utf8",
      shell: true,
    });
    assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
    return stdout;
  }

  /** Compiles strictly, which checks the package's own declarations too. */
  compile(file: string): void {
    this.run(
      `node "${resolve("node_modules/typescript/bin/tsc")}" --strict --module nodenext ${file}`,
    );
  }

  /** What a script prints, as JSON. */
  evaluate(script: string): unknown {
    this.write("main.js", script);
    return JSON.parse(this.run("node main.js"));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
