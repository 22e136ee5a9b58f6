// A button for each rank, with which real cards are named, and the keys that do the same.

import { html } from "./dom.js";
import { inWords } from "./words.js";

export const RANK_KEYS = /^[0-9ATJQK]$/;

const COURT = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** The different ranks among some cards, in order. */
const ranksOf = (cards) => [...new Set(cards)].sort((a, b) => a - b);

/** Every card of a game. */
export const deckOf = (position) => position.foundations.flatMap(({ sequence }) => sequence);

/** `cards` without one card for each of `taken`. */
export function without(cards, taken) {
  const left = [...cards];
  for (const rank of taken) {
    if (left.includes(rank)) left.splice(left.indexOf(rank), 1);
  }
  return left;
}

/** Fills `pad` with the ranks of `deck`. Each calls `pick`, and those not `left` are dimmed. */
export function drawPad(pad, { rules, deck, left, pick }) {
  const ranks = ranksOf(deck);
  const names = ranks.map((rank) => rules.rank_names[rank]);
  // The buttons stay, so that the one in use keeps the focus.
  if (pad.textContent !== names.join("")) {
    pad.replaceChildren(...names.map((name) => html("button", { type: "button" }, name)));
    pad.style.setProperty("--half", Math.ceil(ranks.length / (ranks.length > 8 ? 2 : 1)));
  }
  for (const [index, button] of [...pad.children].entries()) {
    button.ariaDisabled = String(!left.includes(ranks[index]));
    button.onclick = () => pick(ranks[index]);
  }
}

/** The rank that a key stands for, or null. Among playing cards, 1 is an ace and 0 a ten. */
export function rankOfKey(key, { rank_names: names }) {
  if (key === "T" || (key === "0" && names[1] === "A")) return names[1] === "A" ? 10 : null;
  const rank = key === "1" ? 1 : names.indexOf(key);
  return rank < 0 ? null : rank;
}

/** Why there is no further card of a rank: "All three 8s are placed". */
export function allPlaced(rules, deck, rank) {
  const name = COURT[rules.rank_names[rank]] ?? rules.rank_names[rank];
  const count = deck.filter((card) => card === rank).length;
  const few = [
    `This game has no ${name}`,
    `The only ${name} is placed`,
    `Both ${name}s are placed`,
  ];
  return few[count] ?? `All ${inWords(count)} ${name}s are placed`;
}
