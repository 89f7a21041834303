// Cuts the code shown beside each scene out of the source that runs it.

import { readFileSync } from "node:fs";
import type { Listing } from "../web/contract.js";

const HERE = "examples/playground";
const ROOT = new URL("../../../../", import.meta.url);

const NETCODE = { [`${HERE}/web/net/client.ts`]: ["reconcile", "predict"] };

/** For each scene, files from the repository's root and the functions to show from them. */
const SHOWN: Record<string, Record<string, string[]>> = {
  archer: { [`${HERE}/src/archery/mod.rs`]: ["aim_bow", "air", "fly"] },
  catapult: { [`${HERE}/src/archery/mod.rs`]: ["aim_catapult", "air", "fly"] },
  arena: {
    [`${HERE}/web/arena/rules.ts`]: ["walk", "fly", "explode"],
    [`${HERE}/web/arena/weapons.ts`]: ["aim"],
    ...NETCODE,
  },
  platformer: { [`${HERE}/web/platformer/rules.ts`]: ["run", "shoot", "flyBolts"], ...NETCODE },
  car: { [`${HERE}/web/car/rules.ts`]: ["drive", "lob", "landing"] },
  siege: {
    "examples/src/siege/battle.rs": ["step"],
    "examples/src/siege/field.rs": ["scattered"],
  },
  flag: {
    [`${HERE}/src/flag.rs`]: ["slash", "flap"],
    "examples/src/particles/flag.rs": ["new", "step"],
  },
  ragdolls: {
    [`${HERE}/src/ragdolls.rs`]: ["throw", "knock", "tumble"],
  },
  orbits: {
    "examples/src/orbits.rs": ["satellite", "debris"],
    [`${HERE}/src/orbits.rs`]: ["advance"],
  },
};

/** The first function or method called `name`, with its comment. Formatted code ends at a brace under its start. */
function cut(path: string, name: string): string {
  const lines = readFileSync(new URL(path, ROOT), "utf8").split(/\r?\n/);
  const opening = new RegExp(
    `^ *(pub(\\(\\w+\\))? |export )?(fn|function) ${name}\\b|^  (private )?${name}\\(.*\\{$`,
  );
  const start = lines.findIndex((line) => opening.test(line));
  const indent = lines[start]?.search(/\S/) ?? 0;
  const end = lines.indexOf(`${" ".repeat(indent)}}`, start);
  if (start < 0 || end < 0) throw new Error(`${path} has no function \`${name}\` to show`);
  let first = start;
  while (/^ *(\/\/\/|\/\*\*|\*)/.test(lines[first - 1] ?? "")) first--;
  return lines
    .slice(first, end + 1)
    .map((line) => line.slice(indent))
    .join("\n");
}

export function listings(): Record<string, Listing[]> {
  const ofFile = ([path, names]: [string, string[]]): Listing => ({
    path,
    code: names.map((name) => cut(path, name)).join("\n\n"),
  });
  return Object.fromEntries(
    Object.entries(SHOWN).map(([scene, files]) => [scene, Object.entries(files).map(ofFile)]),
  );
}
