// How hard a deal should be: the choice that New and Print both offer.

import { html } from "./dom.js";
import { ask } from "./requests.js";
import { capital } from "./words.js";

/**
 * A beginner's deal is one that a careless player loses at most `aim` of the time. Where those
 * are too rare to find, it is as easy as the game's easiest, provided that is within `most`.
 */
const BEGINNER = { aim: 0.1, most: 0.35 };

/** The levels of each game, by its spelling, each with the fields of the requests to try. */
const known = new Map();

/** A random deal number that is short enough to pass on. */
export const someNumber = () => 1 + Math.floor(Math.random() * 900_000);

/** Runs `search(fields)` with what a level adds to a request, and with its second best if need be. */
export async function atLevel(game, level, search) {
  const [best, second] = known.get(game)?.[level] ?? [{ difficulty: "any" }];
  try {
    return await search(best);
  } catch (error) {
    if (error.error !== "no_deal" || second === undefined) throw error;
    return search(second);
  }
}

/** A request for a winnable deal. */
export const anyDeal = (game, fields = { difficulty: "any" }) => ({
  game,
  ...fields,
  start: someNumber(),
});

function levels({ grades, lowest_score: lowest }) {
  const scores = [BEGINNER.aim, Math.max(2 * BEGINNER.aim, lowest)];
  const beginner = scores.map((score) => ({ difficulty: "any", max_score: score }));
  return {
    ...(lowest <= BEGINNER.most ? { beginner } : {}),
    ...Object.fromEntries(grades.map((grade) => [grade, [{ difficulty: grade }]])),
  };
}

function draw(fieldset, game) {
  const names = ["any", ...Object.keys(known.get(game) ?? {})];
  const wanted = names.includes(fieldset.dataset.wanted) ? fieldset.dataset.wanted : "any";
  const choice = (value) => {
    const change = () => Object.assign(fieldset.dataset, { wanted: value });
    const radio = { type: "radio", name: "level", value, checked: value === wanted, change };
    return html("label", {}, html("input", radio), capital(value));
  };
  fieldset.replaceChildren(...names.map(choice));
}

/** The request for levels that is on its way. Choosing another game drops it. */
let asking = new AbortController();

/** Fills `fieldset` with the levels that a game has. Until they are known, any deal is offered. */
export async function offerLevels(fieldset, game) {
  asking.abort();
  asking = new AbortController();
  draw(fieldset, game);
  if (known.has(game)) return;
  // If this fails, so will the dialog's own request, which then shows why.
  const request = { game, deal: "1", grades: true };
  const answer = await ask("deal", request, asking.signal).catch(() => null);
  if (!answer?.grades) return;
  known.set(game, levels(answer));
  draw(fieldset, game);
}
