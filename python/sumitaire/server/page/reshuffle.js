// The dialog in which the player says how real fans were reshuffled.

import { attempt } from "./coach.js";
import { byId } from "./dom.js";
import { onSubmit } from "./forms.js";
import { play } from "./game.js";
import { recallData, rememberData } from "./memory.js";
import { shown, state } from "./model.js";
import { named, pack, unpack } from "./moves.js";
import { drawPad, without } from "./rank-pad.js";
import { inTurn } from "./requests.js";
import { counted } from "./words.js";

const dialog = byId("new-fans");
const typed = dialog.querySelector("textarea");

export const reshufflesRealFans = () =>
  state.game.source.cards !== undefined && !state.game.rules.has_stock;

/** What is typed belongs to one table of one game, and is kept for no other. */
const occasion = () => `${state.game.id} ${shown().position.notation}`;

function draw() {
  const { rules } = state.game;
  const deck = shown().position.piles.flat();
  const left = without(deck, unpack(typed.value));
  function pick(rank) {
    const fan = typed.value.split("/").at(-1).trim();
    const gap = fan.length >= rules.options.redeal_fan ? "/" : "";
    if (left.includes(rank)) write(typed.value + gap + pack([rank]));
  }
  drawPad(byId("fan-ranks"), { rules, deck, left, pick });
  byId("fans-left").textContent = `${counted(left.length, "card")} to go.`;
}

function write(text) {
  if (typed.value !== text) typed.value = text;
  rememberData("fans", text === "" ? null : { occasion: occasion(), text });
  draw();
}

export function askForFans() {
  const { rules, later } = state.game;
  const kept = recallData("fans");
  const waiting = named(later.find((move) => move.startsWith("redeal:")));
  typed.value = kept?.occasion === occasion() ? kept.text : waiting;
  byId("fan-size").textContent = rules.options.redeal_fan;
  draw();
  dialog.showModal();
}

async function reshuffle(move, signal = undefined) {
  await inTurn(() => play(move, { signal }));
  rememberData("fans", null);
}

export function listenToReshuffle() {
  typed.addEventListener("input", () => write(typed.value));
  byId("fans-erase").addEventListener("click", () => write(typed.value.replace(/\/?.\s*$/, "")));
  byId("shuffle-for-me").addEventListener("click", () => {
    dialog.close();
    attempt(() => reshuffle("redeal"));
  });
  onSubmit(dialog, (fields, signal) => reshuffle(`redeal:${fields.get("fans").trim()}`, signal));
}
