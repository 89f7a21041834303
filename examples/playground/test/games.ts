// The arena and the platformer, with and without lag.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Point } from "../web/contract.js";
import { scene } from "./scene.js";
import { PORTRAIT, page, visitor } from "./visitor.js";

const SPACE = " ";
/** The slider's 200 ms, in ticks. */
const ROUND_TRIP = 12;

const { keyboard, mouse, touchscreen } = page;

/** How many ticks pass from pressing D until the player is seen to move. */
async function ticksToAnswer(): Promise<number> {
  const start = await visitor.after(0, "x");
  await keyboard.down("d");
  let ticks = 1;
  while ((await visitor.after(1, "x")).x === start.x && ticks < 2 * ROUND_TRIP) ticks++;
  await keyboard.up("d");
  await visitor.after(2 * ROUND_TRIP);
  return ticks;
}

/** Checks that the bots were guessed wrong and put right, and that all else had the server's bits. */
async function assertPredictionHeld(): Promise<void> {
  const facts = await visitor.after(0, "agreed", "corrections", "replayed", "botsMoved");
  const { agreed, corrections, replayed, botsMoved } = facts;
  assert.ok(corrections > 0 && agreed > 3 * corrections && botsMoved > 1, JSON.stringify(facts));
  assert.equal(replayed, ROUND_TRIP * corrections);
  assert.equal(await visitor.readout("Desyncs"), "0");
}

for (const game of ["arena", "platformer"]) {
  scene(
    game,
    "under lag a key works at once, and with no prediction a round trip later",
    async () => {
      await visitor.press("Lag");
      await visitor.after(20);
      assert.equal(await ticksToAnswer(), 1);
      await keyboard.press(SPACE);
      assert.equal((await visitor.after(45, "playerMoved")).playerMoved, 0);
      await assertPredictionHeld();
      await visitor.press("Predict");
      await visitor.after(ROUND_TRIP + 1);
      assert.equal(await ticksToAnswer(), 1 + ROUND_TRIP);
    },
  );
}

scene("arena", "under lag, the mouse aims the rifle and scores", async () => {
  await visitor.press("Lag");
  for (let clicks = 0; (await visitor.after(9, "score")).score === 0; clicks++) {
    assert.ok(clicks < 40, "no bot fell");
    const { foeX, foeY, foeZ } = await visitor.after(0, "foeX", "foeY", "foeZ");
    await visitor.click([foeX, foeY, foeZ]);
  }
  assert.match(await visitor.readout("Score"), /^1 : /);
  await assertPredictionHeld();
});

scene("arena", "a rocket at your own feet hurts, and throws you higher than a jump", async () => {
  await mouse.move(...(await visitor.locate([0, 0, 6.3])));
  await keyboard.press(SPACE);
  await keyboard.press("e");
  // A jump alone rises 9² / (2 · 24) = 1.7 m.
  await visitor.until("y", ">", 3, 40);
  assert.ok((await visitor.after(0, "health")).health < 100);
});

test("arena: a tap fires at the place that it touches", async () => {
  await visitor.open("arena", PORTRAIT);
  const shotAt = async (point: Point) => {
    const [x, y] = await visitor.locate(point);
    await touchscreen.tap(Math.round(x), Math.round(y));
    return visitor.after(1, "bullets", "facingX");
  };
  const left = await shotAt([-4, 0, 6]);
  assert.ok(left.bullets === 1 && left.facingX < -0.99, JSON.stringify(left));
  assert.equal((await visitor.after(60, "bullets")).bullets, 0);
  assert.ok((await shotAt([4, 0, 6])).facingX > 0.99);
});

test("arena: the buttons alone can score in a match, which ends and starts again", async () => {
  await visitor.open("arena", PORTRAIT);
  const fingers = [];
  for (const weapon of ["rifle", "grenade", "rocket"])
    fingers.push(await touchscreen.touchStart(...(await visitor.middleOf(weapon))));
  await visitor.until("winner", ">", -1, 6000);
  for (const finger of fingers) await finger.end();
  const { score, winner } = await visitor.after(0, "score", "winner");
  assert.ok(score > 2, `the player scored ${score}`);
  assert.match(await visitor.banner(), winner === 0 ? /^You win!$/ : /^\w+ wins$/);
  await visitor.until("winner", "<", 0);
  assert.equal(await visitor.readout("Score"), "0 : 0");
});

scene("platformer", "under lag, the keys take the hero to the goal", async () => {
  const jumpUntil = async (name: string, sign: "<" | ">", value: number) => {
    await keyboard.down(SPACE);
    await visitor.until(name, sign, value);
    await keyboard.up(SPACE);
  };
  const runTo = async (x: number) => {
    await keyboard.down("d");
    await visitor.until("x", ">", x);
    await keyboard.up("d");
  };
  await visitor.press("Lag");
  await keyboard.down("f");
  // Over the hill and the ice, across the spikes, and through the crates.
  await runTo(23.3);
  await keyboard.down("d");
  await jumpUntil("x", ">", 27.5);
  await runTo(38);
  // The lift.
  await visitor.until("liftX", ">", 42);
  await visitor.until("liftX", "<", 40.6);
  await runTo(40);
  await visitor.until("liftX", ">", 49.4);
  await runTo(60.5);
  // From wall to wall, up the shaft.
  await keyboard.down("d");
  await jumpUntil("y", ">", 8.5);
  for (let kicks = 0; kicks < 2; kicks++) {
    await keyboard.up("d");
    await keyboard.down("a");
    await jumpUntil("x", "<", 58.36);
    await keyboard.up("a");
    await keyboard.down("d");
    await jumpUntil("x", ">", 60.64);
  }
  await visitor.until("wonAt", ">", 0);
  await keyboard.up("d");
  await keyboard.up("f");

  const end = await visitor.after(0, "falls", "gems", "drones", "playerMoved");
  assert.deepEqual([end.falls, end.playerMoved], [0, 0]);
  assert.ok(end.gems > 4 && end.drones < 4, JSON.stringify(end));
  assert.match(await visitor.banner(), /^Home in \d+\.\d s!$/);
  await assertPredictionHeld();
  await visitor.until("wonAt", "<", 1);
  assert.equal(await visitor.readout("Gems"), "0 of 17");
});
