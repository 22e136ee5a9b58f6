// How to play, in words, for the game on the table.

import { byId, html } from "./dom.js";
import { titleOf } from "./new-game.js";
import { state } from "./session.js";
import { isFanned } from "./zones.js";

const AIMS = {
  add: "After its first two cards, each card of a column is the sum of the two before it, without the ten: 8 + 9 = 17, so a 7.",
  subtract:
    "After its first two cards, each card of a column is the one two before it minus the one before it. Borrow ten if you must: 13 − 6 = 7.",
};

function* points(rules) {
  const { transfers, redeals, redeal_fan: size } = rules.options;
  const [pile, foundation] = [
    isFanned(rules) ? "fan" : "pile",
    rules.operation ? "column" : "foundation",
  ];
  yield `Finish every ${foundation} to win. Suits never matter.`;
  yield AIMS[rules.operation] ?? "Each foundation takes its cards in the order printed by it.";
  if (rules.has_stock) {
    yield `The face-up stock card goes to a ${foundation} that needs it, or on any pile.`;
    yield `A pile's top card goes to a ${foundation} at any time, but never to another pile. So build the piles backwards, and keep one free for the last cards.`;
  } else {
    yield `A ${pile}'s top card goes to any ${foundation} that needs it. Nothing is ever put on a ${pile}.`;
  }
  if (transfers) yield `The last card of a ${foundation} may move to another that needs it.`;
  if (redeals > 0) {
    const times = redeals === 1 ? "Once" : `Up to ${redeals} times`;
    yield `${times}, when no ${pile}'s top card fits, the cards left may be reshuffled into ${pile}s of ${size}.`;
  }
}

/** What to try first, for a game in which no move is made yet. */
export function firstStep(rules) {
  if (rules.has_stock)
    return "Move the stock card to a foundation that needs it, or onto any pile.";
  return rules.operation === null
    ? "Move a top card to the foundation that needs it."
    : "Move a fan's top card to the column that needs it.";
}

export function showRules() {
  byId("rules-title").textContent = `How to play ${titleOf(state.rules.name)}`;
  byId("points").replaceChildren(...[...points(state.rules)].map((point) => html("li", {}, point)));
  byId("rules").showModal();
  byId("rules-title").focus();
}
