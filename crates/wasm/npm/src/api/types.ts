import type { Argument } from "../wasm/call.js";

/** A vector or point. planck.js's `Vec2` is one. */
export interface Vector {
  x: number;
  y: number;
}

/** An axis-aligned box, faces included. */
export interface Zone {
  readonly min: Vector;
  readonly max: Vector;
}

export function zoneOf(zone: Zone): Argument {
  return [zone.min, zone.max];
}

export function zonesOf(zones: readonly Zone[]): Argument {
  return [zones.length, zones.map(zoneOf)];
}
