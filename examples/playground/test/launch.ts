// Starts the machine's own Chromium or Firefox, headless, with no traffic but to 127.0.0.1.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import puppeteer, { type Browser, type LaunchOptions } from "puppeteer-core";

/** Only a hang should meet this: nothing here is timed. */
export const PATIENCE = 180_000;

/** Puppeteer's defaults already turn off updates, telemetry and first-run pages. */
const BROWSERS = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    options: {
      browser: "chrome",
      pipe: true,
      args: [
        "--disable-gpu",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // Chromium refuses to start its sandbox as root.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    },
  },
  firefox: {
    programs: ["firefox", "firefox-esr"],
    options: {
      browser: "firefox",
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "dom.push.connection.enabled": false,
      },
    },
  },
} satisfies Record<string, { programs: string[]; options: LaunchOptions }>;

export type BrowserName = keyof typeof BROWSERS;

/** Starts an X server that shows nothing, and ends with this process. Returns its `DISPLAY`. */
async function virtualDisplay(): Promise<string> {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => server.kill());
  server.once("error", () => server.stdout.push(null)).unref();
  // It writes its number when it is ready, and closes the pipe.
  const number = (await text(server.stdout)).trim();
  if (number === "") throw new Error("Firefox needs an X display: install Xvfb, or set DISPLAY");
  return `:${number}`;
}

/** Finds the browser where `CHROMIUM` or `FIREFOX` says, or else on the path. */
export async function launch(name: BrowserName): Promise<Browser> {
  const { programs, options } = BROWSERS[name];
  const env = { ...process.env };
  const folders = (env.PATH ?? "").split(delimiter);
  const candidates = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  const variable = name.toUpperCase();
  const executablePath = env[variable] ?? candidates.find((path) => existsSync(path));
  if (executablePath === undefined)
    throw new Error(`${name} is not on the PATH: install it, or set ${variable}`);
  // On Linux, Firefox reaches OpenGL through X even when it is headless.
  if (name === "firefox" && process.platform === "linux") env.DISPLAY ??= await virtualDisplay();
  const patience = { timeout: PATIENCE, protocolTimeout: PATIENCE };
  return puppeteer.launch({ ...options, ...patience, executablePath, env });
}
