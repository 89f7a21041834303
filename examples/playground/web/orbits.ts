import {
  AdditiveBlending,
  AmbientLight,
  BufferAttribute,
  BufferGeometry,
  Color,
  DirectionalLight,
  IcosahedronGeometry,
  LineBasicMaterial,
  LineLoop,
  Mesh,
  MeshLambertMaterial,
  Points,
  PointsMaterial,
  Sprite,
  SpriteMaterial,
  Vector3,
} from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import { DT, count, type Scene, type Stage } from "./scene.js";
import { scatter } from "./view2.js";
import { View3, painted, streamed } from "./view3.js";

const MOST_FRAGMENTS = 100_000;
const STARS = 700;
const SECONDS_A_DAY = 86_164;

/** An imagined Earth of unit radius. */
function planet(detail: number): Mesh {
  const [geometry, noise] = [new IcosahedronGeometry(1, detail), new ImprovedNoise()];
  const corners = geometry.getAttribute("position");
  const colors = new BufferAttribute(new Float32Array(3 * corners.count), 3);
  for (let corner = 0; corner < corners.count; corner++) {
    const { x, y, z } = new Vector3().fromBufferAttribute(corners, corner);
    const height = [1.5, 3.4, 8].reduce(
      (sum, k) => sum + noise.noise(k * x + 7, k * y + 3, k * z) / k,
      -0.04,
    );
    const color =
      height > 0
        ? new Color("#4f8a4f").lerp(new Color("#c9b47c"), Math.min(4 * height, 1))
        : new Color("#2f86c4").lerp(new Color("#16428c"), Math.min(-8 * height, 1));
    if (Math.abs(y) + 0.3 * height > 0.93) color.set("#eef3fa");
    colors.setXYZ(corner, color.r, color.g, color.b);
  }
  return new Mesh(
    geometry.setAttribute("color", colors),
    new MeshLambertMaterial({ vertexColors: true }),
  );
}

function halo(): Sprite {
  const map = painted(128, 128, (pen) => {
    const air = pen.createRadialGradient(64, 64, 48, 64, 64, 64);
    for (const [at, alpha] of ["dd", "55", "18", "00"].entries())
      air.addColorStop(at / 3, `#5aa9ff${alpha}`);
    pen.fillStyle = air;
    pen.fillRect(0, 0, 128, 128);
  });
  const sprite = new Sprite(new SpriteMaterial({ map, depthWrite: false }));
  sprite.scale.setScalar(2.6);
  return sprite;
}

export function orbits(stage: Stage): Scene {
  const { engine, controls } = stage;
  const view = new View3(stage, new Vector3(0.6, 3.5, 5.2), new Vector3(-0.45, -0.15, 0));
  view.orbit(Math.PI);
  engine.ask("orbits");

  const cloud = (color: string, size: number, opacity: number, most: number) => {
    const glowing = { blending: AdditiveBlending, transparent: true, depthWrite: false };
    const material = new PointsMaterial({
      color,
      size,
      opacity,
      sizeAttenuation: false,
      ...glowing,
    });
    const points = new Points(new BufferGeometry(), material);
    points.frustumCulled = false;
    view.scene.add(points);
    return { material, show: streamed(points.geometry, most) };
  };
  const [debris, satellites] = [
    cloud("#ff6c1e", 1.6, 1, MOST_FRAGMENTS),
    cloud("#6fd6d0", 2.2, 0.9, 1000),
  ];
  const stars = Array.from({ length: STARS }, (_, star) =>
    new Vector3().setFromSphericalCoords(
      90,
      Math.acos(2 * scatter(star) - 1),
      2 * Math.PI * scatter(star + STARS),
    ),
  );
  cloud("#c9d2f0", 1.3, 0.6, STARS).show(new Float32Array(stars.flatMap((star) => [...star])));
  const track = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(engine.ask("track").slice(), 3),
  );
  const [earth, sun] = [planet(view.isFrugal ? 20 : 48), new DirectionalLight("#fff1dc", 3.2)];
  sun.position.set(1, 0.45, 0.6);
  view.scene.background = new Color("#080b18");
  view.scene.add(earth, halo(), sun, new AmbientLight("#7f8fd0", 0.35));
  view.scene.add(new LineLoop(track, new LineBasicMaterial({ color: "#7c86ad" })));

  let fragments = 0;
  const size = {
    label: "Fragments",
    min: 1000,
    max: MOST_FRAGMENTS,
    step: 1000,
    value: 20_000,
    show: count,
  };
  controls.slider(size, (value) => {
    engine.ask("burst", (fragments = value));
    debris.material.opacity = Math.min(45 / Math.sqrt(value), 1);
  });
  const show = (minutes: number) => `${minutes} min a second`;
  controls.slider({ label: "Time", min: 0, max: 200, step: 10, value: 60, show }, (minutes) => {
    engine.ask("pace", 60 * minutes * DT);
  });
  controls.button("Burst again", () => engine.ask("burst", fragments));
  const totals = () => engine.record("totals", "seconds", "energyError");

  return {
    step: () => void engine.ask("step"),
    draw() {
      debris.show(engine.ask("debris"));
      satellites.show(engine.ask("satellites"));
      earth.rotation.y = (2 * Math.PI * totals().seconds) / SECONDS_A_DAY;
      view.render();
    },
    report(stepTime) {
      const { seconds, energyError } = totals();
      const error = `${Math.abs(100 * energyError).toFixed(4)}%`;
      return {
        readouts: {
          "Since the burst": `${(seconds / 3600).toFixed(1)} h`,
          "Energy error": error,
          Step: stepTime,
        },
      };
    },
    facts() {
      const xs = engine.ask("debris").filter((_, at) => at % 3 === 0);
      const width = xs.reduce((a, b) => Math.max(a, b)) - xs.reduce((a, b) => Math.min(a, b));
      return { ...totals(), fragments: xs.length, width };
    },
    locate: (point) => view.locate(point),
  };
}
