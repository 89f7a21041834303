// Times `springald/3d` beside rapier's own WebAssembly package, with SIMD, as a script calls each.

import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier3d-simd-compat";
import { Ballistics, Character, OnImpact, Rng, shapes, Swarm, World } from "springald/3d";
import type { ImpactRule, Vector } from "springald/3d";

const DT = 1 / 60;
const SIDE = 129;
const GRAVITY = 9.80665;

/** Does a row's work once, and returns a measure of it that both sides should agree on. */
type Lap = () => number;

function race(name: string, items: number, ours: Lap, theirs: Lap): void {
  const work = [ours(), theirs()] as const;
  assert(Math.abs(work[0] / work[1] - 1) < 0.05, `${name}: the sides did ${work.join(" and ")}`);
  const laps = Array.from({ length: 7 }, () =>
    [ours, theirs].map((lap) => {
      const start = performance.now();
      lap();
      return ((performance.now() - start) * 1e6) / items;
    }),
  );
  const median = (side: number): number =>
    laps.map((lap) => lap[side] ?? NaN).sort((a, b) => a - b)[3] ?? NaN;
  const [us, them] = [median(0), median(1)];
  console.log(
    `${name}: ${us.toFixed(0)} ns, against ${them.toFixed(0)} ns: ${(them / us).toFixed(2)}×`,
  );
}

function height(x: number, z: number): number {
  return 2 * Math.sin(x / 9) * Math.cos(z / 7);
}

const places = Array.from({ length: SIDE * SIDE }, (_, at) => [at % SIDE, Math.floor(at / SIDE)]);
const positions = Float32Array.from(places.flatMap(([x = 0, z = 0]) => [x, height(x, z), z]));
const indices = Uint32Array.from(
  places.flatMap(([x = 0, z = 0], at) =>
    Math.max(x, z) < SIDE - 1 ? [at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1] : [],
  ),
);
const world = new World();
world.insert(shapes.mesh(positions, indices));

await RAPIER.init();
const engine = new RAPIER.World({ x: 0, y: 0, z: 0 });
engine.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
engine.step();

const rng = new Rng(1);

function above(lift: number): Vector {
  const [x, z] = [rng.between(30, 98), rng.between(30, 98)];
  return { x, y: height(x, z) + lift, z };
}

function toward(from: Vector, by: Vector, times: number): Vector {
  return { x: from.x + by.x * times, y: from.y + by.y * times, z: from.z + by.z * times };
}

function sum<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

const rays = Array.from({ length: 20_000 }, () => {
  const [start, way] = [above(2), rng.spread([0, -9, 0], 1.5)];
  return { start, end: toward(start, way, 1), ray: new RAPIER.Ray(start, way) };
});
race(
  "ray",
  rays.length,
  () => sum(rays, ({ start, end }) => world.raycast(start, end)?.fraction ?? 0),
  () => sum(rays, ({ ray }) => engine.castRayAndGetNormal(ray, 1, true)?.timeOfImpact ?? 0),
);

const walks = Array.from({ length: 50 }, () => {
  const angle = rng.between(0, 2 * Math.PI);
  return { feet: above(0.1), velocity: { x: 4 * Math.cos(angle), y: 0, z: 4 * Math.sin(angle) } };
});
const capsule = engine.createCollider(RAPIER.ColliderDesc.capsule(0.6, 0.3).setSensor(true));
const controller = engine.createCharacterController(0.01);
controller.enableAutostep(0.35, 0.1, false);
controller.enableSnapToGround(0.5);
race(
  "character",
  walks.length * 240,
  () =>
    sum(walks, ({ feet, velocity }) => {
      const hero = new Character(feet);
      let at = feet;
      for (let tick = 0; tick < 240; tick++) {
        hero.walk(velocity);
        hero.step(world, DT);
        at = hero.feet;
      }
      hero.free();
      return Math.hypot(at.x - feet.x, at.z - feet.z);
    }),
  () =>
    sum(walks, ({ feet, velocity }) => {
      const stride = { x: velocity.x * DT, y: -20 * DT * DT, z: velocity.z * DT };
      let at = { ...feet, y: feet.y + 0.9 };
      for (let tick = 0; tick < 240; tick++) {
        capsule.setTranslation(at);
        controller.computeColliderMovement(capsule, stride);
        at = toward(at, controller.computedMovement(), 1);
      }
      return Math.hypot(at.x - feet.x, at.z - feet.z);
    }),
);
engine.removeCollider(capsule, false);

const lobs = Array.from({ length: 5000 }, () => ({
  position: above(1),
  velocity: rng.spread([0, 12, 0], 0.8),
}));
const forces = new Ballistics();
const instances = new Float32Array(3 * lobs.length);

/** Fires the lobs, and draws them in each tick until all have landed. */
function volley(onImpact: OnImpact | ImpactRule): number {
  const swarm = new Swarm();
  for (const lob of lobs) swarm.spawn(lob);
  let steps = 0;
  while (swarm.size > 0) {
    steps += swarm.size;
    swarm.step({ forces, world, onImpact }, 0, DT);
    swarm.positions(instances);
  }
  swarm.free();
  return steps;
}

function usualLoop(): number {
  const ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });
  let flying = structuredClone(lobs);
  let steps = 0;
  while (flying.length > 0) {
    steps += flying.length;
    flying = flying.filter(({ position, velocity }, at) => {
      ray.origin = position;
      ray.dir.x = velocity.x * DT;
      ray.dir.y = (velocity.y - 0.5 * GRAVITY * DT) * DT;
      ray.dir.z = velocity.z * DT;
      if (engine.castRay(ray, 1, true) !== null) return false;
      velocity.y -= GRAVITY * DT;
      instances[3 * at] = position.x += ray.dir.x;
      instances[3 * at + 1] = position.y += ray.dir.y;
      instances[3 * at + 2] = position.z += ray.dir.z;
      return true;
    });
  }
  return steps;
}

const roundSteps = volley(OnImpact.STOP);
race("swarm", roundSteps, () => volley(OnImpact.STOP), usualLoop);
race("swarm_rule", roundSteps, () => volley(() => OnImpact.STOP), usualLoop);
