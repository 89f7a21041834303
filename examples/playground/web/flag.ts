import {
  BufferGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Line,
  LineBasicMaterial,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { count, type Scene, type Stage } from "./scene.js";
import { scatter } from "./view2.js";
import { Copies, View3, painted, streamed } from "./view3.js";

/** A corner is a position, a normal and texture coordinates. */
const STRIDE = 8;
const TRAIL_POINTS = 24;

function paintArms(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = "#c8402f";
  pen.fillRect(0, 0, 960, 600);
  pen.fillStyle = "#2f4490";
  pen.fillRect(0, 70, 960, 460);
  pen.fillStyle = "#fff3df";
  for (const y of [62, 526]) pen.fillRect(0, y, 960, 12);
  Object.assign(pen, {
    font: "600 124px Georgia, serif",
    textAlign: "center",
    lineCap: "round",
    lineWidth: 18,
  });
  pen.fillText("Springald", 480, 462);
  for (const [color, peak] of [
    ["#6fd6d0", -60],
    ["#ffb454", 170],
  ] as const) {
    pen.strokeStyle = color;
    pen.stroke(new Path2D(`M300 320Q470 ${peak} 640 270`));
  }
  pen.fillStyle = "#f0614f";
  pen.fill(new Path2D("M606 270a34 34 0 1 0 68 0a34 34 0 1 0 -68 0"));
}

function addScenery(view: View3, top: number): void {
  view.evening(new Vector3(-0.7, 0.5, 0.75), 6, 130);
  // The ground that a shadow would fall on is out of sight.
  view.renderer.shadowMap.enabled = false;
  const ground = new Mesh(
    new CircleGeometry(200, 24).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: "#456f52" }),
  );
  view.scene.add(ground);
  const pole = new Copies(view, new CylinderGeometry(1, 1, 1, 12), 1);
  pole.span(new Vector3(-0.03, 0, 0), new Vector3(-0.03, top + 0.12, 0), 0.03, "#8a5f3c");
  new Copies(view, new SphereGeometry(1, 16, 10), 1).add(
    new Vector3(-0.03, top + 0.16, 0),
    0.065,
    "#ffc370",
  );
  const pines = new Copies(view, new ConeGeometry(1, 1, 7, 1, true), 120);
  for (let pine = 0; pine < 120; pine++) {
    const [x, z, height] = [
      130 * scatter(pine) - 50,
      -38 - 60 * scatter(pine + 200),
      2.5 + 3 * scatter(pine + 400),
    ];
    pines.span(new Vector3(x, 0, z), new Vector3(x, height, z), 0.27 * height, "#2f4d3f");
  }
}

export function flag(stage: Stage): Scene {
  const { engine, canvas, controls } = stage;
  const view = new View3(stage, new Vector3(1, 1.5, 4.6), new Vector3(1.45, 2.5, 0));
  let wind = 0;
  engine.ask("flag");
  const { top, particles } = engine.record("layout", "top", "particles");
  addScenery(view, top);

  // Twice the whole flag leaves room for whatever cuts add.
  const corners = new InterleavedBuffer(new Float32Array(2 * engine.ask("mesh").length), STRIDE);
  corners.setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry()
    .setAttribute("position", new InterleavedBufferAttribute(corners, 3, 0))
    .setAttribute("normal", new InterleavedBufferAttribute(corners, 3, 3))
    .setAttribute("uv", new InterleavedBufferAttribute(corners, 2, 6));
  const map = Object.assign(painted(960, 600, paintArms), { flipY: false });
  const cloth = new Mesh(geometry, new MeshLambertMaterial({ map, side: DoubleSide }));
  const glint = new Line(new BufferGeometry(), new LineBasicMaterial({ depthTest: false }));
  const showGlint = streamed(glint.geometry, TRAIL_POINTS);
  cloth.frustumCulled = glint.frustumCulled = false;
  view.scene.add(cloth, glint);

  const totals = () => engine.record("totals", "severed", "pieces");
  // The blade is out for as long as the canvas has captured a pointer: the first to go down.
  let holder: number | undefined;
  let trail: Vector3[] = [];
  const sweep = (event: PointerEvent) => {
    if (event.pointerId !== holder) return;
    const { origin, direction } = view.pointer(event).ray;
    engine.ask("slash", ...origin, ...direction);
    trail = [...trail.slice(1 - TRAIL_POINTS), origin.clone().add(direction)];
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || holder !== undefined) return;
    canvas.setPointerCapture((holder = event.pointerId));
    sweep(event);
  });
  canvas.addEventListener("pointermove", sweep);
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== holder) return;
      [holder, trail] = [undefined, []];
      engine.ask("sheathe");
    });
  }
  const show = (speed: number) => `${speed} m/s`;
  controls.slider({ label: "Wind", min: 0, max: 16, step: 1, value: 8, show }, (speed) => {
    engine.ask("wind", (wind = speed));
  });
  controls.button("New flag", () => {
    engine.ask("flag");
    engine.ask("wind", wind);
  });

  return {
    step: () => void engine.ask("step"),
    draw() {
      const mesh = engine.ask("mesh").subarray(0, corners.array.length);
      corners.set(mesh, 0).needsUpdate = true;
      geometry.setDrawRange(0, mesh.length / STRIDE);
      showGlint(new Float32Array(trail.flatMap((point) => [...point])));
      view.render();
    },
    report(stepTime) {
      const { pieces, severed } = totals();
      return {
        readouts: {
          Pieces: count(pieces),
          "Threads cut": count(severed),
          Particles: count(particles),
          Step: stepTime,
        },
      };
    },
    facts() {
      const heights = engine.ask("mesh").filter((_, at) => at % STRIDE === 1);
      return { ...totals(), lowest: heights.reduce((low, y) => Math.min(low, y)) };
    },
    locate: (point) => view.locate(point),
  };
}
