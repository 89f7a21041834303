// Playing by touch, and by the keyboard once it has worked the controls.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { KeyInput } from "puppeteer-core";
import { LANDSCAPE, PORTRAIT, page, visitor } from "./visitor.js";

/** Puppeteer knows this name for it in both browsers. */
const SPACE = " ";

const { keyboard, touchscreen } = page;

function held(): Promise<(string | null)[]> {
  return page.$$eval(".held", (buttons) => buttons.map((button) => button.ariaLabel));
}

/** How far the car goes in half a second with `key` down. */
async function driveBy(key: KeyInput): Promise<number> {
  const before = await visitor.after(0, "carX");
  await keyboard.down(key);
  const { carX } = await visitor.after(30, "carX");
  await keyboard.up(key);
  return carX - before.carX;
}

for (const screen of [PORTRAIT, LANDSCAPE]) {
  test(`at ${screen.width} px, two fingers drive and jump at once`, async () => {
    await visitor.open("car", screen);
    const still = await visitor.after(30, "carX", "carY");
    const left = await touchscreen.touchStart(...(await visitor.middleOf("right")));
    const right = await touchscreen.touchStart(...(await visitor.middleOf("jump")));
    assert.deepEqual(await held(), ["right", "jump"]);
    await right.end();
    assert.deepEqual(await held(), ["right"]);
    assert.ok((await visitor.after(30, "carY")).carY > still.carY + 3);
    assert.ok((await visitor.after(90, "carX")).carX > still.carX + 2);
    await left.move(...(await visitor.middleOf("left")));
    // A browser may keep a move back until its next frame.
    await page.waitForSelector('.held[aria-label="left"]');
    assert.deepEqual(await held(), ["left"]);
    await left.end();
    assert.deepEqual(await held(), []);
  });
}

test("a tap between two ticks counts, and a cancelled touch lets go", async () => {
  await visitor.open("car", PORTRAIT);
  const still = await visitor.after(30, "carX");
  await touchscreen.tap(...(await visitor.middleOf("lob")));
  assert.ok((await visitor.after(30, "ballX")).ballX > 3);

  // No driver can make both browsers cancel a touch, so the page is sent the event.
  await page.evaluate(() => {
    const cancel = ({ target, pointerId }: PointerEvent) =>
      target?.dispatchEvent(new PointerEvent("pointercancel", { pointerId, bubbles: true }));
    addEventListener("pointerdown", cancel, { once: true });
  });
  const finger = await touchscreen.touchStart(...(await visitor.middleOf("left")));
  const { carX } = await visitor.after(30, "carX");
  await finger.end();
  assert.ok(Math.abs(carX - still.carX) < 0.5, `it drove from ${still.carX} to ${carX}`);
});

test("Enter or Space presses Kick off, and then every key drives", async () => {
  await visitor.open("car");
  const start = await visitor.after(30, "carX");
  for (const press of ["Enter", SPACE] as const) {
    for (const key of ["ArrowRight", SPACE] as const) {
      await page.focus("canvas");
      await keyboard.press("Tab");
      await keyboard.press(press);
      const { carX } = await visitor.after(30, "carX");
      assert.ok(Math.abs(carX - start.carX) < 0.1, `"${press}" did not kick off`);
      assert.ok((await driveBy(key)) > 0.5, `"${key}" is dead after "${press}"`);
    }
  }
});

test("an action lasts while either of its keys is down", async () => {
  await visitor.open("car");
  await keyboard.down("ArrowRight");
  await keyboard.press("d");
  assert.deepEqual(await held(), ["right"]);
  await keyboard.up("ArrowRight");
  assert.deepEqual(await held(), []);
});

test("a slider or a switch keeps its own keys, unless a pointer gave it the focus", async () => {
  await visitor.open("car");
  // No scene has both keys and these controls, so the test adds them.
  await page.$eval("#controls", (row) => {
    row.innerHTML =
      '<label>Level<input type="range" value="5"></label><label>Lag<input type="checkbox"></label>';
  });
  const settings = () =>
    page.$$eval("input", ([slider, toggle]) => [slider?.value, toggle?.checked]);
  await page.focus("canvas");
  for (const key of ["Tab", "ArrowRight", "Tab", SPACE] as const) await keyboard.press(key);
  assert.deepEqual(await settings(), ["6", true]);
  await visitor.after(30);
  assert.ok((await driveBy("ArrowRight")) > 2);
  await keyboard.press(SPACE);
  assert.deepEqual(await settings(), ["6", true]);

  await visitor.press("Level");
  await visitor.press("Lag");
  const clicked = await settings();
  await keyboard.press(SPACE);
  await visitor.press("Level");
  await keyboard.press("ArrowRight");
  assert.deepEqual(await settings(), clicked);
});
