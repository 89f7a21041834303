import { Reader, type Engine } from "../engine.js";
import type { Report, Scene, Stage } from "../scene.js";
import { View2 } from "../view2.js";
import * as art from "./art.js";
import { drawLandscape } from "./landscape.js";

/** In the order of `Verdict` in `src/archery/plan.rs`, whose last is an angle to try. */
const VERDICTS = ["Hits", "Blocked by the wall", "Out of range", "It will have moved away"];
const COLORS = ["#ffc370", "#7fe6df"];
const WALL_HEIGHT = 15;
const SWAY = 7;
const DEGREE = Math.PI / 180;
/** The pause after a change before the next shot, so that none is loosed in the middle of a drag. */
const SETTLE_TICKS = 10;

/** `angle` is the catapult's, in degrees. */
function arcsOf(engine: Engine, angle: number) {
  const reader = new Reader(engine.ask("arcs"));
  const arcs = [];
  while (!reader.isDone) {
    const { verdict, needs, length, ...shot } = reader.record(
      "verdict",
      "needs",
      "elevation",
      "speed",
      "time",
      "length",
    );
    const points = Array.from({ length: 2 * length }, () => reader.next());
    const words =
      VERDICTS[verdict] ?? `${needs > angle ? "Raise" : "Lower"} the angle to ${needs}°`;
    arcs.push({ ...shot, points, hits: verdict === 0, verdict: words });
  }
  return arcs;
}

export function archery({ engine, canvas, controls }: Stage, weapon: "bow" | "catapult"): Scene {
  const view = new View2(canvas, { left: -8, right: 80, bottom: -8, top: 46, spareBelow: 0.06 });
  const air = { drag: 0, wind: 0 };
  let [ticks, angle, hits, misses] = [0, 0, 0, 0];
  let landings: { x: number; y: number; hit: number; tick: number }[] = [];
  let lastHit = { x: NaN, y: NaN };

  // The arcs hold until a control changes or the target moves.
  let known: ReturnType<typeof arcsOf> | undefined;
  let isSwaying = false;
  const arcsNow = () => (known ??= arcsOf(engine, angle));
  const change = (request: string, ...numbers: number[]) => {
    known = undefined;
    engine.ask(request, ...numbers);
    engine.ask("recall", SETTLE_TICKS);
    [hits, misses] = [0, 0];
  };
  const layout = () =>
    engine.record(
      "layout",
      "muzzleX",
      "muzzleY",
      "x",
      "y",
      "radius",
      "wallX",
      "wallHalfWidth",
      "wallHeight",
      "fullPower",
    );

  engine.ask("archery");
  if (weapon === "bow") {
    const show = (speed: number) => `${speed} m/s`;
    controls.slider({ label: "Speed", min: 10, max: 45, step: 1, value: 32, show }, (speed) => {
      change("bow", speed);
    });
  } else {
    const show = (degrees: number) => `${degrees}°`;
    const limits = engine.record("angles", "min", "max");
    controls.slider({ label: "Angle", ...limits, step: 1, value: 58, show }, (degrees) => {
      angle = degrees;
      change("catapult", angle * DEGREE);
    });
  }
  const drag = { label: "Drag", min: 0, max: 3, step: 0.05, value: 0.6 };
  controls.slider({ ...drag, show: (value) => (value ? value.toFixed(2) : "vacuum") }, (value) => {
    change("air", (air.drag = value), air.wind);
  });
  const blowing = (value: number) =>
    value ? `${value < 0 ? "←" : "→"} ${Math.abs(value)} m/s` : "calm";
  controls.slider(
    { label: "Wind", min: -20, max: 20, step: 1, value: -4, show: blowing },
    (value) => {
      change("air", air.drag, (air.wind = value));
    },
  );
  controls.toggle("Moving target", false, (isOn) => {
    isSwaying = isOn;
    change("sway", isOn ? SWAY : 0);
  });
  controls.toggle("Wall", weapon === "catapult", (isOn) => {
    change("wall", isOn ? WALL_HEIGHT : 0);
  });

  const place = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    canvas.setPointerCapture(event.pointerId);
    const { x, y } = view.pointer(event);
    change("place", x, y);
  };
  canvas.addEventListener("pointerdown", place);
  canvas.addEventListener("pointermove", place);

  return {
    step() {
      engine.ask("step");
      ticks++;
      if (isSwaying) known = undefined;
      landings = landings.filter(({ tick }) => ticks - tick < art.BURST_TICKS);
      for (const landing of engine.rows("landings", "x", "y", "hit")) {
        landings.push({ ...landing, tick: ticks });
        if (landing.hit) [hits, lastHit] = [hits + 1, landing];
        else misses++;
      }
    },

    draw() {
      const [at, arcs] = [layout(), arcsNow()];
      const rounds = engine.rows("rounds", "x", "y", "dx", "dy");
      const muzzle = { x: at.muzzleX, y: at.muzzleY };
      view.begin();
      drawLandscape(view, air.wind, ticks);
      if (at.wallHeight > 0) art.drawWall(view, at.wallX, at.wallHalfWidth, at.wallHeight);
      for (const [index, arc] of arcs.entries())
        art.drawArc(view, arc.points, arc.hits ? COLORS[index] : undefined);
      art.drawTarget(view, at, at.radius);
      const [aimX = 1, aimY = 0] = (arcs.find((arc) => arc.hits) ?? arcs[0])?.points.slice(2) ?? [];
      const heading = Math.atan2(aimY - muzzle.y, aimX - muzzle.x);
      if (weapon === "bow") art.drawArcher(view, muzzle, heading);
      else art.drawCatapult(view, muzzle, angle * DEGREE, Math.cos(heading) < 0, rounds.length > 0);
      for (const round of rounds) {
        const draw = weapon === "bow" ? art.drawArrow : art.drawStone;
        view.placed(round, Math.atan2(round.dy, round.dx), () => {
          draw(view);
        });
      }
      for (const landing of landings) art.drawBurst(view, landing, ticks - landing.tick);
    },

    report() {
      const arcs = arcsNow();
      const readouts: Report["readouts"] = {};
      for (const [index, { elevation, speed, time, verdict, hits }] of arcs.entries()) {
        const flight = `${time.toFixed(2)} s`;
        if (weapon === "bow") {
          const shot = `${(elevation / DEGREE).toFixed(1)}° · ${flight}`;
          readouts[index ? "High arc" : "Low arc"] = hits ? shot : verdict;
        } else {
          const power = `${Math.round((100 * speed) / layout().fullPower)}% · ${speed.toFixed(1)} m/s`;
          Object.assign(readouts, { Power: hits ? power : "–", Flight: hits ? flight : "–" });
        }
      }
      readouts.Hits = `${hits} of ${hits + misses}`;
      return { readouts, banner: arcs.some((arc) => arc.hits) ? "" : (arcs[0]?.verdict ?? "") };
    },

    facts() {
      const [{ x, y, radius }, [first]] = [layout(), arcsNow()];
      const [speed, elevation] = [first?.speed ?? NaN, first?.elevation ?? NaN];
      return { x, y, radius, hits, misses, hitX: lastHit.x, hitY: lastHit.y, speed, elevation };
    },

    locate: (point) => view.locate(point),
  };
}
