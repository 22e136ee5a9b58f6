// Playing along with real cards: the player says what turned up, and how the fans were reshuffled.

import { attempt, say } from "./coach.js";
import { byId } from "./dom.js";
import { onSubmit } from "./forms.js";
import { play, turn } from "./game.js";
import { shown, state, update } from "./model.js";
import { bare, legal, pack, withCards } from "./moves.js";
import { deckOf, drawPad, rankReader, ranksOf, without } from "./rank-pad.js";
import { inTurn } from "./requests.js";
import { counted } from "./words.js";

const dialog = byId("new-fans");
const typedFans = dialog.querySelector("textarea");
const readRank = rankReader();
/** The state before and after the last typed rank, since a 1 may turn out to begin a 10. */
let typed = null;

export const reshufflesRealFans = () =>
  state.game.source.cards !== undefined && !state.game.rules.has_stock;

/** Once the piles have been turned over, the engine knows their order. */
export const dealsRealRows = () =>
  state.game.unturned !== null && !shown().moves.some((move) => bare(move) === "redeal");

function awaitsTurn() {
  const { position } = shown();
  return position.face_up === null && position.stock_size > 0 && !legal(position, "deal");
}

const isAsking = () =>
  state.game.unturned !== null && state.look === null && (state.row !== null || awaitsTurn());

const unnamed = () => (isAsking() ? without(shown().position.unseen, state.row ?? []) : []);

async function name(rank) {
  if (!isAsking()) return;
  if (!unnamed().includes(rank)) {
    const text = `No ${state.game.rules.rank_names[rank]} is left in the stock.`;
    return say({ text: `${text} If an earlier card was entered wrongly, use Undo.`, tone: "bad" });
  }
  if (state.row === null) return turn(rank);
  const row = [...state.row, rank];
  const { piles, stock_size: size } = shown().position;
  if (row.length < Math.min(piles.length, size)) update({ row, note: null });
  else await play(withCards("deal", row));
}

/** Takes back the last card of a row that is being dealt, or else the deal itself. */
export const unname = () => update({ row: state.row.length > 0 ? state.row.slice(0, -1) : null });

/** Takes a key as the rank of a card, if one is asked for, and says whether it did. */
export async function typeRank(key) {
  const read = state.game.unturned === null ? null : readRank(key, state.game.rules);
  if (read === null) return false;
  if (read.replaces && typed?.after === shown() && typed.row === state.row) update(typed.before);
  if (!isAsking()) return false;
  const before = { game: state.game, row: state.row };
  await name(read.rank);
  typed = { before, after: shown(), row: state.row };
  return true;
}

/** The question for the player, if a card has to be named. */
export function question() {
  if (!isAsking()) return null;
  if (state.row === null) {
    return { lead: "Which card do you turn up?", text: "Tap or type it.", about: ["s"] };
  }
  const { rank_names: names } = state.game.rules;
  return {
    lead: `Which card do you deal on pile ${state.row.length + 1}?`,
    text: state.row.length > 0 ? `So far: ${state.row.map((rank) => names[rank]).join(" ")}.` : "",
    about: [`p${state.row.length + 1}`],
  };
}

/** The pad stays for the whole game, so that the table keeps its size. */
export function drawRanks() {
  const { rules, unturned } = state.game;
  byId("ranks").hidden = unturned === null || state.look !== null;
  const pick = (rank) => attempt(() => inTurn(() => name(rank)));
  drawPad(byId("ranks"), { rules, deck: deckOf(shown().position), left: unnamed(), pick });
}

function drawFanPad() {
  const { rules } = state.game;
  const deck = shown().position.piles.flat();
  const ranks = new Map(ranksOf(deck).map((rank) => [pack([rank]), rank]));
  const entered = [...typedFans.value.toUpperCase()].map((letter) => ranks.get(letter));
  const left = without(deck, entered);
  function pick(rank) {
    const fan = typedFans.value.split("/").at(-1).trim();
    typedFans.value += (fan.length >= rules.options.redeal_fan ? "/" : "") + pack([rank]);
    drawFanPad();
  }
  drawPad(byId("fan-ranks"), { rules, deck, left, pick });
  byId("fans-left").textContent = `${counted(left.length, "card")} to go.`;
}

export function askForFans() {
  byId("fan-size").textContent = state.game.rules.options.redeal_fan;
  drawFanPad();
  dialog.showModal();
}

export function listenToRealCards() {
  typedFans.addEventListener("input", drawFanPad);
  byId("fans-erase").addEventListener("click", () => {
    typedFans.value = typedFans.value.replace(/\/?.\s*$/, "");
    drawFanPad();
  });
  byId("shuffle-for-me").addEventListener("click", () => {
    dialog.close();
    attempt(() => inTurn(() => play("redeal")));
  });
  onSubmit(dialog, async (fields, signal) => {
    await inTurn(() => play(`redeal:${fields.get("fans").trim()}`, signal));
    typedFans.value = "";
  });
}
