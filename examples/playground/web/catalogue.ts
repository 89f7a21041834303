import { init as init2d } from "springald/2d/deferred";
import { init as init3d } from "springald/3d/deferred";
import { archery } from "./archery/scene.js";
import { WINNING_SCORE } from "./arena/rules.js";
import { arena } from "./arena/scene.js";
import { carAndBall } from "./car/scene.js";
import { flag } from "./flag.js";
import { orbits } from "./orbits.js";
import { platformer } from "./platformer/scene.js";
import { ragdolls } from "./ragdolls.js";
import type { Scene, Stage } from "./scene.js";
import { siege } from "./siege/scene.js";

export interface Entry {
  /** Names it in the address, and in `scripts/listings.ts`. */
  id: string;
  tab: string;
  title: string;
  about: string;
  hint: string;
  /** A module of the npm package, to fetch and start before it opens. */
  needs?: { file: string; init: (module: WebAssembly.Module) => void };
  open: (stage: Stage) => Scene;
}

export const CATALOGUE: readonly [Entry, ...Entry[]] = [
  {
    id: "archer",
    tab: "Archer",
    title: "Two arcs, and both hit",
    about:
      "The solver aims with the same forces and time step that the game runs, so an arrow lands " +
      "where it was promised to: through drag, across wind, and on a target that will not keep still.",
    hint: "Click or drag to place the target",
    open: (stage) => archery(stage, "bow"),
  },
  {
    id: "catapult",
    tab: "Catapult",
    title: "Just enough power",
    about:
      "A catapult throws at one angle, so the unknown is its speed. When there is no shot, the " +
      "solver says why, and trying other angles tells which one would do.",
    hint: "Click or drag to place the target",
    open: (stage) => archery(stage, "catapult"),
  },
  {
    id: "arena",
    tab: "Arena",
    title: "A shooter that hides its lag",
    about:
      "A server and a client both run here, in TypeScript on the npm package. Turn on Lag: ghosts " +
      "show the server's last word, and you still move at once. Then turn off Predict to feel it.",
    hint: `First to ${WINNING_SCORE}. Point to aim, and click or touch to fire`,
    needs: { file: "3d.wasm", init: init3d },
    open: arena,
  },
  {
    id: "platformer",
    tab: "Platformer",
    title: "Every jump lands on time",
    about:
      "Slopes, ice, planks and a lift, in TypeScript on the npm package. Turn on Lag: the client " +
      "can only guess at the drones, but it plays your own moves to the server's very bits.",
    hint: "Reach the gold flag. Shoot crates, and jump off walls",
    needs: { file: "2d.wasm", init: init2d },
    open: platformer,
  },
  {
    id: "car",
    tab: "Car and ball",
    title: "Rules that read like rules",
    about:
      "planck.js moves the bodies, and Springald's verbs make them a game. The npm package is the " +
      "Rust code as WebAssembly, so each verb gives a client the bits that it gives the server.",
    hint: "Put the ball in the goal on the right",
    open: carAndBall,
  },
  {
    id: "siege",
    tab: "Siege",
    title: "A sky full of rounds",
    about:
      "Every round feels drag and wind, and is swept against the hills, the masonry and the " +
      "defenders, so none tunnels. The step time is measured here, on one thread of your browser.",
    hint: "Drag to look round, and scroll or pinch to zoom",
    open: siege,
  },
  {
    id: "flag",
    tab: "Flag",
    title: "Cloth that cuts",
    about:
      "The wind pushes on every triangle. A blade severs the threads that it sweeps through, " +
      "however fast it moves, and the pieces fly on by themselves.",
    hint: "Drag across the flag to cut it",
    open: flag,
  },
  {
    id: "ragdolls",
    tab: "Ragdolls",
    title: "From pose to ragdoll",
    about:
      "Each figure is only a pose until a ball finds its hitbox. Then it tumbles within its " +
      "joints' limits, and falls asleep when it comes to rest.",
    hint: "Click to throw a ball, and drag to look round",
    open: ragdolls,
  },
  {
    id: "orbits",
    tab: "Orbits",
    title: "One burst becomes a ring",
    about:
      "A satellite breaks up. Each fragment's period is a little different, so the cloud shears " +
      "along the old orbit, which is drawn from Kepler's equation.",
    hint: "Drag to look round, and scroll or pinch to zoom",
    open: orbits,
  },
];
