import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { inCallback } from "./core.js";
import { Ballistics } from "./forces.js";
import { bounds, type Bounds } from "./geometry.js";
import { rawOf } from "./handle.js";
import { indexOf, type Hitboxes } from "./hitboxes.js";
import { OnImpact, readImpact, response, type Impact } from "./impact.js";
import { Answer, send, type Packed } from "./slots.js";
import type { VectorLike } from "./space.js";
import { World } from "./world.js";

/**
 * Says what a round does at an impact, given its `data`. It may be asked more than once, so it should change
 * nothing. If it throws, so does the step, which has then changed nothing.
 */
export type ImpactRule = (impact: Impact, data: number) => OnImpact;

/** What rounds fly through in one tick. */
export interface Scene {
  readonly forces: Ballistics;
  readonly world: World;
  readonly hitboxes?: Hitboxes | undefined;
  /** By default, rounds stop. */
  readonly onImpact?: OnImpact | ImpactRule | undefined;
  /** A round that ends a tick outside these is lost. */
  readonly bounds?: Bounds<VectorLike> | undefined;
}

/** @internal */
export type RawScene = [wasm.Ballistics, wasm.World, wasm.HitboxIndex, Script | undefined];

interface Script {
  ask(address: number): void;
}

const anyBounds = check.optional(bounds);

function script(rule: ImpactRule): Script {
  return {
    ask(address) {
      const answer = new Answer(address);
      const impact = readImpact(answer);
      send(inCallback(() => response(rule(impact, answer.number()), "what the rule returns")));
    },
  };
}

/** The scene's handles, once they are checked. @internal */
export function handlesOf(scene: Scene): [wasm.Ballistics, wasm.World, wasm.HitboxIndex] {
  check.record(scene, "scene");
  const { forces, world, hitboxes = [] } = scene;
  const index = indexOf(hitboxes);
  return [rawOf(Ballistics, forces, "forces"), rawOf(World, world, "world"), index];
}

/** Sends a scene and then `others`, and gives the arguments for the call that flies through it. @internal */
export function sendScene(scene: Scene, ...others: Packed[]): RawScene {
  const { onImpact = OnImpact.STOP, bounds } = check.record(scene, "scene") as Partial<Scene>;
  const isScript = typeof onImpact === "function";
  const packed = [isScript ? [] : response(onImpact, "onImpact"), anyBounds(bounds, "bounds")];
  const handles = handlesOf(scene);
  send(...packed, ...others);
  return [...handles, isScript ? script(onImpact) : undefined];
}
