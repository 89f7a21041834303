// Reading a level file, as far as 2D and 3D do it alike.

import * as check from "./check.js";
import { inCallback } from "./core.js";
import { Layout, type LayoutNode } from "./layout.js";
import { send, type Packed } from "./slots.js";

export interface LayoutOptions {
  /** Multiplies every length: 0.01 for a file in centimetres. */
  readonly scale?: number | undefined;
  /** The glTF scene or the LDtk level to read, by its name or its place. */
  readonly scene?: string | number | undefined;
  /** Whether what is only drawn collides. By default it does, unless the file marks any collider. */
  readonly unmarked?: "auto" | "collide" | "ignore" | undefined;
  /** A node for which this is false gets no objects. */
  readonly filter?: ((node: LayoutNode) => boolean) | undefined;
  /** Gives each buffer, tileset, template or level that the file names. Fetch them first. */
  readonly resolve?: ((name: string) => check.Bytes | undefined) | undefined;
}

/** Answers the module's question about a kind of tile. */
export type Legend = (kind: string, nodes: readonly LayoutNode[]) => Packed;

const common = check.settings({
  scale: check.real,
  unmarked: check.choice("auto", "collide", "ignore"),
  scene: check.count,
});

/** @param own The arguments that only this dimension has, given whether the legend is to be asked. */
export function readLayout(
  file: check.Bytes,
  options: LayoutOptions,
  own: (hasLegend: boolean) => Packed,
  legend?: Legend,
): Layout {
  const bytes = check.bytes(file, "bytes");
  const { scale, unmarked, scene, filter, resolve } = check.record(
    options,
    "options",
  ) as LayoutOptions;
  const name = typeof scene === "string" ? scene : undefined;
  const packed = common(
    { scale, unmarked, scene: name === undefined ? scene : undefined },
    "options",
  );

  const read = (collides: (index: number) => boolean, tile?: (kind: string) => Packed): Layout => {
    const scripts = {
      collides,
      read: (path: string) =>
        inCallback(() => {
          const content = resolve?.(path);
          return content === undefined ? undefined : check.bytes(content, "what `resolve` returns");
        }),
      tile: (kind: string) => void send(inCallback(() => tile?.(kind) ?? 0)),
    };
    return new Layout(send(packed, own(tile !== undefined)).Layout.read(bytes, name, scripts));
  };
  if (filter === undefined && legend === undefined) return read(() => true);

  // The callbacks see whole nodes. A first pass, in which nothing collides, reads those and no geometry.
  const outline = read(() => false);
  outline.free();
  const { nodes } = outline;
  const verdicts = nodes.map((node) => filter === undefined || Boolean(filter(node) as unknown));
  return read((index) => verdicts[index] ?? true, legend && ((kind) => legend(kind, nodes)));
}
