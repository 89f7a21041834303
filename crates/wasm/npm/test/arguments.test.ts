// Bad and unusual arguments.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as verbs from "springald";
import * as narrow from "springald/f32";

const ORIGIN = { x: 0, y: 0 };

/** Not a planck.js body, and with no centre of mass. */
const puck: verbs.Body = {
  getPosition: () => ORIGIN,
  getAngle: () => 0,
  getLinearVelocity: () => ({ x: 0.1, y: 0 }),
  getAngularVelocity: () => 2,
};

test("any object with the getters is a body", () => {
  assert.deepEqual(verbs.velocityAt(puck, { x: 1, y: 0 }), { x: 0.1, y: 2 });
});

test("the f32 entry point rounds what it is given", () => {
  assert.equal(narrow.speedAlong(puck, { x: 1, y: 0 }), Math.fround(0.1));
});

test("a missing or mistyped argument throws instead of becoming NaN", () => {
  const untyped = verbs.speedAlong as (body: verbs.Body, direction?: unknown) => number;
  for (const direction of [undefined, null, "1", { x: 1 }, 1, [1, 2, 3]]) {
    assert.throws(() => untyped(puck, direction), TypeError);
  }
});

test("a setting out of range is named", () => {
  const model: verbs.StepModel = { scheme: "parabolic", dt: 0.1, gravity: ORIGIN };
  const changes = { dt: 0, substeps: 257, damping: NaN, maxSpeed: -1, scheme: "euler" };
  for (const [name, value] of Object.entries(changes)) {
    const message = new RegExp(`\`${name}\``);
    assert.throws(() => verbs.predictPositionUsing(puck, { ...model, [name]: value }, 1), {
      name: "RangeError",
      message,
    });
  }
  assert.throws(() => verbs.raycastPolygon(ORIGIN, ORIGIN, [ORIGIN, ORIGIN]), /`vertices`/);
  assert.throws(() => new verbs.Rng(0).int(0, 1.5), RangeError);
});

test("a list may fill its limit but not pass it, and calls go on working as memory grows", () => {
  const zones = Array.from({ length: 1025 }, (_, x) => ({
    min: { x: 1024 - x, y: -1 },
    max: { x: 2000, y: 1 },
  }));
  assert.throws(() => verbs.predictZoneEntry(puck, zones, 0, 1, 1), /`zones`/);
  assert.equal(verbs.predictZoneEntry(puck, zones.slice(1), 0, 1, 1)?.index, 1023);
  assert.equal(verbs.speedAlong(puck, { x: 1, y: 0 }), 0.1);
});

test("step counts are truncated into range", () => {
  const reach = (steps: number) => verbs.predictLanding(puck, 0, 10, steps, -1, 0).position.x;
  assert.deepEqual([2.9, -1, NaN, Infinity].map(reach), [2, 0, 0, 1e6]);
});

test("a cast's own fields come back, and an unsound hit is a miss", () => {
  const bullet = { position: ORIGIN, velocity: { x: 60, y: 0 }, ticksRemaining: 1 };
  const hit = { fraction: 0.5, point: ORIGIN, normal: ORIGIN, wall: 7 };
  assert.deepEqual(
    verbs.step(bullet, 1, () => hit),
    { kind: "struck", hit },
  );
  assert.equal(verbs.step(bullet, 1, () => ({ ...hit, fraction: 1.5 })).kind, "flew");
  assert.equal(verbs.firstHit([null, hit, { ...hit, wall: 8 }])?.wall, 7);
});

test("a generator and a jump timer roll back by their state", () => {
  const rng = new verbs.Rng(0);
  const copy = verbs.Rng.fromState(rng.state);
  assert.deepEqual([rng.nextU64(), copy.nextU64()], [0x6e789e6aa1b965f4n, 0x6e789e6aa1b965f4n]);

  const timer = new verbs.JumpTimer({ coyoteTicks: 2 });
  timer.step({ x: 0, y: 1 }, false);
  const saved = timer.state;
  assert.deepEqual([timer.step(null, true), timer.step(null, true)], [{ x: 0, y: 1 }, null]);
  timer.state = saved;
  assert.deepEqual(timer.step(null, true), { x: 0, y: 1 });
  timer.state = saved.slice(0, 3);
  assert.throws(() => timer.step(null, true), /`state`/);
});
