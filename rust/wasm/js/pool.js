// Workers that take one job at a time. A running search cannot hear a message, so the only way to
// cancel it is to end its worker.

export class Pool {
  #spawn;
  #most;
  #idle = [];
  #waiting = [];
  #running = new Map();

  /** `spawn()` gives `{ ask(message, onReply), rest(), end() }`. */
  constructor(spawn, most) {
    this.#spawn = spawn;
    this.#most = most;
  }

  /** Gives a worker's reply to `message`, or rejects when `signal` aborts. */
  run(message, signal) {
    return new Promise((resolve, reject) => {
      const abort = () => this.#cancel(job, signal.reason);
      const settle = (how) => (value) => {
        signal?.removeEventListener("abort", abort);
        how(value);
      };
      const job = { message, resolve: settle(resolve), reject: settle(reject) };
      signal?.addEventListener("abort", abort);
      this.#waiting.push(job);
      this.#next();
    });
  }

  /** Cancels every job and ends every worker. A later job starts a new one. */
  close() {
    const reason = new DOMException("the engine was closed", "AbortError");
    for (const job of [...this.#waiting, ...this.#running.keys()]) this.#cancel(job, reason);
    for (const worker of this.#idle.splice(0)) worker.end();
  }

  #cancel(job, reason) {
    this.#waiting = this.#waiting.filter((other) => other !== job);
    this.#running.get(job)?.end();
    this.#running.delete(job);
    job.reject(reason);
    this.#next();
  }

  #next() {
    while (this.#waiting.length && this.#running.size < this.#most) {
      const job = this.#waiting.shift();
      try {
        this.#begin(job, this.#idle.pop() ?? this.#spawn());
      } catch (error) {
        job.resolve({ failure: String(error) });
      }
    }
  }

  #begin(job, worker) {
    worker.ask(job.message, (reply) => {
      if (!this.#running.delete(job)) return;
      if (reply.failure) worker.end();
      else {
        worker.rest();
        this.#idle.push(worker);
      }
      job.resolve(reply);
      this.#next();
    });
    this.#running.set(job, worker);
  }
}
