// The level that the rounds collide with, as meshes.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import { Reader, type Engine } from "../engine.js";
import { scatter } from "../view2.js";

/** By material: ground, stone, tile, wood, iron, cloth and foliage. */
const COLORS = ["#55683f", "#c9bca8", "#a9503a", "#6b4a2e", "#24242b", "#2f62c4", "#35573a"];

function meshOf(geometry: BufferGeometry, colors: number[]): Mesh {
  geometry.setAttribute("color", new BufferAttribute(new Float32Array(colors), 3));
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** The hills, from one in every `stride` of their samples. */
export function hills(engine: Engine, stride: number): Mesh {
  const { columns, cell, yard, x, y, z } = engine.record(
    "layout",
    "columns",
    "cell",
    "yard",
    "x",
    "y",
    "z",
  );
  const [heights, cells, noise] = [
    engine.ask("heights"),
    Math.floor((columns - 1) / stride),
    new ImprovedNoise(),
  ];
  const geometry = new PlaneGeometry(1, 1, cells, cells);
  const [corners, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  for (let at = 0; at < corners.count; at++) {
    const [column, row] = [stride * (at % (cells + 1)), stride * Math.floor(at / (cells + 1))];
    corners.setXYZ(
      at,
      x + cell * column,
      y + (heights[row * columns + column] ?? 0),
      z + cell * row,
    );
  }
  geometry.computeVertexNormals();
  const colors = [];
  const share = (value: number) => Math.min(Math.max(value, 0), 1);
  for (let at = 0; at < corners.count; at++) {
    const place = new Vector3().fromBufferAttribute(corners, at);
    const dryness = place.y / yard / 2 + 0.6 * noise.noise(place.x / 40, place.z / 40, 0.5);
    const color = new Color("#3f6238")
      .lerp(new Color("#868c4c"), share(dryness))
      .lerp(new Color("#7d7468"), share(7 * (0.8 - normals.getY(at))))
      .lerp(new Color("#a08d6c"), share((42 - Math.hypot(place.x, place.z)) / 10));
    colors.push(color.r, color.g, color.b);
  }
  return meshOf(geometry, colors);
}

/** The triangles within `reach` of the castle. */
export function solids(engine: Engine, request: "buildings" | "woods", reach: number): Mesh {
  const reader = new Reader(engine.ask(request));
  const [corners, colors]: [number[], number[]] = [[], []];
  for (let triangle = 0; !reader.isDone; triangle++) {
    const own = Array.from({ length: 9 }, () => reader.next());
    const color = new Color(COLORS[reader.next()]).multiplyScalar(
      0.92 + 0.16 * scatter(triangle >> 1),
    );
    if (Math.hypot(own[0] ?? 0, own[2] ?? 0) > reach) continue;
    corners.push(...own);
    for (let corner = 0; corner < 3; corner++) colors.push(color.r, color.g, color.b);
  }
  const geometry = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(new Float32Array(corners), 3),
  );
  geometry.computeVertexNormals();
  return meshOf(geometry, colors);
}
