import {
  AdditiveBlending,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  LineBasicMaterial,
  LineSegments,
  Points,
  PointsMaterial,
  Vector3,
} from "three";
import { count, type Scene, type Stage } from "../scene.js";
import { Copies, View3, streamed } from "../view3.js";
import { hills, solids } from "./castle.js";

/** The slider's stops. */
const ROUNDS = [0, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
/** A streak is the way that a round came in so many seconds. */
const STREAK = 0.16;
const MOST_STRIKES = 2048;

export function siege(stage: Stage): Scene {
  const { engine, controls } = stage;
  engine.ask("siege");
  const { yard } = engine.record("layout", "columns", "cell", "yard");
  const view = new View3(stage, new Vector3(64, yard + 54, 166), new Vector3(0, yard + 22, 0));
  view.evening(new Vector3(-0.8, 0.45, 0.45), 210, 600, "#54466f");
  view.orbit(1.45);
  view.scene.add(
    hills(engine, view.isFrugal ? 4 : 1),
    solids(engine, "buildings", Infinity),
    solids(engine, "woods", view.isFrugal ? 230 : Infinity),
  );
  // Only the level casts shadows, so they are drawn once.
  Object.assign(view.renderer.shadowMap, { autoUpdate: false, needsUpdate: true });
  const boxes = new Copies(view, new BoxGeometry(), 128);
  const soldiers = new Copies(view, new CapsuleGeometry(0.4, 1.2, 1, 5).translate(0, 1, 0), 256);
  boxes.mesh.castShadow = soldiers.mesh.castShadow = false;

  const mostDrawn = view.isFrugal ? 5000 : Math.max(...ROUNDS);
  const fire = { transparent: true, depthWrite: false, fog: false };
  const streaks = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, ...fire }),
  );
  const headAndTail = [1, 0.62, 0.16, 1, 1, 0.08, 0.01, 0.05];
  const tints = Float32Array.from({ length: 8 * mostDrawn }, (_, at) => headAndTail[at % 8] ?? 0);
  streaks.geometry.setAttribute("color", new BufferAttribute(tints, 4));
  const embers = new PointsMaterial({
    color: "#ff7a2f",
    size: 1.7,
    blending: AdditiveBlending,
    ...fire,
  });
  const strikes = new Points(new BufferGeometry(), embers);
  const showStreaks = streamed(streaks.geometry, 2 * mostDrawn);
  const showStrikes = streamed(strikes.geometry, MOST_STRIKES);
  streaks.frustumCulled = strikes.frustumCulled = false;
  view.scene.add(streaks, strikes);

  const roundsAt = (stop: number) => ROUNDS[stop] ?? 0;
  const range = { label: "Rounds in the air", min: 0, max: ROUNDS.length - 1, step: 1, value: 4 };
  controls.slider({ ...range, show: (stop) => count(roundsAt(stop)) }, (stop) => {
    engine.ask("keep", roundsAt(stop));
  });
  const totals = () => engine.record("totals", "flying", "hits", "smashed");

  return {
    step: () => void engine.ask("step"),
    draw() {
      boxes.clear();
      soldiers.clear();
      for (const battery of engine.rows("batteries", "x", "y", "z"))
        boxes.add(battery, 2.6, "#c8402f");
      for (const stores of engine.rows("crates", "x", "y", "z", "side"))
        boxes.add(stores, stores.side, "#b9854f");
      for (const defender of engine.rows("defenders", "x", "y", "z"))
        soldiers.add(defender, 1, "#3f74e0");
      // The more rounds, the fainter each, or they would hide the castle.
      streaks.material.opacity = Math.min(60 / Math.sqrt(Math.min(totals().flying, mostDrawn)), 1);
      showStreaks(engine.ask("streaks", STREAK, mostDrawn));
      showStrikes(engine.ask("strikes"));
      view.render();
    },
    report(stepTime) {
      const { flying, hits, smashed } = totals();
      return {
        readouts: {
          Step: stepTime,
          "In flight": count(flying),
          Hits: count(hits),
          "Crates smashed": count(smashed),
        },
      };
    },
    facts: totals,
    locate: (point) => view.locate(point),
  };
}
