// Picking a card up and putting it down, whether by mouse, finger or key.

import { buttons, mark, shake, topCard } from "./board.js";
import { attempt, say, sentence } from "./coach.js";
import { helping, inTurn, play, state } from "./session.js";
import { ends, isFoundation } from "./zones.js";

/** The zone whose top card is picked up. */
let held = null;

const legal = () => state.position.moves.map(({ move }) => ends(move)).filter(([from]) => from);
const targetsOf = (zone) => legal().flatMap(([from, to]) => (from === zone ? [to] : []));

/** Whether this zone's top card is ever the player's to move. */
export const canHold = (zone) =>
  topCard(zone) !== undefined && (!isFoundation(zone) || state.rules.options.transfers === true);

export function hold(zone) {
  held = zone;
  mark("held", zone === null ? [] : [zone]);
  mark("fits", zone !== null && helping() ? targetsOf(zone).filter(isFoundation) : []);
  for (const [other, button] of buttons)
    button.setAttribute("aria-pressed", String(other === zone));
}

/** Tries a move. The server is the judge, and its reason for a refusal goes to the player. */
export async function move(from, to) {
  hold(null);
  try {
    await play(`${from}-${to}`);
  } catch (error) {
    if (error.kind !== "illegal_move") throw error;
    shake(from);
    if (error.prompt) say(error.prompt, { lead: "Not that one. Try again:", tone: "bad" });
    else say(sentence(error.message.replace(/^.* is illegal: /, "")), { tone: "bad" });
  }
}

/** A second tap on the held card sends it to the foundation that needs it. */
async function sendHome(zone) {
  const homes = helping() && !isFoundation(zone) ? targetsOf(zone).filter(isFoundation) : [];
  if (homes.length === 1) await move(zone, homes[0]);
  else if (homes.length === 0) hold(null);
  else say("That card fits in more than one place. Choose one.");
}

/** A tap on a foundation, with nothing held, calls for the card that it needs. */
async function callFor(zone) {
  const sources = legal().flatMap(([from, to]) => (to === zone ? [from] : []));
  if (sources.length === 1) return move(sources[0], zone);
  mark("fits", sources);
  if (sources.length > 1) say("More than one card fits there. Pick the one to play.");
  else shake(zone);
}

async function choose(zone) {
  if (held === zone) return sendHome(zone);
  if (held !== null && (isFoundation(zone) || held === "s")) return move(held, zone);
  if (canHold(zone)) return hold(zone);
  if (isFoundation(zone) && helping()) return callFor(zone);
  if (held === null && targetsOf("s").includes(zone)) return move("s", zone);
  hold(null);
}

/** The player tapped, clicked or keyed this zone. */
export const tap = (zone) => attempt(() => inTurn(() => choose(zone)));
