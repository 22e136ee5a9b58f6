// The New game dialog: which game, which house rules, which deal.

import { call } from "./api.js";
import { byId, html } from "./dom.js";
import { onSubmit } from "./forms.js";
import { inTurn, open, state } from "./session.js";

const dialog = byId("new-game");
const form = dialog.querySelector("form");

/** The games on offer: the built-in ones, and the one being played if it is the player's own. */
let games = [];
let builtIn = null;

export const titleOf = (name) =>
  name.replaceAll("-", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

/** A request for a winnable deal, from a random place among numbers short enough to pass on. */
export const anyDeal = (game, difficulty) => ({
  game,
  difficulty,
  start: 1 + Math.floor(Math.random() * 900_000),
});

const spell = (value) => (typeof value === "boolean" ? ["off", "on"][Number(value)] : `${value}`);

const chosen = () => games.find(({ name }) => name === form.elements.game.value);

function showOptions() {
  const game = chosen();
  const values = game.name === state.rules?.name ? state.rules.options : game.options;
  const select = (name, choices) =>
    html(
      "select",
      { name: `option:${name}` },
      ...choices.map((choice) =>
        html("option", { selected: choice === values[name] }, spell(choice)),
      ),
    );
  byId("about-game").textContent = game.description;
  byId("options").replaceChildren(
    ...Object.entries(game.choices).map(([name, choices]) =>
      html("label", {}, name.replace("_", " "), select(name, choices)),
    ),
  );
  byId("cards-help").textContent = game.has_stock
    ? "The stock in the order that it turns up, such as J 2 9 10 …, or a position."
    : "Each fan or pile from its buried card to its playable one, such as 2981/4713/…, or a position.";
}

function spelling(fields) {
  const game = chosen();
  const options = Object.keys(game.choices).map(
    (name) => `${name}=${fields.get(`option:${name}`)}`,
  );
  return options.length > 0 ? `${game.name}:${options.join(",")}` : game.game;
}

async function start(fields) {
  const game = spelling(fields);
  const source = {
    difficulty: anyDeal(game, fields.get("difficulty")),
    number: { game, deal: fields.get("deal") },
    cards: { game, cards: fields.get("cards") },
  }[fields.get("how")];
  await inTurn(() => open({ source }, true));
}

function showWay() {
  for (const part of form.querySelectorAll("[data-how]")) {
    part.hidden = part.dataset.how !== form.elements.how.value;
    part.disabled = part.hidden;
  }
}

export async function askForGame() {
  builtIn ??= (await call("games")).games;
  const playing = state.rules ?? builtIn[0];
  const own = builtIn.every(({ name }) => name !== playing.name);
  games = own ? [...builtIn, { ...playing, choices: {} }] : builtIn;
  const radio = (name) =>
    html("input", { type: "radio", name: "game", value: name, checked: name === playing.name });
  byId("games").replaceChildren(
    ...games.map(({ name }) => html("label", {}, radio(name), titleOf(name))),
  );
  showOptions();
  showWay();
  dialog.showModal();
}

export function listenToNewGame() {
  byId("games").addEventListener("change", showOptions);
  byId("ways").addEventListener("change", showWay);
  onSubmit(dialog, start);
}
