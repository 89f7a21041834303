// The verbs in planck.js worlds that really step.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Box, Circle, Settings, World, type Body } from "planck";
import * as verbs from "springald";

const DT = 1 / 60;
const RIGHT = { x: 1, y: 0 };
const UP = { x: 0, y: 1 };

function distance(a: verbs.Vector, b: verbs.Vector): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function ball(gravity: number): Body {
  const body = new World({ gravity: { x: 0, y: -gravity } }).createDynamicBody();
  body.createFixture(new Circle(0.5), { density: 1, restitution: 0.5, friction: 0 });
  return body;
}

function play(body: Body, ticks: number, rule?: () => void): void {
  for (let tick = 0; tick < ticks; tick++) {
    rule?.();
    body.getWorld().step(DT);
  }
}

function asleep(): Body {
  const body = ball(0);
  play(body, 60);
  assert(!body.isAwake());
  return body;
}

test("a damped throw arrives within a millimetre, where the parabola does not", () => {
  const target = { x: 30, y: 5 };
  const miss = (solve: (body: Body) => verbs.Vector | null): number => {
    const body = ball(5);
    body.setGravityScale(2);
    body.setLinearDamping(0.5);
    body.setLinearVelocity(solve(body) ?? assert.fail("no throw"));
    play(body, 120);
    return distance(body.getPosition(), target);
  };
  assert(
    miss((body) => verbs.velocityToHitUsing(body, verbs.planckStepModel(body, DT), target, 120)) <
      1e-3,
  );
  assert(miss((body) => verbs.velocityToHit(body, target, 10, 2)) > 10);
});

test("the speed limit follows planck.js's settings, whenever they change", (context) => {
  context.after(() => Object.assign(Settings, { lengthUnitsPerMeter: 1, maxTranslation: 2 }));
  for (const [lengthUnitsPerMeter, maxTranslation, limit] of [
    [1, 2, 120],
    [50, 2, 6000],
    [50, 0.5, 1500],
  ]) {
    Object.assign(Settings, { lengthUnitsPerMeter, maxTranslation });
    const body = ball(10);
    const model = verbs.planckStepModel(body, DT);
    assert.equal(model.maxSpeed, limit);
    verbs.launchAlong(body, RIGHT, 3000);
    const due = verbs.predictPositionUsing(body, model, 30);
    play(body, 30);
    assert(distance(body.getPosition(), due) < 1e-9);
  }
  assert.equal(verbs.planckStepModel(ball(10), DT, 3).maxSpeed, 180);
  const lookalike = {
    getWorld: () => ({ getGravity: () => UP }),
    getGravityScale: () => 1,
    getLinearDamping: () => 0,
    isDynamic: () => true,
  };
  assert.equal(verbs.planckStepModel(lookalike, DT).maxSpeed, 120);
});

test("the model follows planck.js through its speed limit", () => {
  const body = ball(10);
  const model = verbs.planckStepModel(body, DT);
  assert.equal(verbs.velocityToHitUsing(body, model, { x: 130, y: 0 }, 60), null);
  verbs.launchAlong(body, RIGHT, 500);
  const due = verbs.predictPositionUsing(body, model, 30);
  play(body, 30);
  assert(distance(body.getPosition(), due) < 1e-9);
});

test("a contact callback learns the impact speed, not the rebound", () => {
  const body = ball(0);
  const world = body.getWorld();
  world.createBody({ position: { x: 0, y: -2 } }).createFixture(new Box(50, 1));
  body.setLinearVelocity({ x: 3, y: -8 });
  const speeds: number[] = [];
  world.on("begin-contact", () => speeds.push(verbs.impactSpeedAgainst(body, UP)));
  play(body, 20);
  assert.deepEqual([...speeds, verbs.impactSpeedAgainst(body, UP)], [8, -4]);
});

test("a slowly driven or spun body does not fall asleep", () => {
  for (const rate of [0.2, 0.005]) {
    const [driven, spun] = [ball(0), ball(0)];
    play(driven, 600, () => {
      verbs.driveAlong(driven, RIGHT, rate, 100, DT);
    });
    play(spun, 600, () => {
      verbs.aimAt(spun, 3, 10, rate, 100, DT);
    });
    assert(Math.abs(driven.getPosition().x - 10 * rate) < 1e-9);
    assert(Math.abs(spun.getAngle() - 10 * rate) < 1e-9);
  }
});

test("a jump wakes a sleeping body at once", () => {
  const body = asleep();
  verbs.jumpOff(body, UP, 6);
  play(body, 1);
  assert.equal(body.getPosition().y, 6 * DT);
});

test("a transform or a zero lets a body sleep on, and a reset wakes it", () => {
  const body = asleep();
  verbs.brakeAlong(body, RIGHT, 10, DT);
  verbs.flipHalfTurn(body);
  verbs.flipHalfTurn(body);
  assert.deepEqual([body.isAwake(), body.getAngle()], [false, 2 * Math.PI]);
  verbs.resetMotion(body, UP, 9, { x: 0, y: 0 }, 0);
  play(body, 1);
  assert.deepEqual([body.isAwake(), body.getAngle()], [true, 9]);
});

test("a static body ignores velocity", () => {
  const wall = new World().createBody();
  verbs.jumpOff(wall, UP, 6);
  assert.equal(verbs.speedAlong(wall, UP), 0);
});

test("moving a body during a step is refused, and changes nothing", () => {
  const body = ball(0);
  body.getWorld().createBody().createFixture(new Box(1, 1));
  let refusals = 0;
  body.getWorld().on("begin-contact", () => {
    assert.throws(() => {
      verbs.resetMotion(body, UP, 1, RIGHT, 1);
    }, /during a step/);
    assert.deepEqual([body.getAngle(), body.getAngularVelocity()], [0, 0]);
    refusals++;
  });
  play(body, 1);
  assert.equal(refusals, 1);
});
