// The package in a browser.

import { start } from "./engine.js";

export { Refusal } from "./engine.js";

let address;

function spawn(source) {
  const script = `const port = self;\n${source}`;
  address ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  return {
    ask(message, onReply) {
      worker.onmessage = (event) => onReply(event.data);
      worker.onerror = (event) => onReply({ failure: event.message ?? "a worker could not start" });
      worker.postMessage(message);
    },
    rest() {},
    end: () => worker.terminate(),
  };
}

export function load() {
  // With two workers at least, a hint never waits for a long solve.
  const workers = Math.min(4, Math.max(2, navigator.hardwareConcurrency ?? 2));
  return start({ spawn, workers, patience: 0 });
}
