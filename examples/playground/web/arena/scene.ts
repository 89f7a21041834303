import { Vector3 } from "three";
import { nth } from "../net/game.js";
import { lagPanel } from "../net/panel.js";
import { Session } from "../net/session.js";
import type { Scene, Stage } from "../scene.js";
import { View3 } from "../view3.js";
import { Art, TEAMS } from "./art.js";
import { ArenaBots, nearestFoe } from "./bots.js";
import { Arena } from "./game.js";
import { Player } from "./player.js";
import { carryOn } from "./rules.js";
import { aim, preview } from "./weapons.js";

/** From what the camera looks at, to the camera. */
const BOOM = new Vector3(0, 19, 19);

export function arena(stage: Stage): Scene {
  const focus = new Vector3(0, 0, 1.3);
  const view = new View3(stage, focus.clone().add(BOOM), focus);
  view.evening(new Vector3(-0.7, 0.75, 0.45), 22, 105, "#3d3560");
  const art = new Art(view);
  const player = new Player(stage, view);
  const session = new Session(() => new Arena(), new ArenaBots(), carryOn);
  const panel = lagPanel(stage, session);
  const { game } = session.client;

  const banner = () => {
    const { winner } = game.data;
    const { health, hurtBy } = game.fighter(0);
    if (winner >= 0) return winner === 0 ? "You win!" : `${nth(TEAMS, winner).name} wins`;
    if (health > 0) return "";
    return hurtBy === 0 ? "Oops" : `${nth(TEAMS, hurtBy).name} got you`;
  };

  return {
    step() {
      session.step(player.read(game));
      // The camera leans toward the middle, where the fight is.
      const { x, z } = game.body(0).feet;
      focus.lerp(new Vector3(0.7 * x, 0, 0.65 * z - 2.6), 0.08);
      view.camera.position.addVectors(focus, BOOM);
    },

    draw() {
      art.begin(game);
      for (const [who, place] of session.shown().entries()) art.fighter(game, who, place);
      for (const [who, place] of session.ghosts().entries())
        if (game.fighter(who).health > 0) art.ghost(who, place);
      const { health, ready } = game.fighter(0);
      if (health > 0) {
        const target = player.target(game);
        const isLoaded = ready.grenade <= game.data.tick;
        const arc = isLoaded && preview(game, 0, aim(game, 0, "grenade", { position: target }));
        art.sights(target, arc || new Float32Array());
      }
      view.render();
    },

    report() {
      const { score, health } = game.fighter(0);
      const best = Math.max(...game.data.fighters.slice(1).map((bot) => bot.score));
      return {
        readouts: {
          Score: `${score} : ${best}`,
          Health: String(health),
          ...panel.readouts(),
        },
        banner: banner(),
      };
    },

    facts() {
      const { feet, center } = game.body(0);
      const { score, health, facing } = game.fighter(0);
      const aimFacts = { facingX: facing.x, bullets: game.arms.rifle.swarm.size };
      const foe = game.body(nearestFoe(game, 0, center) ?? 0).center;
      const { winner } = game.data;
      const foeFacts = { foeX: foe.x, foeY: foe.y, foeZ: foe.z };
      return { ...feet, score, health, winner, ...aimFacts, ...foeFacts, ...panel.facts() };
    },

    locate: (point) => view.locate(point),
  };
}
