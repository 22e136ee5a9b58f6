// The engine's methods. What is quick is answered on the caller's thread, and the rest in a worker.

import { glue, glueSource, methods, packed } from "./built.js";
import { Pool } from "./pool.js";

/** A request that the engine refuses, with the fields that every door of the API gives. */
export class Refusal extends Error {
  constructor(fields) {
    super(fields.detail);
    const place = { line: null, move: null, foundation: null, pile: null, card: null };
    Object.assign(this, { name: "Refusal", prompt: null, needs: null, kind: null, place }, fields);
  }
}

// A worker's own code. `port` is set by a line that goes before it.
const WORKER = `${glueSource}
port.onmessage = ({ data: { module, method, params } }) => {
  try {
    wasm_bindgen.initSync({ module });
    port.postMessage({ answer: wasm_bindgen.call(method, params) });
  } catch (thrown) {
    port.postMessage(typeof thrown === "string" ? { refusal: thrown } : { failure: String(thrown) });
  }
};`;

// The module is carried in the script, so that no bundler or server has to find a second file.
async function compile() {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const isPlain = (value) => typeof value === "string" || Number.isSafeInteger(value);

/** JSON would turn these numbers into others without a word. */
function exactly(key, value) {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "number" || isPlain(value) || Math.abs(value) < 2 ** 53) return value;
  throw new TypeError(`${key}: ${value} is not an exact number; give it as text or as a BigInt`);
}

function encode(params) {
  try {
    // A replacer is slow, and most requests are flat and have no need of one.
    const flat = params?.constructor === Object && Object.values(params).every(isPlain);
    return String(JSON.stringify(params, flat ? undefined : exactly));
  } catch (error) {
    throw new Refusal({ error: "request", detail: error.message });
  }
}

async function instantiate(module) {
  const instance = glue();
  await instance({ module_or_path: module });
  return instance;
}

let compiled;

/**
 * `spawn(source)` starts one of at most `workers` workers. A search that lasts `patience`
 * microseconds on the caller's thread is begun again in one.
 */
export async function start({ spawn, workers, patience }) {
  compiled ??= compile();
  const module = await compiled;
  const pool = new Pool(() => spawn(WORKER), workers);
  let here = await instantiate(module);

  async function call(method, given = {}, { signal } = {}) {
    signal?.throwIfAborted();
    const params = encode(given);
    let reply;
    try {
      return JSON.parse(here.call(String(method), params, patience));
    } catch (thrown) {
      reply = typeof thrown === "string" ? { refusal: thrown } : { failure: String(thrown) };
    }
    // An instance that has failed cannot be trusted again.
    if (reply.failure) here = await instantiate(module);
    else if (JSON.parse(reply.refusal).error === "busy") {
      reply = await pool.run({ module, method, params }, signal);
    }
    if (reply.answer) return JSON.parse(reply.answer);
    if (reply.refusal) throw new Refusal(JSON.parse(reply.refusal));
    throw new Refusal({ error: "internal", detail: `the engine failed: ${reply.failure}` });
  }

  const each = methods.map((method) => [
    method,
    (params, options) => call(method, params, options),
  ]);
  return { ...Object.fromEntries(each), call, close: () => pool.close() };
}
