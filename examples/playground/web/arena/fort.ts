// The level, as meshes.

import { BufferAttribute, ConeGeometry, Mesh, MeshLambertMaterial, RepeatWrapping } from "three";
import { Vector3, type Texture } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { nth } from "../net/game.js";
import { scatter } from "../view2.js";
import { Copies, painted, type View3 } from "../view3.js";
import { BLOCKS, MACHINES, type Block } from "./level.js";

/** A texture repeats in so many metres. */
const REPEAT = 4;

/** Courses of slabs, each a slightly different shade. */
function slabs(color: string, joint: string, columns: number, rows: number, shift = 0): Texture {
  const SIZE = 256;
  const [width, height] = [SIZE / columns, SIZE / rows];
  const texture = painted(SIZE, SIZE, (pen) => {
    pen.fillStyle = joint;
    pen.fillRect(0, 0, SIZE, SIZE);
    pen.fillStyle = color;
    for (let row = 0; row < rows; row++) {
      for (let column = -1; column < columns; column++) {
        pen.globalAlpha = 0.65 + 0.35 * scatter(17 * row + ((column + columns) % columns));
        const left = (column + shift * (row % 2)) * width;
        pen.fillRect(left + 1, row * height + 1, width - 2, height - 2);
      }
    }
  });
  return Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 4 });
}

/** Each face takes its texture from the axis that it most nearly faces. */
function geometryOf({ corners }: Block): ConvexGeometry {
  const geometry = new ConvexGeometry(corners.map((corner) => new Vector3().copy(corner)));
  const [points, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const uvs = Array.from({ length: points.count }, (_, at) => {
    const { x, y, z } = new Vector3().fromBufferAttribute(points, at).divideScalar(REPEAT);
    if (Math.abs(normals.getY(at)) > 0.7) return [x, z];
    return Math.abs(normals.getX(at)) > 0.7 ? [z, y] : [x, y];
  });
  return geometry.setAttribute("uv", new BufferAttribute(new Float32Array(uvs.flat()), 2));
}

/** Adds the fort and the crags below it, and returns a mesh for each of the `MACHINES`. */
export function addFort(view: View3): Mesh[] {
  /** By material: floor, stone, wood and steel. */
  const paints = [
    slabs("#7f7c96", "#55526b", 2, 2),
    slabs("#d2c2a8", "#8c7c6c", 4, 7, 0.5),
    slabs("#b9814a", "#5c3a20", 11, 1),
    slabs("#4fc4be", "#17484f", 8, 8),
  ].map((map) => new MeshLambertMaterial({ map }));
  const add = (blocks: Block[], material: number) => {
    const mesh = new Mesh(mergeGeometries(blocks.map(geometryOf)), nth(paints, material));
    mesh.castShadow = mesh.receiveShadow = true;
    view.scene.add(mesh);
    return mesh;
  };
  for (const material of new Set(BLOCKS.map((block) => block.material))) {
    const alike = BLOCKS.filter((block) => block.material === material);
    add(alike, material);
  }

  const CRAGS = 44;
  const crags = new Copies(view, new ConeGeometry(1, 1, 5).toNonIndexed(), CRAGS);
  crags.mesh.geometry.computeVertexNormals();
  crags.mesh.castShadow = crags.mesh.receiveShadow = false;
  for (let crag = 0; crag < CRAGS; crag++) {
    const [angle, reach] = [(2 * Math.PI * crag) / CRAGS, 21 + 22 * scatter(crag)];
    const foot = new Vector3(1.15 * reach * Math.cos(angle), -36, reach * Math.sin(angle));
    const peak = foot.clone().setY(-16 + 12 * scatter(crag + 50));
    crags.span(foot, peak, 5 + 3 * scatter(crag + 100), "#5d5378");
  }
  return MACHINES.map((machine) => add([machine], machine.material));
}
