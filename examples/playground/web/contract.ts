// What the page shares with its build script and its tests.

/** Code to show beside a scene. */
export interface Listing {
  path: string;
  code: string;
}

export type Point = readonly [x: number, y: number, z?: number];

/** With `?manual` in its address the page has no clock, and is driven through this. */
export interface Remote {
  /** The scene that is open. */
  scene(): string;
  /** Runs so many ticks, and brings the readouts up to date. */
  advance(ticks: number): void;
  /** Paints the scene, and returns how many colours a thumbnail of it has. */
  draw(): number;
  /** Numbers that describe the scene's state. */
  facts(): Record<string, number>;
  /** Where a point in the scene is in the window. */
  locate(point: Point): [x: number, y: number];
}

declare global {
  interface Window {
    playground: Remote;
  }
}
