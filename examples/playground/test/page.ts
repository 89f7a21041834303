// What surrounds the scenes: the layout, the code panel, and what shows when something fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "puppeteer-core";
import { DESKTOP, LANDSCAPE, PORTRAIT, page, visitor } from "./visitor.js";

/** Runs in the page. Lists whatever is too small to tap, cut off, covered or off the first screen. */
function layoutFaults(): string[] {
  const FINGER = 44;
  const faults = [];
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  scrollTo(0, 0);
  for (const target of all("nav a, main button, .slider input, .toggle")) {
    const { left, right, top, bottom, width, height } = target.getBoundingClientRect();
    const name = target.ariaLabel ?? target.textContent;
    if (Math.round(Math.min(width, height)) < FINGER) faults.push(`${name} is too small`);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [
      document.elementFromPoint(left + 2, y),
      document.elementFromPoint(right - 2, y),
      document.elementFromPoint(x, top + 2),
      document.elementFromPoint(x, bottom - 2),
    ];
    if (!edges.every((seen) => target.contains(seen))) faults.push(`${name} is out of reach`);
  }
  const notices = all("#readouts div, #banner, #hint");
  for (const [index, notice] of notices.entries()) {
    const a = notice.getBoundingClientRect();
    for (const other of notices.slice(0, index)) {
      const b = other.getBoundingClientRect();
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        faults.push(`${notice.textContent} covers ${other.textContent}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  return faults;
}

test("on every screen, each scene's controls can be tapped and its readouts read", async () => {
  await visitor.open("archer");
  for (const scene of await page.$$eval("nav a", (tabs) => tabs.map(({ hash }) => hash.slice(1)))) {
    await visitor.open(scene);
    // The wall and the lag make the readouts their longest. Any scene may show a banner.
    if (scene === "archer") await visitor.press("Wall");
    if (scene === "arena" || scene === "platformer") await visitor.press("Lag");
    await visitor.after(0);
    await page.$eval("#banner", (banner) => (banner.textContent = "Blocked by the wall"));
    for (const screen of [DESKTOP, LANDSCAPE, PORTRAIT]) {
      await page.setViewport(screen);
      assert.deepEqual(await page.evaluate(layoutFaults), [], `${scene} at ${screen.width} px`);
    }
  }
});

test("on a short screen, the page scrolls to the code", async () => {
  await visitor.open("archer", LANDSCAPE);
  await page.mouse.move(...(await visitor.middleOf("Wall")));
  await page.mouse.wheel({ deltaY: 200 });
  const room = await page.evaluate(() => document.documentElement.scrollHeight - innerHeight);
  assert.ok(room > LANDSCAPE.height, `it scrolls by ${room} px`);
  await page.waitForFunction(() => scrollY > 100);
});

test("each scene's code starts at its top", async () => {
  await visitor.open("archer");
  const scrolled = () => page.$eval("aside", (panel) => panel.scrollTop);
  await page.$eval("aside", (panel) => (panel.scrollTop = 100));
  assert.equal(await scrolled(), 100);
  await visitor.open("car");
  assert.equal(await scrolled(), 0);
});

/** Opens a scene in a tab of its own, where `sabotage` has run first, and waits for it to fail. */
async function failing(scene: string, sabotage: () => void, check: (tab: Page) => Promise<void>) {
  const tab = await page.browser().newPage();
  try {
    await tab.evaluateOnNewDocument(sabotage);
    await tab.goto(`${visitor.address}#${scene}`);
    await tab.waitForSelector("[role=alert] h2");
    await check(tab);
  } finally {
    await tab.close();
    await page.bringToFront();
  }
}

function shown(tab: Page): Promise<string> {
  return tab.$eval("main", (main) => main.innerText.replace(/\s+/g, " "));
}

const MISHAPS: Record<string, () => void> = {
  "the network fails": () => (window.fetch = () => Promise.reject(new TypeError("offline"))),
  "the module is missing": () =>
    (window.fetch = () => Promise.resolve(new Response("", { status: 404 }))),
  "the module is garbled": () => (window.fetch = () => Promise.resolve(new Response("<html>"))),
  "WebAssembly is turned off": () => Reflect.deleteProperty(window, "WebAssembly"),
};
for (const [mishap, sabotage] of Object.entries(MISHAPS)) {
  test(`when ${mishap}, the page says so in plain words`, () =>
    failing("archer", sabotage, async (tab) => {
      assert.match(await shown(tab), /^The playground could not load .* Try again Details$/);
      assert.doesNotMatch(await shown(tab), /Loading|Error/);
      assert.match(await tab.$eval("details", (details) => details.textContent), /Error/);
    }));
}

test("a game that is sent the wrong module says so, and the other still plays", () => {
  const sabotage = () => {
    const real = fetch;
    window.fetch = (file) => real(file === "3d.wasm" ? "2d.wasm" : file);
  };
  return failing("arena", sabotage, async (tab) => {
    assert.match(await shown(tab), /^This scene could not load .* Try again Details$/);
    await tab.click('nav a[href="#platformer"]');
    await tab.waitForSelector("#readouts dd", { visible: true });
    assert.match(await shown(tab), /^GEMS 0 of/);
  });
});

test("without WebGL a 3D scene says what it needs, and a 2D scene still plays", () => {
  const sabotage = () => {
    const { prototype } = HTMLCanvasElement;
    const getContext = Reflect.get(prototype, "getContext");
    Reflect.set(prototype, "getContext", function (this: HTMLCanvasElement, kind: string) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    });
  };
  return failing("flag", sabotage, async (tab) => {
    assert.match(await shown(tab), /^This scene cannot run It needs WebGL 2/);
    await tab.click('nav a[href="#car"]');
    await tab.waitForSelector("#readouts dd", { visible: true });
    assert.doesNotMatch(await shown(tab), /cannot run/);
  });
});

test("left to its own clock, the page shoots and hits", async () => {
  await page.goto(visitor.address);
  await page.waitForFunction(() =>
    [...document.querySelectorAll("dd")].some((value) => /^[1-9]\d* of/.test(value.textContent)),
  );
  assert.deepEqual(visitor.complaints, []);
});
