// Misuse of the 2D and 3D entry points throws a clear error, and leaves everything as it was.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as flat from "springald/2d";
import * as solid from "springald/3d";
import { Ballistics, Character, checksum, HitboxIndex, OnImpact, Rng } from "springald/3d";
import { Round, shapes, stepCrowd, Swarm, World } from "springald/3d";

const DT = 1 / 60;
const ORIGIN = [0, 0, 0] as const;

/** A value that untyped code might pass. */
function wrong(value: unknown): never {
  return value as never;
}

function stage() {
  const world = new World();
  const floor = world.insert(shapes.cuboid([0, -1, 0], [50, 1, 50]));
  const hero = new Character(ORIGIN);
  const swarm = new Swarm();
  const falling = { position: [0, 0.1, 0], velocity: [1, -30, 0] } as const;
  const [first] = [0, 1, 2].map((data) => swarm.spawn({ ...falling, data }));
  const round = new Round(falling);
  const scene = { forces: new Ballistics(), world };
  const sum = () => checksum(world, hero, swarm, round);
  return { world, floor, hero, swarm, first: first ?? NaN, round, falling, scene, sum };
}

test("a bad argument is named, and changes nothing", () => {
  const { world, floor, hero, swarm, first, round, falling, scene, sum } = stage();
  const ball = { entity: 1, center: ORIGIN, radius: 1 };
  const gun = { pivot: ORIGIN, muzzleSpeed: 9 };
  const cases: [() => unknown, ErrorConstructor, RegExp][] = [
    [() => hero.walk([NaN, 0, 0]), RangeError, /`velocity` must be a finite f32, but is NaN/],
    [() => hero.jump(1e39), RangeError, /`speed` must be a finite f32/],
    [() => hero.jump(wrong("6")), TypeError, /`speed` must be a number, but is of type string/],
    [() => hero.walk(wrong({ x: 1, y: 2 })), TypeError, /\{ x, y, z \}/],
    [() => hero.walk(wrong([1, 2, 3, 4])), TypeError, /\{ x, y, z \}/],
    [() => hero.crouch(wrong(undefined)), TypeError, /`isHeld` must be true or false/],
    [() => hero.step(world, 0), RangeError, /`dt` must be from/],
    [() => hero.step(wrong(swarm), DT), TypeError, /`world` must be a World/],
    [() => hero.step(wrong(new flat.World()), DT), TypeError, /a World of this entry point/],
    [() => hero.teleport([1e30, 0, 0]), RangeError, /`feet`/],
    [() => hero.setOptions({ stepHeight: -1 }), RangeError, /`stepHeight` must be from 0/],
    [() => hero.setOptions({ shape: "box" }), RangeError, /2 for a box/],
    [() => hero.copyFrom(wrong(world)), TypeError, /`source` must be a Character/],
    [() => stepCrowd([hero, hero], world, DT), RangeError, /twice/],
    [() => stepCrowd([hero, wrong(undefined)], world, DT), TypeError, /`characters`/],
    [() => stepCrowd(new Array<never>(2e6), world, DT), RangeError, /up to 1048576/],
    [() => stepCrowd([hero], world, -1), RangeError, /`dt`/],
    [() => world.insert(wrong({})), TypeError, /`shape` must be a Shape/],
    [() => world.moveTo(floor + 1, {}, DT), RangeError, /object/],
    [() => world.moveTo(floor + 0.5, {}, DT), RangeError, /`id` must be a whole number/],
    [() => world.setPose(floor, { rotation: { x: 1, y: 1, z: 0, w: 0 } }), RangeError, /unit/],
    [() => world.digCrater(floor, ORIGIN, 1), RangeError, /shape/],
    [() => world.cast({ start: ORIGIN, end: ORIGIN, radius: -1 }), RangeError, /`radius`/],
    [() => world.cast({ start: ORIGIN, end: ORIGIN, moments: [1, 0] }), RangeError, /moments/],
    [() => world.raycast(ORIGIN, ORIGIN, { only: 1, except: 2 }), RangeError, /not both/],
    [() => shapes.sphere(ORIGIN, -1), RangeError, /`radius`/],
    [() => shapes.mesh([0, 0, 0, 1]), RangeError, /multiple of 3/],
    [() => shapes.mesh([0, 0, 0], [0, 0, 7]), RangeError, /7/],
    [() => shapes.mesh([0, 0, 0], [0, 0, -1]), RangeError, /`indices`/],
    [() => shapes.mesh({ length: 3e12 }), RangeError, /`positions.length`/],
    [
      () => solid.layoutFromBytes(new TextEncoder().encode("v 0 0 0\nf 1 1 9")),
      RangeError,
      /line 2/,
    ],
    [() => solid.layoutFromBytes(wrong("level.glb")), TypeError, /`bytes` must be an ArrayBuffer/],
    [() => flat.shapes.tileMap([1e6, 1e6], { cell: [1, 1] }, wrong(null)), RangeError, /`tiles`/],
    [() => swarm.spawn({ ...falling, mass: 0 }), RangeError, /`mass`/],
    [() => swarm.spawn({ ...falling, data: -1 }), RangeError, /`data`/],
    [() => swarm.update(first, { velocity: ORIGIN, radius: -1 }), RangeError, /`radius`/],
    [() => round.update({ velocity: ORIGIN, dragScale: -1 }), RangeError, /`dragScale`/],
    [() => swarm.step(scene, 0, -1), RangeError, /`dt`/],
    [() => swarm.step(wrong({ world }), 0, DT), TypeError, /`forces` must be a Ballistics/],
    [
      () => swarm.step({ ...scene, hitboxes: [{ ...ball, radius: -1 }] }, 0, DT),
      RangeError,
      /`radius`/,
    ],
    [() => swarm.step({ ...scene, hitboxes: new Array<never>(2) }, 0, DT), TypeError, /`hitboxes`/],
    [() => swarm.step({ ...scene, onImpact: () => wrong(undefined) }, 0, DT), TypeError, /returns/],
    [() => swarm.positions(new Float32Array(8)), RangeError, /at least 9/],
    [() => swarm.restore(world.save()), RangeError, /not a 3D Swarm/],
    [() => world.restore(world.save().subarray(0, 9)), RangeError, /end too soon/],
    [() => hero.restore(Uint8Array.from([...hero.save(), 0])), RangeError, /left over/],
    [() => hero.restore(new flat.Character([0, 0]).save()), RangeError, /not a 3D Character/],
    [
      () => solid.solve({ ...scene, dt: DT, tolerance: -1 }, gun, { position: ORIGIN }),
      RangeError,
      /`tolerance`/,
    ],
    [
      () => solid.victims({ center: ORIGIN, radius: 1, samples: 0 }, world, []),
      RangeError,
      /`samples`/,
    ],
    [() => checksum(world, 0.5), RangeError, /whole number/],
    [() => new Rng(0.5), RangeError, /`seed`/],
  ];
  const before = sum();
  for (const [misuse, kind, message] of cases) {
    assert.throws(misuse, { name: kind.name, message }, String(misuse));
    assert.equal(sum(), before, String(misuse));
  }
});

