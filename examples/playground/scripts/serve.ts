// Serves the built site until interrupted, on `PORT`, or else on 8137 or any free port.

import { serve } from "./server.js";

const USUAL_PORT = 8137;

try {
  const { PORT } = process.env;
  const { address } = await (PORT ? serve(Number(PORT)) : serve(USUAL_PORT).catch(() => serve(0)));
  console.log(`The playground is at ${address}`);
} catch (error) {
  console.error(
    `Cannot serve the playground: ${error instanceof Error ? error.message : "unknown"}`,
  );
  process.exitCode = 1;
}
