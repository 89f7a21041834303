// The page: tabs, the clock, and whatever surrounds the open scene.

import { CATALOGUE, type Entry } from "./catalogue.js";
import type { Listing, Remote } from "./contract.js";
import { Controls } from "./controls.js";
import { byId, context2d, element } from "./dom.js";
import { Engine } from "./engine.js";
import { clearFailure, showFailure } from "./failure.js";
import { figureOf } from "./listing.js";
import { compiled } from "./modules.js";
import { DT, Unsupported, type Scene } from "./scene.js";

/** Filled in by the build. */
declare const LISTINGS: Record<string, Listing[]>;

/** A slow machine catches up by at most so many ticks, or milliseconds, a frame. Then time slows. */
const MOST_TICKS = 12;
const MOST_MILLISECONDS = 30;
const REPORT_MILLISECONDS = 120;

/** Shows a scene's tab, words and code, round an empty stage. */
function introduce(entry: Entry): void {
  document.body.dataset.scene = entry.id;
  document.title = `${entry.tab} · Springald playground`;
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.ariaCurrent = tab.hash === `#${entry.id}` ? "page" : null;
  }
  for (const part of ["title", "about"] as const) byId(part).textContent = entry[part];
  byId("listings").replaceChildren(...(LISTINGS[entry.id] ?? []).map(figureOf));
  byId("code").scrollTop = 0;
  for (const part of ["view", "readouts", "banner", "pad", "actions", "controls"])
    byId(part).replaceChildren();
  byId("hint").textContent = "Loading…";
}

/** Starts what a scene needs, and says whether the scene can now open. */
async function prepare({ needs }: Entry, signal: AbortSignal): Promise<boolean> {
  try {
    needs?.init(await compiled(needs.file));
    return !signal.aborted;
  } catch (cause) {
    if (!signal.aborted)
      showFailure("This scene could not load", "Check your connection and try again.", cause);
    return false;
  }
}

/** An open scene, and its part of the page. */
class Showing {
  readonly id: string;
  readonly canvas = element("canvas");
  readonly scene: Scene;
  /** Smoothed, in milliseconds. */
  private stepTime = 0;

  constructor(entry: Entry, engine: Engine, signal: AbortSignal) {
    this.id = entry.id;
    byId("hint").textContent = entry.hint;
    byId("view").replaceChildren(this.canvas);
    const controls = new Controls(byId("controls"));
    this.scene = entry.open({ engine, canvas: this.canvas, controls, signal });
    this.report();
  }

  /** Runs a tick, and returns the milliseconds that it took. */
  step(): number {
    const start = performance.now();
    this.scene.step();
    const taken = performance.now() - start;
    this.stepTime += (taken - this.stepTime) / 20;
    return taken;
  }

  report(): void {
    const { readouts, banner = "" } = this.scene.report(`${this.stepTime.toFixed(2)} ms`);
    const rows = Object.entries(readouts).map(([label, value]) =>
      element("div", {}, element("dt", {}, label), element("dd", {}, value)),
    );
    byId("readouts").replaceChildren(...rows);
    if (byId("banner").textContent !== banner) byId("banner").textContent = banner;
  }
}

function runClock(showing: Showing, signal: AbortSignal): void {
  let [last, reported, owed] = [performance.now(), 0, 0.5];
  const frame = (now: number) => {
    if (signal.aborted) return;
    owed = Math.min(owed + Math.max(now - last, 0) / 1000 / DT, MOST_TICKS);
    last = now;
    for (let spent = 0; owed >= 1 && spent < MOST_MILLISECONDS; owed--) spent += showing.step();
    showing.scene.draw();
    if (now - reported > REPORT_MILLISECONDS) {
      showing.report();
      reported = now;
    }
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

function remoteOf(showing: Showing): Remote {
  const { id, scene, canvas } = showing;
  return {
    scene: () => id,
    facts: () => scene.facts(),
    advance(ticks) {
      for (let tick = 0; tick < ticks; tick++) showing.step();
      showing.report();
    },
    draw() {
      scene.draw();
      const thumbnail = context2d(element("canvas", { width: 64, height: 64 }));
      thumbnail.drawImage(canvas, 0, 0, 64, 64);
      return new Set(new Uint32Array(thumbnail.getImageData(0, 0, 64, 64).data.buffer)).size;
    },
    locate(point) {
      const [[x, y], { left, top }] = [scene.locate(point), canvas.getBoundingClientRect()];
      return [left + x, top + y];
    },
  };
}

/** Loads the Rust scenes, and opens whichever scene the address names, now and from now on. */
export async function start(): Promise<void> {
  const engine = await Engine.load();
  byId("tabs").append(...CATALOGUE.map(({ id, tab }) => element("a", { href: `#${id}` }, tab)));
  let closer = new AbortController();
  const fail = (cause: unknown) => {
    closer.abort();
    const advice =
      cause instanceof Unsupported ? cause.message : "Something went wrong. The others may work.";
    showFailure("This scene cannot run", advice, cause);
  };
  const open = async () => {
    closer.abort();
    closer = new AbortController();
    clearFailure();
    const { signal } = closer;
    const entry = CATALOGUE.find(({ id }) => `#${id}` === location.hash) ?? CATALOGUE[0];
    introduce(entry);
    if (!(await prepare(entry, signal))) return;
    try {
      const showing = new Showing(entry, engine, signal);
      if (new URLSearchParams(location.search).has("manual")) window.playground = remoteOf(showing);
      else runClock(showing, signal);
    } catch (cause) {
      fail(cause);
    }
  };
  addEventListener("error", ({ error, message }) => {
    fail(error ?? message);
  });
  addEventListener("hashchange", () => void open());
  await open();
}
