// Picking a card up and putting it down, whether by mouse, finger or key.

import { buttons, mark, shake, topCard } from "./board.js";
import { attempt, say } from "./coach.js";
import { helping, shown, state } from "./model.js";
import { ends, legal } from "./moves.js";
import { makeMove } from "./moving.js";
import { inTurn } from "./requests.js";
import { sentence } from "./words.js";
import { indexOf, isFoundation, isPile } from "./zones.js";

/** The zone whose top card is picked up. */
let held = null;

const journeys = () => shown().position.moves.map(({ move }) => ends(move));
const targetsOf = (zone) => journeys().flatMap(([from, to]) => (from === zone ? [to] : []));
const sourcesOf = (zone) => journeys().flatMap(([from, to]) => (to === zone ? [from] : []));
const foundationAt = (zone) => shown().position.foundations[indexOf(zone)];

/** Says something in passing. If moves are being taken as questions, they still are. */
function remark(speech) {
  const { onMove, actions } = state.note ?? {};
  say(onMove ? { ...speech, onMove, actions: { Done: actions.Done } } : speech);
}

export const isHolding = () => held !== null;

/** Whether this zone's top card is ever the player's to move. */
export const canHold = (zone) =>
  topCard(zone) !== undefined && (!isFoundation(zone) || state.game.rules.options.transfers);

export function hold(zone) {
  held = zone;
  mark("held", zone === null ? [] : [zone]);
  mark("fits", zone !== null && helping() ? targetsOf(zone).filter(isFoundation) : []);
  for (const [other, button] of buttons) {
    button.setAttribute("aria-pressed", String(other === zone));
  }
}

/** Tries a move. The engine is the judge, and its reason for a refusal goes to the player. */
export async function move(from, to) {
  hold(null);
  try {
    await makeMove(`${from}-${to}`);
  } catch (error) {
    if (error.error !== "illegal_move") throw error;
    shake(from);
    const again = { lead: "Not that one. Try again:", text: error.prompt };
    const cause = { text: sentence(error.detail.replace(/^.* is illegal: /, "")) };
    remark({ ...(error.prompt ? again : cause), tone: "bad" });
  }
}

/** A second tap on the held card sends it to the foundation that needs it. */
async function sendHome(zone) {
  if (isFoundation(zone)) return hold(null);
  const homes = targetsOf(zone).filter(isFoundation);
  const looks = homes.map(foundationAt).map(({ sequence, cards }) => `${sequence}/${cards}`);
  const word = state.game.rules.foundation_word;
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
  remark({ text: `No ${state.game.rules.rank_names[needs]} is free to play there now.` });
}

/** A tap on a stock without a face-up card deals from it, or turns the piles over. */
function tapStock() {
  hold(null);
  const move = ["deal", "redeal"].find((word) => legal(shown().position, word));
  return move && makeMove(move);
}

/** `next` tells a tap on a foundation's sum or sequence from one on its cards. */
export async function choose(zone, next = false) {
  if (held === zone && !next) return sendHome(zone);
  if (held === zone) hold(null);
  const asked = state.note?.onMove && state.note.from;
  if (held === null && asked && targetsOf(asked).includes(zone)) return move(asked, zone);
  if (held !== null && (isFoundation(zone) || held === "s")) return move(held, zone);
  if (canHold(zone) && !next) return hold(zone);
  if (isFoundation(zone)) return callFor(zone);
  if (zone === "s") return tapStock();
  if (held === null && isPile(zone) && targetsOf("s").includes(zone)) return move("s", zone);
  hold(null);
}

/** The player tapped or clicked this zone. */
export const tap = (zone, { next = false } = {}) => attempt(() => inTurn(() => choose(zone, next)));
