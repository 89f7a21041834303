import { execFileSync } from "node:child_process";

/** Runs the `cargo` that `CARGO` names, or else the one on the path, and returns what it prints. */
export function cargo(...args: string[]): string {
  return execFileSync(process.env.CARGO ?? "cargo", args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

/**
 * Runs one of our programs on this machine. Optimising would take far longer than the run. The profile has a
 * folder of its own, so it does not wait for a build of the tests.
 */
export function runUnoptimised(...args: string[]): string {
  const settings = ['inherits="dev"', "opt-level=0", "codegen-units=16"];
  const profile = settings.map((setting) => `--config=profile.unoptimised.${setting}`);
  return cargo("run", "--quiet", "--profile=unoptimised", ...profile, ...args);
}
