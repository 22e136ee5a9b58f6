// Waiting for the engine: in order, in the open, and never for longer than the player likes.

import { byId } from "./dom.js";
import { call } from "./engine.js";

/** After this many milliseconds without an answer, the page says that it is waiting. */
const PATIENCE = 2000;

const overdue = new Set();
let unfinished = 0;
let queue = Promise.resolve();
/** Aborted when the player stops waiting, which also drops the taps made meanwhile. */
let patience = new AbortController();

function track(promise) {
  const count = (change) => {
    unfinished += change;
    document.body.dataset.busy = String(unfinished > 0);
  };
  count(1);
  return promise.finally(() => count(-1));
}

export const wasStopped = (error) => error.name === "AbortError";

/** The engine's answer. Once `signal` is aborted, this throws, even if the answer has come. */
export async function ask(method, params = {}, signal = undefined) {
  signal?.throwIfAborted();
  const request = new AbortController();
  const stop = () => request.abort();
  const stopped = new Promise((_, reject) => {
    request.signal.addEventListener("abort", () => reject(request.signal.reason));
  });
  const timer = setTimeout(() => {
    overdue.add(request);
    byId("waiting").hidden = false;
  }, PATIENCE);
  signal?.addEventListener("abort", stop);
  try {
    return await track(Promise.race([stopped, call(method, params, { signal: request.signal })]));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    overdue.delete(request);
    byId("waiting").hidden = overdue.size === 0;
  }
}

/** Runs `task` after those before it, so that quick fingers never act on a stale table. */
export function inTurn(task) {
  const { signal } = patience;
  const result = queue.then(() => {
    signal.throwIfAborted();
    return task();
  });
  queue = result.catch(() => {});
  return track(result);
}

export function stopWaiting() {
  patience.abort();
  patience = new AbortController();
  for (const request of overdue) request.abort();
}
