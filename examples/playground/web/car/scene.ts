import { resetMotion } from "springald";
import { Keys, type Binding } from "../keys.js";
import { DT, type Scene, type Stage } from "../scene.js";
import { View2 } from "../view2.js";
import { drawArena, drawBall, drawCar, drawForecast } from "./art.js";
import { BALL_RADIUS, BALL_START, CAR_START, CEILING, GOAL, Pitch } from "./pitch.js";
import { Driver, drive, forecast, lob } from "./rules.js";

const BINDINGS = {
  left: { label: "left", cap: "←", codes: ["ArrowLeft", "KeyA"], pad: "left" },
  right: { label: "right", cap: "→", codes: ["ArrowRight", "KeyD"], pad: "right" },
  lob: { label: "lob", cap: "L", codes: ["KeyL"] },
  boost: { label: "boost", cap: "Space", codes: ["Space"] },
  jump: { label: "jump", cap: "↑", codes: ["ArrowUp", "KeyW"] },
} satisfies Record<string, Binding>;
const CELEBRATION_TICKS = 90;
const AT_REST = { x: 0, y: 0 };

export function carAndBall({ canvas, controls, signal }: Stage): Scene {
  const view = new View2(canvas, {
    left: -20.5,
    right: 21.5,
    bottom: -3,
    top: CEILING + 3,
    spareBelow: 0.45,
  });
  const [pitch, driver] = [new Pitch(), new Driver()];
  const { car, ball, world } = pitch;
  const keys = new Keys(canvas, BINDINGS, signal);
  let [goals, celebration] = [0, 0];

  const kickOff = () => {
    resetMotion(car, CAR_START, 0, AT_REST, 0);
    resetMotion(ball, BALL_START, 0, AT_REST, 0);
    [driver.facing, celebration] = ["right", 0];
  };
  controls.button("Kick off", kickOff);

  return {
    step() {
      const { held, pressed } = keys.read();
      driver.steer = Number(held.has("right")) - Number(held.has("left"));
      if (driver.steer !== 0) driver.facing = driver.steer > 0 ? "right" : "left";
      [driver.jump, driver.boost] = [pressed.has("jump"), held.has("boost")];
      drive(car, pitch.groundUnder(car), driver);
      if (pressed.has("lob")) lob(ball);
      world.step(DT);

      if (celebration === 1) kickOff();
      else if (celebration > 0) celebration--;
      else if (ball.getPosition().x > GOAL.mouth + BALL_RADIUS)
        [goals, celebration] = [goals + 1, CELEBRATION_TICKS];
    },

    draw() {
      view.begin();
      drawArena(view, celebration > 0, () => {
        drawForecast(view, forecast(ball));
        drawBall(view, ball);
        drawCar(view, car, driver);
      });
    },

    report: () => ({
      readouts: {
        Goals: String(goals),
        Speed: `${car.getLinearVelocity().length().toFixed(1)} m/s`,
      },
      banner: celebration > 0 ? "Goal!" : "",
    }),

    facts() {
      const [{ x: carX, y: carY }, { x: ballX, y: ballY }] = [
        car.getPosition(),
        ball.getPosition(),
      ];
      return { carX, carY, ballX, ballY, goals };
    },

    locate: (point) => view.locate(point),
  };
}
