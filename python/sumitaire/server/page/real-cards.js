// Playing along with real cards: the player says how they were reshuffled, and what turned up.

import { say } from "./coach.js";
import { byId } from "./dom.js";
import { onSubmit } from "./forms.js";
import { inTurn, play, state, turn } from "./session.js";

export async function reshuffle() {
  if (state.source.cards === undefined) await inTurn(() => play("redeal"));
  else byId("new-fans").showModal();
}

/** For a position typed without the stock's order, once its face-up card is played. */
export function askForTurn() {
  const choices = [...new Set(state.position.unseen)].map((rank) => [
    state.rules.rank_names[rank],
    () => inTurn(() => turn(rank)),
  ]);
  say("", { lead: "Which card do you turn up?", tone: "ask", actions: choices });
}

export function listenToRealCards() {
  onSubmit(byId("new-fans"), async (fields) => {
    const fans = fields.get("fans").trim();
    await inTurn(() => play(fans === "" ? "redeal" : `redeal:${fans}`));
    byId("new-fans").querySelector("form").reset();
  });
}
