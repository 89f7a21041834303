import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const DIST = new URL("../../dist/", import.meta.url);
const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves the files in `dist`, and no others, on loopback. Port 0 takes any free one. */
export async function serve(port: number): Promise<{ server: Server; address: string }> {
  if (!existsSync(DIST)) throw new Error("there is no site to serve: run `npm run build` first");
  const files = new Map(readdirSync(DIST).map((file) => [`/${file}`, file])).set("/", "index.html");
  const server = createServer((request, response) => {
    const file = files.get(request.url?.split("?")[0] ?? "");
    const refuse = () => response.writeHead(404).end("Not found\n");
    if (file === undefined) refuse();
    else {
      const headers = {
        "content-type": TYPES[extname(file)] ?? "application/octet-stream",
        "cache-control": "no-cache",
        // Browsers give an isolated page a finer clock, which the step times need.
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-embedder-policy": "require-corp",
      };
      readFile(new URL(file, DIST)).then(
        (body) => response.writeHead(200, headers).end(body),
        refuse,
      );
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
