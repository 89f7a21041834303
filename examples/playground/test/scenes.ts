import assert from "node:assert/strict";
import { scene } from "./scene.js";
import { page, visitor } from "./visitor.js";

const GRAVITY = 9.81;
const MUZZLE_HEIGHT = 4;

function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

scene("archer", "both arrows hit where the click was, through drag and wind", async () => {
  await visitor.slide({ Speed: 36, Drag: 1, Wind: -8 });
  await visitor.click([42, 17]);
  const end = await visitor.after(380, "x", "y", "radius", "hits", "misses", "hitX", "hitY");
  assertNear(Math.hypot(end.x - 42, end.y - 17), 0, 0.25);
  assert.deepEqual([end.hits, end.misses], [2, 0]);
  assertNear(Math.hypot(end.hitX - end.x, end.hitY - end.y), end.radius, 0.01);
  assert.equal(await visitor.readout("Hits"), "2 of 2");
});

scene("archer", "a moving target is led, and a wall leaves only the high arc", async () => {
  await visitor.press("Moving target");
  await visitor.click([48, 3]);
  const [start, later] = [await visitor.after(0, "x"), await visitor.after(130, "x")];
  assert.ok(later.x - start.x > 5);
  await visitor.press("Wall");
  const { hits, misses } = await visitor.after(900, "hits", "misses");
  assert.equal(await visitor.readout("Low arc"), "Blocked by the wall");
  assert.match(await visitor.readout("High arc"), /°/);
  assert.deepEqual([hits, misses, await visitor.banner()], [2, 0, ""]);
});

scene("archer", "range ends where the textbook says, and nothing is shot beyond it", async () => {
  await visitor.slide({ Speed: 22, Drag: 0 });
  const range = 22 ** 2 / GRAVITY;
  await visitor.click([range - 1, MUZZLE_HEIGHT]);
  await visitor.after(1);
  assert.equal(await visitor.banner(), "");
  // The limit of range slopes at 45° here, so the rim is in reach for √2 radii more.
  await visitor.click([range + 1, MUZZLE_HEIGHT]);
  const rim = await visitor.after(220, "hits", "misses", "radius");
  assert.deepEqual([rim.hits, rim.misses, await visitor.banner()], [2, 0, ""]);
  await visitor.click([range + Math.SQRT2 * rim.radius + 0.4, MUZZLE_HEIGHT]);
  const { hits, misses } = await visitor.after(400, "hits", "misses");
  assert.deepEqual([hits, misses, await visitor.banner()], [0, 0, "Out of range"]);
});

scene(
  "catapult",
  "it finds the power, needs more into wind, and says when it is blocked",
  async () => {
    await visitor.slide({ Angle: 60, Drag: 0 });
    await visitor.click([60, 8]);
    const { x, y, speed, hits } = await visitor.after(330, "x", "y", "speed", "hits");
    const drop = x * Math.tan(Math.PI / 3) - (y - MUZZLE_HEIGHT);
    assertNear(speed, (x / Math.cos(Math.PI / 3)) * Math.sqrt(GRAVITY / (2 * drop)), 0.02);
    assert.equal(hits, 1);
    await visitor.slide({ Drag: 0.6, Wind: -6 });
    const windy = await visitor.after(380, "speed", "hits");
    assert.ok(windy.speed > speed + 2 && windy.hits === 1, JSON.stringify(windy));
    await visitor.slide({ Angle: 25, Drag: 0 });
    await visitor.after(1);
    assert.equal(await visitor.banner(), "Blocked by the wall");
  },
);

scene("catapult", "it names the angle that a target needs", async () => {
  await visitor.press("Wall");
  await visitor.slide({ Angle: 20, Drag: 0 });
  await visitor.click([30, 30]);
  await visitor.after(1);
  const [, angle] = /^Raise the angle to (\d+)°$/.exec(await visitor.banner()) ?? [];
  assert.ok(angle, await visitor.banner());
  await visitor.slide({ Angle: Number(angle) });
  assert.deepEqual([(await visitor.after(120, "hits")).hits, await visitor.banner()], [1, ""]);
  await visitor.slide({ Angle: 80 });
  await visitor.click([75, 10]);
  await visitor.after(1);
  assert.match(await visitor.banner(), /^Lower the angle to 7\d°$/);
});

