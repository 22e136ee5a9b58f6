// A button for each rank, with which real cards are named, and the keys that do the same.

import { html } from "./dom.js";

export const RANK_KEYS = /^[0-9ATJQK]$/;

/** The different ranks among some cards, in order. */
export const ranksOf = (cards) => [...new Set(cards)].sort((a, b) => a - b);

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

/** Fills `pad` with the ranks of `deck`. Those among `left` can be pressed, and call `pick`. */
export function drawPad(pad, { rules, deck, left, pick }) {
  const ranks = ranksOf(deck);
  const names = ranks.map((rank) => rules.rank_names[rank]);
  // The buttons stay, so that the one in use keeps the focus.
  if (pad.textContent !== names.join("")) {
    pad.replaceChildren(...names.map((name) => html("button", { type: "button" }, name)));
    pad.style.setProperty("--half", Math.ceil(ranks.length / (ranks.length > 8 ? 2 : 1)));
  }
  for (const [index, button] of [...pad.children].entries()) {
    button.disabled = !left.includes(ranks[index]);
    button.onclick = () => pick(ranks[index]);
  }
}

/**
 * Reads ranks from keys. A 1 is an ace, unless a 0 follows at once: then the two are a ten, and
 * the reader gives {rank: 10, replaces: true}. It gives null for a key that is no rank.
 */
export function rankReader() {
  let last = { key: null, time: 0 };
  function read(key, rules) {
    const before = last;
    last = { key, time: performance.now() };
    const names = rules.rank_names;
    if (key === "0" && names[1] === "A") {
      return { rank: 10, replaces: before.key === "1" && last.time - before.time < 1500 };
    }
    const rank = { 1: 1, T: 10 }[key] ?? names.indexOf(key);
    return rank < 0 ? null : { rank, replaces: false };
  }
  return read;
}
