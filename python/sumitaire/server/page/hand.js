// Picking a card up and putting it down, whether by mouse, finger or key.

import { buttons, mark, shake, topCard } from "./board.js";
import { attempt, say } from "./coach.js";
import { helping, shown, shownRules, state } from "./model.js";
import { ends, legal } from "./moves.js";
import { makeMove } from "./moving.js";
import { inTurn } from "./requests.js";
import { trySum } from "./sums.js";
import { sentence } from "./words.js";
import { indexOf, isFoundation, isPile, misfit } from "./zones.js";

/** A second tap on the stock within so many milliseconds is the other half of a double tap. */
const DOUBLE_TAP = 400;

/** When the stock was last tapped, not counting such second taps. */
let stockTapped = Number.NEGATIVE_INFINITY;

/** The zone whose top card is picked up. */
let held = null;

const journeys = () => shown().position.moves.map(({ move }) => ends(move));
const targetsOf = (zone) => journeys().flatMap(([from, to]) => (from === zone ? [to] : []));
const sourcesOf = (zone) => journeys().flatMap(([from, to]) => (to === zone ? [from] : []));
const foundationAt = (zone) => shown().position.foundations[indexOf(zone)];

/** Says something in passing. If moves are being taken as questions, they still are. */
function remark(speech) {
  const { onMove, from, actions } = state.note ?? {};
  if (!onMove) return say(speech);
  const text = `${speech.text} Ask about another move, or press Done.`;
  say({ ...speech, text, onMove, from, actions: { Done: actions.Done } });
}

export const isHolding = () => held !== null;

/** Whether this zone's top card is ever the player's to move. */
export const canHold = (zone) =>
  topCard(zone) !== undefined && (!isFoundation(zone) || shownRules().options.transfers);

export function hold(zone) {
  held = zone;
  mark("held", zone === null ? [] : [zone]);
  mark("fits", zone !== null && helping() ? targetsOf(zone).filter(isFoundation) : []);
  for (const [other, button] of buttons) {
    button.setAttribute("aria-pressed", String(other === zone));
  }
}

/** Why the engine refused a move, without giving away the answer to a sum. */
function refusal(move, { prompt, kind, detail }) {
  if (prompt) return { lead: "Not that one. Try again:", text: prompt };
  if (kind === "does_not_fit") return { text: misfit(move) };
  if (move === "redeal" && !helping() && shown().position.redeals_left > 0) {
    return { text: "You can reshuffle only when no top card fits, and one still does." };
  }
  const cause = detail.replace(/^.* is illegal: /, "");
  const lead = move === "redeal" && shown().position.redeals_left > 0 ? "Not yet." : null;
  return { lead, text: sentence(cause) };
}

/** Tries a move. The engine is the judge, and its reason for a refusal goes to the player. */
export async function tryMove(move) {
  try {
    await makeMove(move);
  } catch (error) {
    if (error.error !== "illegal_move") throw error;
    shake(ends(move)[0]);
    remark({ ...refusal(move, error), tone: "bad" });
  }
}

export function move(from, to) {
  hold(null);
  if (canHold(from)) trySum(`${from}-${to}`);
  return tryMove(`${from}-${to}`);
}

/** A second tap on the held card sends it to the foundation that needs it. */
async function sendHome(zone) {
  if (isFoundation(zone)) return hold(null);
  const word = shownRules().foundation_word;
  if (!helping()) return remark({ text: `Work out which ${word} needs it, and tap there.` });
  const homes = targetsOf(zone).filter(isFoundation);
  const looks = homes.map(foundationAt).map(({ sequence, cards }) => `${sequence}/${cards}`);
  // Among foundations that are exactly alike, there is nothing to choose.
  if (new Set(looks).size === 1) return move(zone, homes[0]);
  if (homes.length > 0)
    return remark({ text: `That card fits more than one ${word}. Choose one.` });
  hold(null);
  shake(zone);
  remark({ text: `No ${word} needs that card now.` });
}

/** A tap on a foundation's next card, with nothing held, calls for that card. */
async function callFor(zone) {
  const { needs, sum } = foundationAt(zone);
  const sources = sourcesOf(zone);
  if (needs === null) return remark({ text: "That one is complete." });
  if (!helping())
    return remark({ lead: sum, text: "Tap the card that comes next, then tap here." });
  if (sources.length === 1) return move(sources[0], zone);
  mark("fits", sources);
  if (sources.length > 1) return remark({ text: "More than one card fits. Pick the one to play." });
  remark({ text: `No ${shownRules().rank_names[needs]} is free to play there now.` });
}

/** A tap on a stock without a face-up card deals from it, or turns the piles over. */
function tapStock() {
  hold(null);
  const move = ["deal", "redeal"].find((word) => legal(shown().position, word));
  return move && makeMove(move);
}

/**
 * `next` tells a tap on a foundation's sum or sequence from one on its cards. `twice` marks a
 * double tap's second half, which deals nothing.
 */
export async function choose(zone, { next = false, twice = false } = {}) {
  if (held === zone && !next) return sendHome(zone);
  if (held === zone) hold(null);
  const asked = state.note?.onMove && state.note.from;
  if (held === null && asked && targetsOf(asked).includes(zone)) return move(asked, zone);
  if (held !== null && (isFoundation(zone) || (held === "s" && isPile(zone))))
    return move(held, zone);
  if (canHold(zone) && !next) return hold(zone);
  if (isFoundation(zone)) return callFor(zone);
  if (zone === "s") return twice || tapStock();
  if (held === null && isPile(zone) && targetsOf("s").includes(zone)) return move("s", zone);
  hold(null);
}

/** The player tapped or clicked this zone at `time`. */
export function tap(zone, { next, time }) {
  const twice = zone === "s" && time - stockTapped < DOUBLE_TAP;
  if (!twice) stockTapped = zone === "s" ? time : Number.NEGATIVE_INFINITY;
  return attempt(() => inTurn(() => choose(zone, { next, twice })));
}
