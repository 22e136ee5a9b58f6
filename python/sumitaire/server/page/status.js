// Everything around the table that follows from the state: title, buttons and the standing message.

import { say } from "./coach.js";
import { byId } from "./dom.js";
import { askForGame, titleOf } from "./new-game.js";
import { askForTurn, reshuffle } from "./real-cards.js";
import { firstStep } from "./rules.js";
import { showPanel, state } from "./session.js";

const canReshuffle = () => state.position.moves.some(({ move }) => move === "redeal");

export function drawControls() {
  const { rules, source, position, at, line } = state;
  const deal = source.deal === undefined ? "your cards" : `deal ${source.deal}`;
  const options = rules.game.startsWith(`${rules.name}:`)
    ? rules.game.slice(rules.name.length + 1)
    : null;
  document.title = `${titleOf(rules.name)}, ${deal} · Sumitaire`;
  byId("game-name").textContent = titleOf(rules.name);
  byId("deal-name").textContent = [deal, options].filter(Boolean).join(" · ");
  byId("sequences").hidden = rules.operation === null;
  byId("sequences").querySelector("input").checked = state.help;
  byId("reshuffle").hidden = !(rules.options.redeals > 0);
  byId("review-panel").hidden = state.panel !== "review";
  const enabled = {
    undo: at > 0,
    redo: at < line.length,
    reshuffle: canReshuffle(),
    hint: !position.is_won,
    solve: !position.is_won,
    review: line.length > 0,
    "show-rules": true,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).disabled = !on;
}

export function sayStatus() {
  const { rules, position, at } = state;
  const review = at > 0 ? { "Review the game": () => showPanel("review") } : {};
  if (position.is_won) {
    const actions = { "Play again": askForGame, ...review };
    say(`All done in ${at} moves.`, {
      lead: state.panel === "solution" ? "Solved." : "You won!",
      tone: "good",
      actions,
    });
  } else if (position.face_up === null && position.stock_size > 0) {
    askForTurn();
  } else if (canReshuffle()) {
    const lead = "No top card fits.";
    const transfer = position.moves.length > 1 ? "Move a card between columns, or reshuffle." : "";
    say(transfer, { lead, actions: { "Reshuffle the cards": reshuffle } });
  } else if (position.moves.length === 0) {
    say("Undo, or see where it went wrong.", {
      lead: "No moves left.",
      tone: "bad",
      actions: review,
    });
  } else {
    say(at === 0 ? firstStep(rules) : `${at} ${at === 1 ? "move" : "moves"} made.`, {
      tone: "quiet",
    });
  }
}
