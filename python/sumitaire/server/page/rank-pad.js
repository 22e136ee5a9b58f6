// A button for each rank, with which real cards are named, and the keys that do the same.

import { html } from "./dom.js";
import { unpack } from "./moves.js";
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

/**
 * The rank that a key stands for, or null. Among playing cards, 1 is an ace and 0 a ten. In times
 * tables, the numbers from 10 have the keys of the playing cards.
 */
export function rankOfKey(key, { rank_names: names, times_tables: tables }) {
  const isDeck = names[1] === "A" || tables?.modulus === 13;
  if (key === "0" && isDeck) return 10;
  const rank = RANK_KEYS.test(key) ? unpack(key)[0] : null;
  return isDeck || /\d/.test(key) || rank < tables?.modulus ? rank : null;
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
