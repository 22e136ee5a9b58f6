// Wires the page together and opens the game in the address, or a first one.

import { readAddress } from "./address.js";
import { hint, solve } from "./advice.js";
import { celebrate, drawBoard, mark } from "./board.js";
import { attempt, say, sentence } from "./coach.js";
import { byId } from "./dom.js";
import { listenToDialogs } from "./forms.js";
import { hold } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { anyDeal, askForGame, listenToNewGame } from "./new-game.js";
import { listenToPointer } from "./pointer.js";
import { listenToRealCards, reshuffle } from "./real-cards.js";
import { listenToReview, showReview } from "./review.js";
import { showRules } from "./rules.js";
import { goTo, inTurn, onChange, open, setHelp, showPanel, state } from "./session.js";
import { showStep } from "./solution.js";
import { drawControls, sayStatus } from "./status.js";

const COMMANDS = {
  new: askForGame,
  undo: () => inTurn(() => goTo(state.at - 1)),
  redo: () => inTurn(() => goTo(state.at + 1)),
  reshuffle,
  hint,
  solve,
  review: () => showPanel(state.panel === "review" ? null : "review"),
  "close-review": () => showPanel(null),
  "show-rules": showRules,
};

function draw({ dealt, moved }) {
  drawControls();
  drawBoard({ dealt });
  hold(null);
  mark("hinted", []);
  if (!(state.panel === "solution" && showStep())) sayStatus();
  if (state.panel === "review") attempt(showReview);
  else if (moved && !dealt && state.position.is_won) celebrate();
}

async function openAddress() {
  try {
    const game = readAddress() ?? { source: anyDeal("calculation", "any") };
    if (!("deal" in game.source || "cards" in game.source)) {
      game.source = anyDeal(game.source.game, "any");
    }
    await inTurn(() => open(game, false));
  } catch (error) {
    say(sentence(error.message), {
      lead: "This game cannot be opened.",
      tone: "bad",
      actions: { "New game": askForGame },
    });
  }
}

onChange(draw);
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).addEventListener("click", () => attempt(command));
}
byId("sequences").addEventListener("change", (event) => setHelp(event.target.checked));
listenToPointer();
listenToKeyboard();
listenToDialogs();
listenToNewGame();
listenToRealCards();
listenToReview();
addEventListener("hashchange", openAddress);
openAddress();
