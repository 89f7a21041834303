// A level as its designer laid it out, and in a world.

import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import type { ObjectId } from "./geometry.js";
import { adopt, Handle, rawOf } from "./handle.js";
import { Answer, readNumber, send } from "./slots.js";
import { pose, readPose, type FullPose, type Pose } from "./space.js";
import { surfaceOptions, type SurfaceOptions } from "./world-base.js";
import { World } from "./world.js";

/** One thing in a level: a glTF node, an OBJ object, or a map's layer, object or entity. */
export interface LayoutNode {
  /** Its place among the layout's nodes. */
  readonly index: number;
  /** Less any suffix such as `-col`. */
  readonly name: string;
  readonly parent: LayoutNode | null;
  /** Where the file has it, in the world. */
  readonly pose: FullPose;
  readonly isVisible: boolean;
  /** The properties that its designer gave it. */
  readonly extras: Readonly<Record<string, unknown>>;
  /** Whether it, or any node above it, is called `name`. */
  isWithin(name: string): boolean;
}

type Description = [
  nodes: [
    name: string,
    parent: number | null,
    pose: number[],
    isVisible: boolean,
    extras: string,
  ][],
  materialNames: string[],
];

function isWithin(this: LayoutNode, name: string): boolean {
  return this.name === name || (this.parent?.isWithin(name) ?? false);
}

/** A tree of named nodes, and the objects that each collides as. */
export class Layout extends Handle {
  /** @internal */
  static override readonly kind = "Layout";
  /** @internal */
  declare readonly raw: wasm.Layout;

  /** In the file's order, each before its children. */
  readonly nodes: readonly LayoutNode[];
  /** The name of each material, by its number. */
  readonly materialNames: readonly string[];

  /** @internal */
  constructor(raw: wasm.Layout) {
    super(raw);
    const [described, materialNames] = JSON.parse(raw.describe()) as Description;
    const nodes: LayoutNode[] = [];
    for (const [name, parent, numbers, isVisible, extras] of described) {
      nodes.push({
        index: nodes.length,
        name,
        parent: nodes[parent ?? -1] ?? null,
        pose: readPose(new Answer(numbers)),
        isVisible,
        extras: JSON.parse(extras) as LayoutNode["extras"],
        isWithin,
      });
    }
    this.nodes = nodes;
    this.materialNames = materialNames;
  }

  /** The first node called `name`. */
  node(name: string): LayoutNode | null {
    return this.nodes.find((node) => node.name === name) ?? null;
  }

  /** Gives layers, a material or a conveyor to the objects of each node that `choose` picks. */
  updateObjects(choose: (node: LayoutNode) => boolean, changes: SurfaceOptions): void {
    const isChosen = Uint8Array.from(this.nodes, (node) => (choose(node) ? 1 : 0));
    send(surfaceOptions(changes, "changes"));
    this.raw.change_objects(isChosen);
  }

  /** Adds every object to `world`, in order, so that peers who do the same get the same ids. */
  insertInto(world: World): PlacedLayout {
    return new PlacedLayout(this.raw.insert_into(rawOf(World, world, "world")), this.nodes);
  }
}

/** A layout, with the ids that its objects got in a world. It never changes, so a rollback need not save it. */
export class PlacedLayout extends Handle {
  /** @internal */
  static override readonly kind = "PlacedLayout";
  /** @internal */
  declare readonly raw: wasm.PlacedLayout;

  readonly #nodes: readonly LayoutNode[];

  /** @internal */
  constructor(raw: wasm.PlacedLayout, nodes: readonly LayoutNode[]) {
    super(raw);
    this.#nodes = nodes;
  }

  /** The ids of all its objects. */
  ids(): ObjectId[] {
    return new Answer(this.raw.ids()).list(readNumber);
  }

  /** The node that an object is of, such as one that was hit. */
  nodeOf(object: ObjectId): LayoutNode | null {
    send(check.id(object, "object"));
    return this.#nodes[new Answer(this.raw.node_of()).optional(readNumber) ?? -1] ?? null;
  }

  /** The objects of a node, or of the first node of a name, and of all beneath it. */
  group(node: LayoutNode | string): ObjectGroup | null {
    const index = this.#nodes.findIndex((other) => other === node || other.name === node);
    const raw = index < 0 ? undefined : this.raw.group(index);
    return raw === undefined ? null : adopt(ObjectGroup, raw);
  }
}

/** Objects that move as one, such as a door and its handle. */
export class ObjectGroup extends Handle {
  /** @internal */
  static override readonly kind = "ObjectGroup";
  /** @internal */
  declare readonly raw: wasm.ObjectGroup;

  /** Where the file has its node. */
  get restPose(): FullPose {
    return readPose(new Answer(this.raw.rest()));
  }

  ids(): ObjectId[] {
    return new Answer(this.raw.ids()).list(readNumber);
  }

  /** As the world's `moveTo`, with the pose that of the node. */
  moveTo(world: World, to: Pose, dt: number): void {
    send(pose(to, "pose"), check.real(dt, "dt"));
    this.raw.move_to(rawOf(World, world, "world"));
  }

  /** As the world's `setPose`, with the pose that of the node. */
  setPose(world: World, to: Pose): void {
    send(pose(to, "pose"));
    this.raw.set_pose(rawOf(World, world, "world"));
  }
}
