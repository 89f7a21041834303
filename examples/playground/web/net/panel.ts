// A session's controls and readouts.

import { DT, count, type Stage } from "../scene.js";
import type { Game } from "./game.js";
import type { Session } from "./session.js";

interface Panel {
  readouts(): Record<string, string>;
  facts(): Record<string, number>;
}

/** Puts the session's switches on the stage, and frees it when the scene closes. */
export function lagPanel<Input>(
  { controls, signal }: Stage,
  session: Session<Game<Input>, Input>,
): Panel {
  const { client, moved } = session;
  const lag = { isOn: false, milliseconds: 0 };
  const change = (changes: Partial<typeof lag>) => {
    Object.assign(lag, changes);
    session.setRoundTrip(lag.isOn ? Math.round(lag.milliseconds / 1000 / DT) : 0);
  };
  const range = { label: "Round trip", min: 50, max: 400, step: 50, value: 200 };
  controls.slider({ ...range, show: (value) => `${value} ms` }, (milliseconds) => {
    change({ milliseconds });
  });
  controls.toggle("Lag", false, (isOn) => {
    change({ isOn });
  });
  controls.toggle("Predict", true, (isOn) => {
    client.isPredicting = isOn;
  });
  signal.addEventListener("abort", () => {
    session.free();
  });

  return {
    readouts() {
      const { agreed, corrections, replayed, desyncs } = client.tally;
      if (!lag.isOn) return {};
      if (!client.isPredicting) return { "You wait": `${lag.milliseconds} ms` };
      return {
        Agreed: count(agreed),
        Corrected: count(corrections),
        Replayed: count(replayed),
        Desyncs: count(desyncs),
      };
    },
    facts: () => ({ ...client.tally, playerMoved: moved.player, botsMoved: moved.bots }),
  };
}
