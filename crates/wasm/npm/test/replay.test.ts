// Replays Rust's recorded calls on real planck.js bodies. Strict deep equality compares numbers by
// `Object.is`, so every bit counts, the sign of zero included.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World, type Body } from "planck";
import * as wide from "springald";
import * as narrow from "springald/f32";
import { recordings, type State } from "./recording.js";

/** Exports that take callbacks or keep state, and have their own tests. */
const TESTED_APART = [
  "JumpTimer",
  "Rng",
  "planckStepModel",
  "precision",
  "step",
  "stepWithGravity",
];

function planckBody(state: State, center: wide.Vector): Body {
  const { position, angle, velocity: linearVelocity, spin: angularVelocity } = state;
  const body = new World().createDynamicBody({ position, angle, linearVelocity, angularVelocity });
  // planck.js wraps a new body's angle and derives its centre; these are what stepping would leave.
  const { m_sweep: sweep } = body as unknown as { m_sweep: { a: number; c: wide.Vector } };
  sweep.a = angle;
  Object.assign(sweep.c, center);
  return body;
}

function stateOf(body: Body): State {
  const plain = ({ x, y }: wide.Vector): wide.Vector => ({ x, y });
  return {
    position: plain(body.getPosition()),
    angle: body.getAngle(),
    velocity: plain(body.getLinearVelocity()),
    spin: body.getAngularVelocity(),
  };
}

for (const [precision, twin] of [
  ["f32", narrow],
  ["f64", wide],
] as const) {
  const recording = recordings[precision];
  const round = precision === "f32" ? Math.fround : (value: number) => value;
  const functions = twin as unknown as Record<string, (...args: unknown[]) => unknown>;

  test(`${precision}: the entry point says so`, () => {
    assert.equal(twin.precision, precision);
  });

  for (const name of Object.keys(twin).filter((name) => !TESTED_APART.includes(name))) {
    test(`${precision}: ${name} gives Rust's bits`, () => {
      const outcomes = new Set<string>();
      for (const call of recording.calls.filter((call) => call.name === name)) {
        const body = call.before && call.center && planckBody(call.before, call.center);
        const answer = functions[name]?.(...(body ? [body] : []), ...call.args) ?? null;
        const after = body && stateOf(body);
        assert.deepEqual({ ...call, answer, after }, { after: undefined, ...call });
        outcomes.add(
          JSON.stringify([
            answer,
            after && JSON.stringify(after) !== JSON.stringify(call.before) && after,
          ]),
        );
      }
      assert(outcomes.size > 1, "the recording must hold calls with different outcomes");
    });
  }

  test(`${precision}: every recorded function is exported`, () => {
    assert.deepEqual(
      recording.calls.filter((call) => !(call.name in twin)),
      [],
    );
  });

  test(`${precision}: rounds fly, strike and expire as in Rust`, () => {
    const endings = new Set<string>();
    for (const { start, wall, dt, gravity, steps } of recording.flights) {
      const cast = (from: wide.Vector, to: wide.Vector) => twin.raycastBox(from, to, wall);
      let bullet = start;
      for (const due of steps) {
        const step =
          gravity === null
            ? twin.step(bullet, dt, cast)
            : twin.stepWithGravity(bullet, gravity, dt, cast);
        assert.deepEqual(step, due);
        if (step.kind === "flew") bullet = step.bullet;
        else endings.add(step.kind);
      }
    }
    assert.deepEqual(endings, new Set(["struck", "expired"]));
  });

  test(`${precision}: the generator draws as in Rust`, () => {
    let rng = new twin.Rng(0xfedcba9876543210n);
    for (const { draws, state } of recording.draws) {
      const ours = [
        String(rng.nextU64()),
        rng.unit(),
        rng.between(-0.1, 7.3),
        rng.bool(),
        rng.int(-5e9, 6),
        rng.spread({ x: 0.6, y: 0.8 }, 0.3),
      ];
      assert.deepEqual(ours, draws);
      rng = rng.split();
      assert.equal(rng.state, BigInt(state));
    }
  });

  test(`${precision}: the jump timer forgives as in Rust`, () => {
    const timer = new twin.JumpTimer({ coyoteTicks: 3, bufferTicks: 2 });
    for (const { clear, ground, pressed, jump } of recording.jumps) {
      if (clear) timer.clear();
      assert.deepEqual(timer.step(ground, pressed), jump);
    }
  });

  test(`${precision}: ten seconds of aiming and turning end on Rust's bits`, () => {
    const [car, rng, dt] = [new World().createDynamicBody(), new twin.Rng(3), round(1 / 60)];
    const shape = { facing: "left", halfWidth: 1, halfHeight: 1 } as const;
    for (let tick = 0; tick < 600; tick++) {
      const stick = { x: rng.between(-0.5, 1), y: rng.between(-0.5, 1) };
      twin.aimAt(car, twin.aimRotationToward(car, shape, stick) ?? 0, 9, 4, 30, dt);
      twin.driveAlong(car, twin.nose(car, shape), 12, 30, dt);
      const spin = car.getAngularVelocity();
      const angle = car.getAngle() + round(spin * dt);
      twin.resetMotion(car, twin.predictPosition(car, dt, 0), angle, car.getLinearVelocity(), spin);
    }
    assert.deepEqual(stateOf(car), recording.chase);
  });
}
