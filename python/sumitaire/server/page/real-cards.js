// Playing along with a real stock: the player says what turned up.

import { attempt, say } from "./coach.js";
import { byId } from "./dom.js";
import { canRedo, forgetLater, play, redoAll, rowSize, setRow, turn } from "./game.js";
import { shown, state, update } from "./model.js";
import { bare, legal, naming, pack } from "./moves.js";
import { allPlaced, deckOf, drawPad, rankOfKey, without } from "./rank-pad.js";
import { inTurn } from "./requests.js";
import { askForCorrection } from "./table-editor.js";
import { counted } from "./words.js";

/** The game before and after a typed 1, which may turn out to begin a 10. */
let typedOne = null;

/** Once the piles have been turned over, the engine knows their order. */
export const dealsRealRows = () =>
  state.game.unturned !== null && !shown().moves.some((move) => bare(move) === "redeal");

function awaitsTurn() {
  const { position } = shown();
  return position.face_up === null && position.stock_size > 0 && !legal(position, "deal");
}

const isAsking = () =>
  state.game.unturned !== null && state.look === null && (state.game.row !== null || awaitsTurn());

const unnamed = () => without(shown().position.unseen, state.game.row ?? []);

async function name(rank) {
  if (!isAsking()) return;
  const { rules, row, table } = state.game;
  if (!unnamed().includes(rank)) {
    return say({
      lead: `${allPlaced(rules, deckOf(table.position), rank)}.`,
      text: "Name another card, or correct an earlier one.",
      tone: "bad",
      actions: { "Correct a card": askForCorrection },
    });
  }
  if (row === null) return turn(rank);
  if (row.length + 1 < rowSize(table.position)) setRow([...row, rank]);
  else await play(naming("deal", pack([...row, rank])));
}

/** Takes a key as the rank of a card, if one is asked for, and says whether it did. */
export async function typeRank(key) {
  const rank = state.game.unturned === null ? null : rankOfKey(key, state.game.rules);
  const one = typedOne;
  typedOne = null;
  if (rank === null) return false;
  if (key === "0" && rank === 10 && one?.after === state.game) update({ game: one.before });
  if (!isAsking()) return false;
  const before = state.game;
  await name(rank);
  if (key === "1") typedOne = { before, after: state.game };
  return true;
}

function rowQuestion() {
  const { rules, row } = state.game;
  const names = row.map((rank) => rules.rank_names[rank]);
  return {
    lead: `Which card do you deal on pile ${row.length + 1}?`,
    text: row.length > 0 ? `So far: ${names.join(" ")}.` : "",
    about: [`p${row.length + 1}`],
  };
}

/** The answer to anything else that is asked for while a row is half dealt. */
export function rowFirst() {
  const speech = rowQuestion();
  return { ...speech, lead: `Finish the row first. ${speech.lead}` };
}

const TURN_QUESTION = { lead: "Which card do you turn up?", text: "Tap or type it.", about: ["s"] };

/** What the entered moves wait for, where a correction has left a gap before them. */
function gapQuestion() {
  const { rules, later, table } = state.game;
  const { face_up: card } = table.position;
  let asked = { lead: "Play on, and then reshuffle or deal as you did before." };
  if (isAsking()) asked = TURN_QUESTION;
  else if (card !== null) asked = { lead: `Where does the ${rules.rank_names[card]} go now?` };
  const text = `What you entered after this is kept (${counted(later.length, "move")}).`;
  return { ...asked, text, actions: { "Forget them": forgetLater } };
}

/** The question for the player, if a card has to be named or placed anew. */
export function question() {
  const { game } = state;
  if (isAsking() && game.row !== null) return rowQuestion();
  if (game.later.length > 0 && !canRedo(game)) return gapQuestion();
  if (!isAsking()) return null;
  if (!canRedo(game)) return TURN_QUESTION;
  const text = "Tap or type it. What you entered after it is kept.";
  return { ...TURN_QUESTION, text, actions: { "Redo all": () => inTurn(redoAll) } };
}

/** The pad stays for the whole game, so that the table keeps its size. */
export function drawRanks() {
  const { rules, unturned, table } = state.game;
  byId("ranks").hidden = unturned === null || state.look !== null;
  const pick = (rank) => attempt(() => inTurn(() => name(rank)));
  const left = isAsking() ? unnamed() : [];
  drawPad(byId("ranks"), { rules, deck: deckOf(table.position), left, pick });
}
