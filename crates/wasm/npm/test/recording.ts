// What the Rust library answered natively, as `examples/record` prints it.

import { readFileSync } from "node:fs";
import type { Bullet, Step, Vector, Zone } from "springald";

export interface State {
  position: Vector;
  angle: number;
  velocity: Vector;
  spin: number;
}

export interface Call {
  name: string;
  args: unknown[];
  answer: unknown;
  /** These three are there if the function takes a body. */
  before?: State;
  center?: Vector;
  after?: State;
}

export interface Recording {
  calls: Call[];
  flights: { start: Bullet; wall: Zone; dt: number; gravity: number | null; steps: Step[] }[];
  draws: { draws: unknown[]; state: string }[];
  jumps: { clear: boolean; ground: Vector | null; pressed: boolean; jump: Vector | null }[];
  chase: State;
}

export const recordings = JSON.parse(
  readFileSync(new URL("../recording.json", import.meta.url), "utf8"),
  (_, value: unknown) =>
    value === "NaN" || value === "Infinity" || value === "-Infinity" ? Number(value) : value,
) as Record<"f32" | "f64", Recording>;
