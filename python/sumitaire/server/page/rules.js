// How to play, in words, for the game on the table.

import { attempt } from "./coach.js";
import { byId, html } from "./dom.js";
import { lessonFor, startLesson } from "./lessons.js";
import { shown, shownRules } from "./model.js";
import { capital, titleOf } from "./words.js";
import { hasReserve } from "./zones.js";

const SUMS = {
  add: "After its first two cards, each card of a column is the sum of the two before it, without the ten: 8 + 9 = 17, so a 7.",
  subtract:
    "After its first two cards, each card of a column is the one two before it minus the one before it. Borrow ten if you must: 13 − 6 = 7.",
};

export const dealsRows = (rules) => rules.options.play === "rows";

/** How far each card of a sequence is from the one before it, if that never changes. */
function stepOf({ sequence }) {
  const steps = sequence.slice(1).map((rank, index) => (rank - sequence[index] + 13) % 13);
  return new Set(steps).size === 1 ? steps[0] : null;
}

function* timesTables({ steps, modulus }, foundations) {
  const opening = ({ sequence }) => `${sequence.slice(0, 4).join(" ")}\u00a0…`;
  // The player may be working the cards out, so only the first table is shown as an example.
  const each = steps.map(
    (step, i) => `by ${step}${i === 0 ? ` (${opening(foundations[0])})` : ""}`,
  );
  yield `Each foundation counts up by its own step: ${each.join(", ")}.`;
  if (modulus === 10) yield "Keep only the last digit of a sum: 8 + 9 = 17, so a 7.";
  else if (modulus === 13) yield "When a sum is over 13, take away 13.";
  else yield `From each sum, take away ${modulus} until less than ${modulus} is left.`;
}

/** How the foundations count, with examples from the table. */
function* counting(rules, foundations) {
  const name = (rank) => rules.rank_names[rank];
  const steps = foundations.map(stepOf);
  if (steps.includes(null))
    return yield "Each foundation takes its cards in the order printed by it.";
  const opening = ({ sequence }) => `${sequence.slice(0, 4).map(name).join(" ")}\u00a0…`;
  if (steps.every((step) => step === 1)) {
    const alike = new Set(foundations.map(({ sequence }) => `${sequence}`)).size === 1;
    const own = alike
      ? ""
      : `, from its own first card until it has ${foundations[0].sequence.length} cards`;
    const even = new Set(foundations.map(({ sequence }) => sequence.length)).size === 1;
    yield `Each foundation counts up by one${even ? own : ""}: ${opening(foundations[0])}`;
  } else {
    const each = foundations.map((one, i) => `by ${steps[i]} (${opening(one)})`);
    yield `Each foundation counts up by its own step: ${each.join(", ")}.`;
  }
  if (name(1) === "A") yield "An ace counts 1, a jack 11, a queen 12 and a king 13.";
  const wraps = foundations.flatMap(({ sequence }, index) =>
    sequence.slice(1).flatMap((rank, at) => {
      const before = sequence[at];
      const sum = `${before} + ${steps[index]} = ${before + steps[index]}`;
      return rank < before ? [`${name(before)} is followed by ${name(rank)}, since ${sum}`] : [];
    }),
  );
  if (wraps.length > 0) {
    yield `When a sum goes past the king, take away 13. For example, ${wraps[0]}.`;
  }
}

function* stockPlay(rules, { piles }) {
  const { foundation_word: foundation, options } = rules;
  if (dealsRows(rules)) {
    yield "Tap the stock to deal a row: one card on each pile, from the left.";
    yield `Between rows, a pile's top card goes to a ${foundation} that needs it, but never to another pile.`;
  } else if (piles.length === 1) {
    yield `The face-up stock card goes to a ${foundation} that needs it, or on the pile.`;
    yield `The pile's top card goes to a ${foundation} at any time.`;
  } else {
    yield `The face-up stock card goes to a ${foundation} that needs it, or on any pile.`;
    yield `A pile's top card goes to a ${foundation} at any time, but never to another pile. So build the piles backwards, and keep one free for the last cards.`;
  }
  if (hasReserve(rules)) {
    yield `The reserve's top card goes to a ${foundation} that needs it, and nowhere else. Nothing is ever put on the reserve.`;
  }
  if (options.redeals > 0) {
    const turned = piles.length === 1 ? "the pile" : "the piles";
    yield `${times(options.redeals)}, when the stock is spent, you may turn ${turned} over as a new stock. It is not shuffled.`;
  }
}

function* openPlay({ pile_word: pile, foundation_word: foundation, options }) {
  yield `A ${pile}'s top card goes to any ${foundation} that needs it. Nothing is ever put on a ${pile}.`;
  if (options.redeals > 0) {
    yield `${times(options.redeals)}, when no ${pile}'s top card fits, the cards left may be reshuffled into ${pile}s of ${options.redeal_fan}.`;
  }
}

const times = (count) => (count === 1 ? "Once" : `Up to ${count} times`);

function* points(rules, position) {
  const { foundation_word: foundation } = rules;
  yield `Finish every ${foundation} to win. Suits never matter.`;
  if (rules.times_tables) yield* timesTables(rules.times_tables, position.foundations);
  else if (rules.operation === null) yield* counting(rules, position.foundations);
  else yield SUMS[rules.operation];
  yield* rules.has_stock ? stockPlay(rules, position) : openPlay(rules);
  if (rules.options.transfers) {
    const stays = rules.options.keep_starts ? " A starting card stays where it is." : "";
    yield `The last card of a ${foundation} may move to another that needs it.${stays}`;
  }
}

/** What to try first, for a game in which no move is made yet. */
export function firstStep(rules) {
  const { pile_word: pile, foundation_word: foundation } = rules;
  const up = `move a ${pile}'s top card to the ${foundation} that needs it`;
  if (dealsRows(rules)) return `${capital(up)}, or tap the stock to deal a row.`;
  if (!rules.has_stock) return `${capital(up)}.`;
  return `Move the stock card to a ${foundation} that needs it, or onto a pile.`;
}

export function showRules() {
  const rules = shownRules();
  const lesson = lessonFor(rules);
  const items = [...points(rules, shown().position)].map((point) => html("li", {}, point));
  byId("rules-title").textContent = `How to play ${titleOf(rules.name)}`;
  byId("points").replaceChildren(...items);
  byId("lesson").hidden = lesson === null;
  byId("lesson").onclick = () => attempt(() => startLesson(lesson));
  byId("rules").showModal();
  byId("rules-title").focus();
}
