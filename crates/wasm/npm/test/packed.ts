// The package as a game gets it: from the tarball, in Node, and through Vite in each browser.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import type { Matches, Report } from "./client/replay.js";
import { launch, PATIENCE } from "./launch.js";
import { Project } from "./project.js";

/** The most that each entry point's scripts may weigh, gzipped. */
const MAX_BYTES = { "api wasm": 85_000, "2d": 1_350_000, "3d": 1_550_000 };
const TICKS = 3600;

const matches = JSON.parse(readFileSync("build/matches.json", "utf8")) as Matches;
const project = new Project();

before(() => {
  project.install();
  cpSync("test/client", project.path("client"), { recursive: true });
  cpSync("build/matches.json", project.path("public/matches.json"));
  project.compile("client/replay.ts");
});
after(() => {
  project.remove();
});

function assertAgreement(outcome: unknown): void {
  for (const name of ["2d", "3d"] as const) {
    const report = (outcome as Record<string, Report | undefined>)[name];
    assert(report, JSON.stringify(outcome));
    assert.deepEqual(
      report.agreed,
      [TICKS, TICKS / 2],
      `${name}: ticks with the server's checksum`,
    );
    assert.deepEqual(report.snapshot, matches[name].snapshot);
    const events = "death ride shot blocked stopped bounced pierced triggered expired outOfBounds";
    for (const event of events.split(" "))
      assert(report.seen.includes(event), `${name}: no ${event}`);
  }
}

test("each entry point is within its weight", () => {
  for (const [folders, limit] of Object.entries(MAX_BYTES)) {
    const scripts = folders.split(" ").flatMap((folder) => {
      const path = project.path(`node_modules/springald/dist/${folder}`);
      const names = readdirSync(path).filter((name) => name.endsWith(".js"));
      return names.map((name) => readFileSync(`${path}/${name}`));
    });
    const { length } = gzipSync(Buffer.concat(scripts));
    assert(length < limit, `${folders} weighs ${length} bytes`);
  }
});

test("the verbs drive a planck.js body", () => {
  project.write(
    "car.ts",
    `import { Box, World } from "planck";
     import { jumpOff } from "springald";
     import { driveAlong } from "springald/f32";

     const world = new World({ gravity: { x: 0, y: 0 } });
     const car = world.createDynamicBody();
     car.createFixture(new Box(1, 0.5), { density: 1 });
     jumpOff(car, { x: 0, y: 1 }, 9);
     driveAlong(car, { x: 1, y: 0 }, 0.1, 30, 1 / 60);
     for (let tick = 0; tick < 8; tick++) world.step(1 / 8);
     console.log(JSON.stringify(car.getPosition()));`,
  );
  project.compile("car.ts");
  assert.deepEqual(project.evaluate('import "./car.js";'), { x: Math.fround(0.1), y: 9 });
});

test("the manual's examples compile and run", () => {
  const pages = [
    "README.md",
    ...readdirSync("../../../docs").map((name) => `../../../docs/${name}`),
  ];
  const texts = pages
    .filter((page) => page.endsWith(".md"))
    .map((page) => readFileSync(page, "utf8"));
  const examples = texts.flatMap((text) => [...text.matchAll(/^```ts\n(.*?)^```/gms)]);
  assert(examples.length >= 4);
  examples.forEach(([, code = ""], at) => {
    project.write(`example-${at}.ts`, code);
  });
  project.compile(examples.map((_, at) => `example-${at}.ts`).join(" "));
  for (const at of examples.keys()) project.run(`node example-${at}.js`);
});

test("in Node, every tick has the server's checksum", () => {
  const outcome = project.evaluate(`
    import { readFileSync } from "node:fs";
    import * as flat from "springald/2d";
    import * as solid from "springald/3d";
    import { replayBoth } from "./client/replay.js";

    const matches = JSON.parse(readFileSync("public/matches.json", "utf8"));
    console.log(JSON.stringify(replayBoth(flat, solid, matches)));`);
  assertAgreement(outcome);
});

test("the deferred entry points run where compiling is forbidden", () => {
  const outcome = project.evaluate(`
    import { readFileSync } from "node:fs";
    import { createRequire } from "node:module";

    const file = (name) => readFileSync(createRequire(import.meta.url).resolve("springald/" + name + ".wasm"));
    const modules = Object.fromEntries(["verbs", "2d", "3d"].map((name) => [name, new WebAssembly.Module(file(name))]));
    const forbid = () => { throw new Error("forbidden"); };
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: forbid });
    WebAssembly.compile = WebAssembly.instantiate = forbid;

    const attempt = (run) => { try { return run() ?? "done"; } catch (error) { return error.message.slice(0, 30); } };
    const outcomes = [await import("springald/3d").catch((error) => error.message)];
    for (const [entry, own, other] of [["", "verbs", "2d"], ["/2d", "2d", "3d"], ["/3d", "3d", "2d"]]) {
      const { init, cos } = await import("springald" + entry + "/deferred");
      outcomes.push([() => cos(0), () => init(modules[other]), () => init(modules[own]), () => cos(0)].map(attempt));
    }
    outcomes.push((await import("springald/f32/deferred")).cos(1));
    console.log(JSON.stringify(outcomes));`);
  const each = ["springald: call `init` first", "springald: `init` needs this r", "done", 1];
  assert.deepEqual(outcome, ["forbidden", each, each, each, Math.fround(Math.cos(1))]);
});

/** One entry point starts itself, and the other is given its file. */
const PAGE = `
  <link rel="icon" href="data:,">
  <script type="module">
    import { cos } from "springald";
    import * as flat from "springald/2d/deferred";
    import flatUrl from "springald/2d.wasm?url";
    import * as solid from "springald/3d";
    import { replayBoth } from "./client/replay.js";

    flat.init(await WebAssembly.compileStreaming(fetch(flatUrl)));
    const matches = await (await fetch("/matches.json")).json();
    window.outcome = JSON.stringify(cos(0) === 1 && replayBoth(flat, solid, matches));
  </script>`;

const LOOPBACK = { host: "127.0.0.1", port: 0 };
const SERVERS = {
  async "a Vite build"(config: vite.InlineConfig) {
    await vite.build(config);
    return vite.preview({ ...config, preview: LOOPBACK });
  },
  async "Vite's development server"(config: vite.InlineConfig) {
    return (await vite.createServer({ ...config, server: LOOPBACK })).listen();
  },
};

for (const [browserName, serverName] of [
  ["chromium", "a Vite build"],
  ["chromium", "Vite's development server"],
  ["firefox", "a Vite build"],
] as const) {
  test(`in ${browserName}, through ${serverName}, every tick has the server's checksum`, async (t) => {
    project.write("index.html", PAGE);
    const server = await SERVERS[serverName]({ root: project.folder, logLevel: "error" });
    t.after(() => server.close());
    const browser = await launch(browserName);
    t.after(() => browser.close());

    const page = await browser.newPage();
    const failure = new Promise<never>((_, reject) => page.on("pageerror", reject));
    const success = async () => {
      await page.goto(server.resolvedUrls?.local[0] ?? "", { timeout: PATIENCE });
      return (await page.waitForFunction("window.outcome", { timeout: PATIENCE })).jsonValue();
    };
    assertAgreement(JSON.parse(String(await Promise.race([failure, success()]))));
  });
}
