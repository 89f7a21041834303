import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { page, visitor } from "./visitor.js";

/** Plays a scene, and then checks its picture, its code and the console. */
export function scene(id: string, behaviour: string, play: () => Promise<void>): void {
  test(`${id}: ${behaviour}`, async () => {
    await visitor.open(id);
    await play();
    assert.ok((await page.evaluate(() => window.playground.draw())) > 50, "the picture is blank");
    const figures = await page.$$eval("figure", (all) =>
      all.map((figure) => ({
        path: figure.querySelector("figcaption")?.lastChild?.textContent ?? "",
        lines: [...figure.querySelectorAll(".line")].map((line) => line.textContent),
      })),
    );
    assert.ok(figures.flatMap(({ lines }) => lines).length > 10, "there is no code beside it");
    for (const { path, lines } of figures) {
      const source = readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");
      for (const line of lines) assert.ok(source.includes(line), `${path} has no line ${line}`);
    }
    assert.deepEqual(visitor.complaints.splice(0), []);
  });
}
