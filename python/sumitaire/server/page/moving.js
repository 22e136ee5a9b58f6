// Where every move goes, whether it comes from the hand, a button or a hint.

import { say } from "./coach.js";
import { finishIfPlain } from "./finish.js";
import { play, playFromHere, setRow, tableAfter } from "./game.js";
import { isOwnTable, lookAt } from "./looks.js";
import { practising, shown, state } from "./model.js";
import { legal } from "./moves.js";
import { answer } from "./practice.js";
import { dealsRealRows, rowFirst } from "./real-cards.js";
import { inTurn } from "./requests.js";
import { askForFans, reshufflesRealFans } from "./reshuffle.js";

/** Runs `task` in its turn, unless another table is on show by then. */
export function onThisTable(task) {
  const table = shown();
  return inTurn(() => shown() === table && task());
}

/** The solution on show after its next move, once that is made in the player's own game too. */
const following = (solution) => (game) =>
  game.table.position.is_won
    ? null
    : { ...solution, at: solution.at + 1, table: game.table, under: null };

const isNextInSolution = (move) =>
  state.look?.kind === "solution" && state.look.line[state.look.at] === move;

/** Plays a move from the table on show, which first becomes the player's own if it is not. */
export async function playHere(move) {
  const solution = isNextInSolution(move) ? state.look : null;
  if (!isOwnTable()) playFromHere();
  if (state.game.row?.length > 0) return say(rowFirst());
  if (move === "redeal" && reshufflesRealFans()) return askForFans();
  if (move === "deal" && dealsRealRows()) return setRow([]);
  if (solution) return play(move, { look: following(solution) });
  await play(move);
  await finishIfPlain();
}

const startsWith = (moves, first) => first.every((move, index) => move === moves[index]);

/** Tries a move. An illegal one throws the engine's refusal. */
export async function makeMove(move) {
  const { note, look, game } = state;
  const { source, moves, position } = shown();
  if (!legal(position, move)) await tableAfter(source, [...moves, move]);
  if (practising()) return answer(move);
  if (note?.onMove) return note.onMove(move);
  if (isOwnTable()) return playHere(move);
  // A solution's move that is made by hand is the player's own, unless it is so already.
  if (isNextInSolution(move)) {
    if (startsWith(game.table.moves, [...moves, move])) return lookAt(look.at + 1);
    if (startsWith(moves, game.table.moves)) return playHere(move);
  }
  say({
    lead: "You are only looking.",
    text: "Your own game stands elsewhere. Go on from this table instead?",
    move,
    actions: { "Play from here": () => onThisTable(() => playHere(move)), No: () => say(null) },
  });
}
