// The page's door to the engine on a static site, in place of the one that calls a server.

import { load } from "../sumitaire/index.js";

const loading = load();

// Without a service worker, as on plain http, the page still works while it is online.
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(console.warn);

export async function call(method, params, options) {
  return (await loading).call(method, params, options);
}
