import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { Handle } from "./handle.js";
import { send } from "./slots.js";
import { coordinates, type VectorLike } from "./space.js";

/** A drag coefficient (0.47 for a sphere), a standard bullet's table, or your own `[mach, coefficient]` knots. */
export type DragLaw = number | "g1" | "g7" | readonly (readonly [number, number])[];

/** Quadratic drag: on a frontal area in m², or as ammunition makers give it, in lb/in². */
export type Drag =
  | { readonly law: DragLaw; readonly area: number }
  | { readonly law: DragLaw; readonly ballisticCoefficient: number };

export interface BallisticsOptions {
  /** +Y by default. */
  readonly up?: VectorLike | undefined;
  /** The Earth's, against `up`, by default. */
  readonly gravity?: VectorLike | undefined;
  /** None by default. */
  readonly drag?: Drag | undefined;
  /** It acts through drag. */
  readonly wind?: VectorLike | undefined;
  /** The standard atmosphere, which thins with height, or even air in kg/m³ and kelvin. Sea level's by default. */
  readonly atmosphere?:
    "standard" | { readonly density: number; readonly temperature: number } | undefined;
  readonly integrator?: "flight" | "semiImplicitEuler" | "verlet" | "rk4" | undefined;
}

const { real } = check;

const laws = check.choice("g1", "g7");
const law = check.oneOf(
  (value, name) => (typeof value === "string" ? laws(value, name) : Array.isArray(value) ? 2 : 3),
  check.nothing,
  check.nothing,
  check.listOf(check.pair(real)),
  real,
);

const drag = check.all(
  check.fields({ law }),
  check.oneOf(
    check.has("ballisticCoefficient"),
    check.fields({ area: real }),
    check.fields({ ballisticCoefficient: real }),
  ),
);

const atmosphere = check.oneOf(
  (value) => Number(value !== "standard"),
  check.nothing,
  check.fields({ density: real, temperature: real }),
);

const options = check.settings({
  up: coordinates,
  gravity: coordinates,
  wind: coordinates,
  drag,
  atmosphere,
  integrator: check.choice("flight", "semiImplicitEuler", "verlet", "rk4"),
});

/** The forces on rounds: gravity, with drag and wind if you give them. It is no part of a tick's state. */
export class Ballistics extends Handle {
  /** @internal */
  static override readonly kind = "Ballistics";
  /** @internal */
  declare readonly raw: wasm.Ballistics;

  constructor(settings: BallisticsOptions = {}) {
    super(send(options(settings, "options")).Ballistics.create());
  }

  /** Changes the wind. For gusts that roll back, work it out afresh from each tick's number. */
  setWind(wind: VectorLike): void {
    send(coordinates(wind, "wind"));
    this.raw.set_wind();
  }
}
