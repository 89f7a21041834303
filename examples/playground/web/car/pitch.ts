// The arena and its two bodies, on planck.js. Lengths are metres.

import { Chain, Circle, Polygon, World, type Body } from "planck";
import type { Vector } from "springald";

export const HALF_LENGTH = 1.3;
export const HALF_HEIGHT = 0.45;
export const BALL_RADIUS = 1;
export const CAR_START = { x: -8, y: HALF_HEIGHT };
export const BALL_START = { x: 0, y: BALL_RADIUS };
/** The goal, from its mouth to its net. */
export const GOAL = { mouth: 16, net: 20, bar: 6.5 };

const LEFT = -19;
export const CEILING = 20;
const RAMP_RADIUS = 6;
const RAMP_SEGMENTS = 20;

function corner(x: number, y: number, quarter: number): Vector[] {
  return Array.from({ length: RAMP_SEGMENTS + 1 }, (_, at) => {
    const angle = ((quarter + at / RAMP_SEGMENTS) * Math.PI) / 2;
    return { x: x + RAMP_RADIUS * Math.cos(angle), y: y + RAMP_RADIUS * Math.sin(angle) };
  });
}

/** The walls, counter-clockwise. */
export const OUTLINE: Vector[] = [
  { x: GOAL.net, y: 0 },
  { x: GOAL.net, y: GOAL.bar },
  { x: GOAL.mouth, y: GOAL.bar },
  ...corner(GOAL.mouth - RAMP_RADIUS, CEILING - RAMP_RADIUS, 0),
  ...corner(LEFT + RAMP_RADIUS, CEILING - RAMP_RADIUS, 1),
  ...corner(LEFT + RAMP_RADIUS, RAMP_RADIUS, 2),
];

export class Pitch {
  readonly world = new World({ gravity: { x: 0, y: -14 }, allowSleep: false });
  readonly walls = this.world.createBody();
  readonly car = this.world.createDynamicBody({ position: CAR_START, bullet: true });
  readonly ball = this.world.createDynamicBody({
    position: BALL_START,
    linearDamping: 0.25,
    angularDamping: 0.5,
  });

  constructor() {
    this.walls.createFixture(new Chain(OUTLINE, true), { friction: 0.4 });
    // A wedge at each end lifts the ball. The car slides freely: all its grip comes from the rules.
    const half = [
      { x: HALF_LENGTH - 0.25, y: -HALF_HEIGHT },
      { x: HALF_LENGTH, y: -0.2 },
      { x: 0.6, y: HALF_HEIGHT },
    ];
    const hull = new Polygon(
      half.flatMap(({ x, y }) => [
        { x, y },
        { x: -x, y },
      ]),
    );
    this.car.createFixture(hull, { density: 90, friction: 0 });
    this.ball.createFixture(new Circle(BALL_RADIUS), { density: 6, restitution: 0.6 });
  }

  /** The normal of the wall that `body` touches, if any. */
  groundUnder(body: Body): Vector | null {
    for (let edge = body.getContactList(); edge; edge = edge.next) {
      const { contact, other } = edge;
      const normal =
        other === this.walls && contact.isTouching() && contact.getWorldManifold(null)?.normal;
      if (!normal) continue;
      const sign = contact.getFixtureA().getBody() === body ? -1 : 1;
      return { x: sign * normal.x, y: sign * normal.y };
    }
    return null;
  }
}
