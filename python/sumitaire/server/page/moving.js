// Where every move goes, whether it comes from the hand, a button or a hint.

import { say } from "./coach.js";
import { play, playFromHere, tableAfter } from "./game.js";
import { isOwnTable, lookAt } from "./looks.js";
import { shown, state, update } from "./model.js";
import { legal } from "./moves.js";
import { askForFans, dealsRealRows, reshufflesRealFans } from "./real-cards.js";
import { inTurn } from "./requests.js";

/** Runs `task` in its turn, unless another table is on show by then. */
export function onThisTable(task) {
  const table = shown();
  return inTurn(() => shown() === table && task());
}

/** Plays a move from the table on show, which first becomes the player's own if it is not. */
export async function playHere(move) {
  if (!isOwnTable()) playFromHere();
  if (move === "redeal" && reshufflesRealFans()) askForFans();
  else if (move === "deal" && dealsRealRows()) update({ look: null, row: [] });
  else await play(move);
}

/** Tries a move. An illegal one throws the engine's refusal. */
export async function makeMove(move) {
  const { note, look } = state;
  const { source, moves, position } = shown();
  if (!legal(position, move)) await tableAfter(source, [...moves, move]);
  if (note?.onMove) return note.onMove(move);
  if (look?.kind === "solution" && look.line[look.at] === move) return lookAt(look.at + 1);
  if (isOwnTable()) return playHere(move);
  say({
    lead: "You are only looking.",
    text: "Your own game stands elsewhere. Go on from this table instead?",
    move,
    actions: { "Play from here": () => onThisTable(() => playHere(move)), No: () => say(null) },
  });
}
