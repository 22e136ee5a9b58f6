// The package in Node.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { start } from "./engine.js";

export { Refusal } from "./engine.js";

function spawn(source) {
  // NODE_OPTIONS decides whether this runs as a module or as CommonJS, and both have `import()`.
  const script = `import("node:worker_threads").then(({ parentPort: port }) => {\n${source}\n});`;
  const worker = new Worker(script, { eval: true, execArgv: [] });
  let listener;
  worker.on("message", (reply) => listener(reply));
  worker.on("error", (error) => listener({ failure: String(error) }));
  return {
    ask(message, onReply) {
      listener = onReply;
      worker.ref();
      worker.postMessage(message);
    },
    // An idle worker must not keep the program running.
    rest: () => worker.unref(),
    end: () => worker.terminate(),
  };
}

export function load() {
  // Most solves take less time than a message to a worker, so they are tried here first.
  return start({ spawn, workers: Math.max(2, availableParallelism()), patience: 200 });
}