scene("car", "the keys drive and jump, the car moves the ball, and a lob scores", async () => {
  const still = await visitor.after(30, "ballX", "carX", "carY");
  assertNear(still.ballX, 0, 1e-6);
  await page.keyboard.press("ArrowUp");
  assert.ok((await visitor.after(30, "carY")).carY > still.carY + 3);
  await visitor.after(120);
  await page.keyboard.down("ArrowRight");
  const struck = await visitor.after(60, "ballX", "carX");
  await page.keyboard.up("ArrowRight");
  assert.ok(struck.carX > still.carX + 5 && struck.ballX > 3, JSON.stringify(struck));

  await visitor.press("Kick off");
  await page.keyboard.press("l");
  const lobbed = await visitor.after(71, "ballX", "ballY");
  assertNear(Math.hypot(lobbed.ballX - 17, lobbed.ballY - 3.25), 0, 1e-6);
  await visitor.after(5);
  assert.deepEqual([await visitor.readout("Goals"), await visitor.banner()], ["1", "Goal!"]);
});

scene("siege", "the slider sets how many rounds fly, and they come down on the level", async () => {
  await visitor.slide({ Rounds: 2 });
  const light = await visitor.after(600, "flying", "hits");
  assert.ok(light.flying > 270 && light.flying <= 300 && light.hits > 200, JSON.stringify(light));
  await visitor.slide({ Rounds: 4 });
  const heavy = await visitor.after(600, "flying", "smashed");
  assert.ok(
    heavy.flying > 2700 && heavy.flying <= 3000 && heavy.smashed > 0,
    JSON.stringify(heavy),
  );
  assert.match(await visitor.readout("Step"), /^\d+\.\d\d ms$/);
});

scene("flag", "a slow drag cuts it in two, and the loose piece falls", async () => {
  const [above, below] = [await visitor.locate([1.2, 3.8]), await visitor.locate([0.9, 1.2])];
  await page.mouse.move(...below);
  await page.mouse.move(...above);
  const whole = await visitor.after(30, "pieces", "lowest");
  assert.ok(whole.pieces === 1 && whole.lowest > 1, "a pointer that is not pressed cuts nothing");
  await page.mouse.down();
  // Slowly, while the flag flaps.
  for (let move = 1; move <= 24; move++) {
    await page.mouse.move(...(await visitor.locate([1.2 - 0.0125 * move, 3.8 - 0.11 * move])));
    await visitor.after(2);
  }
  await page.mouse.up();
  const cut = await visitor.after(240, "pieces", "lowest");
  assert.ok(cut.pieces === 2 && cut.lowest < 0.5, JSON.stringify(cut));
  await visitor.press("New flag");
  assert.ok((await visitor.after(1, "lowest")).lowest > 1);
});

scene("flag", "a blade held still goes on cutting, until it is let go", async () => {
  await page.mouse.move(...(await visitor.locate([2, 2.6])));
  await page.mouse.down();
  const pressed = await visitor.after(0, "severed");
  const { severed } = await visitor.after(60, "severed");
  assert.ok(severed > pressed.severed, `only ${severed} threads were cut`);
  await page.mouse.up();
  assert.equal((await visitor.after(60, "severed")).severed, severed);
});

scene("ragdolls", "a figure stands until a ball knocks it over", async () => {
  const { x, y, z, fallen } = await visitor.after(60, "x", "y", "z", "fallen");
  assert.equal(fallen, 0);
  await visitor.click([x, y - 0.15, z]);
  const hit = await visitor.after(240, "y", "fallen");
  assert.ok(hit.fallen >= 1 && hit.y < y - 0.5, JSON.stringify({ y, hit }));
  await visitor.press("Stand them up");
  assert.equal((await visitor.after(1, "y")).y, y);
});

scene("orbits", "the cloud shears into a ring and keeps its energy", async () => {
  await visitor.slide({ Fragments: 2000, Time: 200 });
  assert.ok((await visitor.after(1, "width")).width < 0.05);
  const ring = await visitor.after(899, "width", "fragments", "seconds", "energyError");
  assert.deepEqual([ring.fragments, ring.seconds], [2000, 180_000]);
  // The old orbit is 24,000 km across, or 3.77 Earth radii.
  assert.ok(ring.width > 3.77 && Math.abs(ring.energyError) < 1e-3, JSON.stringify(ring));
});
