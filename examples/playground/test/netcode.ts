// The netcode, in Node, where a test can put a fault into one peer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Ballistics, init } from "springald/2d/deferred";
import { Session } from "../web/net/session.js";
import { Drones } from "../web/platformer/drones.js";
import { Platformer } from "../web/platformer/game.js";
import { carryOn, type Input } from "../web/platformer/rules.js";

init(readFileSync(createRequire(import.meta.url).resolve("springald/2d.wasm")));

function start(): Session<Platformer, Input> {
  const session = new Session(() => new Platformer(), new Drones(), carryOn);
  session.setRoundTrip(12);
  return session;
}

/** Runs right, hopping and firing. */
function inputAt(tick: number): Input {
  return { x: 1, y: 1, jump: tick % 50 === 0, fire: true };
}

test("a client whose rules differ from the server's in the least is caught", () => {
  const [honest, faulty] = [start(), start()];
  Object.assign(faulty.client.game, { forces: new Ballistics({ gravity: [0, -1e-4] }) });
  for (let tick = 0; tick < 120; tick++)
    for (const session of [honest, faulty]) session.step(inputAt(tick));
  assert.equal(honest.client.tally.desyncs, 0);
  assert.ok(faulty.client.tally.desyncs > 50, JSON.stringify(faulty.client.tally));
});

test("however the switches are worked, the client ends where a game with no network does", () => {
  const session = start();
  const [alone, drones] = [new Platformer(), new Drones()];
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 23 === 0) session.setRoundTrip((7 * tick) % 25);
    if (tick % 37 === 0) session.client.isPredicting = tick % 3 !== 0;
    if (tick >= 570) session.setRoundTrip(0);
    session.step(inputAt(tick));
    alone.play([inputAt(tick), ...drones.think(alone)]);
  }
  assert.equal(session.client.game.checksum(), alone.checksum());
  assert.equal(session.client.tally.desyncs, 0);
});
