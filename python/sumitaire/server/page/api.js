// The only door to the server. Deal numbers stay strings: a Number rounds them beyond 2**53.

const BUSY_TRIES = 3;

/** A refusal or a failure, with a message fit to show. */
export class ApiError extends Error {
  constructor({ error, detail, prompt = null }) {
    super(detail);
    this.kind = error;
    this.prompt = prompt;
  }
}

async function send(path, body) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(`v1/${path}`, request);
    return { response, answer: await response.json() };
  } catch {
    throw new ApiError({
      error: "offline",
      detail: "The server does not answer. Your game is safe in this page's address.",
    });
  }
}

/** Calls /v1/`path`, by POST if there is a body, and waits its turn when the server is busy. */
export async function call(path, body) {
  for (let tries = 1; ; tries += 1) {
    const { response, answer } = await send(path, body);
    if (response.ok) return answer;
    if (response.status !== 503 || tries === BUSY_TRIES) throw new ApiError(answer);
    const seconds = Number(response.headers.get("Retry-After") ?? 1);
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}
