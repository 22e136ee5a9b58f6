// The only door to the engine, here over HTTP. The static site replaces this one file.
// Deal numbers stay strings: a Number rounds them beyond 2**53.

const BUSY_TRIES = 3;

/** An error with the fields of a refusal: `error`, `detail`, `prompt`, `kind` and `place`. */
const refusal = (fields) => Object.assign(new Error(fields.detail), fields);

async function send(method, params, signal) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(params),
  };
  try {
    const response = await fetch(`v1/${method}`, { ...(method === "games" ? {} : post), signal });
    return { response, answer: await response.json() };
  } catch {
    signal?.throwIfAborted();
    throw refusal({
      error: "offline",
      detail: "The server does not answer. Your game is safe in this page's address.",
    });
  }
}

/** Resolves to the API's answer, or throws its refusal. A busy server is tried again. */
export async function call(method, params, { signal } = {}) {
  for (let tries = 1; ; tries += 1) {
    const { response, answer } = await send(method, params, signal);
    if (response.ok) return answer;
    if (response.status !== 503 || tries === BUSY_TRIES) throw refusal(answer);
    const seconds = Number(response.headers.get("Retry-After") ?? 1);
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}
