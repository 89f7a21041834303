// Headless Chromium on the built site, with the page's clock in the test's hands.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { serve } from "../scripts/server.js";
import type { Point } from "../web/contract.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/** Software rendering, and no traffic of the browser's own. */
const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
/** Only a hang should meet this: nothing here is timed. */
const PATIENCE = 180_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (path === undefined)
    throw new Error("no Chromium is on the PATH: install it, or set CHROMIUM");
  return path;
}

export class Visitor {
  /** Console errors, uncaught exceptions, and requests that failed or left the site. */
  readonly complaints: string[] = [];

  private constructor(
    readonly page: Page,
    readonly address: string,
    readonly leave: () => Promise<void>,
  ) {
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on(
      "console",
      (message) => message.type() === "error" && this.complaints.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(address) || this.complaints.push(request.url()),
    );
  }

  static async arrive(): Promise<Visitor> {
    const { server, address } = await serve(0);
    server.unref();
    const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
    const page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
    return new Visitor(page, address, () => browser.close());
  }

  /** Opens a scene afresh, by its tab. */
  async open(scene: string): Promise<void> {
    const { page } = this;
    if (!page.url().includes("?manual")) await page.goto(`${this.address}?manual`);
    await page.waitForFunction(() => "playground" in window);
    // Any other address closes the scene, so that a second visit starts again.
    if (page.url().endsWith(`#${scene}`)) await page.reload();
    else await page.click(`nav a[href="#${scene}"]`);
    await page.waitForFunction(
      (id) =>
        location.hash === `#${id}` && "playground" in window && window.playground.scene() === id,
      scene,
    );
  }

  /** Runs so many ticks, and returns the facts of those names. */
  async after<Name extends string>(ticks: number, ...names: Name[]): Promise<Record<Name, number>> {
    const facts = await this.page.evaluate((count) => {
      window.playground.advance(count);
      return window.playground.facts();
    }, ticks);
    for (const name of names) assert.ok(name in facts, `the scene has no fact \`${name}\``);
    return facts;
  }

  locate(point: Point): Promise<[number, number]> {
    return this.page.evaluate((at) => window.playground.locate(at), point);
  }

  async click(point: Point): Promise<void> {
    await this.page.mouse.click(...(await this.locate(point)));
  }

  async slide(settings: Record<string, number>): Promise<void> {
    for (const [name, value] of Object.entries(settings)) {
      await this.page.getByRole("slider", { name }).fill(String(value));
    }
  }

  async readout(label: string): Promise<string> {
    return (await this.page.locator(`#readouts dt:text-is("${label}") + dd`).textContent()) ?? "";
  }

  banner(): Promise<string | null> {
    return this.page.textContent("#banner");
  }
}
