// A headless browser on the built site, with the page's clock in the test's hands.

import assert from "node:assert/strict";
import { after } from "node:test";
import type { ElementHandle, Page } from "puppeteer-core";
import { serve } from "../scripts/server.js";
import type { Point } from "../web/contract.js";
import { PATIENCE, launch } from "./launch.js";

export const DESKTOP = { width: 1100, height: 640 };
export const PORTRAIT = { width: 390, height: 844 };
export const LANDSCAPE = { width: 915, height: 360 };

class Visitor {
  /** Console errors, uncaught exceptions, and requests that left the site. */
  readonly complaints: string[] = [];

  constructor(
    readonly page: Page,
    readonly address: string,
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

  /** Opens a scene afresh, by its tab. */
  async open(scene: string, screen = DESKTOP): Promise<void> {
    const { page } = this;
    await page.setViewport(screen);
    const open = await page.evaluate(() => "playground" in window && window.playground.scene());
    if (open === false) await page.goto(`${this.address}?manual#${scene}`);
    else if (open === scene) await page.reload();
    else await page.click(`nav a[href="#${scene}"]`);
    await page.waitForFunction(
      (id) => "playground" in window && window.playground.scene() === id,
      { polling: 20 },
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

  /** Runs ticks until a fact passes a value, which it must within `most` of them. */
  async until(name: string, sign: "<" | ">", value: number, most = 400): Promise<void> {
    const facts = await this.page.evaluate(
      (fact, direction, goal, ticks) => {
        const isPast = () => direction * ((window.playground.facts()[fact] ?? NaN) - goal) > 0;
        for (let tick = 0; tick < ticks && !isPast(); tick++) window.playground.advance(1);
        return isPast() || window.playground.facts();
      },
      name,
      sign === ">" ? 1 : -1,
      value,
      most,
    );
    assert.ok(facts === true, `never ${name} ${sign} ${value}: ${JSON.stringify(facts)}`);
  }

  locate(point: Point): Promise<[number, number]> {
    return this.page.evaluate((at) => window.playground.locate(at), point);
  }

  async click(point: Point): Promise<void> {
    await this.page.mouse.click(...(await this.locate(point)));
  }

  /** The slider, switch or button whose label starts with `name`. */
  async control(name: string): Promise<ElementHandle<HTMLElement>> {
    const found = await this.page.$(
      `::-p-xpath(//main//label[starts-with(., "${name}")]/input | //main//button[.="${name}" or @aria-label="${name}"])`,
    );
    assert.ok(found, `there is no control called ${name}`);
    return found as ElementHandle<HTMLElement>;
  }

  async press(name: string): Promise<void> {
    await (await this.control(name)).click();
  }

  /** The middle of a control, in the window. */
  async middleOf(name: string): Promise<[number, number]> {
    const { x, y } = await (await this.control(name)).clickablePoint();
    return [Math.round(x), Math.round(y)];
  }

  async slide(settings: Record<string, number>): Promise<void> {
    for (const [name, value] of Object.entries(settings)) {
      const slider = await this.control(name);
      await slider.evaluate((input, to) => {
        Object.assign(input, { value: to }).dispatchEvent(new Event("input"));
      }, String(value));
    }
  }

  readout(label: string): Promise<string> {
    return this.page.$eval(`::-p-xpath(//dt[.="${label}"]/../dd)`, (value) => value.textContent);
  }

  banner(): Promise<string> {
    return this.page.$eval("#banner", (banner) => banner.textContent);
  }
}

const name = process.argv[2];
if (name !== "chromium" && name !== "firefox") throw new Error("name chromium or firefox");
const { server, address } = await serve(0);
server.unref();
const browser = await launch(name);
after(() => browser.close());

export const page = await browser.newPage();
export const visitor = new Visitor(page, address);
