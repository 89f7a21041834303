// Starts the page. All else is imported late, so that a browser that cannot run it is told so.

import { showFailure } from "./failure.js";

import("./page.js")
  .then(({ start }) => start())
  .catch((cause: unknown) => {
    const advice =
      "Check your connection and try again. It needs a browser with WebAssembly SIMD turned on.";
    showFailure("The playground could not load", advice, cause);
  });
