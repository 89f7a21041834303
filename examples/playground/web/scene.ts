import type { Point } from "./contract.js";
import type { Controls } from "./controls.js";
import type { Engine } from "./engine.js";

/** The length of a tick, in seconds. */
export const DT = 1 / 60;

/** The browser lacks something that a scene needs. The message is for the visitor. */
export class Unsupported extends Error {}

/** What a scene is built from. */
export interface Stage {
  engine: Engine;
  /** A new canvas, which fills the stage. */
  canvas: HTMLCanvasElement;
  controls: Controls;
  /** Aborted when the scene closes. */
  signal: AbortSignal;
}

export interface Report {
  /** Labels and values, shown over the scene. */
  readouts: Record<string, string>;
  /** Something that must not be missed. */
  banner?: string;
}

export interface Scene {
  step(): void;
  draw(): void;
  /** `stepTime` is the recent cost of a tick, ready to show. */
  report(stepTime: string): Report;
  facts(): Record<string, number>;
  /** Where a point in the scene is on the canvas, in CSS pixels. */
  locate(point: Point): [number, number];
}

/** A count, with its thousands marked. */
export function count(value: number): string {
  return Math.round(value).toLocaleString("en-GB");
}
