// What the recorded matches leave out, against closed forms.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as flat from "springald/2d";
import * as solid from "springald/3d";
import { Ballistics, Character, checksum, Round, shapes, Swarm, World } from "springald/3d";

const DT = 1 / 64;
const encode = (text: string) => new TextEncoder().encode(text);

function assertNear(actual: number | undefined, expected: number, tolerance: number): void {
  assert(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not ${expected}`);
}

test("positions fill an instance buffer, between ticks too", () => {
  const scene = { forces: new Ballistics({ gravity: [0, 0, 0] }), world: new World() };
  for (const size of [0, 1, 7, 9]) {
    const swarm = new Swarm();
    const places = Array.from({ length: size }, (_, place) => place);
    const ids = places.map((data) =>
      swarm.spawn({ position: [data, 0, 0], velocity: [0, 64, 128], data }),
    );
    swarm.rememberPositions();
    swarm.step(scene, 0, DT);

    const instances = new Float32Array(30).fill(-1);
    const filled = swarm.positions(instances, 0.25);
    assert.equal(filled.buffer, instances.buffer);
    assert.deepEqual(
      [...instances.subarray(0, filled.length + 1)],
      [...places.flatMap((x) => [x, 0.25, 0.5]), -1],
    );
    assert.deepEqual([[...swarm.ids()], [...swarm.data()], swarm.size], [ids, places, size]);
  }
});

test("an array of positions outlives the growth of the module's memory", () => {
  const swarm = new Swarm();
  swarm.spawn({ position: [1, 2, 3], velocity: [0, 0, 0] });
  const positions = swarm.positions();
  shapes.heightfield(new Float32Array(2048 * 2048), { columns: 2048, cell: [1, 1] }).free();
  assert.deepEqual([...positions, ...swarm.positions()], [1, 2, 3, 1, 2, 3]);
});

test("a round's view follows its flight, and its id dies with it", () => {
  const scene = { forces: new Ballistics({ gravity: [0, -8, 0] }), world: new World() };
  const options = {
    position: [0, 0, 0],
    velocity: [4, 0, 0],
    radius: 0.5,
    lifetime: 3,
    data: 9,
  } as const;
  const round = new Round(options);
  const swarm = new Swarm();
  const id = swarm.spawn(options);
  swarm.rememberPositions();
  round.step(scene, 0, 0.5);
  swarm.step(scene, 0, 0.5);
  const expected = {
    ...{ position: { x: 2, y: -1, z: 0 }, previousPosition: { x: 0, y: 0, z: 0 } },
    ...{ velocity: { x: 4, y: -4, z: 0 }, radius: 0.5, age: 0.5, lifetime: 2, data: 9 },
  };
  assert.deepEqual([round.view(), swarm.get(id)], [expected, expected]);
  swarm.clear();
  assert.notEqual(swarm.spawn(options), id);
  assert.deepEqual([swarm.get(id), swarm.remove(id), swarm.update(id, {})], [null, false, false]);
});

test("each kind of drag gives its terminal speed", () => {
  const terminal = (options: solid.BallisticsOptions): number => {
    const scene = {
      forces: new Ballistics({ gravity: [0, -10, 0], ...options }),
      world: new World(),
    };
    const round = new Round({ position: [0, 0, 0], velocity: [0, 0, 0] });
    for (let tick = 0; tick < 640; tick++) round.step(scene, 0, DT);
    return -round.view().velocity.y;
  };
  const atmosphere = { density: 2, temperature: 300 };
  const table = [
    [0, 0.4],
    [9, 0.4],
  ] as const;
  // m·g = ½·ρ·C·A·v²
  assertNear(terminal({ drag: { law: 0.1, area: 1 }, atmosphere }), 10, 1e-3);
  assertNear(terminal({ drag: { law: table, area: 1 }, atmosphere, integrator: "rk4" }), 5, 1e-3);
  assertNear(terminal({ drag: { law: 0.1, area: 1 }, atmosphere, wind: [0, 3, 0] }), 7, 1e-3);
  assertNear(
    terminal({ drag: { law: 1, area: 1 }, atmosphere: "standard" }),
    Math.sqrt(20 / 1.225),
    0.02,
  );
  // Slowly, G7's coefficient is 0.1198. A ballistic coefficient of 1 is 703.07 kg/m², on a disc of unit diameter.
  const pull = (0.5 * 2 * 0.1198 * (Math.PI / 4)) / (703.07 * 1e-3);
  assertNear(
    terminal({ drag: { law: "g7", ballisticCoefficient: 1e-3 }, atmosphere }),
    Math.sqrt(10 / pull),
    0.05,
  );
});

test("a catapult finds its speed, and leads a target that accelerates", () => {
  const solver = { forces: new flat.Ballistics({ gravity: [0, -10] }), dt: DT };
  const catapult = { pivot: [0, 0], muzzleSpeed: 99, fixedElevation: Math.PI / 4 } as const;
  const lob = flat.solve(solver, catapult, { position: [40, 0] });
  assertNear(lob.ok ? lob.muzzleSpeed : NaN, 20, 0.01);

  // Aim straight at what falls as the round does.
  const dart = flat.solve(
    solver,
    { pivot: [0, 0], muzzleSpeed: 25 },
    { position: [30, 40], acceleration: [0, -10] },
  );
  assertNear(dart.ok ? dart.direction.x : NaN, 0.6, 1e-3);
  const far = flat.solve(solver, { pivot: [0, 0], muzzleSpeed: 5 }, { position: [30, 0] });
  assert.deepEqual(far, { ok: false, reason: "outOfRange" });
});

test("a mesh is the same from indices, from a soup and from an interleaved attribute", () => {
  const corners = [0, 0, 0, 2, 0, 0, 0, 0, 2];
  const interleaved = [0, 0, 0, 9, 2, 0, 0, 9, 0, 0, 2, 9];
  const axis = (offset: number) => (index: number) => interleaved[4 * index + offset] ?? NaN;
  const attribute = { count: 3, getX: axis(0), getY: axis(1), getZ: axis(2) };
  const sums = [
    shapes.mesh(corners, [0, 1, 2]),
    shapes.mesh(corners, null),
    shapes.mesh(attribute),
  ].map((shape) => {
    const world = new World();
    world.insert(shape);
    assert.equal(world.raycast([0.5, 3, 0.5], [0.5, -1, 0.5])?.distance, 3);
    return checksum(world);
  });
  assert.equal(new Set(sums).size, 1);
});

test("a world reports its objects", () => {
  const world = new flat.World();
  assert.equal(world.bounds(), null);
  const [old, kept] = [0, 1].map(() => world.insert(flat.shapes.sphere([0, 0], 9)));
  assert(old !== undefined && kept !== undefined && world.remove(old) && !world.remove(old));
  const options = {
    pose: { position: [4, 0], scale: 2 },
    layers: 1 << 31,
    material: 3,
    conveyor: [5, 6],
  } as const;
  world.replace(kept, flat.shapes.cuboid([0, 0], [1, 1]), options);

  const pose = { position: { x: 4, y: 0 }, scale: 2, rotation: 0 };
  assert.deepEqual(world.get(kept), {
    pose,
    layers: 2 ** 31,
    material: 3,
    conveyor: { x: 5, y: 6 },
  });
  assert.deepEqual([world.ids(), world.size, world.get(old)], [[kept], 1, null]);
  assertNear(world.bounds()?.max.x, 6, 1e-3);
  assert.equal(world.raycast([0, 0], [9, 0], { only: kept })?.distance, 2);
  assert.equal(world.raycast([0, 0], [9, 0], { layers: 1 }), null);
});

test("a character's options are scaled, changed and read back", () => {
  const hero = new Character([0, 0, 0], { unitsPerMetre: 10, snapDistance: 7, up: [0, 0, 2] });
  const changes = {
    crouchFraction: 0.5,
    maxSlope: 1,
    layers: 6,
    keepsGroundVelocity: false,
    cameraSmoothing: 2,
  };
  hero.setOptions(changes);
  const sizes = { radius: 3, height: 18, stepHeight: 3.5, snapDistance: 7, gravity: 200 };
  assert.deepEqual(hero.options, { shape: "capsule", oneWayLayers: 0, ...sizes, ...changes });
  assert.deepEqual(hero.center, { x: 0, y: 0, z: 9 });
});

test("a glTF level has its nodes and extras, and its buffer comes from the resolver", () => {
  const file = encode(
    JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: [] }, { name: "Yard", nodes: [0] }],
      nodes: [
        { name: "Gate", translation: [0, 0, 2], children: [1], extras: { locked: true } },
        { name: "Leaf", mesh: 0 },
      ],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
      materials: [{ name: "Oak" }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: "gate.bin", byteLength: 36 }],
    }),
  );
  const corners = Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0);
  assert.throws(() => solid.layoutFromBytes(file, { scene: 1 }), /gate\.bin.*`resolve`/);
  const mistake = new Error("the game's own");
  assert.throws(
    () => solid.layoutFromBytes(file, { scene: 1, resolve: () => assert.fail(mistake) }),
    mistake,
  );

  const resolve = (name: string) => (name === "gate.bin" ? corners : undefined);
  const layout = solid.layoutFromBytes(file, { scene: "Yard", upAxis: "z", resolve });
  assert.deepEqual(
    [layout.node("Gate")?.extras, layout.materialNames[0]],
    [{ locked: true }, "Oak"],
  );
  assertNear(layout.node("Leaf")?.pose.position.y, 2, 1e-6);

  const world = new World();
  const level = layout.insertInto(world);
  const hit = world.raycast([0, 5, 0], [0, 0, 0]);
  assertNear(hit?.distance, 3, 1e-5);
  assert.equal(level.nodeOf(hit?.surface.object ?? 0)?.parent?.name, "Gate");
  assert.deepEqual(
    [level.group("Gate")?.ids(), level.ids(), level.group("Moat")],
    [world.ids(), world.ids(), null],
  );
});

test("an LDtk project is read, by a legend", () => {
  const layer = {
    ...{
      __identifier: "Walls",
      __type: "IntGrid",
      __cWid: 2,
      __cHei: 1,
      __gridSize: 16,
      layerDefUid: 1,
    },
    ...{
      __pxTotalOffsetX: 0,
      __pxTotalOffsetY: 0,
      visible: true,
      intGridCsv: [1, 2],
      entityInstances: [],
    },
  };
  const values = [
    { value: 1, identifier: "rock" },
    { value: 2, identifier: "water" },
  ];
  const project = {
    jsonVersion: "1.5.3",
    defs: { layers: [{ uid: 1, intGridValues: values }] },
    levels: [
      { identifier: "Cave", worldX: 0, worldY: 0, pxWid: 32, pxHei: 16, layerInstances: [layer] },
    ],
  };
  const world = new flat.World();
  const legend = ({ name }: flat.TileKind) => (name === "water" ? flat.Tile.EMPTY : null);
  flat.ldtkFromBytes(encode(JSON.stringify(project)), { legend }).insertInto(world);
  assert.deepEqual(
    [8, 24].map((x) => world.lineOfSight([x, -9], [x, 30])),
    [false, true],
  );
});

test("a checksum is the same however its numbers are given", () => {
  const turn = { x: 0.5, y: -0.5, z: 0.1, w: 0.7 };
  const plain = checksum(-3n, 7n, 1n, Float32Array.of(0.5, -0.5, 0.1, 0.7));
  assert.equal(checksum([-3, [7]], true, turn), plain);
  assert.equal(checksum(Int8Array.of(-3, 7, 1), turn), plain);
  assert.notEqual(checksum(-3, 7, 1, Float64Array.of(0.5, -0.5, 0.1, 0.7)), plain);
});

test("a hit on a tile map names the tile's place", () => {
  const world = new flat.World();
  const map = world.insert(
    flat.shapes.tileMapFromText("..#\n...", { cell: [1, 1] }, { "#": flat.Tile.SOLID }),
  );
  const part = world.raycast([0, 1.5], [9, 1.5])?.surface.part ?? NaN;
  assert.deepEqual([world.placeOf(map, part), world.placeOf(map + 1, part)], [[2, 1], null]);
});
