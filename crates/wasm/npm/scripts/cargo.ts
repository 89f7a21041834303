import { execFileSync } from "node:child_process";

/** Runs the `cargo` that `CARGO` names, or else the one on the path, and returns what it prints. */
export function cargo(...args: string[]): string {
  return execFileSync(process.env.CARGO ?? "cargo", args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

/** Runs one of our programs on this machine. Optimising would take far longer than the run. */
export function runUnoptimised(...args: string[]): string {
  const settings = ["opt-level=0", "codegen-units=16"];
  return cargo(
    "run",
    "--quiet",
    ...settings.map((each) => `--config=profile.dev.${each}`),
    ...args,
  );
}