test("a freed handle throws, as the subject or as an argument", () => {
  const { world, hero, swarm, scene } = stage();
  const copy = world.clone();
  world.free();
  world.free();
  assert(world.isFreed && !copy.isFreed);
  for (const use of [
    () => world.size,
    () => world.clone(),
    () => hero.step(world, DT),
    () => swarm.step(scene, 0, DT),
    () => copy.copyFrom(world),
    () => checksum(world),
  ]) {
    assert.throws(use, /this World has been freed/);
  }
  hero.step(copy, DT);
  assert(hero.isOnGround);

  const index = new HitboxIndex();
  index[Symbol.dispose]();
  assert.throws(() => index.update([]), /this HitboxIndex has been freed/);
});

test("a value can be copied from itself", () => {
  const { world, swarm, sum } = stage();
  const before = sum();
  world.copyFrom(world);
  swarm.copyFrom(swarm);
  assert.equal(sum(), before);
});

test("a rule that throws, or calls back in, undoes its step", () => {
  const { world, floor, swarm, round, scene, sum } = stage();
  const before = sum();
  const mistake = new Error("the game's own");
  const rules: [solid.ImpactRule, RegExp | Error][] = [
    [(_, data) => (data === 1 ? OnImpact.STOP : assert.fail(mistake)), mistake],
    [() => wrong(world.remove(floor)), /cannot call back/],
    [() => wrong(swarm.size), /cannot call back/],
    [wrong(() => world.free()), /cannot call back/],
  ];
  for (const [onImpact, error] of rules) {
    assert.throws(() => swarm.step({ ...scene, onImpact }, 0, DT), error);
    assert.throws(() => round.step({ ...scene, onImpact }, 0, DT), error);
    assert.throws(() => round.preview({ ...scene, onImpact }, 0, DT, 9), error);
    assert.equal(sum(), before);
  }
  const untouched = stage();
  assert.deepEqual(swarm.step(scene, 0, DT), untouched.swarm.step(untouched.scene, 0, DT));
  assert.equal(sum(), untouched.sum());
});

test("errors use up none of the module's stack", () => {
  const { world, hero, swarm, scene } = stage();
  const onImpact = () => wrong(null);
  for (let time = 0; time < 20_000; time++) {
    assert.throws(() => hero.step(world, 0), RangeError);
    assert.throws(() => swarm.step({ ...scene, onImpact }, 0, DT), TypeError);
  }
  assert.equal(swarm.step(scene, 0, DT).hits.length, 3);
});

test("a getter that uses the library does not spoil the call that reads it", () => {
  const { world, hero } = stage();
  const velocity = {
    x: 1,
    y: 0,
    get z() {
      return world.raycast([0, 3, 0], [0, -3, 0])?.distance ?? NaN;
    },
  };
  hero.setVelocity(velocity);
  assert.deepEqual(hero.velocity, { x: 1, y: 0, z: 3 });
});

test("a damaged snapshot is refused, or else can be stepped", () => {
  const { world, hero, swarm, round, scene } = stage();
  world.insert(shapes.mesh([0, 0, 0, 1, 0, 0, 0, 1, 0]));
  const rng = new Rng(1);
  let refused = 0;
  for (const state of [world, hero, swarm, round]) {
    const good = state.save();
    for (let trial = 0; trial < 500; trial++) {
      const damaged = good.slice();
      damaged[rng.int(0, good.length - 1)] = rng.int(0, 255);
      try {
        state.restore(damaged);
      } catch (error) {
        assert(error instanceof RangeError, String(error));
        assert.deepEqual(state.save(), good);
        refused++;
      }
      const copies = [hero.clone(), swarm.clone(), round.clone()] as const;
      copies[0].step(world, DT);
      copies[1].step(scene, 0, DT);
      copies[2].step(scene, 0, DT);
      state.restore(good);
    }
  }
  assert(refused > 200);
});
