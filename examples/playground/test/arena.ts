// The arena's rules, in Node, with bots that stand still.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { init, type VectorLike } from "springald/3d/deferred";
import { Arena } from "../web/arena/game.js";
import { IDLE, type Input } from "../web/arena/rules.js";
import { aim, type WeaponName } from "../web/arena/weapons.js";

init(readFileSync(createRequire(import.meta.url).resolve("springald/3d.wasm")));

/** A match with the first fighters at these places. */
function arenaWith(...places: VectorLike[]): Arena {
  const game = new Arena();
  for (const [who, feet] of places.entries()) game.body(who).teleport(feet);
  return game;
}

function play(game: Arena, ticks: number, input: Partial<Input> = {}): void {
  for (let tick = 0; tick < ticks; tick++) game.play([{ ...IDLE, ...input }]);
}

/** Fires at the first bot, and returns whether each of the first two is hurt. */
function hurts(game: Arena, weapon: WeaponName): boolean[] {
  play(game, 1, { shot: aim(game, 0, weapon, { position: game.body(1).center }) });
  play(game, 90);
  return [1, 2].map((who) => game.fighter(who).health < 100);
}

test("the stairs, the ramp and the lift each lead to the terrace", () => {
  const ways = {
    stairs: { start: [-13.5, 0, -8], wait: 0, walk: { x: 1, z: 0 }, ticks: 65 },
    ramp: { start: [0, 0, 0], wait: 0, walk: { x: 0, z: -1 }, ticks: 65 },
    lift: { start: [10.5, 0.05, -8.5], wait: 130, walk: { x: -1, z: 0 }, ticks: 30 },
  } as const;
  for (const [way, { start, wait, walk, ticks }] of Object.entries(ways)) {
    const game = arenaWith(start);
    play(game, wait);
    play(game, ticks, { walk });
    const { x, y } = game.body(0).feet;
    assert.ok(Math.abs(x) < 8 && Math.abs(y - 2.4) < 0.01, `the ${way} led to ${x}, ${y}`);
  }
});

test("the medkit in the vault heals, once the door has opened", () => {
  const game = arenaWith([10.5, 0, 4]);
  game.fighter(0).health = 10;
  play(game, 90, { walk: { x: 0, z: -1 } });
  assert.equal(game.fighter(0).health, 10);
  play(game, 150, { walk: { x: 0, z: -1 } });
  assert.equal(game.fighter(0).health, 100);
});

test("a bullet goes through a fence and a body, and a grenade over the stone that stops it", () => {
  assert.deepEqual(hurts(arenaWith([-7, 0, 5], [-3, 0, 5], [-1, 0, 5]), "rifle"), [true, true]);
  const behindPillar = () => arenaWith([4, 0, 8.5], [4, 0, -2.5]);
  assert.deepEqual(hurts(behindPillar(), "rifle"), [false, false]);
  assert.deepEqual(hurts(behindPillar(), "grenade"), [true, false]);
});
