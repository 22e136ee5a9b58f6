// The package in Node.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { start } from "./engine.js";

export { Refusal } from "./engine.js";

function spawn(source) {
  const script = `const port = require("node:worker_threads").parentPort;\n${source}`;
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
