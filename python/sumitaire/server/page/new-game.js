// The New game dialog: which game, which house rules, which cards.

import { readAddress } from "./address.js";
import { byId, html } from "./dom.js";
import { onSubmit } from "./forms.js";
import { start } from "./game.js";
import { anyDeal, atLevel, offerLevels } from "./levels.js";
import { state } from "./model.js";
import { dayOf, isDailyWon, unfinished } from "./record.js";
import { ask, inTurn, wasStopped } from "./requests.js";
import { askForTable } from "./table-editor.js";
import { optionWords, titleOf } from "./words.js";

const dialog = byId("new-game");
const form = dialog.querySelector("form");

/** The games on offer: the built-in ones, and the one being played if it is the player's own. */
let games = [];
let builtIn = null;

const spell = (value) => (typeof value === "boolean" ? ["off", "on"][Number(value)] : `${value}`);

const chosen = () => games.find(({ name }) => name === form.elements.game.value);

function spelling() {
  const game = chosen();
  const options = Object.keys(game.choices).map(
    (name) => `${name}=${form.elements[`option:${name}`].value}`,
  );
  return options.length > 0 ? `${game.name}:${options.join(",")}` : game.game;
}

const showLevels = () => offerLevels(byId("levels"), spelling());

function showOptions() {
  const game = chosen();
  const values = game.name === state.game?.rules.name ? state.game.rules.options : game.options;
  const option = (name) => (value) =>
    html(
      "option",
      { value: spell(value), selected: value === values[name] },
      optionWords(game, name, value)[1],
    );
  const select = ([name, choices]) =>
    html(
      "select",
      { name: `option:${name}`, "aria-label": optionWords(game, name, values[name])[0] },
      ...choices.map(option(name)),
    );
  byId("about-game").textContent = game.description;
  byId("options").replaceChildren(...Object.entries(game.choices).map(select));
  byId("options-title").hidden = Object.keys(game.choices).length === 0;
  byId("cards-help").textContent = game.has_stock
    ? "The stock in the order that it turns up, such as J 2 9 10 …, or a position. With real cards, give only the first card, or none."
    : `Each ${game.pile_word} from its buried card to its top one, such as 2981/4713/…, or a position.`;
  showLevels();
}

/** Starts a game with real cards. If any lie open at the start, the player enters them first. */
async function startReal(game, underWay, signal) {
  const sample = await ask("deal", { game, deal: "1", view: true }, signal);
  const { foundations, piles, reserve, redeals_left } = sample.position;
  if (underWay || sample.rules.starts_dealt || [...piles, reserve].flat().length > 0) {
    dialog.close();
    return askForTable(sample, underWay);
  }
  const request = { position: { game, foundations, piles, redeals_left } };
  const { position } = await ask("play", request, signal);
  await start({ request: { game, cards: position.notation } }, signal);
}

/** Text that is no deal may still be the first card of a real stock, which a "?" would follow. */
async function startTyped(game, cards, signal) {
  if (cards.trim() === "") return startReal(game, false, signal);
  try {
    await start({ request: { game, cards } }, signal);
  } catch (error) {
    if (wasStopped(error) || !chosen().has_stock) throw error;
    await start({ request: { game, cards: `${cards.trimEnd()}?` } }, signal).catch((second) => {
      throw wasStopped(second) ? second : error;
    });
  }
}

/** Deals the deal of the day, or goes on with it if it is begun. */
function startDaily(game, signal = undefined) {
  const day = dayOf();
  const begun = unfinished(null).find((entry) => entry.game === game && entry.daily === day);
  if (begun) return start({ ...readAddress(begun.address), id: begun.id }, signal);
  return start({ request: { game, difficulty: "any", date: day }, day }, signal);
}

/** The button that offers today's deal of a game, unless it is on the table or is won already. */
export function dailyAction({ rules, day }) {
  if (day === dayOf() || isDailyWon(rules.game)) return {};
  return { "Deal of the day": () => inTurn(() => startDaily(rules.game)) };
}

function begin(fields, signal) {
  const game = spelling();
  const search = (level) => start({ request: anyDeal(game, level) }, signal);
  const ways = {
    level: () => atLevel(game, fields.get("level"), search, signal),
    daily: () => startDaily(game, signal),
    number: () => start({ request: { game, deal: fields.get("deal") } }, signal),
    real: () => startReal(game, fields.get("stage") === "under-way", signal),
    cards: () => startTyped(game, fields.get("cards"), signal),
  };
  return inTurn(ways[fields.get("how")]);
}

function showWay() {
  const how = form.elements.how.value;
  for (const part of form.querySelectorAll("[data-how]")) {
    part.hidden = part.dataset.how !== how;
    part.disabled = part.hidden;
  }
  form.querySelector('[type="submit"]').textContent = how === "real" ? "Start" : "Deal";
}

export async function askForGame() {
  builtIn ??= (await ask("games")).games;
  const playing = state.game?.rules ?? builtIn[0];
  const own = builtIn.every(({ name }) => name !== playing.name);
  games = own ? [...builtIn, { ...playing, choices: {} }] : builtIn;
  const radio = (name) =>
    html("input", { type: "radio", name: "game", value: name, checked: name === playing.name });
  byId("games").replaceChildren(
    ...games.map(({ name }) => html("label", {}, radio(name), titleOf(name))),
  );
  showOptions();
  showWay();
  if (!dialog.open) dialog.showModal();
}

export function listenToNewGame() {
  byId("games").addEventListener("change", showOptions);
  byId("options").addEventListener("change", showLevels);
  byId("ways").addEventListener("change", showWay);
  onSubmit(dialog, begin);
}
