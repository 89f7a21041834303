import { Keys, type Binding } from "../keys.js";
import { nth } from "../net/game.js";
import { lagPanel } from "../net/panel.js";
import { Session } from "../net/session.js";
import { DT, type Scene, type Stage } from "../scene.js";
import { View2 } from "../view2.js";
import { drawBolts, drawDrone, drawGhost, drawHero, drawProps } from "./art.js";
import { Drones } from "./drones.js";
import { Platformer } from "./game.js";
import { WIDTH, liftAt } from "./level.js";
import { carryOn } from "./rules.js";
import { drawSky, drawTiles } from "./terrain.js";

const BINDINGS = {
  left: { label: "left", cap: "←", codes: ["ArrowLeft", "KeyA"], pad: "left" },
  right: { label: "right", cap: "→", codes: ["ArrowRight", "KeyD"], pad: "right" },
  drop: { label: "drop", cap: "↓", codes: ["ArrowDown", "KeyS"] },
  fire: { label: "fire", cap: "F", codes: ["KeyF", "KeyX"] },
  jump: { label: "jump", cap: "Space", codes: ["Space", "ArrowUp", "KeyW"] },
} satisfies Record<string, Binding>;
/** The least that the camera sees to each side, and above and below, in metres. */
const [HALF_WIDTH, HALF_HEIGHT] = [10, 6];

export function platformer(stage: Stage): Scene {
  const frame = { left: 0, right: 0, bottom: 0, top: 0, spareBelow: 0.2 };
  const view = new View2(stage.canvas, frame);
  const keys = new Keys(stage.canvas, BINDINGS, stage.signal);
  const session = new Session(() => new Platformer(), new Drones(), carryOn);
  const panel = lagPanel(stage, session);
  const { game } = session.client;

  const camera = { x: HALF_WIDTH, y: HALF_HEIGHT };
  const follow = () => {
    const { x, y } = game.hero.center;
    camera.x += (Math.min(Math.max(x + 2, HALF_WIDTH), WIDTH - HALF_WIDTH) - camera.x) / 10;
    camera.y += (Math.max(y + 1, HALF_HEIGHT) - camera.y) / 16;
    Object.assign(frame, { left: camera.x - HALF_WIDTH, right: camera.x + HALF_WIDTH });
    Object.assign(frame, { bottom: camera.y - HALF_HEIGHT, top: camera.y + HALF_HEIGHT });
  };
  follow();

  return {
    step() {
      const { held, pressed } = keys.read();
      session.step({
        x: Number(held.has("right")) - Number(held.has("left")),
        y: Number(held.has("jump")) - Number(held.has("drop")),
        jump: pressed.has("jump"),
        fire: held.has("fire"),
      });
      follow();
    },

    draw() {
      view.begin();
      drawSky(view);
      drawTiles(view, game);
      drawProps(view, game);
      const [shown, ghosts] = [session.shown(), session.ghosts()];
      const drones = game.living().map(({ entity }) => entity);
      for (const [who, place] of ghosts.entries())
        if (who === 0 || drones.includes(who)) drawGhost(view, who, place);
      for (const who of drones) drawDrone(view, game, who, nth(shown, who));
      drawHero(view, game, nth(shown, 0));
      drawBolts(view, game);
    },

    report() {
      const { gems, startedAt, wonAt } = game.data.run;
      const time = `${(((wonAt || game.data.tick) - startedAt) * DT).toFixed(1)} s`;
      return {
        readouts: { Gems: `${gems} of ${game.ids.gems.length}`, Time: time, ...panel.readouts() },
        banner: wonAt > 0 ? `Home in ${time}!` : "",
      };
    },

    facts() {
      const { gems, falls, wonAt } = game.data.run;
      const own = { gems, falls, wonAt, drones: game.living().length };
      return { ...game.hero.feet, ...own, liftX: liftAt(game.data.tick).x, ...panel.facts() };
    },

    locate: (point) => view.locate(point),
  };
}
