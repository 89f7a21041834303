import { BoxGeometry, CylinderGeometry, SphereGeometry, Vector3 } from "three";
import type { Scene, Stage } from "./scene.js";
import { Copies, View3 } from "./view3.js";

/** Joints, as `Humanoid` numbers them. */
const [HIP, CHEST, HEAD] = [0, 3, 4];
const SHOULDERS = [5, 6];
const HANDS = [7, 8];
const SHIRTS = ["#e8503f", "#ffb454", "#3fb8b0", "#5b7fe0", "#b07be0"];
const SKIN = "#f3dcc0";
const TROUSERS = "#44507f";
/** The radius of a neck or a forearm, which is thinner than the head or hand at its end. */
const SLENDER = 0.055;
/** A press that moves further, in pixels, turns the camera and throws nothing. */
const CLICK_SLACK = 5;

function colorOf(joint: number, shirt: string): string {
  if (joint === HEAD) return SKIN;
  return [HIP, CHEST, ...SHOULDERS, ...HANDS].includes(joint) ? shirt : TROUSERS;
}

export function ragdolls(stage: Stage): Scene {
  const { engine, canvas, controls } = stage;
  const view = new View3(stage, new Vector3(8.4, 3.9, 6.6), new Vector3(0, 2, 1));
  view.evening(new Vector3(0.55, 0.9, 0.3), 8, 70);
  view.orbit(1.5);
  engine.ask("ragdolls");

  const blocks = engine.rows("blocks", "x", "y", "z", "halfX", "halfY", "halfZ");
  const stones = new Copies(view, new BoxGeometry(2, 2, 2), blocks.length);
  for (const [index, block] of blocks.entries()) {
    const color = index === 0 ? "#456f52" : "#b9b2ab";
    stones.add(block, new Vector3(block.halfX, block.halfY, block.halfZ), color);
  }
  const limbs = new Copies(view, new CylinderGeometry(1, 1, 1, 10, 1, true), 256);
  const balls = new Copies(
    view,
    view.isFrugal ? new SphereGeometry(1, 10, 6) : new SphereGeometry(1, 20, 12),
    512,
  );
  const bones = engine.rows("skeleton", "parent", "girth");
  const joints = () => engine.rows("joints", "x", "y", "z");
  const totals = () => engine.record("totals", "figures", "fallen", "asleep");

  const pose = () => {
    limbs.clear();
    balls.clear();
    const all = joints();
    for (const [index, at] of all.entries()) {
      const [figure, joint] = [Math.floor(index / bones.length), index % bones.length];
      const { parent = joint, girth = 0 } = bones[joint] ?? {};
      const color = colorOf(joint, SHIRTS[figure % SHIRTS.length] ?? SKIN);
      const isBare = joint === HEAD || HANDS.includes(joint);
      const from = all[index - joint + parent] ?? at;
      if (from !== at) limbs.span(from, at, isBare ? SLENDER : girth, color);
      balls.add(at, girth, isBare ? SKIN : color);
    }
    for (const ball of engine.rows("balls", "x", "y", "z", "radius"))
      balls.add(ball, ball.radius, "#3a3d4d");
  };

  let pressed = { x: NaN, y: NaN };
  canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, y }));
  canvas.addEventListener("pointerup", (event) => {
    if (!(Math.hypot(event.x - pressed.x, event.y - pressed.y) < CLICK_SLACK)) return;
    pose();
    const caster = view.pointer(event);
    caster.far = 30;
    const [seen] = caster.intersectObjects([stones.mesh, limbs.mesh, balls.mesh]);
    const hand = caster.ray.at(1.5, new Vector3()).add(new Vector3(0, -0.6, 0));
    engine.ask("throw", ...hand, ...(seen?.point ?? caster.ray.at(13, new Vector3())));
  });
  controls.button("Stand them up", () => engine.ask("ragdolls"));

  return {
    step: () => void engine.ask("step"),
    draw() {
      pose();
      view.render();
    },
    report(stepTime) {
      const { figures, fallen, asleep } = totals();
      return {
        readouts: {
          "Knocked over": `${fallen} of ${figures}`,
          Asleep: String(asleep),
          Step: stepTime,
        },
      };
    },
    facts() {
      // The chest of the last figure, which is the nearest.
      const chest = joints().at(CHEST - bones.length);
      return { ...totals(), ...chest };
    },
    locate: (point) => view.locate(point),
  };
}
