// What only `springald/3d` exports.

import * as check from "./check.js";
import type { Layout } from "./layout.js";
import { readLayout, type LayoutOptions } from "./reading.js";
import { Answer, send } from "./slots.js";
import { coordinates, readTurn, turn, type Turn, type VectorLike } from "./space.js";

export interface SceneFileOptions extends LayoutOptions {
  /** The axis that points up in the file, which is turned to +Y. */
  readonly upAxis?: "y" | "z" | undefined;
}

const upAxis = check.settings({ upAxis: check.choice("y", "z") });

/**
 * Reads a glTF, GLB or OBJ file as named nodes, with their colliders.
 * @throws RangeError for a bad file, with the place and the cause.
 */
export function layoutFromBytes(bytes: check.Bytes, options: SceneFileOptions = {}): Layout {
  const up = upAxis(options, "options");
  return readLayout(bytes, options, () => up);
}

/** The rotation by `angle` radians about `axis`, with the server's bits. */
export function rotationAbout(axis: VectorLike, angle: number): Turn {
  const module = send(coordinates(axis, "axis"), check.real(angle, "angle"));
  return readTurn(new Answer(module.rotation_about()));
}

/** Rust's `second * first`: the one rotation after the other. */
export function rotationProduct(second: Turn, first: Turn): Turn {
  const module = send(turn(second, "second"), turn(first, "first"));
  return readTurn(new Answer(module.rotation_product()));
}
