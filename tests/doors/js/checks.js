// What the package must do wherever it runs. Gives what happened, for the test to judge.

const SEVEN = { game: "calculation", deal: 7 };
// No search proves this deal's shortest win in the time that the checks take.
const ENDLESS = { game: "sir-tommy", deal: 7, objective: "moves", timeout: 600 };

export async function check({ load, Refusal }) {
  const engine = await load();
  const failure = (promise) => promise.then(() => "no error").catch((error) => error);
  const refused = async (params) => {
    const error = await failure(engine.solve(params));
    return error instanceof Refusal && error instanceof Error ? error.error : String(error);
  };

  const controller = new AbortController();
  const long = failure(engine.optimize(ENDLESS, controller));
  const meanwhile = await engine.hint(SEVEN);
  controller.abort();
  const closing = failure(engine.optimize(ENDLESS));
  await engine.games();
  engine.close();

  const circular = {};
  circular.game = circular;
  const bad = [{ game: "klondike", deal: 1 }, null, "text", circular, { ...SEVEN, deal: 2 ** 60 }];
  return {
    meanwhile: typeof meanwhile.move,
    cancelled: (await long).name,
    closed: (await closing).name,
    cancelledBefore: (await failure(engine.solve(SEVEN, controller))).name,
    refusals: await Promise.all(bad.map(refused)),
    big: (await engine.deal({ ...SEVEN, deal: 2n ** 64n - 1n })).deal,
    afterwards: (await engine.solve(SEVEN)).verdict,
  };
}
