// Every test, in the browser that the first argument names. They share one launch of it.

import "./scenes.js";
import "./games.js";
import "./keys.js";
import "./page.js";
