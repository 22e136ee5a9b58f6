// How hard a deal should be: the one choice that New and Print both offer, and the browser keeps.

import { html } from "./dom.js";
import { recall, remember } from "./memory.js";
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

/** The level that was chosen last, if the browser cannot store it. */
let chosen = "any";

const usualLevel = () => recall("level") ?? chosen;

async function levelsOf(game, signal) {
  if (!known.has(game)) {
    const answer = await ask("deal", { game, deal: "1", grades: true }, signal);
    if (answer.grades === null) throw noDeal("The levels of this game were not found in time.");
    known.set(game, levels(answer));
  }
  return known.get(game);
}

const noDeal = (cause) => Object.assign(new Error(cause), { error: "no_deal" });

/** Runs `search(fields)` with what a level adds to a request, and with its second best if need be. */
export async function atLevel(game, level, search, signal) {
  if (level === "any") return search({ difficulty: "any" });
  const [best, second] = (await levelsOf(game, signal))[level] ?? [];
  if (best === undefined) throw noDeal(`This game has no ${level} deals. Choose another level.`);
  try {
    return await search(best);
  } catch (error) {
    if (error.error !== "no_deal" || second === undefined) throw error;
    return search(second);
  }
}

/** The same for a deal that nobody was asked about: at the usual level, if the game has it. */
export async function atUsualLevel(game, search, signal) {
  try {
    return await atLevel(game, usualLevel(), search, signal);
  } catch (error) {
    if (error.error !== "no_deal" || usualLevel() === "any") throw error;
    return atLevel(game, "any", search, signal);
  }
}

/** A request for a winnable deal. */
export const anyDeal = (game, fields) => ({ game, ...fields, start: someNumber() });

function levels({ grades, lowest_score: lowest }) {
  const scores = [BEGINNER.aim, Math.max(2 * BEGINNER.aim, lowest)];
  const beginner = scores.map((score) => ({ difficulty: "any", max_score: score }));
  return {
    ...(lowest <= BEGINNER.most ? { beginner } : {}),
    ...Object.fromEntries(grades.map((grade) => [grade, [{ difficulty: grade }]])),
  };
}

function draw(fieldset, game) {
  const names = new Set([
    "any",
    ...(known.has(game) ? Object.keys(known.get(game)) : [usualLevel()]),
  ]);
  const wanted = names.has(usualLevel()) ? usualLevel() : "any";
  const choice = (value) => {
    function click() {
      chosen = value;
      remember("level", value);
    }
    const radio = { type: "radio", name: "level", value, checked: value === wanted, click };
    return html("label", {}, html("input", radio), capital(value));
  };
  fieldset.replaceChildren(...[...names].map(choice));
}

/** The request for levels that is on its way. Choosing another game, or closing the dialog, drops it. */
let asking = new AbortController();

/** Fills `fieldset` with the levels that a game has. Until they are known, the usual one stands. */
export async function offerLevels(fieldset, game) {
  asking.abort();
  asking = new AbortController();
  draw(fieldset, game);
  if (known.has(game)) return;
  const { signal } = asking;
  fieldset.closest("dialog").addEventListener("close", () => asking.abort(), { signal });
  // If this fails, so will the dialog's own request, which then shows why.
  if (await levelsOf(game, signal).catch(() => null)) draw(fieldset, game);
}
